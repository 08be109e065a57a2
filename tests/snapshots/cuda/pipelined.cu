// result[i0] = negative(x[i0])
// Group 0, in the bucket: dense and aligned and N % 4 == 0
extern "C" __global__ void __launch_bounds__(32, 1)
pipelined_vectors_128x2_k0(
    const float* x,
    float* result,
    i32 blocks,  // (16*(N // 16) + 127) // 128
    i32 size,  // (N + 127) // 128
    u32 div_magic,  // to divide by max((N + 127) // 128, 1)
    u32 div_shift,  // to divide by max((N + 127) // 128, 1)
    i32 end,  // 16*(N // 16)
    i32 N
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    open_signals(arena + 1024, 2, 1);
    open_signals(arena + 1040, 2, 1);
    fence_proxy_async();
  }
  __syncthreads();
  // Start to load the first stages.
  const bool v1 = thread == 0;
  wait_for_earlier_launches();
  if (v1) {
    const i32 v2 = blocks - tile;
    const i32 v3 = v2 + size;
    const i32 v4 = v3 + i32(-1);
    const u32 v5 = __umulhi(u32(v4), div_magic);
    const u32 v6 = v5 + u32(v4);
    const u32 v7 = v6 >> div_shift;
    const i32 v8 = minimum(i32(v7), 1);
    #pragma unroll 1
    for (i32 early = 0; early < v8; early += 1) {
      const u32 v9 = u32(early) % u32(2);
      const u32 v10 = u32(early) / u32(2);
      wait_for(arena + 1040 + 8 * i32(v9), ~i32(v10) & 1);
      fence_proxy_async();
      const i32 v11 = i32(v9) * 512;
      const i32 v12 = early * size;
      const i32 v13 = v12 + tile;
      const i32 v14 = v13 * 128;
      const i32 v15 = end - v14;
      const i32 v16 = minimum(v15, 128);
      const i32 v17 = v16 * 4;
      copy_run(arena + v11 + 0, x + i64(v14) + 0, v17, arena + 1024 + 8 * i32(v9));
      arrive_expecting(arena + 1024 + 8 * i32(v9), v17);
    }
  }
  // The main loop.
  const i32 v18 = blocks - tile;
  const i32 v19 = v18 + size;
  const i32 v20 = v19 + i32(-1);
  const u32 v21 = __umulhi(u32(v20), div_magic);
  const u32 v22 = v21 + u32(v20);
  const u32 v23 = v22 >> div_shift;
  #pragma unroll 1
  for (i32 iteration = 0; iteration < i32(v23); iteration += 1) {
    // Start to load a later stage.
    const i32 v24 = iteration + 1;
    const bool v25 = v24 < i32(v23);
    const bool v26 = v1 & v25;
    if (v26) {
      const u32 v27 = u32(v24) % u32(2);
      const u32 v28 = u32(v24) / u32(2);
      wait_for(arena + 1040 + 8 * i32(v27), ~i32(v28) & 1);
      fence_proxy_async();
      const i32 v29 = i32(v27) * 512;
      const i32 v30 = v24 * size;
      const i32 v31 = v30 + tile;
      const i32 v32 = v31 * 128;
      const i32 v33 = end - v32;
      const i32 v34 = minimum(v33, 128);
      const i32 v35 = v34 * 4;
      copy_run(arena + v29 + 0, x + i64(v32) + 0, v35, arena + 1024 + 8 * i32(v27));
      arrive_expecting(arena + 1024 + 8 * i32(v27), v35);
    }
    // Wait for this stage.
    const u32 v36 = u32(iteration) % u32(2);
    const u32 v37 = u32(iteration) / u32(2);
    wait_for(arena + 1024 + 8 * i32(v36), i32(v37) & 1);
    // Compute on the stage's elements, and store.
    const i32 v38 = thread * 4;
    const i32 v39 = iteration * size;
    const i32 v40 = v39 + tile;
    const i32 v41 = v40 * 128;
    const i32 v42 = end - v41;
    const i32 v43 = minimum(v42, 128);
    #pragma unroll 1
    for (i32 at = v38; at < v43; at += 128) {
      const i32 v44 = i32(v36) * 512;
      const u32 v45 = u32(v44) / u32(4);
      const i32 v46 = i32(v45) + at;
      const i32 v47 = v46 * 4;
      const uint4 raw48 = load_shared<16>(arena + v47 + 0, true);
      const float v49 = bitcast<float>(raw48.x);
      const float v50 = -v49;
      // ... 3 more of the last 2 lines: a74d9f2c
      const i32 v57 = v41 + at;
      const u32 v58 = u32(v57) / u32(4);
      const i32 v59 = i32(v58) * 4;
      store<16>(result + i64(v59), true, bitcast<u32>(v50), bitcast<u32>(v52), bitcast<u32>(v54), bitcast<u32>(v56));
    }
    // Hand the stage back.
    __syncwarp();
    arrive(arena + 1040 + 8 * i32(v36), thread % 32 == 0);
  }
  // Take the last few elements one by one.
  const bool v60 = tile == 0;
  const i32 v61 = end + thread;
  const bool v62 = v61 < N;
  const bool v63 = v60 & v62;
  if (v63) {
    const auto raw64 = load<4>(x + i64(v61), true);
    const float v65 = bitcast<float>(raw64.x);
    const float v66 = -v65;
    store<4>(result + i64(v61), true, bitcast<u32>(v66));
  }
}
