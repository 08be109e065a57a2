// t0 = where(0 <= i1 + i2 - 1 < L, x[0, i1 + i2 - 1, i0], -inf)
// result[0, i1, i0] = max(t0 over i2)
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
stencil_scalars_x2_k0(
    const float* x,
    float* result,
    i32 threads,  // 4*(L // 2) + 4
    i64 offset,  // -x.stride1
    i64 x_stride1,
    i64 L,
    i32 L_plus_1,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < threads;
  wait_for_earlier_launches();
  if (v3) {
    // Go through the windows. What they share is loaded once.
    const u32 v4 = u32(v2) / u32(4);
    const i32 v5 = i32(v4) * 2;
    const i64 v6 = i64(v5) + i64(-1);
    const bool v7 = u64(v6) < u64(L);
    const u32 v8 = u32(v2) % u32(4);
    const i64 v9 = offset + i64(i32(v8));
    const i64 v10 = i64(v5) * x_stride1;
    const i64 v11 = v9 + v10;
    const auto raw12 = load<4>(x + v11, v7);
    const bool v13 = u64(i64(v5)) < u64(L);
    const i64 v14 = v11 + x_stride1;
    const auto raw15 = load<4>(x + v14, v13);
    const i32 v16 = v5 + 1;
    const bool v17 = v16 < L_plus_1;
    const i64 v18 = i64(v5) + i64(1);
    const bool v19 = u64(v18) < u64(L);
    const bool v20 = v17 & v19;
    const i64 v21 = v18 * x_stride1;
    const i64 v22 = v9 + v21;
    const i64 v23 = v22 + x_stride1;
    const auto raw24 = load<4>(x + v23, v20);
    // Store each window's results.
    const float v25 = bitcast<float>(raw12.x);
    const float v26 = v7 ? v25 : bitcast<float>(0xff800000u);
    const float v27 = maximum(bitcast<float>(0xff800000u), v26);
    const float v28 = bitcast<float>(raw15.x);
    const float v29 = v13 ? v28 : bitcast<float>(0xff800000u);
    const float v30 = maximum(v27, v29);
    const i64 v31 = i64(v5) * result_stride1;
    const i64 v32 = i64(i32(v8)) + v31;
    store<4>(result + v32, true, bitcast<u32>(v30));
    const float v33 = maximum(bitcast<float>(0xff800000u), v29);
    const float v34 = bitcast<float>(raw24.x);
    const float v35 = v19 ? v34 : bitcast<float>(0xff800000u);
    const float v36 = maximum(v33, v35);
    const i64 v37 = v18 * result_stride1;
    const i64 v38 = i64(i32(v8)) + v37;
    store<4>(result + v38, v17, bitcast<u32>(v36));
  }
}
