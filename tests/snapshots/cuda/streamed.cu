// result[i0] = max(x[i1, i0] over i1)
// Group 0, in the bucket: dense
// Launch 1 of 2.
extern "C" __global__ void __launch_bounds__(64)
columns_streamed_scalars_32x2_split_0_k0(
    const float* x,
    float* workspace,
    u32 div_magic,  // to divide by max(min(max(min((M + 1) // 2, 8 // ((N + 31) // 32)), 1), 8), 1)
    u32 div_shift,  // to divide by max(min(max(min((M + 1) // 2, 8 // ((N + 31) // 32)), 1), 8), 1)
    i32 divisor,  // max(min((M + 1) // 2, 8 // ((N + 31) // 32)), 1)
    i32 M,
    i32 step,  // 2*max(min((M + 1) // 2, 8 // ((N + 31) // 32)), 1)
    i64 x_stride0,
    i32 N_0,  // N
    i64 N_1  // N
) {
  __shared__ float smem21[64];
  __shared__ float smem30[32];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Reduce the row: each thread loops over its share, and then the threads combine.
  const u32 v1 = __umulhi(u32(tile), div_magic);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> div_shift;
  const i32 v4 = i32(v3) * divisor;
  const i32 v5 = tile - v4;
  const i32 v6 = v5 * 2;
  const u32 v7 = u32(thread) / u32(32);
  const i32 v8 = v6 + i32(v7);
  float max = bitcast<float>(0xff800000u);
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 at = v8; at < M; at += step) {
    const i32 v9 = i32(v3) * 32;
    const u32 v10 = u32(thread) % u32(32);
    const i32 v11 = v9 + i32(v10);
    const bool v12 = v11 < N_0;
    const bool v13 = at < M;
    const bool v14 = v12 & v13;
    const i64 v15 = i64(at) * x_stride0;
    const i64 v16 = i64(v11) + v15;
    const auto raw17 = load<4>(x + v16, v14);
    const float v18 = bitcast<float>(raw17.x);
    const float v19 = v14 ? v18 : bitcast<float>(0xff800000u);
    const float v20 = maximum(max, v19);
    max = v20;
  }
  // Combine the threads' totals, through shared memory.
  const i32 v22 = i32(v7) * 32;
  const u32 v23 = u32(thread) % u32(32);
  const i32 v24 = v22 + i32(v23);
  smem21[v24] = max;
  __syncthreads();
  const bool v25 = thread < 32;
  const float v26 = v25 ? smem21[thread] : 0;
  const i32 v27 = thread + 32;
  const float v28 = v25 ? smem21[v27] : 0;
  const float v29 = maximum(v26, v28);
  if (v25) smem30[thread] = v29;
  __syncthreads();
  const float v31 = smem30[i32(v23)];
  // Leave this part's totals in scratch memory.
  const i32 v32 = i32(v3) * 32;
  const i32 v33 = v32 + i32(v23);
  const bool v34 = v33 < N_0;
  const bool v35 = i32(v7) == 0;
  const bool v36 = v34 & v35;
  const i64 v37 = i64(v5) * N_1;
  const i64 v38 = v37 + i64(v33);
  store<4>(workspace + v38, v36, bitcast<u32>(v31));
}

// result[i0] = max(x[i1, i0] over i1)
// Group 0, in the bucket: dense
// Launch 2 of 2.
extern "C" __global__ void __launch_bounds__(64)
columns_streamed_scalars_8x8_split_1_k1(
    const float* workspace,
    float* result,
    i32 parts,  // max(min((M + 1) // 2, 8 // ((N + 31) // 32)), 1)
    i64 N_0,  // N
    i32 N_1  // N
) {
  __shared__ float smem20[16];
  __shared__ float smem29[8];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Combine the parts' totals, which an earlier launch left in scratch memory.
  const u32 v1 = u32(thread) / u32(8);
  float max = bitcast<float>(0xff800000u);
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 at = i32(v1); at < parts; at += 8) {
    const bool v2 = at < parts;
    const i32 v3 = tile * 8;
    const u32 v4 = u32(thread) % u32(8);
    const i32 v5 = v3 + i32(v4);
    const bool v6 = v5 < N_1;
    const bool v7 = v2 & v6;
    const i64 v8 = i64(at) * N_0;
    const i64 v9 = v8 + i64(v5);
    const auto raw10 = load<4>(workspace + v9, v7);
    const float v11 = bitcast<float>(raw10.x);
    const float v12 = v7 ? v11 : bitcast<float>(0xff800000u);
    const float v13 = maximum(max, v12);
    max = v13;
  }
  // Combine the threads' totals, through shared memory.
  const float v14 = __shfl_xor_sync(~0u, max, 8);
  const float v15 = maximum(max, v14);
  const float v16 = __shfl_xor_sync(~0u, v15, 16);
  const float v17 = maximum(v15, v16);
  const u32 v18 = u32(thread) % u32(32);
  const bool v19 = i32(v18) < 8;
  const u32 v21 = u32(thread) / u32(32);
  const i32 v22 = i32(v21) * 8;
  const i32 v23 = v22 + i32(v18);
  if (v19) smem20[v23] = v17;
  __syncthreads();
  const bool v24 = thread < 8;
  const float v25 = v24 ? smem20[thread] : 0;
  const i32 v26 = thread + 8;
  const float v27 = v24 ? smem20[v26] : 0;
  const float v28 = maximum(v25, v27);
  if (v24) smem29[thread] = v28;
  __syncthreads();
  const u32 v30 = u32(thread) % u32(8);
  const float v31 = smem29[i32(v30)];
  // Store each row's results.
  const i32 v32 = tile * 8;
  const i32 v33 = v32 + i32(v30);
  const bool v34 = v33 < N_1;
  const bool v35 = i32(v1) == 0;
  const bool v36 = v34 & v35;
  store<4>(result + i64(v33), v36, bitcast<u32>(v31));
}
