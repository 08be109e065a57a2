#ifndef HAS_mma_sync_bf16_bf16
#define HAS_mma_sync_bf16_bf16
INLINE void mma_sync_bf16_bf16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
extern "C" __global__ void __launch_bounds__(32, 32)
few_rows_kk_8x16x1_1_warps_k0(const __grid_constant__ PerMember<i64, 2> p0_members, const u32* p1, const __grid_constant__ PerMember<i64, 2> p2_members, u32 n0, u32 n1, i32 n2, i32 n3, const __grid_constant__ PerMember<i64, 2> n4_members, i64 n5, i32 n6, const __grid_constant__ PerMember<i64, 2> n7_members, const __grid_constant__ PerMember<i64, 2> n8_members) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const auto p0 = (const u32*)(p0_members.of[blockIdx.y]);
  const auto p2 = (u16*)(p2_members.of[blockIdx.y]);
  const auto n4 = (i64)(n4_members.of[blockIdx.y]);
  const auto n7 = (i64)(n7_members.of[blockIdx.y]);
  const auto n8 = (i64)(n8_members.of[blockIdx.y]);
  const u32 arena = shared_address(arena_bytes);
  const u32 v1 = __umulhi(u32(tile), n0);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> n1;
  const i32 v4 = i32(v3) * n2;
  const i32 v5 = tile - v4;
  const i32 v6 = i32(v3) * 256;
  const i32 v7 = n3 - v6;
  const i32 v8 = minimum(v7, 256);
  const u32 v9 = u32(v5) / u32(v8);
  const i32 v10 = i32(v9) * 16;
  const i32 v11 = v10 + thread;
  const i64 v12 = i64(v11) * n4;
  const bool v13 = thread < 16;
  const bool v14 = v11 < 32;
  const bool v15 = v13 & v14;
  prefetch_run(p0 + v12, 128, v15);
  float total16 = 0.0f;
  float total17 = 0.0f;
  float total18 = 0.0f;
  float total19 = 0.0f;
  wait_for_earlier_launches();
#pragma unroll 1
  for (i32 index20 = 0; index20 < 32; index20 += 32) {
    const u32 v21 = u32(v5) % u32(v8);
    const i32 v22 = v6 + i32(v21);
    const i32 v23 = v22 * 8;
    const u32 v24 = u32(thread) / u32(4);
    const i32 v25 = v23 + i32(v24);
    const bool v26 = v25 < n6;
    const u32 v27 = u32(thread) % u32(4);
    const i32 v28 = i32(v27) * 4;
    const i32 v29 = index20 + v28;
    const bool v30 = v29 < 32;
    const bool v31 = v26 & v30;
    const i64 v32 = i64(v25) * n5;
    const i64 v33 = v32 + i64(v29);
    const auto raw34 = load<16>(p1 + v33, v31);
    const i32 v35 = v10 + i32(v24);
    const bool v36 = v35 < 32;
    const bool v37 = v36 & v30;
    const i64 v38 = i64(v35) * n4;
    const i64 v39 = v38 + i64(v29);
    const auto raw40 = load<16>(p0 + v39, v37);
    const i32 v41 = v35 + 8;
    const bool v42 = v41 < 32;
    const bool v43 = v42 & v30;
    const i64 v44 = i64(v35) + i64(8);
    const i64 v45 = v44 * n4;
    const i64 v46 = v45 + i64(v29);
    const auto raw47 = load<16>(p0 + v46, v43);
    const i32 v48 = v29 + 16;
    const bool v49 = v48 < 32;
    const bool v50 = v26 & v49;
    const auto raw51 = load<16>(p1 + v33 + 16, v50);
    const bool v52 = v36 & v49;
    const auto raw53 = load<16>(p0 + v39 + 16, v52);
    const bool v54 = v42 & v49;
    const auto raw55 = load<16>(p0 + v46 + 16, v54);
    const u32 v56 = bitcast<u32>(raw40.x);
    // ... 5 more of the last 1 lines: e3a76b6d
    float4 sums62 = {total16, total17, total18, total19};
    mma_sync_bf16_bf16(sums62, v56, v57, v58, v59, v60, v61);
    const u32 v63 = bitcast<u32>(raw40.z);
    // ... 5 more of the last 1 lines: 8a703d3a
    float4 sums69 = {sums62.x, sums62.y, sums62.z, sums62.w};
    // ... 2 more of the last 8 lines: 1455b684
    mma_sync_bf16_bf16(sums83, v77, v78, v79, v80, v81, v82);
    total16 = sums83.x;
    total17 = sums83.y;
    total18 = sums83.z;
    total19 = sums83.w;
  }
  let_next_launch_start();
  const u32 v84 = u32(thread) % u32(4);
  const i32 v85 = i32(v84) * 2;
  const i32 v86 = v85 * 32;
  const u32 v87 = u32(thread) / u32(4);
  const u32 v88 = u32(v85) % u32(4);
  const i32 v89 = i32(v88) * 2;
  const u32 v90 = u32(v85) % u32(2);
  const i32 v91 = v89 + i32(v90);
  const i32 v92 = v91 ^ 0;
  const i32 v93 = v92 * 4;
  const i32 v94 = i32(v87) ^ v93;
  const i32 v95 = v86 + v94;
  const i32 v96 = v95 * 4;
  store_shared<4>(arena + v96 + 0, true, bitcast<u32>(total16));
  const i32 v97 = v85 + 1;
  const u32 v98 = u32(v97) % u32(4);
  const i32 v99 = i32(v98) * 2;
  const u32 v100 = u32(v97) % u32(2);
  const i32 v101 = v99 + i32(v100);
  const i32 v102 = v101 ^ 0;
  const i32 v103 = v102 * 4;
  const i32 v104 = i32(v87) ^ v103;
  const i32 v105 = v86 + v104;
  const i32 v106 = v105 * 4;
  store_shared<4>(arena + v106 + 128, true, bitcast<u32>(total17));
  const i32 v107 = i32(v87) + 8;
  const i32 v108 = v107 ^ v93;
  const i32 v109 = v86 + v108;
  const i32 v110 = v109 * 4;
  store_shared<4>(arena + v110 + 0, true, bitcast<u32>(total18));
  // ... 1 more of the last 4 lines: ba49cb3b
  __syncthreads();
