extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const float* p0, const float* p1, float* p2, i32 n0) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < n0;
  wait_for_earlier_launches();
  const auto raw4 = load<4>(p0 + i64(v2), v3);
  const auto raw5 = load<4>(p1 + i64(v2), v3);
  const float v6 = bitcast<float>(raw4.x);
  const float v7 = expf(v6);
  const float v8 = bitcast<float>(raw5.x);
  const float v9 = powf(v7, v8);
  store<4>(p2 + i64(v2), v3, bitcast<u32>(v9));
}
