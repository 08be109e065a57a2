extern "C" __global__ void __launch_bounds__(64)
columns_streamed_scalars_32x2_split_0_k0(const float* p0, float* p1, u32 n0, u32 n1, i32 n2, i32 n3, i32 n4, i64 n5, i32 n6, i64 n7) {
  __shared__ float smem23[64];
  __shared__ float smem32[32];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 v1 = __umulhi(u32(tile), n0);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> n1;
  const i32 v4 = i32(v3) * n2;
  const i32 v5 = tile - v4;
  const i32 v6 = v5 * 2;
  const u32 v7 = u32(thread) / u32(32);
  const i32 v8 = v6 + i32(v7);
  float total9 = bitcast<float>(0xff800000u);
  wait_for_earlier_launches();
#pragma unroll 1
  for (i32 index10 = v8; index10 < n3; index10 += n4) {
    const i32 v11 = i32(v3) * 32;
    const u32 v12 = u32(thread) % u32(32);
    const i32 v13 = v11 + i32(v12);
    const bool v14 = v13 < n6;
    const bool v15 = index10 < n3;
    const bool v16 = v14 & v15;
    const i64 v17 = i64(index10) * n5;
    const i64 v18 = i64(v13) + v17;
    const auto raw19 = load<4>(p0 + v18, v16);
    const float v20 = bitcast<float>(raw19.x);
    const float v21 = v16 ? v20 : bitcast<float>(0xff800000u);
    const float v22 = maximum(total9, v21);
    total9 = v22;
  }
  const i32 v24 = i32(v7) * 32;
  const u32 v25 = u32(thread) % u32(32);
  const i32 v26 = v24 + i32(v25);
  smem23[v26] = total9;
  __syncthreads();
  const bool v27 = thread < 32;
  const float v28 = v27 ? smem23[thread] : 0;
  const i32 v29 = thread + 32;
  const float v30 = v27 ? smem23[v29] : 0;
  const float v31 = maximum(v28, v30);
  if (v27) smem32[thread] = v31;
  __syncthreads();
  const float v33 = smem32[i32(v25)];
  const i32 v34 = i32(v3) * 32;
  const i32 v35 = v34 + i32(v25);
  const bool v36 = v35 < n6;
  const bool v37 = i32(v7) == 0;
  const bool v38 = v36 & v37;
  const i64 v39 = i64(v5) * n7;
  const i64 v40 = v39 + i64(v35);
  store<4>(p1 + v40, v38, bitcast<u32>(v33));
}

extern "C" __global__ void __launch_bounds__(64)
columns_streamed_scalars_8x8_split_1_k1(const float* p0, float* p1, i32 n0, i64 n1, i32 n2) {
  __shared__ float smem22[16];
  __shared__ float smem31[8];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 v1 = u32(thread) / u32(8);
  float total2 = bitcast<float>(0xff800000u);
  wait_for_earlier_launches();
#pragma unroll 1
  for (i32 index3 = i32(v1); index3 < n0; index3 += 8) {
    const bool v4 = index3 < n0;
    const i32 v5 = tile * 8;
    const u32 v6 = u32(thread) % u32(8);
    const i32 v7 = v5 + i32(v6);
    const bool v8 = v7 < n2;
    const bool v9 = v4 & v8;
    const i64 v10 = i64(index3) * n1;
    const i64 v11 = v10 + i64(v7);
    const auto raw12 = load<4>(p0 + v11, v9);
    const float v13 = bitcast<float>(raw12.x);
    const float v14 = v9 ? v13 : bitcast<float>(0xff800000u);
    const float v15 = maximum(total2, v14);
    total2 = v15;
  }
  const float v16 = __shfl_xor_sync(~0u, total2, 8);
  const float v17 = maximum(total2, v16);
  const float v18 = __shfl_xor_sync(~0u, v17, 16);
  const float v19 = maximum(v17, v18);
  const u32 v20 = u32(thread) % u32(32);
  const bool v21 = i32(v20) < 8;
  const u32 v23 = u32(thread) / u32(32);
  const i32 v24 = i32(v23) * 8;
  const i32 v25 = v24 + i32(v20);
  if (v21) smem22[v25] = v19;
  __syncthreads();
  const bool v26 = thread < 8;
  const float v27 = v26 ? smem22[thread] : 0;
  const i32 v28 = thread + 8;
  const float v29 = v26 ? smem22[v28] : 0;
  const float v30 = maximum(v27, v29);
  if (v26) smem31[thread] = v30;
  __syncthreads();
  const u32 v32 = u32(thread) % u32(8);
  const float v33 = smem31[i32(v32)];
  const i32 v34 = tile * 8;
  const i32 v35 = v34 + i32(v32);
  const bool v36 = v35 < n2;
  const bool v37 = i32(v1) == 0;
  const bool v38 = v36 & v37;
  store<4>(p1 + i64(v35), v38, bitcast<u32>(v33));
}
