// t0 = exp(x[i0, i1] - max(x[i0, i1] over i1))
// result[i0, i1] = t0 * inverse(sum(t0 over i1))
// Group 0, in the bucket: dense and aligned and unpadded and N <= 8
extern "C" __global__ void __launch_bounds__(32, 32)
staged_rows_x2_k0(
    const bf16* x,
    bf16* result,
    i32 height,  // 32 // (exp2(ceil_log2((N + 1) // 2)))
    i32 N,
    i32 M,
    i32 abreast,  // 32 // (exp2(ceil_log2((N + 1) // 2)))
    i32 doublings,  // ceil_log2((N + 1) // 2)
    i32 last_lane  // exp2(ceil_log2((N + 1) // 2)) - 1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  let_next_launch_start();
  // Copy the block's rows to shared memory.
  const i32 v1 = thread * 8;
  const i32 v2 = tile * height;
  const i32 v3 = M - v2;
  const i32 v4 = minimum(v3, height);
  const i32 v5 = v4 * N;
  const u32 v6 = u32(v5) % u32(8);
  const i32 v7 = v5 - i32(v6);
  const bool v8 = v1 < v7;
  const i64 v9 = i64(v2) * i64(N);
  const i64 v10 = v9 + i64(v1);
  wait_for_earlier_launches();
  const auto raw11 = load<16>(x + v10, v8);
  const i32 v12 = v7 + thread;
  const bool v13 = v12 < v5;
  const i64 v14 = v9 + i64(v12);
  const auto raw15 = load<2>(x + v14, v13);
  const i32 v16 = v1 * 2;
  store_shared<16>(arena + v16 + 0, v8, raw11.x, raw11.y, raw11.z, raw11.w);
  const i32 v17 = v12 * 2;
  const float v18 = low_bfloat16(raw15.x);
  store_shared<2>(arena + v17 + 0, v13, pack_bfloat16(v18));
  __syncthreads();
  #pragma unroll 1
  for (i32 row = 0; row < v4; row += abreast) {
    const i32 v19 = thread >> doublings;
    const i32 v20 = row + v19;
    const i32 v21 = v20 * N;
    const i32 v22 = thread & last_lane;
    const i32 v23 = v22 * 2;
    const i32 v24 = v21 + v23;
    const i32 v25 = v24 * 2;
    const bool v26 = v20 < v4;
    const i32 v27 = N - v23;
    const i32 v28 = v26 ? v27 : 0;
    const bool v29 = 0 < v28;
    const uint4 raw30 = load_shared<2>(arena + v25 + 0, v29);
    const bool v31 = 1 < v28;
    const uint4 raw32 = load_shared<2>(arena + v25 + 2, v31);
    // Work out the row's max: within each thread, then across threads.
    const float v33 = low_bfloat16(raw30.x);
    const float v34 = v29 ? v33 : bitcast<float>(0xff800000u);
    const float v35 = low_bfloat16(raw32.x);
    const float v36 = v31 ? v35 : bitcast<float>(0xff800000u);
    const float v37 = maximum(v34, v36);
    float max = v37;
    #pragma unroll 1
    for (i32 level_0 = 0; level_0 < doublings; level_0 += 1) {
      const i32 v38 = 1 << level_0;
      const i32 v39 = thread ^ v38;
      const float v40 = __shfl_sync(~0u, max, v39);
      const float v41 = maximum(max, v40);
      max = v41;
    }
    // Work out the row's sum: within each thread, then across threads.
    const float v42 = v33 - max;
    const float v43 = v42 * 0.7213475108146667f;
    const float v44 = fast_exp2(v43);
    const float v45 = v44 * v44;
    const float v46 = v29 ? v45 : 0.0f;
    // ... 1 more of the last 5 lines: d52a8be7
    const float v52 = v46 + v51;
    float sum = v52;
    #pragma unroll 1
    for (i32 level_1 = 0; level_1 < doublings; level_1 += 1) {
      const i32 v53 = 1 << level_1;
      const i32 v54 = thread ^ v53;
      const float v55 = __shfl_sync(~0u, sum, v54);
      const float v56 = sum + v55;
      sum = v56;
    }
    // Compute the results and store them.
    const float v57 = sum + 0.0f;
    const float v58 = fast_reciprocal(v57);
    const float v59 = v45 * v58;
    store_shared<2>(arena + v25 + 0, v29, pack_bfloat16(v59));
    const float v60 = v50 * v58;
    store_shared<2>(arena + v25 + 2, v31, pack_bfloat16(v60));
  }
  // Copy the results out.
  __syncthreads();
  const uint4 raw61 = load_shared<16>(arena + v16 + 0, v8);
  store<16>(result + v10, v8, raw61.x, raw61.y, raw61.z, raw61.w);
  const uint4 raw62 = load_shared<2>(arena + v17 + 0, v13);
  const float v63 = low_bfloat16(raw62.x);
  store<2>(result + v14, v13, pack_bfloat16(v63));
}
