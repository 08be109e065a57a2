// result[i0, i1] = running_prod(x[i0, i1] over i1)
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(64)
scan_in_block_scalars_1x2_k0(
    const float* x,
    float* result,
    i32 steps,  // ((min(exp2(ceil_log2(135168 // M + 1) - 1), 64)) // 32 + (N + 63) // 64 - 1) // ((min(exp2(ceil_log2(135168 // M + 1) - 1), 64)) // 32)
    i32 teams,  // from N, M
    u32 div_magic,  // to divide by from M, N
    u32 div_shift,  // to divide by from M, N
    i64 x_stride0,
    i32 step,  // from N, M
    i32 divisor,  // from N, M
    i32 N,
    i32 M,
    i32 warps,  // from N, M
    i32 doublings,  // from N, M
    i64 result_stride0
) {
  __shared__ double smem56[4];
  __shared__ float smem61[4];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  double so_far_0 = 1.0;
  float so_far_1 = 0.0f;
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 at = 0; at < steps; at += 1) {
    // Load the next elements, and scan them within each thread and then within each warp.
    const i32 v1 = at * step;
    const u32 v2 = u32(thread) / u32(32);
    const u32 v3 = __umulhi(u32(i32(v2)), div_magic);
    const u32 v4 = v3 + u32(i32(v2));
    const u32 v5 = v4 >> div_shift;
    const i32 v6 = i32(v5) * divisor;
    const i32 v7 = i32(v2) - v6;
    const i32 v8 = v7 * 64;
    const u32 v9 = u32(thread) % u32(32);
    const i32 v10 = i32(v9) * 2;
    const i32 v11 = v8 + v10;
    const i32 v12 = v1 + v11;
    const bool v13 = v12 < N;
    const i32 v14 = tile * teams;
    const i32 v15 = v14 + i32(v5);
    const bool v16 = v15 < M;
    const bool v17 = v13 & v16;
    const i64 v18 = i64(v15) * x_stride0;
    const i64 v19 = v18 + i64(v12);
    const auto raw20 = load<4>(x + v19, v17);
    const i32 v21 = v12 + 1;
    const bool v22 = v21 < N;
    const bool v23 = v22 & v16;
    const auto raw24 = load<4, 4>(x + v19, v23);
    const float v25 = bitcast<float>(raw20.x);
    const float v26 = bitcast<float>(raw24.x);
    const double v27 = double(v25) * double(v26);
    const double v28 = __shfl_xor_sync(~0u, v27, 1);
    const u64 v29 = bitcast<u64>(double(v25));
    const u64 v30 = v29 >> u64(32);
    const float v31 = bitcast<float>(u32(v30));
    const float v32 = 0.0f * v31;
    const u64 v33 = bitcast<u64>(double(v26));
    const u64 v34 = v33 >> u64(32);
    const float v35 = bitcast<float>(u32(v34));
    const float v36 = v32 * v35;
    const float v37 = __shfl_xor_sync(~0u, v36, 1);
    const double v38 = v27 * v28;
    const double v39 = __shfl_xor_sync(~0u, v38, 2);
    // ... 3 more of the last 4 lines: f37a00a8
    const float v52 = v48 * v49;
    const float v53 = __shfl_xor_sync(~0u, v52, 16);
    // Scan the warps' totals, through shared memory.
    const double v54 = v50 * v51;
    const bool v55 = i32(v9) == 0;
    const i32 v57 = at & 1;
    const i32 v58 = v57 * 2;
    const i32 v59 = v58 + i32(v2);
    if (v55) smem56[v59] = v54;
    const float v60 = v52 * v53;
    if (v55) smem61[v59] = v60;
    __syncthreads();
    const bool v62 = i32(v9) < warps;
    const i32 v63 = i32(v2) - v7;
    const i32 v64 = v58 + v63;
    const i32 v65 = v64 + i32(v9);
    const double v66 = v62 ? smem56[v65] : 0;
    const float v67 = v62 ? smem61[v65] : 0;
    double before_0 = 1.0;
    float before_1 = 0.0f;
    const double v68 = v62 ? v66 : 1.0;
    double total_0 = v68;
    const float v69 = v62 ? v67 : 0.0f;
    float total_1 = v69;
    #pragma unroll 1
    for (i32 level = 0; level < doublings; level += 1) {
      const i32 v70 = 1 << level;
      const i32 v71 = i32(v9) ^ v70;
      const double v72 = __shfl_sync(~0u, total_0, v71);
      const float v73 = __shfl_sync(~0u, total_1, v71);
      const i32 v74 = thread & v70;
      const bool v75 = v74 == 0;
      const double v76 = v72 * before_0;
      const double v77 = v75 ? before_0 : v76;
      const float v78 = v73 * before_1;
      const float v79 = v75 ? before_1 : v78;
      const double v80 = total_0 * v72;
      const float v81 = total_1 * v73;
      before_0 = v77;
      before_1 = v79;
      total_0 = v80;
      total_1 = v81;
    }
    const double v82 = __shfl_sync(~0u, before_0, v7);
    const float v83 = __shfl_sync(~0u, before_1, v7);
    const double v84 = __shfl_sync(~0u, total_0, v7);
    const float v85 = __shfl_sync(~0u, total_1, v7);
    // Bring in the total so far, and store.
    const i32 v86 = thread & 16;
    const bool v87 = v86 == 0;
    // ... 4 more of the last 2 lines: 79f7a371
    const double v96 = v28 * 1.0;
    const double v97 = v95 ? 1.0 : v96;
    const double v98 = v39 * v97;
    const double v99 = v93 ? v97 : v98;
    // ... 3 more of the last 2 lines: b8c8e97f
    const double v106 = v82 * v105;
    const double v107 = so_far_0 * v106;
    const double v108 = v107 * double(v25);
    const bool v109 = float(v108) == float(v108);
    const float v110 = v37 * 0.0f;
    const float v111 = v95 ? 0.0f : v110;
    const float v112 = v41 * v111;
    const float v113 = v93 ? v111 : v112;
    // ... 3 more of the last 2 lines: fa94dd28
    const float v120 = v83 * v119;
    const float v121 = so_far_1 * v120;
    const float v122 = v121 * v31;
    const float v123 = v109 ? float(v108) : v122;
    const i64 v124 = i64(v15) * result_stride0;
    const i64 v125 = v124 + i64(v12);
    store<4>(result + v125, v17, bitcast<u32>(v123));
    const double v126 = v108 * double(v26);
    const bool v127 = float(v126) == float(v126);
    const float v128 = v122 * v35;
    const float v129 = v127 ? float(v126) : v128;
    store<4, 4>(result + v125, v23, bitcast<u32>(v129));
    const double v130 = so_far_0 * v84;
    const float v131 = so_far_1 * v85;
    so_far_0 = v130;
    so_far_1 = v131;
  }
}
