extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const double* p0, double* p1, i32 n0) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < n0;
  wait_for_earlier_launches();
  const auto raw4 = load<8>(p0 + i64(v2), v3);
  const double v5 = bitcast<double>(u64(raw4.y) << 32 | raw4.x);
  const double v6 = exp2(v5);
  store<8>(p1 + i64(v2), v3, u32(bitcast<u64>(v6) >> 0), u32(bitcast<u64>(v6) >> 32));
}
