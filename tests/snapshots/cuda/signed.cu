// t0 = negative(((x[i0] + y[i0]) - y[i0]) * y[i0])
// t1 = minimum(maximum(t0, y[i0]), y[i0])
// t2 = where(t1 < y[i0], t1, y[i0])
// t3 = where(t2 <= y[i0], t2, y[i0])
// ...
// t5 = floor_divide(where(t4 != y[i0], t4, y[i0]), y[i0])
// t6 = bitwise_or(bitwise_and(remainder(t5, y[i0]), y[i0]), y[i0])
// t7 = bitwise_left_shift(bitwise_invert(bitwise_xor(t6, y[i0])), y[i0])
// result[i0] = bitwise_right_shift(t7, y[i0])
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const i32* x, const i32* y, i32* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<4>(x + i64(v2), v3);
  const auto raw5 = load<4>(y + i64(v2), v3);
  // Compute and store.
  const i32 v6 = bitcast<i32>(raw5.x);
  const bool v7 = 0 <= v6;
  const bool v8 = v6 < 32;
  const bool v9 = v7 & v8;
  const bool v10 = v6 == 0;
  const bool v11 = v6 == i32(-1);
  const i32 v12 = bitcast<i32>(raw4.x);
  const u32 v13 = u32(v12) + u32(v6);
  const u32 v14 = u32(i32(v13)) - u32(v6);
  const u32 v15 = u32(i32(v14)) * u32(v6);
  const u32 v16 = -u32(i32(v15));
  const i32 v17 = maximum(i32(v16), v6);
  const i32 v18 = minimum(v17, v6);
  const bool v19 = v18 < v6;
  const i32 v20 = v19 ? v18 : v6;
  const bool v21 = v20 <= v6;
  const i32 v22 = v21 ? v20 : v6;
  const bool v23 = v22 == v6;
  const i32 v24 = v23 ? v22 : v6;
  const bool v25 = v24 != v6;
  const i32 v26 = v25 ? v24 : v6;
  const u32 v27 = -u32(v26);
  const bool v28 = v10 | v11;
  const i32 v29 = v28 ? 1 : v6;
  const i32 v30 = v26 / v29;
  const i32 v31 = v26 % v29;
  const bool v32 = v31 == 0;
  const bool v33 = !v32;
  const bool v34 = v31 < 0;
  const bool v35 = v29 < 0;
  const bool v36 = v34 ^ v35;
  const bool v37 = v33 & v36;
  const u32 v38 = u32(v30) - u32(i32(v37));
  const i32 v39 = v11 ? i32(v27) : i32(v38);
  const i32 v40 = v10 ? 0 : v39;
  const i32 v41 = v40 % v29;
  const bool v42 = v41 == 0;
  const bool v43 = !v42;
  const bool v44 = v41 < 0;
  const bool v45 = v44 ^ v35;
  const bool v46 = v43 & v45;
  const u32 v47 = u32(v41) + u32(v29);
  const i32 v48 = v46 ? i32(v47) : v41;
  const i32 v49 = v48 & v6;
  const i32 v50 = v49 | v6;
  const i32 v51 = v50 ^ v6;
  const i32 v52 = ~v51;
  const i32 v53 = v9 ? v6 : 0;
  const u32 v54 = u32(v52) << u32(v53);
  const i32 v55 = v9 ? i32(v54) : 0;
  const i32 v56 = v55 >> v53;
  const bool v57 = v55 < 0;
  const u32 v58 = -u32(i32(v57));
  const i32 v59 = v9 ? v56 : i32(v58);
  store<4>(result + i64(v2), v3, bitcast<u32>(v59));
}
