// result[i0, i1] = x[i0, i1] + y[i1]
// Group 0, in the bucket: dense and aligned and unpadded and N % 2 != 0
extern "C" __global__ void __launch_bounds__(128)
flat_ragged_x1_k0(
    const double* x,
    const double* y,
    double* result,
    i32 M_times_N_0,  // M_times_N
    i64 M_times_N_1,  // M_times_N
    u32 div_magic,  // to divide by max(N, 1)
    u32 div_shift,  // to divide by max(N, 1)
    i32 N
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const i32 v3 = v2 * 2;
  const bool v4 = v3 < M_times_N_0;
  const i64 v5 = M_times_N_1 - i64(v3);
  wait_for_earlier_launches();
  const auto raw6 = load_until<16>(x + i64(v3), v4, v5);
  const u32 v7 = __umulhi(u32(v3), div_magic);
  const u32 v8 = v7 + u32(v3);
  const u32 v9 = v8 >> div_shift;
  const i32 v10 = i32(v9) * N;
  const i32 v11 = v3 - v10;
  const auto raw12 = load<8>(y + i64(v11), v4);
  const i32 v13 = v3 + 1;
  const bool v14 = v13 < M_times_N_0;
  const u32 v15 = __umulhi(u32(v13), div_magic);
  const u32 v16 = v15 + u32(v13);
  const u32 v17 = v16 >> div_shift;
  const i32 v18 = i32(v17) * N;
  const i32 v19 = v3 - v18;
  const auto raw20 = load<8, 8>(y + i64(v19), v14);
  // Compute and store.
  const double v21 = bitcast<double>(u64(raw6.y) << 32 | raw6.x);
  const double v22 = bitcast<double>(u64(raw12.y) << 32 | raw12.x);
  const double v23 = v21 + v22;
  const double v24 = bitcast<double>(u64(raw6.w) << 32 | raw6.z);
  const double v25 = bitcast<double>(u64(raw20.y) << 32 | raw20.x);
  const double v26 = v24 + v25;
  store<16>(result + i64(v3), v14, u32(bitcast<u64>(v23) >> 0), u32(bitcast<u64>(v23) >> 32), u32(bitcast<u64>(v26) >> 0), u32(bitcast<u64>(v26) >> 32));
  const bool v27 = !v14;
  const bool v28 = v4 & v27;
  if (v28) {
    store<8>(result + i64(v3), v4, u32(bitcast<u64>(v23) >> 0), u32(bitcast<u64>(v23) >> 32));
    store<8, 8>(result + i64(v3), v14, u32(bitcast<u64>(v26) >> 0), u32(bitcast<u64>(v26) >> 32));
  }
}
