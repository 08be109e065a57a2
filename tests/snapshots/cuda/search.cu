// result[i0] = searchsorted(x1[...], x2[i0])
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(
    const float* x2,
    const float* x1,
    i64* result,
    i32 N,
    i64 halvings,  // ceil_log2(M + 1)
    i64 M
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<4>(x2 + i64(v2), v3);
  // Compute and store.
  i64 found = i64(0);
  #pragma unroll 1
  for (i64 halving = i64(0); halving < halvings; halving += i64(1)) {
    const i64 v5 = halvings - halving;
    const i64 v6 = v5 + i64(-1);
    const i64 v7 = i64(1) << v6;
    const i64 v8 = found + v7;
    const i64 v9 = v8 + i64(-1);
    const bool v10 = u64(v9) < u64(M);
    const auto raw11 = load<4>(x1 + v8 + -1, v10);
    const float v12 = bitcast<float>(raw11.x);
    const float v13 = bitcast<float>(raw4.x);
    const bool v14 = v12 < v13;
    const bool v15 = v12 == v12;
    const bool v16 = v13 == v13;
    const bool v17 = !v16;
    const bool v18 = v15 & v17;
    const bool v19 = v14 | v18;
    const bool v20 = v8 <= M;
    const bool v21 = v19 & v20;
    const i64 v22 = v21 ? v8 : found;
    found = v22;
  }
  store<8>(result + i64(v2), v3, u32(bitcast<u64>(found) >> 0), u32(bitcast<u64>(found) >> 32));
}
