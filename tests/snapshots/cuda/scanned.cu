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
    const float v13 = v8 ? v12 : (-0.0f);
    const float v14 = __shfl_xor_sync(~0u, v13, 1);
    // Bring in the total so far, and store.
    const i32 v15 = thread & 1;
    const bool v16 = v15 == 0;
    const bool v17 = !v16;
    const float v18 = v14 + (-0.0f);
    const float v19 = v17 ? v18 : (-0.0f);
    const float v20 = so_far + v19;
    const float v21 = v20 + v13;
    const float v22 = v21 + (-0.0f);
    const i64 v23 = i64(v6) * result_stride0;
    const i64 v24 = v23 + i64(v2);
    store<4>(result + v24, v8, bitcast<u32>(v22));
    const float v25 = v13 + v14;
    const float v26 = v25 + kahan_error;
    const float v27 = so_far + v26;
    const float v28 = v27 - so_far;
    const float v29 = v26 - v28;
    const float v30 = fabsf(v29);
    const bool v31 = v30 < bitcast<float>(0x7f800000u);
    const float v32 = v31 ? v29 : 0.0f;
    so_far = v27;
    kahan_error = v32;
  }
}
