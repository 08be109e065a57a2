// result[i0] = x[i0] + y[i0]
// Group 0, in the bucket: dense and aligned and N % 8 == 0
extern "C" __global__ void __launch_bounds__(128)
flat_vectors_x1_k0(const f16* x, const f16* y, f16* result, i32 N_div_8) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N_div_8;
  const i32 v4 = v2 * 8;
  wait_for_earlier_launches();
  const auto raw5 = load<16>(x + i64(v4), v3);
  const auto raw6 = load<16>(y + i64(v4), v3);
  // Compute and store.
  const float v7 = low_float16(raw5.x);
  const float v8 = low_float16(raw6.x);
  const float v9 = v7 + v8;
  const float v10 = high_float16(raw5.x);
  const float v11 = high_float16(raw6.x);
  const float v12 = v10 + v11;
  // ... 3 more of the last 6 lines: 8e2e2320
  store<16>(result + i64(v4), v3, pack_float16(v9, v12), pack_float16(v15, v18), pack_float16(v21, v24), pack_float16(v27, v30));
}
