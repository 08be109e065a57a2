// t0 = where(at[i0] < 0, at[i0] + M, at[i0])
// t1 = uint64(t0) < uint64(M)
// k0 = where(t1, t0, -1)
// result[i0] = where(0 <= k0, x[k0], 0)
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const i64* at, i32* fault, const bf16* x, bf16* result, i32 N, i64 M) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<8>(at + i64(v2), v3);
  const i64 v5 = bitcast<i64>(u64(raw4.y) << 32 | raw4.x);
  const bool v6 = v5 < i64(0);
  const u64 v7 = u64(v5) + u64(M);
  const i64 v8 = v6 ? i64(v7) : v5;
  const bool v9 = u64(v8) < u64(M);
  const bool v10 = !v9;
  const bool v11 = v10 & v3;
  store<4>(fault + 0, v11, bitcast<u32>(1));
  const i64 v12 = v9 ? v8 : i64(-1);
  const bool v13 = u64(v12) < u64(M);
  const bool v14 = v3 & v13;
  const auto raw15 = load<2>(x + v12, v14);
  // Compute and store.
  const bool v16 = i64(0) <= v12;
  const float v17 = low_bfloat16(raw15.x);
  const float v18 = v16 ? v17 : 0.0f;
  store<2>(result + i64(v2), v3, pack_bfloat16(v18));
}
