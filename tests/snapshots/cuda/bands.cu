// result1[i0] = sum(x[i0, i1] over i1)
// temporary0[0, i0 // (size_5bab91eebf2a29af(M)), i1] = sum(x[i0, i1] over a band of rows)
// Group 2, in the bucket: dense and aligned
extern "C" __global__ void __launch_bounds__(64)
bands_vectors_64_k0(const float* x, float* result1, float* temporary0, i64 x_stride0, i32 M) {
  __shared__ float smem49[2];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  float column_sum_0 = 0.0f;
  // ... 7 more of the last 1 lines: d76ab26c
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 row = 0; row < 5; row += 1) {
    const i32 v1 = tile * 5;
    const i32 v2 = v1 + row;
    const i64 v3 = i64(v2) + i64(2);
    const i64 v4 = v3 * x_stride0;
    const i32 v5 = v2 + 2;
    const i32 v6 = v1 + 5;
    const i32 v7 = minimum(v6, M);
    const bool v8 = v5 < v7;
    const bool v9 = thread == 0;
    const bool v10 = v8 & v9;
    prefetch_run(x + v4, 2048, v10);
    // Load this thread's part of the row into registers.
    const bool v11 = v2 < v7;
    const i64 v12 = i64(v2) * x_stride0;
    const u32 v13 = u32(thread) / u32(32);
    const i32 v14 = i32(v13) * 64;
    const u32 v15 = u32(thread) % u32(32);
    const i32 v16 = v14 + i32(v15);
    const i32 v17 = v16 * 4;
    const i64 v18 = v12 + i64(v17);
    const auto raw19 = load<16>(x + v18, v11);
    const auto raw20 = load<16>(x + v18 + 128, v11);
    // Work out the row's sum: within each thread, then across threads.
    const float v21 = bitcast<float>(raw19.x);
    const float v22 = bitcast<float>(raw19.y);
    const float v23 = v21 + v22;
    const float v24 = bitcast<float>(raw19.z);
    const float v25 = bitcast<float>(raw19.w);
    const float v26 = v24 + v25;
    const float v27 = v23 + v26;
    const float v28 = v11 ? v27 : 0.0f;
    // ... 1 more of the last 8 lines: 2da69629
    const float v37 = v28 + v36;
    const float v38 = __shfl_xor_sync(~0u, v37, 1);
    // ... 4 more of the last 2 lines: ac552b74
    // Combine the totals of the block's warps, through shared memory.
    const float v47 = v45 + v46;
    const bool v48 = i32(v15) == 0;
    if (v48) smem49[i32(v13)] = v47;
    __syncthreads();
    const u32 v50 = u32(i32(v15)) % u32(2);
    const float v51 = smem49[i32(v50)];
    const float v52 = __shfl_xor_sync(~0u, v51, 1);
    // Add to the columns' totals, and store the row's results.
    const float v53 = v51 + v52;
    const float v54 = v53 + 0.0f;
    const bool v55 = v11 & v9;
    store<4>(result1 + i64(v2), v55, bitcast<u32>(v54));
    __syncthreads();
    const float v56 = v11 ? v21 : 0.0f;
    const float v57 = column_sum_0 + v56;
    // ... 7 more of the last 2 lines: 8e62ca95
    column_sum_0 = v57;
    // ... 7 more of the last 1 lines: 74d576f8
  }
  // Store the band's totals.
  const float v72 = column_sum_0 + 0.0f;
  const float v73 = column_sum_1 + 0.0f;
  const float v74 = column_sum_2 + 0.0f;
  const float v75 = column_sum_3 + 0.0f;
  const i32 v76 = tile * 5;
  const i32 v77 = v76 + 5;
  const i32 v78 = minimum(v77, M);
  const bool v79 = v76 < v78;
  const u32 v80 = u32(i32(i64(v76))) / u32(5);
  const i64 v81 = i64(i32(v80)) * i64(512);
  const u32 v82 = u32(thread) / u32(32);
  const i32 v83 = i32(v82) * 64;
  const u32 v84 = u32(thread) % u32(32);
  const i32 v85 = v83 + i32(v84);
  const i32 v86 = v85 * 4;
  const i64 v87 = v81 + i64(v86);
  store<16>(temporary0 + v87, v79, bitcast<u32>(v72), bitcast<u32>(v73), bitcast<u32>(v74), bitcast<u32>(v75));
  const float v88 = column_sum_4 + 0.0f;
  const float v89 = column_sum_5 + 0.0f;
  const float v90 = column_sum_6 + 0.0f;
  const float v91 = column_sum_7 + 0.0f;
  store<16>(temporary0 + v87 + 128, v79, bitcast<u32>(v88), bitcast<u32>(v89), bitcast<u32>(v90), bitcast<u32>(v91));
}