#pragma unroll 1
  for (i32 index114 = 0; index114 < 1; index114 += 1) {
    const i32 v115 = index114 * 128;
    const i32 v116 = v115 + thread;
    const u32 v117 = u32(v116) / u32(16);
    const i32 v118 = i32(v117) * 32;
    const u32 v119 = u32(thread) % u32(16);
    const u32 v120 = u32(i32(v117)) % u32(4);
    const i32 v121 = i32(v120) * 2;
    const u32 v122 = u32(i32(v117)) % u32(2);
    const i32 v123 = v121 + i32(v122);
    const i32 v124 = v123 ^ 0;
    const i32 v125 = v124 * 4;
    const i32 v126 = i32(v119) ^ v125;
    const i32 v127 = v118 + v126;
    const i32 v128 = v127 * 4;
    const u32 v129 = u32(v5) % u32(v8);
    const i32 v130 = v6 + i32(v129);
    const i32 v131 = v130 * 8;
    const i32 v132 = v131 + i32(v117);
    const bool v133 = v132 < n6;
    const i32 v134 = v10 + i32(v119);
    const bool v135 = v134 < 32;
    const bool v136 = v133 & v135;
    const uint4 raw137 = load_shared<4>(arena + v128 + 0, v136);
    const i32 v138 = i32(v117) + 2;
    const u32 v139 = u32(v138) % u32(4);
    const i32 v140 = i32(v139) * 2;
    const u32 v141 = u32(v138) % u32(2);
    const i32 v142 = v140 + i32(v141);
    const i32 v143 = v142 ^ 0;
    const i32 v144 = v143 * 4;
    const i32 v145 = i32(v119) ^ v144;
    const i32 v146 = v118 + v145;
    const i32 v147 = v146 * 4;
    const i32 v148 = v132 + 2;
    const bool v149 = v148 < n6;
    const bool v150 = v149 & v135;
    const uint4 raw151 = load_shared<4>(arena + v147 + 256, v150);
    // ... 2 more of the last 4 lines: d13ec383
    const float v160 = bitcast<float>(raw137.x);
    const i64 v161 = i64(v132) * n7;
    const i64 v162 = i64(v134) * n8;
    const i64 v163 = v161 + v162;
    store<2>(p2 + v163, v136, pack_bfloat16(v160));
    const float v164 = bitcast<float>(raw151.x);
    const i64 v165 = i64(v132) + i64(2);
    const i64 v166 = v165 * n7;
    // ... 2 more of the last 5 lines: ef788b3d
    const i64 v175 = v174 + v162;
    store<2>(p2 + v175, v158, pack_bfloat16(v172));
  }
}
