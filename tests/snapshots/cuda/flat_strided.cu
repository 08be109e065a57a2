extern "C" __global__ void __launch_bounds__(128)
flat_strided_x1_k0(const i8* p0, const i8* p1, i8* p2, u32 n0, u32 n1, i64 n2, i32 n3, i64 n4, i32 n5, i64 n6, i64 n7, i64 n8, i64 n9) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < n5;
  const u32 v4 = __umulhi(u32(v2), n0);
  const u32 v5 = v4 + u32(v2);
  const u32 v6 = v5 >> n1;
  const i64 v7 = i64(i32(v6)) * n2;
  const i32 v8 = i32(v6) * n3;
  const i32 v9 = v2 - v8;
  const i64 v10 = i64(v9) * n4;
  const i64 v11 = v7 + v10;
  const auto raw12 = load<1>(p0 + v11, v3);
  const i64 v13 = i64(i32(v6)) * n6;
  const i64 v14 = i64(v9) * n7;
  const i64 v15 = v13 + v14;
  const auto raw16 = load<1>(p1 + v15, v3);
  const i8 v17 = i8(u8(raw12.x >> 0));
  const i8 v18 = i8(u8(raw16.x >> 0));
  const u32 v19 = u32(v17) - u32(v18);
  const i64 v20 = i64(i32(v6)) * n8;
  const i64 v21 = i64(v9) * n9;
  const i64 v22 = v20 + v21;
  store<1>(p2 + v22, v3, u32(u8(i8(v19))) << 0);
}
