extern "C" __global__ void __launch_bounds__(128)
flat_vectors_x1_k0(const u16* p0, const u16* p1, u16* p2, i32 n0) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < n0;
  const i32 v4 = v2 * 8;
  wait_for_earlier_launches();
  const auto raw5 = load<16>(p0 + i64(v4), v3);
  const auto raw6 = load<16>(p1 + i64(v4), v3);
  const float v7 = low_float16(raw5.x);
  const float v8 = low_float16(raw6.x);
  const float v9 = v7 + v8;
  const float v10 = high_float16(raw5.x);
  const float v11 = high_float16(raw6.x);
  const float v12 = v10 + v11;
  // ... 3 more of the last 6 lines: 8e2e2320
  store<16>(p2 + i64(v4), v3, pack_float16(v9, v12), pack_float16(v15, v18), pack_float16(v21, v24), pack_float16(v27, v30));
}
