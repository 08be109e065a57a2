// result[i0] = exp2(x[i0])
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const double* x, double* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<8>(x + i64(v2), v3);
  // Compute and store.
  const double v5 = bitcast<double>(u64(raw4.y) << 32 | raw4.x);
  const double v6 = exp2(v5);
  store<8>(result + i64(v2), v3, u32(bitcast<u64>(v6) >> 0), u32(bitcast<u64>(v6) >> 32));
}
