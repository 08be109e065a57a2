// t0 = where(i0 < (1 % N), x[-(1 % N) + N + i0], x[-(1 % N) + i0])
// result[i0] = negative(t0)
// Group 0, in the bucket: dense and aligned and N % 4 == 0
extern "C" __global__ void __launch_bounds__(128)
flat_vectors_x1_k0(const float* x, float* result, i64 N_minus_1, i32 N_div_4, i64 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N_div_4;
  const i32 v4 = v2 * 4;
  const i64 v5 = N_minus_1 + i64(v4);
  const bool v6 = v5 < N;
  const bool v7 = i64(v4) < i64(1);
  const bool v8 = v6 & v7;
  const bool v9 = v3 & v8;
  const i32 v10 = i32(v5) & 3;
  wait_for_earlier_launches();
  const auto raw11 = load_loose<16>(x + v5, v9, v10, v5, N);
  const i64 v12 = i64(v4) + i64(-1);
  const bool v13 = v12 < N;
  const bool v14 = v12 < N_minus_1;
  const bool v15 = v13 & v14;
  const bool v16 = v3 & v15;
  const i32 v17 = i32(i64(v4)) + 3;
  const i32 v18 = v17 & 3;
  const auto raw19 = load_loose<16>(x + i64(v4) + -1, v16, v18, v12, N);
  // Compute and store.
  const uint4 v20 = shifted<16>(raw11);
  const float v21 = bitcast<float>(v20.x);
  const uint4 v22 = shifted<16>(raw19);
  const float v23 = bitcast<float>(v22.x);
  const float v24 = v7 ? v21 : v23;
  const float v25 = -v24;
  const float v26 = bitcast<float>(v22.y);
  // ... 2 more of the last 2 lines: 3eb6998d
  const float v31 = -v30;
  store<16>(result + i64(v4), v3, bitcast<u32>(v25), bitcast<u32>(v27), bitcast<u32>(v29), bitcast<u32>(v31));
}
