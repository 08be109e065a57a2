// t0 = bitwise_xor(bitwise_invert(x[i0]), y[i0]) + y[i0]
// result[i0] = t0 * y[i0]
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const bool* x, const bool* y, bool* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<1>(x + i64(v2), v3);
  const auto raw5 = load<1>(y + i64(v2), v3);
  // Compute and store.
  const bool v6 = bool(u8(raw4.x >> 0));
  const bool v7 = !v6;
  const bool v8 = bool(u8(raw5.x >> 0));
  const bool v9 = v7 ^ v8;
  const bool v10 = v9 | v8;
  const bool v11 = v10 & v8;
  store<1>(result + i64(v2), v3, u32(u8(v11)) << 0);
}
