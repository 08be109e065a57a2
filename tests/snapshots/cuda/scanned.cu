// result[i0, i1] = running_sum(x[i0, i1] over i1)
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(32)
rows_scanned_scalars_16x2_k0(
    const float* x,
    float* result,
    i32 size,  // 2*((N + 1) // 2)
    i64 x_stride0,
    i32 N,
    i32 M,
    i64 result_stride0
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  float so_far = (-0.0f);
  float kahan_error = (-0.0f);
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 at = 0; at < size; at += 2) {
    // Load the next elements, and scan them across the lanes.
    const u32 v1 = u32(thread) % u32(2);
    const i32 v2 = at + i32(v1);
    const bool v3 = v2 < N;
    const i32 v4 = tile * 16;
    const u32 v5 = u32(thread) / u32(2);
    const i32 v6 = v4 + i32(v5);
    const bool v7 = v6 < M;
    const bool v8 = v3 & v7;
    const i64 v9 = i64(v6) * x_stride0;
    const i64 v10 = v9 + i64(v2);
    const auto raw11 = load<4>(x + v10, v8);
    const float v12 = bitcast<float>(raw11.x);
    const float v13 = __shfl_xor_sync(~0u, v12, 1);
    // Bring in the total so far, and store.
    const i32 v14 = thread & 1;
    const bool v15 = v14 == 0;
    const float v16 = v13 + (-0.0f);
    const float v17 = v15 ? (-0.0f) : v16;
    const float v18 = so_far + v17;
    const float v19 = v18 + v12;
    const float v20 = v19 + (-0.0f);
    const i64 v21 = i64(v6) * result_stride0;
    const i64 v22 = v21 + i64(v2);
    store<4>(result + v22, v8, bitcast<u32>(v20));
    const float v23 = v12 + v13;
    const float v24 = v23 + kahan_error;
    const float v25 = so_far + v24;
    const float v26 = v25 - so_far;
    const float v27 = v24 - v26;
    const float v28 = fabsf(v27);
    const bool v29 = v28 < bitcast<float>(0x7f800000u);
    const float v30 = v29 ? v27 : 0.0f;
    so_far = v25;
    kahan_error = v30;
  }
}
