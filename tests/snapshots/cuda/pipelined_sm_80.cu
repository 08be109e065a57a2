extern "C" __global__ void __launch_bounds__(32, 1)
pipelined_ragged_128x2_k0(const float* p0, float* p1, i32 n0, i32 n1, u32 n2, u32 n3, i32 n4, i32 n5) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  if (thread == 0) {
    open_signals(arena + 1024, 2, 32);
    open_signals(arena + 1040, 2, 32);
  }
  __syncthreads();
  const i32 v1 = n0 - tile;
  const i32 v2 = v1 + n1;
  const i32 v3 = v2 + i32(-1);
  const u32 v4 = __umulhi(u32(v3), n2);
  const u32 v5 = v4 + u32(v3);
  const u32 v6 = v5 >> n3;
  const i32 v7 = minimum(i32(v6), 1);
#pragma unroll 1
  for (i32 index8 = 0; index8 < v7; index8 += 1) {
    const u32 v9 = u32(index8) % u32(2);
    const u32 v10 = u32(index8) / u32(2);
    wait_for(arena + 1040 + 8 * i32(v9), ~i32(v10) & 1);
    const i32 v11 = thread * 4;
    const i32 v12 = index8 * n1;
    const i32 v13 = v12 + tile;
    const i32 v14 = v13 * 128;
    const i32 v15 = n4 - v14;
    const i32 v16 = minimum(v15, 128);
    const bool v17 = v11 < v16;
    if (v17) {
      const i32 v18 = i32(v9) * 512;
      const i32 v19 = v11 * 4;
      const i32 v20 = v18 + v19;
      const i64 v21 = i64(v14) + i64(v11);
      copy_vector(arena + v20 + 0, p0 + v21 + 0, true);
    }
    arrive_after_copies(arena + 1024 + 8 * i32(v9));
  }
#pragma unroll 1
  for (i32 index22 = 0; index22 < i32(v6); index22 += 1) {
    const i32 v23 = index22 + 1;
    const bool v24 = v23 < i32(v6);
    if (v24) {
      const u32 v25 = u32(v23) % u32(2);
      const u32 v26 = u32(v23) / u32(2);
      wait_for(arena + 1040 + 8 * i32(v25), ~i32(v26) & 1);
      const i32 v27 = thread * 4;
      const i32 v28 = v23 * n1;
      const i32 v29 = v28 + tile;
      const i32 v30 = v29 * 128;
      const i32 v31 = n4 - v30;
      const i32 v32 = minimum(v31, 128);
      const bool v33 = v27 < v32;
      if (v33) {
        const i32 v34 = i32(v25) * 512;
        const i32 v35 = v27 * 4;
        const i32 v36 = v34 + v35;
        const i64 v37 = i64(v30) + i64(v27);
        copy_vector(arena + v36 + 0, p0 + v37 + 0, true);
      }
      arrive_after_copies(arena + 1024 + 8 * i32(v25));
    }
    const u32 v38 = u32(index22) % u32(2);
    const u32 v39 = u32(index22) / u32(2);
    wait_for(arena + 1024 + 8 * i32(v38), i32(v39) & 1);
    const i32 v40 = thread * 4;
    const i32 v41 = index22 * n1;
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
    arrive(arena + 1040 + 8 * i32(v38));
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
