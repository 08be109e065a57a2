// result[i0] = pow(exp(x[i0]), y[i0])
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const float* x, const float* y, float* result, i32 N) {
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
  const float v6 = bitcast<float>(raw4.x);
  const float v7 = expf(v6);
  const float v8 = bitcast<float>(raw5.x);
  const float v9 = powf(v7, v8);
  store<4>(result + i64(v2), v3, bitcast<u32>(v9));
}
