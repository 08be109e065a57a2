extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const float* p0, const float* p1, i64* p2, i32 n0, i64 n1, i64 n2) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < n0;
  wait_for_earlier_launches();
  const auto raw4 = load<4>(p0 + i64(v2), v3);
  i64 total5 = i64(0);
#pragma unroll 1
  for (i64 index6 = i64(0); index6 < n1; index6 += i64(1)) {
    const i64 v7 = n1 - index6;
    const i64 v8 = v7 + i64(-1);
    const i64 v9 = i64(1) << v8;
    const i64 v10 = total5 + v9;
    const i64 v11 = v10 + i64(-1);
    const bool v12 = u64(v11) < u64(n2);
    const auto raw13 = load<4>(p1 + v10 + -1, v12);
    const float v14 = bitcast<float>(raw13.x);
    const float v15 = bitcast<float>(raw4.x);
    const bool v16 = v14 < v15;
    const bool v17 = v14 == v14;
    const bool v18 = v15 == v15;
    const bool v19 = !v18;
    const bool v20 = v17 & v19;
    const bool v21 = v16 | v20;
    const bool v22 = v10 <= n2;
    const bool v23 = v21 & v22;
    const i64 v24 = v23 ? v10 : total5;
    total5 = v24;
  }
  store<8>(p2 + i64(v2), v3, u32(bitcast<u64>(total5) >> 0), u32(bitcast<u64>(total5) >> 32));
}
