#ifndef HAS_prefetch_box_2d
#define HAS_prefetch_box_2d
INLINE void prefetch_box_2d(const TensorMap& map, i32 c0, i32 c1) {
  asm volatile("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1, %2}];"
               :: "l"(&map), "r"(c0), "r"(c1));
}
#endif
#ifndef HAS_wgmma_32_f16_f16_0_0
#define HAS_wgmma_32_f16_f16_0_0
INLINE void wgmma_32_f16_f16_0_0(float (&d)[16], u64 a, u64 b, u32 adds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %18, 0;"
    "wgmma.mma_async.sync.aligned.m64n32k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15},"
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
// t0 = where(0 <= i0 + i3 - 1 < L, x[0, i0 + i3 - 1, i4], 0) * w[i1, i3, i4]
// result[0, i0, i1] = sum(t0 over i3, i4)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(256, 2)
wgmma_wk_64x32x2_k0(
    f16* result,
    const u16* x,
    u32 div_magic,  // to divide by max(min(L // 64 + 1, 32), 1)
    u32 div_shift,  // to divide by max(min(L // 64 + 1, 32), 1)
    i32 divisor,  // min(L // 64 + 1, 32)
    i32 tiles_down,  // L // 64 + 1
    i32 clusters,  // L // 64 + 1
    i32 in_vectors,  // less(max(-result.stride2 + 1, result.stride2 - 1) + (result.address) % 16 + 2*((result.stride1) % 8), 1)
    i32 L_plus_1,
    i64 result_stride1,
    i64 result_stride2,
    i32 L_0,  // L
    u32 L_1,  // L
    const __grid_constant__ TensorMap w_map  // TMA copies boxes of 32 x 64
) {
  float sums43[16];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    prefetch(w_map);
    open_signals(arena + 32768, 2, 128);
    open_signals(arena + 32784, 2, 4);
    fence_proxy_async();
  }
  __syncthreads();
  const u32 v1 = u32(thread) / u32(32);
  const i32 v2 = __shfl_sync(~0u, i32(v1), 0);
  // Prefetch the first weights into L2.
  const u32 v3 = __umulhi(u32(tile), div_magic);
  const u32 v4 = v3 + u32(tile);
  const u32 v5 = v4 >> div_shift;
  const i32 v6 = i32(v5) * divisor;
  const i32 v7 = tile - v6;
  const i32 v8 = i32(v5) * 32;
  const i32 v9 = tiles_down - v8;
  const i32 v10 = minimum(v9, 32);
  const u32 v11 = u32(v7) / u32(v10);
  const i32 v12 = i32(v11) * 32;
  const bool v13 = v12 < 32;
  const i32 v14 = thread + i32(-128);
  const bool v15 = 0 <= v14;
  const bool v16 = v14 < 8;
  const bool v17 = v15 & v16;
  const bool v18 = v14 < 1;
  const bool v19 = v17 & v18;
  const bool v20 = v13 & v19;
  const i32 v21 = thread * 64;
  const i32 v22 = v21 + i32(-8192);
  if (v20) prefetch_box_2d(w_map, v22, v12);
  wait_for_earlier_launches();
  const i32 v23 = __shfl_sync(~0u, thread / 32, 0);
  if (v23 < 4) {
    // A consumer multiplies one tile after another.
    i32 iteration_0 = 0;
    i32 tiles_done = 0;
    #pragma unroll 1
    for (i32 tile_number_0 = tile; tile_number_0 < tiles_down; tile_number_0 += clusters) {
      const u32 v24 = __umulhi(u32(tile_number_0), div_magic);
      const u32 v25 = v24 + u32(tile_number_0);
      const u32 v26 = v25 >> div_shift;
      const i32 v27 = i32(v26) * 32;
      const i32 v28 = i32(v26) * divisor;
      const i32 v29 = tile_number_0 - v28;
      const i32 v30 = tiles_down - v27;
      const i32 v31 = minimum(v30, 32);
      const u32 v32 = u32(v29) % u32(v31);
      const i32 v33 = v27 + i32(v32);
      const i32 v34 = v33 * 64;
      i32 v35 = v34; asm volatile("" : "+r"(v35));
      const u32 v36 = u32(v29) / u32(v31);
      const i32 v37 = i32(v36) * 32;
      i32 v38 = v37; asm volatile("" : "+r"(v38));
      // The main loop: wgmma on each stage as it fills.
      i32 previous = iteration_0;
      i32 iteration_1 = iteration_0;
      #pragma unroll 1
      for (i32 k_0 = 0; k_0 < 1; k_0 += 1) {
        i32 v39 = previous; asm volatile("" : "+r"(v39));
        i32 v40 = iteration_1; asm volatile("" : "+r"(v40));
        const u32 v41 = u32(v40) % u32(2);
        const u32 v42 = u32(v40) / u32(2);
        wait_for(arena + 32768 + 8 * i32(v41), i32(v42) & 1);
        const i32 v44 = i32(v41) * 12288;
        const u32 v45 = (arena & 0x3ffff) / 16 + u32(v44) / 16;
        const bool v46 = 0 < k_0;
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_32_f16_f16_0_0(sums43, describe(v45 + 0, 0), describe(v45 + 512, 0), v46);
        wgmma_32_f16_f16_0_0(sums43, describe(v45 + 2, 0), describe(v45 + 514, 0), true);
        wgmma_32_f16_f16_0_0(sums43, describe(v45 + 4, 0), describe(v45 + 516, 0), true);
        wgmma_32_f16_f16_0_0(sums43, describe(v45 + 6, 0), describe(v45 + 518, 0), true);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
        if (v46) {
          const u32 v47 = u32(v39) % u32(2);
          arrive(arena + 32784 + 8 * i32(v47), thread % 32 == 0);
        }
        const bool v48 = v40 == 3;
        const i32 v49 = v40 + 1;
        const i32 v50 = v48 ? 0 : v49;
        previous = v40;
        iteration_1 = v50;
      }
      asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
      i32 v51 = previous; asm volatile("" : "+r"(v51));
      const u32 v52 = u32(v51) % u32(2);
      arrive(arena + 32784 + 8 * i32(v52), thread % 32 == 0);
      pin(sums43);
      const float v53 = sums43[0];
      // ... 15 more of the last 1 lines: 26241adf
      const bool v69 = 0 < in_vectors;
      if (v69) {
        // Epilogue: finish and store the results, 8 at a time.
        #pragma unroll 1
        for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
          __syncwarp();
          const u32 v70 = u32(thread) % u32(32);
          const u32 v71 = u32(i32(v70)) / u32(4);
          const i32 v72 = v2 * 16;
          const i32 v73 = i32(v71) + v72;
          const i32 v74 = v73 * 32;
          const u32 v75 = u32(thread) % u32(4);
          const i32 v76 = i32(v75) * 2;
          const u32 v77 = u32(v73) % u32(4);
          const i32 v78 = i32(v77) * 2;
          const u32 v79 = u32(v73) % u32(2);
          const i32 v80 = v78 + i32(v79);
          const i32 v81 = v80 ^ 0;
          const i32 v82 = v81 * 4;
          const i32 v83 = v76 ^ v82;
          const i32 v84 = v74 + v83;
          const i32 v85 = v84 * 4;
          store_shared<8>(arena + v85 + 24576, true, bitcast<u32>(v53), bitcast<u32>(v54));
          store_shared<8>(arena + v85 + 25600, true, bitcast<u32>(v55), bitcast<u32>(v56));
          const i32 v86 = v76 + 8;
          // ... 2 more of the last 6 lines: 41d0b6cd
          const i32 v95 = v94 ^ v82;
          const i32 v96 = v74 + v95;
          const i32 v97 = v96 * 4;
          store_shared<8>(arena + v97 + 24576, true, bitcast<u32>(v65), bitcast<u32>(v66));
          store_shared<8>(arena + v97 + 25600, true, bitcast<u32>(v67), bitcast<u32>(v68));
          __syncwarp();
          const i32 v98 = step_0 * 64;
          const i32 v99 = v98 + i32(v70);
          const u32 v100 = u32(v99) / u32(4);
          const i32 v101 = v72 + i32(v100);
          const i32 v102 = v101 * 32;
          const u32 v103 = u32(i32(v70)) % u32(4);
          const i32 v104 = i32(v103) * 8;
          const u32 v105 = u32(v101) % u32(4);
          const i32 v106 = i32(v105) * 2;
          const u32 v107 = u32(v101) % u32(2);
          const i32 v108 = v106 + i32(v107);
          const i32 v109 = v108 ^ 0;
          const i32 v110 = v109 * 4;
          const i32 v111 = v104 ^ v110;
          const i32 v112 = v102 + v111;
          const i32 v113 = v112 * 4;
          const u32 v114 = u32(v2) % u32(4);
          const i32 v115 = i32(v114) * 16;
          const i32 v116 = v35 + v115;
          const i32 v117 = v116 + i32(v100);
          const bool v118 = v117 < L_plus_1;
          const i32 v119 = v38 + v104;
          const bool v120 = v119 < 32;
          const bool v121 = v118 & v120;
          const uint4 raw122 = load_shared<16>(arena + v113 + 24576, v121);
          const i32 v123 = v104 + 4;
          const i32 v124 = v123 ^ v110;
          const i32 v125 = v102 + v124;
          const i32 v126 = v125 * 4;
          const uint4 raw127 = load_shared<16>(arena + v126 + 24576, v121);
          const i32 v128 = v117 + 8;
          const bool v129 = v128 < L_plus_1;
          const bool v130 = v129 & v120;
          const uint4 raw131 = load_shared<16>(arena + v113 + 25600, v130);
          const uint4 raw132 = load_shared<16>(arena + v126 + 25600, v130);
          const float v133 = bitcast<float>(raw122.x);
          // ... 7 more of the last 1 lines: e8237604
          const i64 v141 = i64(v117) * result_stride1;
          const i64 v142 = i64(v119) * result_stride2;
          const i64 v143 = v141 + v142;
          store<16>(result + v143, v121, pack_float16(v133, v134), pack_float16(v135, v136), pack_float16(v137, v138), pack_float16(v139, v140));
          const float v144 = bitcast<float>(raw131.x);
          // ... 7 more of the last 1 lines: 8297c71a
          const i64 v152 = i64(v117) + i64(8);
          const i64 v153 = v152 * result_stride1;
          const i64 v154 = v153 + v142;
          store<16>(result + v154, v130, pack_float16(v144, v145), pack_float16(v146, v147), pack_float16(v148, v149), pack_float16(v150, v151));
        }
      }
      const bool v155 = !v69;
      if (v155) {
        // Epilogue: finish and store the results, 1 at a time.
        const u32 v156 = u32(v2) % u32(4);
        const i32 v157 = i32(v156) * 16;
        const i32 v158 = v35 + v157;
        const i32 v159 = L_plus_1 - v158;
        const i32 v160 = minimum(v159, 16);
        const i32 v161 = maximum(v160, 0);
        const i32 v162 = v161 * 32;
        const i32 v163 = v162 + 255;
        const u32 v164 = u32(v163) / u32(256);
        #pragma unroll 1
        for (i32 step_1 = 0; step_1 < i32(v164); step_1 += 1) {
          const u32 v165 = u32(step_1) % u32(2);
          const bool v166 = i32(v165) == 0;
          if (v166) {
            __syncwarp();
            const u32 v167 = u32(thread) % u32(32);
            const u32 v168 = u32(i32(v167)) / u32(4);
            const i32 v169 = v2 * 16;
            const i32 v170 = i32(v168) + v169;
            const i32 v171 = v170 * 32;
            const u32 v172 = u32(thread) % u32(4);
            const i32 v173 = i32(v172) * 2;
            const u32 v174 = u32(v170) % u32(4);
            const i32 v175 = i32(v174) * 2;
            const u32 v176 = u32(v170) % u32(2);
            const i32 v177 = v175 + i32(v176);
            const i32 v178 = v177 ^ 0;
            const i32 v179 = v178 * 4;
            const i32 v180 = v173 ^ v179;
            const i32 v181 = v171 + v180;
            const i32 v182 = v181 * 4;
            store_shared<8>(arena + v182 + 24576, true, bitcast<u32>(v53), bitcast<u32>(v54));
            store_shared<8>(arena + v182 + 25600, true, bitcast<u32>(v55), bitcast<u32>(v56));
            const i32 v183 = v173 + 8;
            // ... 2 more of the last 6 lines: f305334b
            const i32 v192 = v191 ^ v179;
            const i32 v193 = v171 + v192;
            const i32 v194 = v193 * 4;
            store_shared<8>(arena + v194 + 24576, true, bitcast<u32>(v65), bitcast<u32>(v66));
            store_shared<8>(arena + v194 + 25600, true, bitcast<u32>(v67), bitcast<u32>(v68));
            __syncwarp();
          }
          const i32 v195 = v2 * 16;
          const i32 v196 = step_1 * 256;
          const u32 v197 = u32(thread) % u32(32);
          const i32 v198 = v196 + i32(v197);
          const u32 v199 = u32(v198) / u32(32);
          const i32 v200 = v195 + i32(v199);
          const i32 v201 = v200 * 32;
          const u32 v202 = u32(v200) % u32(4);
          const i32 v203 = i32(v202) * 2;
          const u32 v204 = u32(v200) % u32(2);
          const i32 v205 = v203 + i32(v204);
          const i32 v206 = v205 ^ 0;
          const i32 v207 = v206 * 4;
          const i32 v208 = i32(v197) ^ v207;
          const i32 v209 = v201 + v208;
          const i32 v210 = v209 * 4;
          const i32 v211 = v158 + i32(v199);
          const bool v212 = v211 < L_plus_1;
          const i32 v213 = v38 + i32(v197);
          const bool v214 = v213 < 32;
          const bool v215 = v212 & v214;
          const uint4 raw216 = load_shared<4>(arena + v210 + 24576, v215);
          const i32 v217 = v200 + 1;
          const u32 v218 = u32(v217) % u32(4);
          const i32 v219 = i32(v218) * 2;
          const u32 v220 = u32(v217) % u32(2);
          const i32 v221 = v219 + i32(v220);
          const i32 v222 = v221 ^ 0;
          const i32 v223 = v222 * 4;
          const i32 v224 = i32(v197) ^ v223;
          const i32 v225 = v201 + v224;
          const i32 v226 = v225 * 4;
          const i32 v227 = v211 + 1;
          const bool v228 = v227 < L_plus_1;
          // ... 2 more of the last 14 lines: 09beafb8
          const bool v257 = v256 & v214;
          const uint4 raw258 = load_shared<4>(arena + v254 + 24960, v257);
          const i32 v259 = v211 + 4;
          const bool v260 = v259 < L_plus_1;
          // ... 3 more of the last 4 lines: 9417ef26
          const bool v273 = v272 & v214;
          const uint4 raw274 = load_shared<4>(arena + v254 + 25472, v273);
          const float v275 = bitcast<float>(raw216.x);
          const i64 v276 = i64(v211) * result_stride1;
          const i64 v277 = i64(v213) * result_stride2;
          const i64 v278 = v276 + v277;
          store<2>(result + v278, v215, pack_float16(v275));
          const float v279 = bitcast<float>(raw230.x);
          const i64 v280 = i64(v211) + i64(1);
          const i64 v281 = v280 * result_stride1;
          // ... 6 more of the last 5 lines: fd8a7ab5
          const i64 v306 = v305 + v277;
          store<2>(result + v306, v273, pack_float16(v303));
        }
      }
      const i32 v307 = iteration_0 + 1;
      const u32 v308 = u32(v307) % u32(4);
      const i32 v309 = tiles_done + 1;
      iteration_0 = i32(v308);
      tiles_done = v309;
    }
  }
  else {
    // The producer loads the operands of one tile after another.
    i32 iteration_2 = 0;
    #pragma unroll 1
    for (i32 tile_number_1 = tile; tile_number_1 < tiles_down; tile_number_1 += clusters) {
      const u32 v310 = __umulhi(u32(tile_number_1), div_magic);
      const u32 v311 = v310 + u32(tile_number_1);
      const u32 v312 = v311 >> div_shift;
      const i32 v313 = i32(v312) * 32;
      const i32 v314 = i32(v312) * divisor;
      const i32 v315 = tile_number_1 - v314;
      const i32 v316 = tiles_down - v313;
      const i32 v317 = minimum(v316, 32);
      const u32 v318 = u32(v315) % u32(v317);
      const i32 v319 = v313 + i32(v318);
      const i32 v320 = v319 * 64;
      i32 v321 = v320; asm volatile("" : "+r"(v321));
      const u32 v322 = u32(v315) / u32(v317);
      const i32 v323 = i32(v322) * 32;
      i32 v324 = v323; asm volatile("" : "+r"(v324));
      // Find where this thread's windows start. Rows past the end repeat the last.
      const u32 v325 = u32(thread) % u32(128);
      const u32 v326 = u32(i32(v325)) / u32(8);
      const i32 v327 = v321 + i32(v326);
      const i32 v328 = minimum(v327, L_0);
      const i64 v329 = i64(v328) * i64(8);
      const i64 v330 = v329 + i64(-8);
      i32 v331 = i32(v330); asm volatile("" : "+r"(v331));
      const i64 v332 = i64(v328) + i64(-1);
      i32 v333 = i32(v332); asm volatile("" : "+r"(v333));
      const i32 v334 = v327 + 16;
      // ... 2 more of the last 7 lines: daa4de3d
      const i32 v349 = minimum(v348, L_0);
      const i64 v350 = i64(v349) * i64(8);
      const i64 v351 = v350 + i64(-8);
      i32 v352 = i32(v351); asm volatile("" : "+r"(v352));
      const i64 v353 = i64(v349) + i64(-1);
      i32 v354 = i32(v353); asm volatile("" : "+r"(v354));
      const i32 v355 = 32 - v324;
      const i32 v356 = maximum(v355, 0);
      const i32 v357 = minimum(v356, 32);
      const i32 v358 = v357 * 128;
      i32 v359 = v358; asm volatile("" : "+r"(v359));
      const bool v360 = is_elected();
      // For each step along K, wait for a free stage and fill it.
      i32 iteration_3 = iteration_2;
      #pragma unroll 1
      for (i32 k_1 = 0; k_1 < 1; k_1 += 1) {
        i32 v361 = iteration_3; asm volatile("" : "+r"(v361));
        const u32 v362 = u32(v361) % u32(2);
        const u32 v363 = u32(v361) / u32(2);
        wait_for(arena + 32784 + 8 * i32(v362), ~i32(v363) & 1);
        const bool v364 = v2 == 4;
        const bool v365 = v360 & v364;
        if (v365) {
          const i32 v366 = i32(v362) * 12288;
          const i32 v367 = k_1 * 64;
          const bool v368 = v324 < 32;
          if (v368) copy_box_2d(arena + v366 + 8192, arena + 32768 + 8 * i32(v362), w_map, v367, v324);
        }
        const i32 v369 = i32(v362) * 12288;
        const i32 v370 = i32(v326) * 128;
        const u32 v371 = u32(i32(v325)) % u32(8);
        const u32 v372 = u32(i32(v326)) % u32(8);
        const i32 v373 = i32(v371) ^ i32(v372);
        const i32 v374 = v373 * 16;
        const i32 v375 = v370 + v374;
        const i32 v376 = v369 + v375;
        const i32 v377 = k_1 * 64;
        const i32 v378 = i32(v371) * 8;
        const i32 v379 = v377 + v378;
        const u32 v380 = u32(v331) + u32(i64(v379));
        const bool v381 = v379 < 16;
        const u32 v382 = u32(v379) / u32(8);
        const u32 v383 = u32(v333) + u32(i64(i32(v382)));
        const bool v384 = v383 < L_1;
        const bool v385 = v381 & v384;
        copy_cached<16>(arena + v376 + 0, x + i64(v380) + 0, v385);
        const u32 v386 = u32(v338) + u32(i64(v379));
        // ... 2 more of the last 5 lines: 6931c879
        const u32 v395 = u32(v354) + u32(i64(i32(v382)));
        const bool v396 = v395 < L_1;
        const bool v397 = v381 & v396;
        copy_cached<16>(arena + v376 + 6144, x + i64(v394) + 0, v397);
        count_copies(arena + 32768 + 8 * i32(v362));
        const i32 v398 = v365 ? v359 : 0;
        arrive_expecting(arena + 32768 + 8 * i32(v362), v398);
        const bool v399 = v361 == 3;
        const i32 v400 = v361 + 1;
        const i32 v401 = v399 ? 0 : v400;
        iteration_3 = v401;
      }
      iteration_2 = iteration_3;
    }
    let_next_launch_start();
    const u32 v402 = u32(iteration_2) % u32(2);
    const u32 v403 = u32(iteration_2) / u32(2);
    wait_for(arena + 32784 + 8 * i32(v402), ~i32(v403) & 1);
    const i32 v404 = iteration_2 + 1;
    const u32 v405 = u32(v404) % u32(2);
    const u32 v406 = u32(v404) / u32(2);
    wait_for(arena + 32784 + 8 * i32(v405), ~i32(v406) & 1);
  }
}
