// result[i0, i1] = x[i0, i1] - y[i0, i1]
// Group 0, in the bucket: always
extern "C" __global__ void __launch_bounds__(128)
flat_strided_x1_k0(
    const i8* x,
    const i8* y,
    i8* result,
    u32 div_magic,  // to divide by max(N, 1)
    u32 div_shift,  // to divide by max(N, 1)
    i64 x_stride0,
    i32 N,
    i64 x_stride1,
    i32 M_times_N,
    i64 y_stride0,
    i64 y_stride1,
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < M_times_N;
  const u32 v4 = __umulhi(u32(v2), div_magic);
  const u32 v5 = v4 + u32(v2);
  const u32 v6 = v5 >> div_shift;
  const i64 v7 = i64(i32(v6)) * x_stride0;
  const i32 v8 = i32(v6) * N;
  const i32 v9 = v2 - v8;
  const i64 v10 = i64(v9) * x_stride1;
  const i64 v11 = v7 + v10;
  const auto raw12 = load<1>(x + v11, v3);
  const i64 v13 = i64(i32(v6)) * y_stride0;
  const i64 v14 = i64(v9) * y_stride1;
  const i64 v15 = v13 + v14;
  const auto raw16 = load<1>(y + v15, v3);
  // Compute and store.
  const i8 v17 = i8(u8(raw12.x >> 0));
  const i8 v18 = i8(u8(raw16.x >> 0));
  const u32 v19 = u32(v17) - u32(v18);
  const i64 v20 = i64(i32(v6)) * result_stride0;
  const i64 v21 = i64(v9) * result_stride1;
  const i64 v22 = v20 + v21;
  store<1>(result + v22, v3, u32(u8(i8(v19))) << 0);
}
