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
  float sums32[16];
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
      // The main loop: wgmma on each stage as it fills.
      i32 previous = iteration_0;
      i32 iteration_1 = iteration_0;
      #pragma unroll 1
      for (i32 k_0 = 0; k_0 < 1; k_0 += 1) {
        i32 v28 = previous; asm volatile("" : "+r"(v28));
        i32 v29 = iteration_1; asm volatile("" : "+r"(v29));
        const u32 v30 = u32(v29) % u32(2);
        const u32 v31 = u32(v29) / u32(2);
        wait_for(arena + 32768 + 8 * i32(v30), i32(v31) & 1);
        const i32 v33 = i32(v30) * 12288;
        const u32 v34 = (arena & 0x3ffff) / 16 + u32(v33) / 16;
        const bool v35 = 0 < k_0;
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_32_bf16_bf16_0_0(sums32, describe(v34 + 0, 0), describe(v34 + 512, 0), v35);
        wgmma_32_bf16_bf16_0_0(sums32, describe(v34 + 2, 0), describe(v34 + 514, 0), true);
        wgmma_32_bf16_bf16_0_0(sums32, describe(v34 + 4, 0), describe(v34 + 516, 0), true);
        wgmma_32_bf16_bf16_0_0(sums32, describe(v34 + 6, 0), describe(v34 + 518, 0), true);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
        if (v35) {
          const u32 v36 = u32(v28) % u32(2);
          arrive_in_block(arena + 32784 + 8 * i32(v36), thread % 32, thread % 32 < 2);
        }
        const bool v37 = v29 == 3;
        const i32 v38 = v29 + 1;
        const i32 v39 = v37 ? 0 : v38;
        previous = v29;
        iteration_1 = v39;
      }
      asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
      i32 v40 = previous; asm volatile("" : "+r"(v40));
      const u32 v41 = u32(v40) % u32(2);
      arrive_in_block(arena + 32784 + 8 * i32(v41), thread % 32, thread % 32 < 2);
      pin(sums32);
      const float v42 = sums32[0];
      // ... 15 more of the last 1 lines: 69f81567
      const bool v58 = 0 < in_vectors;
      if (v58) {
        // Epilogue: finish and store the results, 8 at a time.
        #pragma unroll 1
        for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
          __syncwarp();
          const u32 v59 = u32(thread) % u32(32);
          const u32 v60 = u32(i32(v59)) / u32(4);
          const i32 v61 = v2 * 16;
          const i32 v62 = i32(v60) + v61;
          const i32 v63 = v62 * 32;
          const u32 v64 = u32(thread) % u32(4);
          const i32 v65 = i32(v64) * 2;
          const u32 v66 = u32(v62) % u32(4);
          const i32 v67 = i32(v66) * 2;
          const u32 v68 = u32(v62) % u32(2);
          const i32 v69 = v67 + i32(v68);
          const i32 v70 = v69 ^ 0;
          const i32 v71 = v70 * 4;
          const i32 v72 = v65 ^ v71;
          const i32 v73 = v63 + v72;
          const i32 v74 = v73 * 4;
          store_shared<8>(arena + v74 + 24576, true, bitcast<u32>(v42), bitcast<u32>(v43));
          store_shared<8>(arena + v74 + 25600, true, bitcast<u32>(v44), bitcast<u32>(v45));
          const i32 v75 = v65 + 8;
          // ... 2 more of the last 6 lines: 9a92e1b5
          const i32 v84 = v83 ^ v71;
          const i32 v85 = v63 + v84;
          const i32 v86 = v85 * 4;
          store_shared<8>(arena + v86 + 24576, true, bitcast<u32>(v54), bitcast<u32>(v55));
          store_shared<8>(arena + v86 + 25600, true, bitcast<u32>(v56), bitcast<u32>(v57));
          __syncwarp();
          const i32 v87 = step_0 * 64;
          const i32 v88 = v87 + i32(v59);
          const u32 v89 = u32(v88) / u32(4);
          const i32 v90 = v61 + i32(v89);
          const i32 v91 = v90 * 32;
          const u32 v92 = u32(i32(v59)) % u32(4);
          const i32 v93 = i32(v92) * 8;
          const u32 v94 = u32(v90) % u32(4);
          const i32 v95 = i32(v94) * 2;
          const u32 v96 = u32(v90) % u32(2);
          const i32 v97 = v95 + i32(v96);
          const i32 v98 = v97 ^ 0;
          const i32 v99 = v98 * 4;
          const i32 v100 = v93 ^ v99;
          const i32 v101 = v91 + v100;
          const i32 v102 = v101 * 4;
          const u32 v103 = __umulhi(u32(tile_number_0), div_magic);
          const u32 v104 = v103 + u32(tile_number_0);
          const u32 v105 = v104 >> div_shift;
          const i32 v106 = i32(v105) * 16;
          const i32 v107 = i32(v105) * divisor;
          const i32 v108 = tile_number_0 - v107;
          const i32 v109 = tiles_down - v106;
          const i32 v110 = minimum(v109, 16);
          const u32 v111 = u32(v108) % u32(v110);
          const i32 v112 = v106 + i32(v111);
          const i32 v113 = v112 * 128;
          const i32 v114 = i32(v14) * 64;
          const i32 v115 = v113 + v114;
          const u32 v116 = u32(v2) % u32(4);
          const i32 v117 = i32(v116) * 16;
          const i32 v118 = v115 + v117;
          const i32 v119 = v118 + i32(v89);
          const bool v120 = v119 < M;
          const u32 v121 = u32(v108) / u32(v110);
          const i32 v122 = i32(v121) * 32;
          const i32 v123 = v122 + v93;
          const bool v124 = v123 < 32;
          const bool v125 = v120 & v124;
          const uint4 raw126 = load_shared<16>(arena + v102 + 24576, v125);
          const i32 v127 = v93 + 4;
          const i32 v128 = v127 ^ v99;
          const i32 v129 = v91 + v128;
          const i32 v130 = v129 * 4;
          const uint4 raw131 = load_shared<16>(arena + v130 + 24576, v125);
          const i32 v132 = v119 + 8;
          const bool v133 = v132 < M;
          const bool v134 = v133 & v124;
          const uint4 raw135 = load_shared<16>(arena + v102 + 25600, v134);
          const uint4 raw136 = load_shared<16>(arena + v130 + 25600, v134);
          const float v137 = bitcast<float>(raw126.x);
          // ... 7 more of the last 1 lines: a9e90fe3
          const i64 v145 = i64(v119) * result_stride0;
          const i64 v146 = i64(v123) * result_stride1;
          const i64 v147 = v145 + v146;
          store<16>(result + v147, v125, pack_bfloat16(v137, v138), pack_bfloat16(v139, v140), pack_bfloat16(v141, v142), pack_bfloat16(v143, v144));
          const float v148 = bitcast<float>(raw135.x);
          // ... 7 more of the last 1 lines: b0e34634
          const i64 v156 = i64(v119) + i64(8);
          const i64 v157 = v156 * result_stride0;
          const i64 v158 = v157 + v146;
          store<16>(result + v158, v134, pack_bfloat16(v148, v149), pack_bfloat16(v150, v151), pack_bfloat16(v152, v153), pack_bfloat16(v154, v155));
        }
      }
      const bool v159 = !v58;
      if (v159) {
        // Epilogue: finish and store the results, 1 at a time.
        const u32 v160 = __umulhi(u32(tile_number_0), div_magic);
        const u32 v161 = v160 + u32(tile_number_0);
        const u32 v162 = v161 >> div_shift;
        const i32 v163 = i32(v162) * 16;
        const i32 v164 = i32(v162) * divisor;
        const i32 v165 = tile_number_0 - v164;
        const i32 v166 = tiles_down - v163;
        const i32 v167 = minimum(v166, 16);
        const u32 v168 = u32(v165) % u32(v167);
        const i32 v169 = v163 + i32(v168);
        const i32 v170 = v169 * 128;
        const i32 v171 = i32(v14) * 64;
        const i32 v172 = v170 + v171;
        const u32 v173 = u32(v2) % u32(4);
        const i32 v174 = i32(v173) * 16;
        const i32 v175 = v172 + v174;
        const i32 v176 = M - v175;
        const i32 v177 = minimum(v176, 16);
        const i32 v178 = maximum(v177, 0);
        const i32 v179 = v178 * 32;
        const i32 v180 = v179 + 127;
        const u32 v181 = u32(v180) / u32(128);
        #pragma unroll 1
        for (i32 step_1 = 0; step_1 < i32(v181); step_1 += 1) {
          const u32 v182 = u32(step_1) % u32(4);
          const bool v183 = i32(v182) == 0;
          if (v183) {
            __syncwarp();
            const u32 v184 = u32(thread) % u32(32);
            const u32 v185 = u32(i32(v184)) / u32(4);
            const i32 v186 = v2 * 16;
            const i32 v187 = i32(v185) + v186;
            const i32 v188 = v187 * 32;
            const u32 v189 = u32(thread) % u32(4);
            const i32 v190 = i32(v189) * 2;
            const u32 v191 = u32(v187) % u32(4);
            const i32 v192 = i32(v191) * 2;
            const u32 v193 = u32(v187) % u32(2);
            const i32 v194 = v192 + i32(v193);
            const i32 v195 = v194 ^ 0;
            const i32 v196 = v195 * 4;
            const i32 v197 = v190 ^ v196;
            const i32 v198 = v188 + v197;
            const i32 v199 = v198 * 4;
            store_shared<8>(arena + v199 + 24576, true, bitcast<u32>(v42), bitcast<u32>(v43));
            store_shared<8>(arena + v199 + 25600, true, bitcast<u32>(v44), bitcast<u32>(v45));
            const i32 v200 = v190 + 8;
            // ... 2 more of the last 6 lines: 2dfb9fd1
            const i32 v209 = v208 ^ v196;
            const i32 v210 = v188 + v209;
            const i32 v211 = v210 * 4;
            store_shared<8>(arena + v211 + 24576, true, bitcast<u32>(v54), bitcast<u32>(v55));
            store_shared<8>(arena + v211 + 25600, true, bitcast<u32>(v56), bitcast<u32>(v57));
            __syncwarp();
          }
          const i32 v212 = v2 * 16;
          const i32 v213 = step_1 * 128;
          const u32 v214 = u32(thread) % u32(32);
          const i32 v215 = v213 + i32(v214);
          const u32 v216 = u32(v215) / u32(32);
          const i32 v217 = v212 + i32(v216);
          const i32 v218 = v217 * 32;
          const u32 v219 = u32(v217) % u32(4);
          const i32 v220 = i32(v219) * 2;
          const u32 v221 = u32(v217) % u32(2);
          const i32 v222 = v220 + i32(v221);
          const i32 v223 = v222 ^ 0;
          const i32 v224 = v223 * 4;
          const i32 v225 = i32(v214) ^ v224;
          const i32 v226 = v218 + v225;
          const i32 v227 = v226 * 4;
          const i32 v228 = v175 + i32(v216);
          const bool v229 = v228 < M;
          const u32 v230 = u32(v165) / u32(v167);
          const i32 v231 = i32(v230) * 32;
          const i32 v232 = v231 + i32(v214);
          const bool v233 = v232 < 32;
          const bool v234 = v229 & v233;
          const uint4 raw235 = load_shared<4>(arena + v227 + 24576, v234);
          const i32 v236 = v217 + 1;
          const u32 v237 = u32(v236) % u32(4);
          const i32 v238 = i32(v237) * 2;
          const u32 v239 = u32(v236) % u32(2);
          const i32 v240 = v238 + i32(v239);
          const i32 v241 = v240 ^ 0;
          const i32 v242 = v241 * 4;
          const i32 v243 = i32(v214) ^ v242;
          const i32 v244 = v218 + v243;
          const i32 v245 = v244 * 4;
          const i32 v246 = v228 + 1;
          const bool v247 = v246 < M;
          // ... 2 more of the last 14 lines: d45518e4
          const bool v276 = v275 & v233;
          const uint4 raw277 = load_shared<4>(arena + v273 + 24960, v276);
          const float v278 = bitcast<float>(raw235.x);
          const i64 v279 = i64(v228) * result_stride0;
          const i64 v280 = i64(v232) * result_stride1;
          const i64 v281 = v279 + v280;
          store<2>(result + v281, v234, pack_bfloat16(v278));
          const float v282 = bitcast<float>(raw249.x);
          const i64 v283 = i64(v228) + i64(1);
          const i64 v284 = v283 * result_stride0;
          // ... 2 more of the last 5 lines: 574c120f
          const i64 v293 = v292 + v280;
          store<2>(result + v293, v276, pack_bfloat16(v290));
        }
      }
      const i32 v294 = iteration_0 + 1;
      const u32 v295 = u32(v294) % u32(4);
      const i32 v296 = tiles_done + 1;
      iteration_0 = i32(v295);
      tiles_done = v296;
    }
  }
  else {
    const bool v297 = is_elected();
    if (v297) {
      // The producer loads the operands of one tile after another.
      i32 iteration_2 = 0;
      #pragma unroll 1
      for (i32 tile_number_1 = i32(v3); tile_number_1 < tiles_down; tile_number_1 += clusters) {
        const u32 v298 = __umulhi(u32(tile_number_1), div_magic);
        const u32 v299 = v298 + u32(tile_number_1);
        const u32 v300 = v299 >> div_shift;
        const i32 v301 = i32(v300) * 16;
        const i32 v302 = i32(v300) * divisor;
        const i32 v303 = tile_number_1 - v302;
        const i32 v304 = tiles_down - v301;
        const i32 v305 = minimum(v304, 16);
        const u32 v306 = u32(v303) % u32(v305);
        const i32 v307 = v301 + i32(v306);
        const i32 v308 = v307 * 128;
        const i32 v309 = i32(v14) * 64;
        const i32 v310 = v308 + v309;
        i32 v311 = v310; asm volatile("" : "+r"(v311));
        const u32 v312 = u32(v303) / u32(v305);
        const i32 v313 = i32(v312) * 32;
        i32 v314 = v313; asm volatile("" : "+r"(v314));
        const i32 v315 = M - v311;
        const i32 v316 = maximum(v315, 0);
        const i32 v317 = minimum(v316, 64);
        const i32 v318 = v317 * 128;
        const i32 v319 = 32 - v314;
        const i32 v320 = maximum(v319, 0);
        const i32 v321 = minimum(v320, 32);
        const i32 v322 = v321 * 128;
        const i32 v323 = v318 + v322;
        i32 v324 = v323; asm volatile("" : "+r"(v324));
        // For each step along K, wait for a free stage and have TMA fill it.
        i32 iteration_3 = iteration_2;
        #pragma unroll 1
        for (i32 k_1 = 0; k_1 < 1; k_1 += 1) {
          i32 v325 = iteration_3; asm volatile("" : "+r"(v325));
          const u32 v326 = u32(v325) % u32(2);
          const u32 v327 = u32(v325) / u32(2);
          wait_for(arena + 32784 + 8 * i32(v326), ~i32(v327) & 1);
          const i32 v328 = i32(v326) * 12288;
          const i32 v329 = v311 + 64;
          const bool v330 = M < v329;
          const i32 v331 = k_1 * 64;
          const bool v332 = v311 < M;
          if (v332) copy_box_2d(arena + v328 + 0, arena + 32768 + 8 * i32(v326), v330 ? a_map_1 : a_map_0, v331, v311);
          const i32 v333 = v15 * 128;
          const i32 v334 = v328 + v333;
          const i32 v335 = v314 + v15;
          const bool v336 = v335 < 32;
          if (v336) copy_box_2d_to_2(arena + v334 + 8192, arena + 32768 + 8 * i32(v326), w_map, v331, v335);
          arrive_expecting(arena + 32768 + 8 * i32(v326), v324);
          const bool v337 = v325 == 3;
          const i32 v338 = v325 + 1;
          const i32 v339 = v337 ? 0 : v338;
          iteration_3 = v339;
        }
        iteration_2 = iteration_3;
      }
      let_next_launch_start();
      const u32 v340 = u32(iteration_2) % u32(2);
      const u32 v341 = u32(iteration_2) / u32(2);
      wait_for(arena + 32784 + 8 * i32(v340), ~i32(v341) & 1);
      const i32 v342 = iteration_2 + 1;
      const u32 v343 = u32(v342) % u32(2);
      const u32 v344 = u32(v342) / u32(2);
      wait_for(arena + 32784 + 8 * i32(v343), ~i32(v344) & 1);
    }
  }
}
