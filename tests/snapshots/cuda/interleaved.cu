// result[i0, 0] = x[i0, 1] * 3
// result[i0, 1] = x[N - i0 - 1, 0]
// Group 1, in the bucket: dense and aligned and N % 2 == 0
extern "C" __global__ void __launch_bounds__(128)
flat_vectors_x1_k0(
    const double* x,
    double* result,
    i32 N_div_2,
    i64 offset  // 2*N - 2
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N_div_2;
  const i32 v4 = v2 * 2;
  const i64 v5 = i64(v4) * i64(2);
  wait_for_earlier_launches();
  const auto raw6 = load<16>(x + v5, v3);
  const auto raw7 = load<16>(x + v5 + 2, v3);
  const i64 v8 = i64(v4) * i64(-2);
  const i64 v9 = offset + v8;
  const auto raw10 = load<8>(x + v9, v3);
  const auto raw11 = load<8>(x + v9 + -2, v3);
  // Compute and store.
  const double v12 = bitcast<double>(u64(raw6.w) << 32 | raw6.z);
  const double v13 = v12 * 3.0;
  const double v14 = bitcast<double>(u64(raw10.y) << 32 | raw10.x);
  store<16>(result + v5, v3, u32(bitcast<u64>(v13) >> 0), u32(bitcast<u64>(v13) >> 32), u32(bitcast<u64>(v14) >> 0), u32(bitcast<u64>(v14) >> 32));
  const double v15 = bitcast<double>(u64(raw7.w) << 32 | raw7.z);
  const double v16 = v15 * 3.0;
  const double v17 = bitcast<double>(u64(raw11.y) << 32 | raw11.x);
  store<16>(result + v5 + 2, v3, u32(bitcast<u64>(v16) >> 0), u32(bitcast<u64>(v16) >> 32), u32(bitcast<u64>(v17) >> 0), u32(bitcast<u64>(v17) >> 32));
}
