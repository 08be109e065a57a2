// result[i0, i1] = x[i0, i1] + y[i1]
// Group 0, in the bucket: dense and aligned and unpadded and N % 2 != 0
extern "C" __global__ void __launch_bounds__(128)
flat_ragged_x1_k0(
    const double* x,
    const double* y,
    double* result,
    u32 div_magic,  // to divide by max(N, 1)
    u32 div_shift,  // to divide by max(N, 1)
    i32 N_0,  // N
    i32 N_1,  // N
    i32 M_times_N_0,  // M_times_N
    i64 M_times_N_1  // M_times_N
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const i32 v3 = v2 * 2;
  const bool v4 = v3 < M_times_N_0;
  const u32 v5 = __umulhi(u32(v3), div_magic);
  const u32 v6 = v5 + u32(v3);
  const u32 v7 = v6 >> div_shift;
  const i64 v8 = i64(i32(v7)) * i64(N_0);
  const i32 v9 = i32(v7) * N_1;
  const i32 v10 = v3 - v9;
  const i64 v11 = v8 + i64(v10);
  const i64 v12 = M_times_N_1 - v11;
  wait_for_earlier_launches();
  const auto raw13 = load_until<16>(x + v11, v4, v12);
  const auto raw14 = load<8>(y + i64(v10), v4);
  const i32 v15 = v3 + 1;
  const bool v16 = v15 < M_times_N_0;
  const u32 v17 = __umulhi(u32(v15), div_magic);
  const u32 v18 = v17 + u32(v15);
  const u32 v19 = v18 >> div_shift;
  const i32 v20 = i32(v19) * N_1;
  const i32 v21 = v3 - v20;
  const auto raw22 = load<8, 8>(y + i64(v21), v16);
  // Compute and store.
  const double v23 = bitcast<double>(u64(raw13.y) << 32 | raw13.x);
  const double v24 = bitcast<double>(u64(raw14.y) << 32 | raw14.x);
  const double v25 = v23 + v24;
  const double v26 = bitcast<double>(u64(raw13.w) << 32 | raw13.z);
  const double v27 = bitcast<double>(u64(raw22.y) << 32 | raw22.x);
  const double v28 = v26 + v27;
  store<16>(result + v11, v16, u32(bitcast<u64>(v25) >> 0), u32(bitcast<u64>(v25) >> 32), u32(bitcast<u64>(v28) >> 0), u32(bitcast<u64>(v28) >> 32));
  const bool v29 = !v16;
  const bool v30 = v4 & v29;
  if (v30) {
    store<8>(result + v11, v4, u32(bitcast<u64>(v25) >> 0), u32(bitcast<u64>(v25) >> 32));
    store<8, 8>(result + v11, v16, u32(bitcast<u64>(v28) >> 0), u32(bitcast<u64>(v28) >> 32));
  }
}
