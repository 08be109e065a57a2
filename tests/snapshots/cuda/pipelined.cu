extern "C" __global__ void __launch_bounds__(32, 1)
pipelined_vectors_128x2_k0(const float* p0, float* p1, i32 n0, i32 n1, u32 n2, u32 n3, i32 n4, i32 n5) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  if (thread == 0) {
    open_signals(arena + 1024, 2, 1);
    open_signals(arena + 1040, 2, 1);
    fence_proxy_async();
  }
  __syncthreads();
  const bool v1 = thread == 0;
  wait_for_earlier_launches();
  if (v1) {
    const i32 v2 = n0 - tile;
    const i32 v3 = v2 + n1;
    const i32 v4 = v3 + i32(-1);
    const u32 v5 = __umulhi(u32(v4), n2);
    const u32 v6 = v5 + u32(v4);
    const u32 v7 = v6 >> n3;
    const i32 v8 = minimum(i32(v7), 1);
#pragma unroll 1
    for (i32 index9 = 0; index9 < v8; index9 += 1) {
      const u32 v10 = u32(index9) % u32(2);
      const u32 v11 = u32(index9) / u32(2);
      wait_for(arena + 1040 + 8 * i32(v10), ~i32(v11) & 1);
      fence_proxy_async();
      const i32 v12 = i32(v10) * 512;
      const i32 v13 = index9 * n1;
      const i32 v14 = v13 + tile;
      const i32 v15 = v14 * 128;
      const i32 v16 = n4 - v15;
      const i32 v17 = minimum(v16, 128);
      const i32 v18 = v17 * 4;
      copy_run(arena + v12 + 0, p0 + i64(v15) + 0, v18, arena + 1024 + 8 * i32(v10));
      arrive_expecting(arena + 1024 + 8 * i32(v10), v18);
    }
  }
  const i32 v19 = n0 - tile;
  const i32 v20 = v19 + n1;
  const i32 v21 = v20 + i32(-1);
  const u32 v22 = __umulhi(u32(v21), n2);
  const u32 v23 = v22 + u32(v21);
  const u32 v24 = v23 >> n3;
#pragma unroll 1
  for (i32 index25 = 0; index25 < i32(v24); index25 += 1) {
    const i32 v26 = index25 + 1;
    const bool v27 = v26 < i32(v24);
    const bool v28 = v1 & v27;
    if (v28) {
      const u32 v29 = u32(v26) % u32(2);
      const u32 v30 = u32(v26) / u32(2);
      wait_for(arena + 1040 + 8 * i32(v29), ~i32(v30) & 1);
      fence_proxy_async();
      const i32 v31 = i32(v29) * 512;
      const i32 v32 = v26 * n1;
      const i32 v33 = v32 + tile;
      const i32 v34 = v33 * 128;
      const i32 v35 = n4 - v34;
      const i32 v36 = minimum(v35, 128);
      const i32 v37 = v36 * 4;
      copy_run(arena + v31 + 0, p0 + i64(v34) + 0, v37, arena + 1024 + 8 * i32(v29));
      arrive_expecting(arena + 1024 + 8 * i32(v29), v37);
    }
    const u32 v38 = u32(index25) % u32(2);
    const u32 v39 = u32(index25) / u32(2);
    wait_for(arena + 1024 + 8 * i32(v38), i32(v39) & 1);
    const i32 v40 = thread * 4;
    const i32 v41 = index25 * n1;
    const i32 v42 = v41 + tile;
    const i32 v43 = v42 * 128;
    const i32 v44 = n4 - v43;
    const i32 v45 = minimum(v44, 128);
#pragma unroll 1
    for (i32 index46 = v40; index46 < v45; index46 += 128) {
      const i32 v47 = i32(v38) * 512;
      const u32 v48 = u32(v47) / u32(4);
      const i32 v49 = i32(v48) + index46;
      const i32 v50 = v49 * 4;
      const uint4 raw51 = load_shared<16>(arena + v50 + 0, true);
      const float v52 = bitcast<float>(raw51.x);
      const float v53 = -v52;
      // ... 3 more of the last 2 lines: eb4d6278
      const i32 v60 = v43 + index46;
      const u32 v61 = u32(v60) / u32(4);
      const i32 v62 = i32(v61) * 4;
      store<16>(p1 + i64(v62), true, bitcast<u32>(v53), bitcast<u32>(v55), bitcast<u32>(v57), bitcast<u32>(v59));
    }
    __syncwarp();
    arrive(arena + 1040 + 8 * i32(v38), thread % 32 == 0);
  }
  const bool v63 = tile == 0;
  const i32 v64 = n4 + thread;
  const bool v65 = v64 < n5;
  const bool v66 = v63 & v65;
  if (v66) {
    const auto raw67 = load<4>(p0 + i64(v64), true);
    const float v68 = bitcast<float>(raw67.x);
    const float v69 = -v68;
    store<4>(p1 + i64(v64), true, bitcast<u32>(v69));
  }
}
