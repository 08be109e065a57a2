// result[i0] = sum(x[i0, i1] over i1)
// Group 0, in the bucket: dense and N <= 128
extern "C" __global__ void __launch_bounds__(64)
row_in_cluster_scalars_x1_k0(
    const float* x,
    float* result,
    i32 warps,  // ((N + 31) // 32 + 1) // 2
    i64 x_stride0,
    i32 N
) {
  __shared__ u64 signal2[1];
  __shared__ float smem30[4];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Get ready for the totals that the cluster's blocks will send.
  const bool v1 = thread == 0;
  if (v1) {
    const i32 v3 = warps * 2;
    const i32 v4 = v3 * 4;
    expect(signal2, v4);
  }
  cluster_arrive();
  // Load this thread's part of the row into registers.
  const u32 v5 = u32(tile) % u32(2);
  const i32 v6 = i32(v5) * warps;
  const u32 v7 = u32(thread) / u32(32);
  const i32 v8 = v6 + i32(v7);
  const i32 v9 = v8 * 32;
  const u32 v10 = u32(thread) % u32(32);
  const i32 v11 = v9 + i32(v10);
  const bool v12 = v11 < N;
  const u32 v13 = u32(tile) / u32(2);
  const i64 v14 = i64(i32(v13)) * x_stride0;
  const i64 v15 = v14 + i64(v11);
  wait_for_earlier_launches();
  const auto raw16 = load<4>(x + v15, v12);
  // Work out the row's sum: within each thread, then across threads.
  const float v17 = bitcast<float>(raw16.x);
  const float v18 = v12 ? v17 : 0.0f;
  const float v19 = __shfl_xor_sync(~0u, v18, 1);
  const float v20 = v18 + v19;
  // ... 3 more of the last 2 lines: cd9536b4
  const float v27 = __shfl_xor_sync(~0u, v26, 16);
  // Combine the totals of the cluster's warps, through shared memory.
  cluster_wait();
  const bool v28 = i32(v10) < 2;
  if (v28) {
    const float v29 = v26 + v27;
    send(bitcast<u32>(v29), smem30 + v8, i32(v10), signal2);
  }
  receive(signal2);
  const u32 v31 = u32(i32(v10)) % u32(4);
  const i32 v32 = warps * 2;
  const bool v33 = i32(v31) < v32;
  const float v34 = v33 ? smem30[i32(v31)] : 0;
  const float v35 = v33 ? v34 : 0.0f;
  const float v36 = __shfl_xor_sync(~0u, v35, 1);
  const float v37 = v35 + v36;
  const float v38 = __shfl_xor_sync(~0u, v37, 2);
  // Compute the results and store them.
  const float v39 = v37 + v38;
  const float v40 = v39 + 0.0f;
  const bool v41 = v11 == 0;
  store<4>(result + i64(i32(v13)), v41, bitcast<u32>(v40));
}
