#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// t0 = temporary1[i0, depth]
// result[i0, i1] = sum(t0 * constant0[i1, depth] over depth) * sum(t0 * constant0[i1 + 16, depth] over depth)
// t0 = sum(temporary1[i0, depth] * constant0[i1 + 32, depth] over depth)
// result[i0, i1 + 16] = t0
// Group 2, in the bucket: always
extern "C" __global__ void __launch_bounds__(32, 32)
side_by_side_8x16x1_1_warps_k0(
    const u32* constant0_0,  // constant0
    const u32* constant0_1,  // constant0.address + 2048
    const u32* constant0_2,  // constant0.address + 4096
    const u32* temporary1,
    f16* result,
    i32 M,
    i64 result_stride0,
    i64 result_stride1,
    i64 arg_16_times_result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // Prefetch the first weights into L2.
  const i32 v1 = maximum(tile, 0);
  const i32 v2 = minimum(v1, 1);
  const i32 v3 = v2 * 8;
  const i32 v4 = v3 + thread;
  const i64 v5 = i64(v4) * i64(32);
  const bool v6 = tile < 2;
  const bool v7 = thread < 8;
  const bool v8 = v4 < 16;
  const bool v9 = v7 & v8;
  const bool v10 = v6 & v9;
  prefetch_run(constant0_0 + v5, 128, v10);
  prefetch_run(constant0_1 + v5, 128, v10);
  // Prefetch the first weights into L2.
  const i32 v11 = tile + i32(-2);
  const i32 v12 = maximum(v11, 0);
  const i32 v13 = minimum(v12, 0);
  const i32 v14 = v13 * 16;
  const i32 v15 = v14 + thread;
  const i64 v16 = i64(v15) * i64(32);
  const bool v17 = 2 <= tile;
  const bool v18 = thread < 16;
  const bool v19 = v15 < 16;
  const bool v20 = v18 & v19;
  const bool v21 = v17 & v20;
  prefetch_run(constant0_2 + v16, 128, v21);
  wait_for_earlier_launches();
  if (v6) {
    // The main loop: vectors go from global memory straight into mma.sync.
    float acc_0 = 0.0f;
    float acc_1 = 0.0f;
    float acc_2 = 0.0f;
    float acc_3 = 0.0f;
    #pragma unroll 1
    for (i32 k_0 = 0; k_0 < 1; k_0 += 1) {
      const i32 v22 = k_0 * 32;
      const u32 v23 = u32(thread) % u32(4);
      const i32 v24 = i32(v23) * 4;
      const i32 v25 = v22 + v24;
      const bool v26 = v25 < 32;
      const u32 v27 = u32(thread) / u32(4);
      const i32 v28 = M + i32(-1);
      const i32 v29 = minimum(i32(v27), v28);
      const i64 v30 = i64(v29) * i64(32);
      const i64 v31 = v30 + i64(v25);
      const auto raw32 = load<16>(temporary1 + v31, v26);
      const i32 v33 = v3 + i32(v27);
      const i32 v34 = minimum(v33, 15);
      const i64 v35 = i64(v34) * i64(32);
      const i64 v36 = v35 + i64(v25);
      const auto raw37 = load<16>(constant0_0 + v36, v26);
      const auto raw38 = load<16>(constant0_1 + v36, v26);
      const i32 v39 = v25 + 16;
      const bool v40 = v39 < 32;
      const auto raw41 = load<16>(temporary1 + v31 + 16, v40);
      const auto raw42 = load<16>(constant0_0 + v36 + 16, v40);
      const auto raw43 = load<16>(constant0_1 + v36 + 16, v40);
      const u32 v44 = bitcast<u32>(raw37.x);
      // ... 5 more of the last 1 lines: 6df9807a
      float4 sums50 = {acc_0, acc_1, acc_2, acc_3};
      mma_sync_f16_f16(sums50, v44, v45, v46, v47, v48, v49);
      const u32 v51 = bitcast<u32>(raw37.z);
      // ... 5 more of the last 1 lines: 1101ffe8
      float4 sums57 = {sums50.x, sums50.y, sums50.z, sums50.w};
      // ... 2 more of the last 8 lines: a8d5b8a2
      mma_sync_f16_f16(sums71, v65, v66, v67, v68, v69, v70);
      acc_0 = sums71.x;
      acc_1 = sums71.y;
      acc_2 = sums71.z;
      acc_3 = sums71.w;
    }
    let_next_launch_start();
    // Put each warp's sums into the staging buffer.
    const u32 v72 = u32(thread) % u32(4);
    const i32 v73 = i32(v72) * 2;
    const i32 v74 = v73 * 32;
    const u32 v75 = u32(thread) / u32(4);
    const u32 v76 = u32(v73) % u32(4);
    const i32 v77 = i32(v76) * 2;
    const u32 v78 = u32(v73) % u32(2);
    const i32 v79 = v77 + i32(v78);
    const i32 v80 = v79 ^ 0;
    const i32 v81 = v80 * 4;
    const i32 v82 = i32(v75) ^ v81;
    const i32 v83 = v74 + v82;
    const i32 v84 = v83 * 4;
    store_shared<4>(arena + v84 + 0, true, bitcast<u32>(acc_0));
    const i32 v85 = v73 + 1;
    const u32 v86 = u32(v85) % u32(4);
    const i32 v87 = i32(v86) * 2;
    const u32 v88 = u32(v85) % u32(2);
    const i32 v89 = v87 + i32(v88);
    const i32 v90 = v89 ^ 0;
    const i32 v91 = v90 * 4;
    const i32 v92 = i32(v75) ^ v91;
    const i32 v93 = v74 + v92;
    const i32 v94 = v93 * 4;
    store_shared<4>(arena + v94 + 128, true, bitcast<u32>(acc_1));
    const i32 v95 = i32(v75) + 8;
    const i32 v96 = v95 ^ v81;
    const i32 v97 = v74 + v96;
    const i32 v98 = v97 * 4;
    store_shared<4>(arena + v98 + 0, true, bitcast<u32>(acc_2));
    // ... 1 more of the last 4 lines: a3ce91f9
    __syncthreads();
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
      const i32 v102 = step_0 * 64;
      const i32 v103 = v102 + thread;
      const u32 v104 = u32(v103) / u32(8);
      const i32 v105 = i32(v104) * 32;
      const u32 v106 = u32(thread) % u32(8);
      const u32 v107 = u32(i32(v104)) % u32(4);
      const i32 v108 = i32(v107) * 2;
      const u32 v109 = u32(i32(v104)) % u32(2);
      const i32 v110 = v108 + i32(v109);
      const i32 v111 = v110 ^ 0;
      const i32 v112 = v111 * 4;
      const i32 v113 = i32(v106) ^ v112;
      const i32 v114 = v105 + v113;
      const i32 v115 = v114 * 4;
      const bool v116 = i32(v104) < M;
      const i32 v117 = v3 + i32(v106);
      const bool v118 = v117 < 16;
      const bool v119 = v116 & v118;
      const uint4 raw120 = load_shared<4>(arena + v115 + 0, v119);
      const i32 v121 = i32(v106) + 8;
      const i32 v122 = v121 ^ v112;
      const i32 v123 = v105 + v122;
      const i32 v124 = v123 * 4;
      const uint4 raw125 = load_shared<4>(arena + v124 + 0, v119);
      const i32 v126 = i32(v104) + 4;
      const bool v127 = v126 < M;
      const bool v128 = v127 & v118;
      const uint4 raw129 = load_shared<4>(arena + v115 + 512, v128);
      const uint4 raw130 = load_shared<4>(arena + v124 + 512, v128);
      const float v131 = bitcast<float>(raw120.x);
      const float v132 = round_float16(v131);
      const float v133 = bitcast<float>(raw125.x);
      const float v134 = round_float16(v133);
      const float v135 = v132 * v134;
      const i64 v136 = i64(i32(v104)) * result_stride0;
      const i64 v137 = i64(v117) * result_stride1;
      const i64 v138 = v136 + v137;
      store<2>(result + v138, v119, pack_float16(v135));
      const float v139 = bitcast<float>(raw129.x);
      const float v140 = round_float16(v139);
      const float v141 = bitcast<float>(raw130.x);
      const float v142 = round_float16(v141);
      const float v143 = v140 * v142;
      const i64 v144 = i64(i32(v104)) + i64(4);
      const i64 v145 = v144 * result_stride0;
      const i64 v146 = v145 + v137;
      store<2>(result + v146, v128, pack_float16(v143));
    }
  }
  if (v17) {
    // The main loop: vectors go from global memory straight into mma.sync.
    float acc_4 = 0.0f;
    float acc_5 = 0.0f;
    float acc_6 = 0.0f;
    float acc_7 = 0.0f;
    #pragma unroll 1
    for (i32 k_1 = 0; k_1 < 1; k_1 += 1) {
      const i32 v147 = k_1 * 32;
      const u32 v148 = u32(thread) % u32(4);
      const i32 v149 = i32(v148) * 4;
      const i32 v150 = v147 + v149;
      const bool v151 = v150 < 32;
      const u32 v152 = u32(thread) / u32(4);
      const i32 v153 = M + i32(-1);
      const i32 v154 = minimum(i32(v152), v153);
      const i64 v155 = i64(v154) * i64(32);
      const i64 v156 = v155 + i64(v150);
      const auto raw157 = load<16>(temporary1 + v156, v151);
      const i32 v158 = v14 + i32(v152);
      const i32 v159 = minimum(v158, 15);
      const i64 v160 = i64(v159) * i64(32);
      const i64 v161 = v160 + i64(v150);
      const auto raw162 = load<16>(constant0_2 + v161, v151);
      const i32 v163 = v158 + 8;
      // ... 1 more of the last 5 lines: ff4b26d3
      const bool v169 = v168 < 32;
      const auto raw170 = load<16>(temporary1 + v156 + 16, v169);
      const auto raw171 = load<16>(constant0_2 + v161 + 16, v169);
      const auto raw172 = load<16>(constant0_2 + v166 + 16, v169);
      const u32 v173 = bitcast<u32>(raw162.x);
      // ... 5 more of the last 1 lines: ed5ca203
      float4 sums179 = {acc_4, acc_5, acc_6, acc_7};
      mma_sync_f16_f16(sums179, v173, v174, v175, v176, v177, v178);
      const u32 v180 = bitcast<u32>(raw162.z);
      // ... 5 more of the last 1 lines: 1bd7c4f6
      float4 sums186 = {sums179.x, sums179.y, sums179.z, sums179.w};
      // ... 2 more of the last 8 lines: b212a5e7
      mma_sync_f16_f16(sums200, v194, v195, v196, v197, v198, v199);
      acc_4 = sums200.x;
      acc_5 = sums200.y;
      acc_6 = sums200.z;
      acc_7 = sums200.w;
    }
    let_next_launch_start();
    // Put each warp's sums into the staging buffer.
    const u32 v201 = u32(thread) % u32(4);
    const i32 v202 = i32(v201) * 2;
    const i32 v203 = v202 * 32;
    const u32 v204 = u32(thread) / u32(4);
    const u32 v205 = u32(v202) % u32(4);
    const i32 v206 = i32(v205) * 2;
    const u32 v207 = u32(v202) % u32(2);
    const i32 v208 = v206 + i32(v207);
    const i32 v209 = v208 ^ 0;
    const i32 v210 = v209 * 4;
    const i32 v211 = i32(v204) ^ v210;
    const i32 v212 = v203 + v211;
    const i32 v213 = v212 * 4;
    store_shared<4>(arena + v213 + 0, true, bitcast<u32>(acc_4));
    const i32 v214 = v202 + 1;
    const u32 v215 = u32(v214) % u32(4);
    const i32 v216 = i32(v215) * 2;
    const u32 v217 = u32(v214) % u32(2);
    const i32 v218 = v216 + i32(v217);
    const i32 v219 = v218 ^ 0;
    const i32 v220 = v219 * 4;
    const i32 v221 = i32(v204) ^ v220;
    const i32 v222 = v203 + v221;
    const i32 v223 = v222 * 4;
    store_shared<4>(arena + v223 + 128, true, bitcast<u32>(acc_5));
    const i32 v224 = i32(v204) + 8;
    const i32 v225 = v224 ^ v210;
    const i32 v226 = v203 + v225;
    const i32 v227 = v226 * 4;
    store_shared<4>(arena + v227 + 0, true, bitcast<u32>(acc_6));
    // ... 1 more of the last 4 lines: 433e41e8
    __syncthreads();
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
      const i32 v231 = step_1 * 128;
      const i32 v232 = v231 + thread;
      const u32 v233 = u32(v232) / u32(16);
      const i32 v234 = i32(v233) * 32;
      const u32 v235 = u32(thread) % u32(16);
      const u32 v236 = u32(i32(v233)) % u32(4);
      const i32 v237 = i32(v236) * 2;
      const u32 v238 = u32(i32(v233)) % u32(2);
      const i32 v239 = v237 + i32(v238);
      const i32 v240 = v239 ^ 0;
      const i32 v241 = v240 * 4;
      const i32 v242 = i32(v235) ^ v241;
      const i32 v243 = v234 + v242;
      const i32 v244 = v243 * 4;
      const bool v245 = i32(v233) < M;
      const i32 v246 = v14 + i32(v235);
      const bool v247 = v246 < 16;
      const bool v248 = v245 & v247;
      const uint4 raw249 = load_shared<4>(arena + v244 + 0, v248);
      const i32 v250 = i32(v233) + 2;
      const u32 v251 = u32(v250) % u32(4);
      const i32 v252 = i32(v251) * 2;
      const u32 v253 = u32(v250) % u32(2);
      const i32 v254 = v252 + i32(v253);
      const i32 v255 = v254 ^ 0;
      const i32 v256 = v255 * 4;
      const i32 v257 = i32(v235) ^ v256;
      const i32 v258 = v234 + v257;
      const i32 v259 = v258 * 4;
      const bool v260 = v250 < M;
      const bool v261 = v260 & v247;
      const uint4 raw262 = load_shared<4>(arena + v259 + 256, v261);
      const i32 v263 = i32(v233) + 4;
      // ... 1 more of the last 4 lines: c056b0b8
      const bool v268 = v267 < M;
      const bool v269 = v268 & v247;
      const uint4 raw270 = load_shared<4>(arena + v259 + 768, v269);
      const float v271 = bitcast<float>(raw249.x);
      const i64 v272 = i64(i32(v233)) * result_stride0;
      const i64 v273 = arg_16_times_result_stride1 + v272;
      const i64 v274 = i64(v246) * result_stride1;
      const i64 v275 = v273 + v274;
      store<2>(result + v275, v248, pack_float16(v271));
      const float v276 = bitcast<float>(raw262.x);
      const i64 v277 = i64(i32(v233)) + i64(2);
      const i64 v278 = v277 * result_stride0;
      const i64 v279 = arg_16_times_result_stride1 + v278;
      // ... 2 more of the last 6 lines: a6a38636
      const i64 v290 = v289 + v274;
      store<2>(result + v290, v269, pack_float16(v286));
    }
  }
}
