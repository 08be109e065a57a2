#ifndef HAS_prefetch_box_2d
#define HAS_prefetch_box_2d
INLINE void prefetch_box_2d(const TensorMap& map, i32 c0, i32 c1) {
  asm volatile("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1, %2}];"
               :: "l"(&map), "r"(c0), "r"(c1));
}
#endif
#ifndef HAS_wgmma_32_bf16_bf16_0_0
#define HAS_wgmma_32_bf16_bf16_0_0
INLINE void wgmma_32_bf16_bf16_0_0(float (&d)[16], u64 a, u64 b, u32 adds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %18, 0;"
    "wgmma.mma_async.sync.aligned.m64n32k16.f32.bf16.bf16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15},"
    " %16, %17, p, 1, 1, 0, 0; }"
    : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7]), "+f"(d[8]), "+f"(d[9]), "+f"(d[10]), "+f"(d[11]), "+f"(d[12]), "+f"(d[13]), "+f"(d[14]), "+f"(d[15]) : "l"(a), "l"(b), "r"(adds));
}
#endif
#ifndef HAS_copy_box_2d
#define HAS_copy_box_2d
INLINE void copy_box_2d(u32 to, u32 signal, const TensorMap& map, i32 c0, i32 c1) {
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
               " [%0], [%1, {%4, %5}], [%2];"
               :: "r"(to), "l"(&map), "r"(signal), "h"(u16(1)), "r"(c0), "r"(c1)
               : "memory");
}
#endif
#ifndef HAS_copy_box_2d_to_2
#define HAS_copy_box_2d_to_2
INLINE void copy_box_2d_to_2(u32 to, u32 signal, const TensorMap& map, i32 c0, i32 c1) {
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
               " [%0], [%1, {%4, %5}], [%2], %3;"
               :: "r"(to), "l"(&map), "r"(signal), "h"(u16(3)), "r"(c0), "r"(c1)
               : "memory");
}
#endif
// result[i0, i1] = sum(a[i0, i2] * w[i1, i2] over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(160, 2)
wgmma_kk_64x32x2_by2x1_k0(
    bf16* result,
    u32 div_magic,  // to divide by max(min((M + 127) // 128, 16), 1)
    u32 div_shift,  // to divide by max(min((M + 127) // 128, 16), 1)
    i32 divisor,  // min((M + 127) // 128, 16)
    i32 tiles_down,  // (M + 127) // 128
    i32 clusters,  // (M + 127) // 128
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 16 + 2*((result.stride0) % 8), 1)
    i32 M,
    i64 result_stride0,
    i64 result_stride1,
    const __grid_constant__ TensorMap w_map,  // TMA copies boxes of 16 x 64
    const __grid_constant__ TensorMap a_map_0,  // TMA copies boxes of 64 x 64
    const __grid_constant__ TensorMap a_map_1  // TMA copies boxes of max(M % 64, 1) x 64
) {
  float sums49[16];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    prefetch(w_map);
    prefetch(a_map_0);
    prefetch(a_map_1);
    open_signals(arena + 32768, 2, 1);
    open_signals(arena + 32784, 2, 8);
    fence_proxy_async();
    publish_signals();
  }
  __syncthreads();
  cluster_arrive(), cluster_wait();
  const u32 v1 = u32(thread) / u32(32);
  const i32 v2 = __shfl_sync(~0u, i32(v1), 0);
  // Prefetch the first weights into L2.
  const u32 v3 = u32(tile) / u32(2);
  const u32 v4 = __umulhi(u32(i32(v3)), div_magic);
  const u32 v5 = v4 + u32(i32(v3));
  const u32 v6 = v5 >> div_shift;
  const i32 v7 = i32(v6) * divisor;
  const i32 v8 = i32(v3) - v7;
  const i32 v9 = i32(v6) * 16;
  const i32 v10 = tiles_down - v9;
  const i32 v11 = minimum(v10, 16);
  const u32 v12 = u32(v8) / u32(v11);
  const i32 v13 = i32(v12) * 32;
  const u32 v14 = u32(tile) % u32(2);
  const i32 v15 = i32(v14) * 16;
  const i32 v16 = v13 + v15;
  const bool v17 = v16 < 32;
  const i32 v18 = thread + i32(-128);
  const bool v19 = 0 <= v18;
  const bool v20 = v18 < 8;
  const bool v21 = v19 & v20;
  const bool v22 = v18 < 1;
  const bool v23 = v21 & v22;
  const bool v24 = v17 & v23;
  const i32 v25 = thread * 64;
  const i32 v26 = v25 + i32(-8192);
  if (v24) prefetch_box_2d(w_map, v26, v16);
  wait_for_earlier_launches();
  const i32 v27 = __shfl_sync(~0u, thread / 32, 0);
  if (v27 < 4) {
    // A consumer multiplies one tile after another.
    i32 iteration_0 = 0;
    i32 tiles_done = 0;
    #pragma unroll 1
    for (i32 tile_number_0 = i32(v3); tile_number_0 < tiles_down; tile_number_0 += clusters) {
      const u32 v28 = __umulhi(u32(tile_number_0), div_magic);
      const u32 v29 = v28 + u32(tile_number_0);
      const u32 v30 = v29 >> div_shift;
      const i32 v31 = i32(v30) * 16;
      const i32 v32 = i32(v30) * divisor;
      const i32 v33 = tile_number_0 - v32;
      const i32 v34 = tiles_down - v31;
      const i32 v35 = minimum(v34, 16);
      const u32 v36 = u32(v33) % u32(v35);
      const i32 v37 = v31 + i32(v36);
      const i32 v38 = v37 * 128;
      const i32 v39 = i32(v14) * 64;
      const i32 v40 = v38 + v39;
      i32 v41 = v40; asm volatile("" : "+r"(v41));
      const u32 v42 = u32(v33) / u32(v35);
      const i32 v43 = i32(v42) * 32;
      i32 v44 = v43; asm volatile("" : "+r"(v44));
      // The main loop: wgmma on each stage as it fills.
      i32 previous = iteration_0;
      i32 iteration_1 = iteration_0;
      #pragma unroll 1
      for (i32 k_0 = 0; k_0 < 1; k_0 += 1) {
        i32 v45 = previous; asm volatile("" : "+r"(v45));
        i32 v46 = iteration_1; asm volatile("" : "+r"(v46));
        const u32 v47 = u32(v46) % u32(2);
        const u32 v48 = u32(v46) / u32(2);
        wait_for(arena + 32768 + 8 * i32(v47), i32(v48) & 1);
        const i32 v50 = i32(v47) * 12288;
        const u32 v51 = (arena & 0x3ffff) / 16 + u32(v50) / 16;
        const bool v52 = 0 < k_0;
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_32_bf16_bf16_0_0(sums49, describe(v51 + 0, 0), describe(v51 + 512, 0), v52);
        wgmma_32_bf16_bf16_0_0(sums49, describe(v51 + 2, 0), describe(v51 + 514, 0), true);
        wgmma_32_bf16_bf16_0_0(sums49, describe(v51 + 4, 0), describe(v51 + 516, 0), true);
        wgmma_32_bf16_bf16_0_0(sums49, describe(v51 + 6, 0), describe(v51 + 518, 0), true);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
        if (v52) {
          const u32 v53 = u32(v45) % u32(2);
          arrive_in_block(arena + 32784 + 8 * i32(v53), thread % 32, thread % 32 < 2);
        }
        const bool v54 = v46 == 3;
        const i32 v55 = v46 + 1;
        const i32 v56 = v54 ? 0 : v55;
        previous = v46;
        iteration_1 = v56;
      }
      asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
      i32 v57 = previous; asm volatile("" : "+r"(v57));
      const u32 v58 = u32(v57) % u32(2);
      arrive_in_block(arena + 32784 + 8 * i32(v58), thread % 32, thread % 32 < 2);
      pin(sums49);
      const float v59 = sums49[0];
      // ... 15 more of the last 1 lines: a201dd65
      const bool v75 = 0 < in_vectors;
      if (v75) {
        // Epilogue: finish and store the results, 8 at a time.
        #pragma unroll 1
        for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
          __syncwarp();
          const u32 v76 = u32(thread) % u32(32);
          const u32 v77 = u32(i32(v76)) / u32(4);
          const i32 v78 = v2 * 16;
          const i32 v79 = i32(v77) + v78;
          const i32 v80 = v79 * 32;
          const u32 v81 = u32(thread) % u32(4);
          const i32 v82 = i32(v81) * 2;
          const u32 v83 = u32(v79) % u32(4);
          const i32 v84 = i32(v83) * 2;
          const u32 v85 = u32(v79) % u32(2);
          const i32 v86 = v84 + i32(v85);
          const i32 v87 = v86 ^ 0;
          const i32 v88 = v87 * 4;
          const i32 v89 = v82 ^ v88;
          const i32 v90 = v80 + v89;
          const i32 v91 = v90 * 4;
          store_shared<8>(arena + v91 + 24576, true, bitcast<u32>(v59), bitcast<u32>(v60));
          store_shared<8>(arena + v91 + 25600, true, bitcast<u32>(v61), bitcast<u32>(v62));
          const i32 v92 = v82 + 8;
          // ... 2 more of the last 6 lines: 6fdd532c
          const i32 v101 = v100 ^ v88;
          const i32 v102 = v80 + v101;
          const i32 v103 = v102 * 4;
          store_shared<8>(arena + v103 + 24576, true, bitcast<u32>(v71), bitcast<u32>(v72));
          store_shared<8>(arena + v103 + 25600, true, bitcast<u32>(v73), bitcast<u32>(v74));
          __syncwarp();
          const i32 v104 = step_0 * 64;
          const i32 v105 = v104 + i32(v76);
          const u32 v106 = u32(v105) / u32(4);
          const i32 v107 = v78 + i32(v106);
          const i32 v108 = v107 * 32;
          const u32 v109 = u32(i32(v76)) % u32(4);
          const i32 v110 = i32(v109) * 8;
          const u32 v111 = u32(v107) % u32(4);
          const i32 v112 = i32(v111) * 2;
          const u32 v113 = u32(v107) % u32(2);
          const i32 v114 = v112 + i32(v113);
          const i32 v115 = v114 ^ 0;
          const i32 v116 = v115 * 4;
          const i32 v117 = v110 ^ v116;
          const i32 v118 = v108 + v117;
          const i32 v119 = v118 * 4;
          const u32 v120 = u32(v2) % u32(4);
          const i32 v121 = i32(v120) * 16;
          const i32 v122 = v41 + v121;
          const i32 v123 = v122 + i32(v106);
          const bool v124 = v123 < M;
          const i32 v125 = v44 + v110;
          const bool v126 = v125 < 32;
          const bool v127 = v124 & v126;
          const uint4 raw128 = load_shared<16>(arena + v119 + 24576, v127);
          const i32 v129 = v110 + 4;
          const i32 v130 = v129 ^ v116;
          const i32 v131 = v108 + v130;
          const i32 v132 = v131 * 4;
          const uint4 raw133 = load_shared<16>(arena + v132 + 24576, v127);
          const i32 v134 = v123 + 8;
          const bool v135 = v134 < M;
          const bool v136 = v135 & v126;
          const uint4 raw137 = load_shared<16>(arena + v119 + 25600, v136);
          const uint4 raw138 = load_shared<16>(arena + v132 + 25600, v136);
          const float v139 = bitcast<float>(raw128.x);
          // ... 7 more of the last 1 lines: bfbb3490
          const i64 v147 = i64(v123) * result_stride0;
          const i64 v148 = i64(v125) * result_stride1;
          const i64 v149 = v147 + v148;
          store<16>(result + v149, v127, pack_bfloat16(v139, v140), pack_bfloat16(v141, v142), pack_bfloat16(v143, v144), pack_bfloat16(v145, v146));
          const float v150 = bitcast<float>(raw137.x);
          // ... 7 more of the last 1 lines: 3117d646
          const i64 v158 = i64(v123) + i64(8);
          const i64 v159 = v158 * result_stride0;
          const i64 v160 = v159 + v148;
          store<16>(result + v160, v136, pack_bfloat16(v150, v151), pack_bfloat16(v152, v153), pack_bfloat16(v154, v155), pack_bfloat16(v156, v157));
        }
      }
      const bool v161 = !v75;
      if (v161) {
        // Epilogue: finish and store the results, 1 at a time.
        const u32 v162 = u32(v2) % u32(4);
        const i32 v163 = i32(v162) * 16;
        const i32 v164 = v41 + v163;
        const i32 v165 = M - v164;
        const i32 v166 = minimum(v165, 16);
        const i32 v167 = maximum(v166, 0);
        const i32 v168 = v167 * 32;
        const i32 v169 = v168 + 255;
        const u32 v170 = u32(v169) / u32(256);
        #pragma unroll 1
        for (i32 step_1 = 0; step_1 < i32(v170); step_1 += 1) {
          const u32 v171 = u32(step_1) % u32(2);
          const bool v172 = i32(v171) == 0;
          if (v172) {
            __syncwarp();
            const u32 v173 = u32(thread) % u32(32);
            const u32 v174 = u32(i32(v173)) / u32(4);
            const i32 v175 = v2 * 16;
            const i32 v176 = i32(v174) + v175;
            const i32 v177 = v176 * 32;
            const u32 v178 = u32(thread) % u32(4);
            const i32 v179 = i32(v178) * 2;
            const u32 v180 = u32(v176) % u32(4);
            const i32 v181 = i32(v180) * 2;
            const u32 v182 = u32(v176) % u32(2);
            const i32 v183 = v181 + i32(v182);
            const i32 v184 = v183 ^ 0;
            const i32 v185 = v184 * 4;
            const i32 v186 = v179 ^ v185;
            const i32 v187 = v177 + v186;
            const i32 v188 = v187 * 4;
            store_shared<8>(arena + v188 + 24576, true, bitcast<u32>(v59), bitcast<u32>(v60));
            store_shared<8>(arena + v188 + 25600, true, bitcast<u32>(v61), bitcast<u32>(v62));
            const i32 v189 = v179 + 8;
            // ... 2 more of the last 6 lines: 9bd9b0bf
            const i32 v198 = v197 ^ v185;
            const i32 v199 = v177 + v198;
            const i32 v200 = v199 * 4;
            store_shared<8>(arena + v200 + 24576, true, bitcast<u32>(v71), bitcast<u32>(v72));
            store_shared<8>(arena + v200 + 25600, true, bitcast<u32>(v73), bitcast<u32>(v74));
            __syncwarp();
          }
          const i32 v201 = v2 * 16;
          const i32 v202 = step_1 * 256;
          const u32 v203 = u32(thread) % u32(32);
          const i32 v204 = v202 + i32(v203);
          const u32 v205 = u32(v204) / u32(32);
          const i32 v206 = v201 + i32(v205);
          const i32 v207 = v206 * 32;
          const u32 v208 = u32(v206) % u32(4);
          const i32 v209 = i32(v208) * 2;
          const u32 v210 = u32(v206) % u32(2);
          const i32 v211 = v209 + i32(v210);
          const i32 v212 = v211 ^ 0;
          const i32 v213 = v212 * 4;
          const i32 v214 = i32(v203) ^ v213;
          const i32 v215 = v207 + v214;
          const i32 v216 = v215 * 4;
          const i32 v217 = v164 + i32(v205);
          const bool v218 = v217 < M;
          const i32 v219 = v44 + i32(v203);
          const bool v220 = v219 < 32;
          const bool v221 = v218 & v220;
          const uint4 raw222 = load_shared<4>(arena + v216 + 24576, v221);
          const i32 v223 = v206 + 1;
          const u32 v224 = u32(v223) % u32(4);
          const i32 v225 = i32(v224) * 2;
          const u32 v226 = u32(v223) % u32(2);
          const i32 v227 = v225 + i32(v226);
          const i32 v228 = v227 ^ 0;
          const i32 v229 = v228 * 4;
          const i32 v230 = i32(v203) ^ v229;
          const i32 v231 = v207 + v230;
          const i32 v232 = v231 * 4;
          const i32 v233 = v217 + 1;
          const bool v234 = v233 < M;
          // ... 2 more of the last 14 lines: 74cbf9d1
          const bool v263 = v262 & v220;
          const uint4 raw264 = load_shared<4>(arena + v260 + 24960, v263);
          const i32 v265 = v217 + 4;
          const bool v266 = v265 < M;
          // ... 3 more of the last 4 lines: f37e51a0
          const bool v279 = v278 & v220;
          const uint4 raw280 = load_shared<4>(arena + v260 + 25472, v279);
          const float v281 = bitcast<float>(raw222.x);
          const i64 v282 = i64(v217) * result_stride0;
          const i64 v283 = i64(v219) * result_stride1;
          const i64 v284 = v282 + v283;
          store<2>(result + v284, v221, pack_bfloat16(v281));
          const float v285 = bitcast<float>(raw236.x);
          const i64 v286 = i64(v217) + i64(1);
          const i64 v287 = v286 * result_stride0;
          // ... 6 more of the last 5 lines: f9b01d8b
          const i64 v312 = v311 + v283;
          store<2>(result + v312, v279, pack_bfloat16(v309));
        }
      }
      const i32 v313 = iteration_0 + 1;
      const u32 v314 = u32(v313) % u32(4);
      const i32 v315 = tiles_done + 1;
      iteration_0 = i32(v314);
      tiles_done = v315;
    }
  }
  else {
    const bool v316 = is_elected();
    if (v316) {
      // The producer loads the operands of one tile after another.
      i32 iteration_2 = 0;
      #pragma unroll 1
      for (i32 tile_number_1 = i32(v3); tile_number_1 < tiles_down; tile_number_1 += clusters) {
        const u32 v317 = __umulhi(u32(tile_number_1), div_magic);
        const u32 v318 = v317 + u32(tile_number_1);
        const u32 v319 = v318 >> div_shift;
        const i32 v320 = i32(v319) * 16;
        const i32 v321 = i32(v319) * divisor;
        const i32 v322 = tile_number_1 - v321;
        const i32 v323 = tiles_down - v320;
        const i32 v324 = minimum(v323, 16);
        const u32 v325 = u32(v322) % u32(v324);
        const i32 v326 = v320 + i32(v325);
        const i32 v327 = v326 * 128;
        const i32 v328 = i32(v14) * 64;
        const i32 v329 = v327 + v328;
        i32 v330 = v329; asm volatile("" : "+r"(v330));
        const u32 v331 = u32(v322) / u32(v324);
        const i32 v332 = i32(v331) * 32;
        i32 v333 = v332; asm volatile("" : "+r"(v333));
        const i32 v334 = M - v330;
        const i32 v335 = maximum(v334, 0);
        const i32 v336 = minimum(v335, 64);
        const i32 v337 = v336 * 128;
        const i32 v338 = 32 - v333;
        const i32 v339 = maximum(v338, 0);
        const i32 v340 = minimum(v339, 32);
        const i32 v341 = v340 * 128;
        const i32 v342 = v337 + v341;
        i32 v343 = v342; asm volatile("" : "+r"(v343));
        // For each step along K, wait for a free stage and fill it.
        i32 iteration_3 = iteration_2;
        #pragma unroll 1
        for (i32 k_1 = 0; k_1 < 1; k_1 += 1) {
          i32 v344 = iteration_3; asm volatile("" : "+r"(v344));
          const u32 v345 = u32(v344) % u32(2);
          const u32 v346 = u32(v344) / u32(2);
          wait_for(arena + 32784 + 8 * i32(v345), ~i32(v346) & 1);
          const i32 v347 = i32(v345) * 12288;
          const i32 v348 = v330 + 64;
          const bool v349 = M < v348;
          const i32 v350 = k_1 * 64;
          const bool v351 = v330 < M;
          if (v351) copy_box_2d(arena + v347 + 0, arena + 32768 + 8 * i32(v345), v349 ? a_map_1 : a_map_0, v350, v330);
          const i32 v352 = v15 * 128;
          const i32 v353 = v347 + v352;
          const i32 v354 = v333 + v15;
          const bool v355 = v354 < 32;
          if (v355) copy_box_2d_to_2(arena + v353 + 8192, arena + 32768 + 8 * i32(v345), w_map, v350, v354);
          arrive_expecting(arena + 32768 + 8 * i32(v345), v343);
          const bool v356 = v344 == 3;
          const i32 v357 = v344 + 1;
          const i32 v358 = v356 ? 0 : v357;
          iteration_3 = v358;
        }
        iteration_2 = iteration_3;
      }
      let_next_launch_start();
      const u32 v359 = u32(iteration_2) % u32(2);
      const u32 v360 = u32(iteration_2) / u32(2);
      wait_for(arena + 32784 + 8 * i32(v359), ~i32(v360) & 1);
      const i32 v361 = iteration_2 + 1;
      const u32 v362 = u32(v361) % u32(2);
      const u32 v363 = u32(v361) / u32(2);
      wait_for(arena + 32784 + 8 * i32(v362), ~i32(v363) & 1);
    }
  }
}
