// t0 = minimum(maximum(x[i0], y[i0]), y[i0])
// t1 = where(t0 < y[i0], t0, y[i0])
// t2 = remainder(where(t1 <= y[i0], t1, y[i0]), y[i0])
// result[i0] = bitwise_right_shift(floor_divide(t2, y[i0]), y[i0])
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const u64* x, const u64* y, u64* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<8>(x + i64(v2), v3);
  const auto raw5 = load<8>(y + i64(v2), v3);
  // Compute and store.
  const u64 v6 = bitcast<u64>(u64(raw5.y) << 32 | raw5.x);
  const bool v7 = u64(0) <= v6;
  const bool v8 = v6 < u64(64);
  const bool v9 = v7 & v8;
  const bool v10 = v6 == u64(0);
  const u64 v11 = bitcast<u64>(u64(raw4.y) << 32 | raw4.x);
  const u64 v12 = maximum(v11, v6);
  const u64 v13 = minimum(v12, v6);
  const bool v14 = v13 < v6;
  const u64 v15 = v14 ? v13 : v6;
  const bool v16 = v15 <= v6;
  const u64 v17 = v16 ? v15 : v6;
  const u64 v18 = v10 ? u64(1) : v6;
  const u64 v19 = v17 % v18;
  const bool v20 = v19 == u64(0);
  const bool v21 = !v20;
  const bool v22 = v19 < u64(0);
  const bool v23 = v18 < u64(0);
  const bool v24 = v22 ^ v23;
  const bool v25 = v21 & v24;
  const u64 v26 = v19 + v18;
  const u64 v27 = v25 ? v26 : v19;
  const u64 v28 = v27 / v18;
  const u64 v29 = v27 % v18;
  const bool v30 = v29 == u64(0);
  const bool v31 = !v30;
  const bool v32 = v29 < u64(0);
  const bool v33 = v32 ^ v23;
  const bool v34 = v31 & v33;
  const u64 v35 = v28 - u64(v34);
  const u64 v36 = v10 ? u64(0) : v35;
  const u64 v37 = v9 ? v6 : u64(0);
  const u64 v38 = v36 >> v37;
  const bool v39 = v36 < u64(0);
  const u64 v40 = -u64(v39);
  const u64 v41 = v9 ? v38 : v40;
  store<8>(result + i64(v2), v3, u32(bitcast<u64>(v41) >> 0), u32(bitcast<u64>(v41) >> 32));
}
