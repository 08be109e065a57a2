extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const bool* p0, const bool* p1, bool* p2, i32 n0) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < n0;
  wait_for_earlier_launches();
  const auto raw4 = load<1>(p0 + i64(v2), v3);
  const auto raw5 = load<1>(p1 + i64(v2), v3);
  const bool v6 = bool(u8(raw4.x >> 0));
  const bool v7 = !v6;
  const bool v8 = bool(u8(raw5.x >> 0));
  const bool v9 = v7 ^ v8;
  const bool v10 = v9 | v8;
  const bool v11 = v10 & v8;
  store<1>(p2 + i64(v2), v3, u32(u8(v11)) << 0);
}
