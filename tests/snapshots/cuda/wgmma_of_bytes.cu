#ifndef HAS_prefetch_box_2d
#define HAS_prefetch_box_2d
INLINE void prefetch_box_2d(const TensorMap& map, i32 c0, i32 c1) {
  asm volatile("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1, %2}];"
               :: "l"(&map), "r"(c0), "r"(c1));
}
#endif
#ifndef HAS_wgmma_32_u8_s8
#define HAS_wgmma_32_u8_s8
INLINE void wgmma_32_u8_s8(u32 (&d)[16], u64 a, u64 b, u32 adds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %18, 0;"
    "wgmma.mma_async.sync.aligned.m64n32k32.s32.u8.s8 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15},"
    " %16, %17, p; }"
    : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]), "+r"(d[6]), "+r"(d[7]), "+r"(d[8]), "+r"(d[9]), "+r"(d[10]), "+r"(d[11]), "+r"(d[12]), "+r"(d[13]), "+r"(d[14]), "+r"(d[15]) : "l"(a), "l"(b), "r"(adds));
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
// result[i0, i1] = sum(int32(a[i0, i2]) * int32(b[i1, i2]) over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(160, 2)
wgmma_kk_64x32x2_k0(
    i32* result,
    u32 div_magic,  // to divide by max(min((M + 63) // 64, 32), 1)
    u32 div_shift,  // to divide by max(min((M + 63) // 64, 32), 1)
    i32 divisor,  // min((M + 63) // 64, 32)
    i32 tiles_down,  // (M + 63) // 64
    i32 clusters,  // (M + 63) // 64
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 16 + 4*((result.stride0) % 4), 1)
    i32 M,
    i64 result_stride0,
    i64 result_stride1,
    const __grid_constant__ TensorMap b_map,  // TMA copies boxes of 32 x 128
    const __grid_constant__ TensorMap a_map_0,  // TMA copies boxes of 64 x 128
    const __grid_constant__ TensorMap a_map_1  // TMA copies boxes of max(M % 64, 1) x 128
) {
  u32 sums43[16];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    prefetch(b_map);
    prefetch(a_map_0);
    prefetch(a_map_1);
    open_signals(arena + 32768, 2, 1);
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
  const i32 v21 = thread * 128;
  const i32 v22 = v21 + i32(-16384);
  if (v20) prefetch_box_2d(b_map, v22, v12);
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
        wgmma_32_u8_s8(sums43, describe(v45 + 0, 0), describe(v45 + 512, 0), v46);
        wgmma_32_u8_s8(sums43, describe(v45 + 2, 0), describe(v45 + 514, 0), true);
        wgmma_32_u8_s8(sums43, describe(v45 + 4, 0), describe(v45 + 516, 0), true);
        wgmma_32_u8_s8(sums43, describe(v45 + 6, 0), describe(v45 + 518, 0), true);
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
      const u32 v53 = sums43[0];
      // ... 15 more of the last 1 lines: d8680c50
      const bool v69 = 0 < in_vectors;
      if (v69) {
        // Epilogue: finish and store the results, 4 at a time.
        const u32 v70 = u32(v2) % u32(4);
        const i32 v71 = i32(v70) * 16;
        const i32 v72 = v35 + v71;
        const i32 v73 = M - v72;
        const i32 v74 = minimum(v73, 16);
        const i32 v75 = maximum(v74, 0);
        const i32 v76 = v75 * 8;
        const i32 v77 = v76 + 63;
        const u32 v78 = u32(v77) / u32(64);
        #pragma unroll 1
        for (i32 step_0 = 0; step_0 < i32(v78); step_0 += 1) {
          const u32 v79 = u32(step_0) % u32(2);
          const bool v80 = i32(v79) == 0;
          if (v80) {
            __syncwarp();
            const u32 v81 = u32(thread) % u32(32);
            const u32 v82 = u32(i32(v81)) / u32(4);
            const i32 v83 = v2 * 16;
            const i32 v84 = i32(v82) + v83;
            const i32 v85 = v84 * 32;
            const u32 v86 = u32(thread) % u32(4);
            const i32 v87 = i32(v86) * 2;
            const u32 v88 = u32(v84) % u32(4);
            const i32 v89 = i32(v88) * 2;
            const u32 v90 = u32(v84) % u32(2);
            const i32 v91 = v89 + i32(v90);
            const i32 v92 = v91 ^ 0;
            const i32 v93 = v92 * 4;
            const i32 v94 = v87 ^ v93;
            const i32 v95 = v85 + v94;
            const i32 v96 = v95 * 4;
            store_shared<8>(arena + v96 + 24576, true, bitcast<u32>(v53), bitcast<u32>(v54));
            store_shared<8>(arena + v96 + 25600, true, bitcast<u32>(v55), bitcast<u32>(v56));
            const i32 v97 = v87 + 8;
            // ... 2 more of the last 6 lines: 56f44e78
            const i32 v106 = v105 ^ v93;
            const i32 v107 = v85 + v106;
            const i32 v108 = v107 * 4;
            store_shared<8>(arena + v108 + 24576, true, bitcast<u32>(v65), bitcast<u32>(v66));
            store_shared<8>(arena + v108 + 25600, true, bitcast<u32>(v67), bitcast<u32>(v68));
            __syncwarp();
          }
          const i32 v109 = v2 * 16;
          const i32 v110 = step_0 * 64;
          const u32 v111 = u32(thread) % u32(32);
          const i32 v112 = v110 + i32(v111);
          const u32 v113 = u32(v112) / u32(8);
          const i32 v114 = v109 + i32(v113);
          const i32 v115 = v114 * 32;
          const u32 v116 = u32(i32(v111)) % u32(8);
          const i32 v117 = i32(v116) * 4;
          const u32 v118 = u32(v114) % u32(4);
          const i32 v119 = i32(v118) * 2;
          const u32 v120 = u32(v114) % u32(2);
          const i32 v121 = v119 + i32(v120);
          const i32 v122 = v121 ^ 0;
          const i32 v123 = v122 * 4;
          const i32 v124 = v117 ^ v123;
          const i32 v125 = v115 + v124;
          const i32 v126 = v125 * 4;
          const i32 v127 = v72 + i32(v113);
          const bool v128 = v127 < M;
          const i32 v129 = v38 + v117;
          const bool v130 = v129 < 32;
          const bool v131 = v128 & v130;
          const uint4 raw132 = load_shared<16>(arena + v126 + 24576, v131);
          const i32 v133 = v127 + 4;
          const bool v134 = v133 < M;
          const bool v135 = v134 & v130;
          const uint4 raw136 = load_shared<16>(arena + v126 + 25088, v135);
          const u32 v137 = bitcast<u32>(raw132.x);
          const u32 v138 = bitcast<u32>(raw132.y);
          const u32 v139 = bitcast<u32>(raw132.z);
          const u32 v140 = bitcast<u32>(raw132.w);
          const i64 v141 = i64(v127) * result_stride0;
          const i64 v142 = i64(v129) * result_stride1;
          const i64 v143 = v141 + v142;
          store<16>(result + v143, v131, bitcast<u32>(i32(v137)), bitcast<u32>(i32(v138)), bitcast<u32>(i32(v139)), bitcast<u32>(i32(v140)));
          const u32 v144 = bitcast<u32>(raw136.x);
          const u32 v145 = bitcast<u32>(raw136.y);
          const u32 v146 = bitcast<u32>(raw136.z);
          const u32 v147 = bitcast<u32>(raw136.w);
          const i64 v148 = i64(v127) + i64(4);
          const i64 v149 = v148 * result_stride0;
          const i64 v150 = v149 + v142;
          store<16>(result + v150, v135, bitcast<u32>(i32(v144)), bitcast<u32>(i32(v145)), bitcast<u32>(i32(v146)), bitcast<u32>(i32(v147)));
        }
      }
      const bool v151 = !v69;
      if (v151) {
        // Epilogue: finish and store the results, 1 at a time.
        const u32 v152 = u32(v2) % u32(4);
        const i32 v153 = i32(v152) * 16;
        const i32 v154 = v35 + v153;
        const i32 v155 = M - v154;
        const i32 v156 = minimum(v155, 16);
        const i32 v157 = maximum(v156, 0);
        const i32 v158 = v157 * 32;
        const i32 v159 = v158 + 255;
        const u32 v160 = u32(v159) / u32(256);
        #pragma unroll 1
        for (i32 step_1 = 0; step_1 < i32(v160); step_1 += 1) {
          const u32 v161 = u32(step_1) % u32(2);
          const bool v162 = i32(v161) == 0;
          if (v162) {
            __syncwarp();
            const u32 v163 = u32(thread) % u32(32);
            const u32 v164 = u32(i32(v163)) / u32(4);
            const i32 v165 = v2 * 16;
            const i32 v166 = i32(v164) + v165;
            const i32 v167 = v166 * 32;
            const u32 v168 = u32(thread) % u32(4);
            const i32 v169 = i32(v168) * 2;
            const u32 v170 = u32(v166) % u32(4);
            const i32 v171 = i32(v170) * 2;
            const u32 v172 = u32(v166) % u32(2);
            const i32 v173 = v171 + i32(v172);
            const i32 v174 = v173 ^ 0;
            const i32 v175 = v174 * 4;
            const i32 v176 = v169 ^ v175;
            const i32 v177 = v167 + v176;
            const i32 v178 = v177 * 4;
            store_shared<8>(arena + v178 + 24576, true, bitcast<u32>(v53), bitcast<u32>(v54));
            store_shared<8>(arena + v178 + 25600, true, bitcast<u32>(v55), bitcast<u32>(v56));
            const i32 v179 = v169 + 8;
            // ... 2 more of the last 6 lines: 6b1aa173
            const i32 v188 = v187 ^ v175;
            const i32 v189 = v167 + v188;
            const i32 v190 = v189 * 4;
            store_shared<8>(arena + v190 + 24576, true, bitcast<u32>(v65), bitcast<u32>(v66));
            store_shared<8>(arena + v190 + 25600, true, bitcast<u32>(v67), bitcast<u32>(v68));
            __syncwarp();
          }
          const i32 v191 = v2 * 16;
          const i32 v192 = step_1 * 256;
          const u32 v193 = u32(thread) % u32(32);
          const i32 v194 = v192 + i32(v193);
          const u32 v195 = u32(v194) / u32(32);
          const i32 v196 = v191 + i32(v195);
          const i32 v197 = v196 * 32;
          const u32 v198 = u32(v196) % u32(4);
          const i32 v199 = i32(v198) * 2;
          const u32 v200 = u32(v196) % u32(2);
          const i32 v201 = v199 + i32(v200);
          const i32 v202 = v201 ^ 0;
          const i32 v203 = v202 * 4;
          const i32 v204 = i32(v193) ^ v203;
          const i32 v205 = v197 + v204;
          const i32 v206 = v205 * 4;
          const i32 v207 = v154 + i32(v195);
          const bool v208 = v207 < M;
          const i32 v209 = v38 + i32(v193);
          const bool v210 = v209 < 32;
          const bool v211 = v208 & v210;
          const uint4 raw212 = load_shared<4>(arena + v206 + 24576, v211);
          const i32 v213 = v196 + 1;
          const u32 v214 = u32(v213) % u32(4);
          const i32 v215 = i32(v214) * 2;
          const u32 v216 = u32(v213) % u32(2);
          const i32 v217 = v215 + i32(v216);
          const i32 v218 = v217 ^ 0;
          const i32 v219 = v218 * 4;
          const i32 v220 = i32(v193) ^ v219;
          const i32 v221 = v197 + v220;
          const i32 v222 = v221 * 4;
          const i32 v223 = v207 + 1;
          const bool v224 = v223 < M;
          // ... 2 more of the last 14 lines: 353b4d23
          const bool v253 = v252 & v210;
          const uint4 raw254 = load_shared<4>(arena + v250 + 24960, v253);
          const i32 v255 = v207 + 4;
          const bool v256 = v255 < M;
          // ... 3 more of the last 4 lines: 5d82e7d1
          const bool v269 = v268 & v210;
          const uint4 raw270 = load_shared<4>(arena + v250 + 25472, v269);
          const u32 v271 = bitcast<u32>(raw212.x);
          const i64 v272 = i64(v207) * result_stride0;
          const i64 v273 = i64(v209) * result_stride1;
          const i64 v274 = v272 + v273;
          store<4>(result + v274, v211, bitcast<u32>(i32(v271)));
          const u32 v275 = bitcast<u32>(raw226.x);
          const i64 v276 = i64(v207) + i64(1);
          const i64 v277 = v276 * result_stride0;
          // ... 6 more of the last 5 lines: ee142c2f
          const i64 v302 = v301 + v273;
          store<4>(result + v302, v269, bitcast<u32>(i32(v299)));
        }
      }
      const i32 v303 = iteration_0 + 1;
      const u32 v304 = u32(v303) % u32(4);
      const i32 v305 = tiles_done + 1;
      iteration_0 = i32(v304);
      tiles_done = v305;
    }
  }
  else {
    const bool v306 = is_elected();
    if (v306) {
      // The producer loads the operands of one tile after another.
      i32 iteration_2 = 0;
      #pragma unroll 1
      for (i32 tile_number_1 = tile; tile_number_1 < tiles_down; tile_number_1 += clusters) {
        const u32 v307 = __umulhi(u32(tile_number_1), div_magic);
        const u32 v308 = v307 + u32(tile_number_1);
        const u32 v309 = v308 >> div_shift;
        const i32 v310 = i32(v309) * 32;
        const i32 v311 = i32(v309) * divisor;
        const i32 v312 = tile_number_1 - v311;
        const i32 v313 = tiles_down - v310;
        const i32 v314 = minimum(v313, 32);
        const u32 v315 = u32(v312) % u32(v314);
        const i32 v316 = v310 + i32(v315);
        const i32 v317 = v316 * 64;
        i32 v318 = v317; asm volatile("" : "+r"(v318));
        const u32 v319 = u32(v312) / u32(v314);
        const i32 v320 = i32(v319) * 32;
        i32 v321 = v320; asm volatile("" : "+r"(v321));
        const i32 v322 = M - v318;
        const i32 v323 = maximum(v322, 0);
        const i32 v324 = minimum(v323, 64);
        const i32 v325 = v324 * 128;
        const i32 v326 = 32 - v321;
        const i32 v327 = maximum(v326, 0);
        const i32 v328 = minimum(v327, 32);
        const i32 v329 = v328 * 128;
        const i32 v330 = v325 + v329;
        i32 v331 = v330; asm volatile("" : "+r"(v331));
        // For each step along K, wait for a free stage and fill it.
        i32 iteration_3 = iteration_2;
        #pragma unroll 1
        for (i32 k_1 = 0; k_1 < 1; k_1 += 1) {
          i32 v332 = iteration_3; asm volatile("" : "+r"(v332));
          const u32 v333 = u32(v332) % u32(2);
          const u32 v334 = u32(v332) / u32(2);
          wait_for(arena + 32784 + 8 * i32(v333), ~i32(v334) & 1);
          const i32 v335 = i32(v333) * 12288;
          const i32 v336 = v318 + 64;
          const bool v337 = M < v336;
          const i32 v338 = k_1 * 128;
          const bool v339 = v318 < M;
          if (v339) copy_box_2d(arena + v335 + 0, arena + 32768 + 8 * i32(v333), v337 ? a_map_1 : a_map_0, v338, v318);
          const bool v340 = v321 < 32;
          if (v340) copy_box_2d(arena + v335 + 8192, arena + 32768 + 8 * i32(v333), b_map, v338, v321);
          arrive_expecting(arena + 32768 + 8 * i32(v333), v331);
          const bool v341 = v332 == 3;
          const i32 v342 = v332 + 1;
          const i32 v343 = v341 ? 0 : v342;
          iteration_3 = v343;
        }
        iteration_2 = iteration_3;
      }
      let_next_launch_start();
    }
  }
}
