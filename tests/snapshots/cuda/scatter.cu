// t0 = where(at[i0] < 0, at[i0] + M, at[i0])
// t1 = uint64(t0) < uint64(M)
// k0 = where(t1, t0, -1)
// temporary0[k0] = i0
// temporary1[i0] = k0
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const i64* at, i32* fault, i64* temporary0, i64* temporary1, i32 N, i64 M) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<8>(at + i64(v2), v3);
  // Compute and store.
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
  store<8>(temporary0 + v12, v14, u32(bitcast<u64>(i64(v2)) >> 0), u32(bitcast<u64>(i64(v2)) >> 32));
  store<8>(temporary1 + i64(v2), v3, u32(bitcast<u64>(v12) >> 0), u32(bitcast<u64>(v12) >> 32));
}

// k0 = temporary1[i0]
// temporary0[k0] = i0
// Group 1, in the bucket: always
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k1(const i64* temporary1, i64* temporary0, i32 N, i64 M) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<8>(temporary1 + i64(v2), v3);
  // Compute and store.
  const i64 v5 = bitcast<i64>(u64(raw4.y) << 32 | raw4.x);
  const bool v6 = u64(v5) < u64(M);
  const bool v7 = v3 & v6;
  store_maximum(temporary0 + v5, v7, i64(v2));
}

// result[i0] = x[i0]
// Group 2, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k2(const i16* x, i16* result, i32 M) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < M;
  wait_for_earlier_launches();
  const auto raw4 = load<2>(x + i64(v2), v3);
  // Compute and store.
  const i16 v5 = i16(u16(raw4.x >> 0));
  store<2>(result + i64(v2), v3, u32(u16(v5)) << 0);
}

// k1 = temporary1[i0]
// k0 = where(temporary0[k1] == i0, k1, -1)
// result[k0] = values[i0]
// Group 3, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k3(const i16* values, const i64* temporary1, const i64* temporary0, i16* result, i32 N, i64 M) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<2>(values + i64(v2), v3);
  const auto raw5 = load<8>(temporary1 + i64(v2), v3);
  const i64 v6 = bitcast<i64>(u64(raw5.y) << 32 | raw5.x);
  const bool v7 = u64(v6) < u64(M);
  const bool v8 = v3 & v7;
  const auto raw9 = load<8>(temporary0 + v6, v8);
  // Compute and store.
  const i16 v10 = i16(u16(raw4.x >> 0));
  const i64 v11 = bitcast<i64>(u64(raw9.y) << 32 | raw9.x);
  const bool v12 = v11 == i64(v2);
  const i64 v13 = v12 ? v6 : i64(-1);
  const bool v14 = u64(v13) < u64(M);
  const bool v15 = v3 & v14;
  store<2>(result + v13, v15, u32(u16(v10)) << 0);
}
