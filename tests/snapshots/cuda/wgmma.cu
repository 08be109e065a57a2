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
extern "C" __global__ void __launch_bounds__(160, 2)
wgmma_kk_64x32x2_by2x1_k0(u16* p0, u32 n0, u32 n1, i32 n2, i32 n3, i32 n4, i32 n5, i32 n6, i64 n7, i64 n8, const __grid_constant__ TensorMap map0, const __grid_constant__ TensorMap map1, const __grid_constant__ TensorMap map2) {
  float sums38[16];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  if (thread == 0) {
    prefetch(map0);
    prefetch(map1);
    prefetch(map2);
    open_signals(arena + 32768, 2, 1);
    open_signals(arena + 32784, 2, 8);
    fence_proxy_async();
    publish_signals();
  }
  __syncthreads();
  cluster_arrive(), cluster_wait();
  const u32 v1 = u32(thread) / u32(32);
  const i32 v2 = __shfl_sync(~0u, i32(v1), 0);
  const u32 v3 = u32(tile) / u32(2);
  const u32 v4 = __umulhi(u32(i32(v3)), n0);
  const u32 v5 = v4 + u32(i32(v3));
  const u32 v6 = v5 >> n1;
  const i32 v7 = i32(v6) * n2;
  const i32 v8 = i32(v3) - v7;
  const i32 v9 = i32(v6) * 16;
  const i32 v10 = n3 - v9;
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
  if (v24) prefetch_box_2d(map0, v26, v16);
  wait_for_earlier_launches();
  const i32 v27 = __shfl_sync(~0u, thread / 32, 0);
  if (v27 < 4) {
    i32 total28 = 0;
    i32 total29 = 0;
#pragma unroll 1
    for (i32 index30 = i32(v3); index30 < n3; index30 += n4) {
      i32 total31 = total28;
      i32 total32 = total28;
#pragma unroll 1
      for (i32 index33 = 0; index33 < 1; index33 += 1) {
        i32 v34 = total31; asm volatile("" : "+r"(v34));
        i32 v35 = total32; asm volatile("" : "+r"(v35));
        const u32 v36 = u32(v35) % u32(2);
        const u32 v37 = u32(v35) / u32(2);
        wait_for(arena + 32768 + 8 * i32(v36), i32(v37) & 1);
        const i32 v39 = i32(v36) * 12288;
        const u32 v40 = (arena & 0x3ffff) / 16 + u32(v39) / 16;
        const bool v41 = 0 < index33;
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_32_bf16_bf16_0_0(sums38, describe(v40 + 0, 0), describe(v40 + 512, 0), v41);
        wgmma_32_bf16_bf16_0_0(sums38, describe(v40 + 2, 0), describe(v40 + 514, 0), true);
        wgmma_32_bf16_bf16_0_0(sums38, describe(v40 + 4, 0), describe(v40 + 516, 0), true);
        wgmma_32_bf16_bf16_0_0(sums38, describe(v40 + 6, 0), describe(v40 + 518, 0), true);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
        if (v41) {
          const u32 v42 = u32(v34) % u32(2);
          arrive_in_block(arena + 32784 + 8 * i32(v42), thread % 32, thread % 32 < 2);
        }
        const bool v43 = v35 == 3;
        const i32 v44 = v35 + 1;
        const i32 v45 = v43 ? 0 : v44;
        total31 = v35;
        total32 = v45;
      }
      asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
      i32 v46 = total31; asm volatile("" : "+r"(v46));
      const u32 v47 = u32(v46) % u32(2);
      arrive_in_block(arena + 32784 + 8 * i32(v47), thread % 32, thread % 32 < 2);
      pin(sums38);
      const float v48 = sums38[0];
      // ... 15 more of the last 1 lines: a3737115
      const bool v64 = 0 < n5;
      if (v64) {
#pragma unroll 1
        for (i32 index65 = 0; index65 < 1; index65 += 1) {
          __syncwarp();
          const u32 v66 = u32(thread) % u32(32);
          const u32 v67 = u32(i32(v66)) / u32(4);
          const i32 v68 = v2 * 16;
          const i32 v69 = i32(v67) + v68;
          const i32 v70 = v69 * 32;
          const u32 v71 = u32(thread) % u32(4);
          const i32 v72 = i32(v71) * 2;
          const u32 v73 = u32(v69) % u32(4);
          const i32 v74 = i32(v73) * 2;
          const u32 v75 = u32(v69) % u32(2);
          const i32 v76 = v74 + i32(v75);
          const i32 v77 = v76 ^ 0;
          const i32 v78 = v77 * 4;
          const i32 v79 = v72 ^ v78;
          const i32 v80 = v70 + v79;
          const i32 v81 = v80 * 4;
          store_shared<8>(arena + v81 + 24576, true, bitcast<u32>(v48), bitcast<u32>(v49));
          store_shared<8>(arena + v81 + 25600, true, bitcast<u32>(v50), bitcast<u32>(v51));
          const i32 v82 = v72 + 8;
          // ... 2 more of the last 6 lines: fc2472c0
          const i32 v91 = v90 ^ v78;
          const i32 v92 = v70 + v91;
          const i32 v93 = v92 * 4;
          store_shared<8>(arena + v93 + 24576, true, bitcast<u32>(v60), bitcast<u32>(v61));
          store_shared<8>(arena + v93 + 25600, true, bitcast<u32>(v62), bitcast<u32>(v63));
          __syncwarp();
          const i32 v94 = index65 * 64;
          const i32 v95 = v94 + i32(v66);
          const u32 v96 = u32(v95) / u32(4);
          const i32 v97 = v68 + i32(v96);
          const i32 v98 = v97 * 32;
          const u32 v99 = u32(i32(v66)) % u32(4);
          const i32 v100 = i32(v99) * 8;
          const u32 v101 = u32(v97) % u32(4);
          const i32 v102 = i32(v101) * 2;
          const u32 v103 = u32(v97) % u32(2);
          const i32 v104 = v102 + i32(v103);
          const i32 v105 = v104 ^ 0;
          const i32 v106 = v105 * 4;
          const i32 v107 = v100 ^ v106;
          const i32 v108 = v98 + v107;
          const i32 v109 = v108 * 4;
          const u32 v110 = __umulhi(u32(index30), n0);
          const u32 v111 = v110 + u32(index30);
          const u32 v112 = v111 >> n1;
          const i32 v113 = i32(v112) * 16;
          const i32 v114 = i32(v112) * n2;
          const i32 v115 = index30 - v114;
          const i32 v116 = n3 - v113;
          const i32 v117 = minimum(v116, 16);
          const u32 v118 = u32(v115) % u32(v117);
          const i32 v119 = v113 + i32(v118);
          const i32 v120 = v119 * 128;
          const i32 v121 = i32(v14) * 64;
          const i32 v122 = v120 + v121;
          const u32 v123 = u32(v2) % u32(4);
          const i32 v124 = i32(v123) * 16;
          const i32 v125 = v122 + v124;
          const i32 v126 = v125 + i32(v96);
          const bool v127 = v126 < n6;
          const u32 v128 = u32(v115) / u32(v117);
          const i32 v129 = i32(v128) * 32;
          const i32 v130 = v129 + v100;
          const bool v131 = v130 < 32;
          const bool v132 = v127 & v131;
          const uint4 raw133 = load_shared<16>(arena + v109 + 24576, v132);
          const i32 v134 = v100 + 4;
          const i32 v135 = v134 ^ v106;
          const i32 v136 = v98 + v135;
          const i32 v137 = v136 * 4;
          const uint4 raw138 = load_shared<16>(arena + v137 + 24576, v132);
          const i32 v139 = v126 + 8;
          const bool v140 = v139 < n6;
          const bool v141 = v140 & v131;
          const uint4 raw142 = load_shared<16>(arena + v109 + 25600, v141);
          const uint4 raw143 = load_shared<16>(arena + v137 + 25600, v141);
          const float v144 = bitcast<float>(raw133.x);
          // ... 7 more of the last 1 lines: dc765fde
          const i64 v152 = i64(v126) * n7;
          const i64 v153 = i64(v130) * n8;
          const i64 v154 = v152 + v153;
          store<16>(p0 + v154, v132, pack_bfloat16(v144, v145), pack_bfloat16(v146, v147), pack_bfloat16(v148, v149), pack_bfloat16(v150, v151));
          const float v155 = bitcast<float>(raw142.x);
          // ... 7 more of the last 1 lines: 7c6926ea
          const i64 v163 = i64(v126) + i64(8);
          const i64 v164 = v163 * n7;
          const i64 v165 = v164 + v153;
          store<16>(p0 + v165, v141, pack_bfloat16(v155, v156), pack_bfloat16(v157, v158), pack_bfloat16(v159, v160), pack_bfloat16(v161, v162));
        }
      }
      const bool v166 = !v64;
      if (v166) {
        const u32 v167 = __umulhi(u32(index30), n0);
        const u32 v168 = v167 + u32(index30);
        const u32 v169 = v168 >> n1;
        const i32 v170 = i32(v169) * 16;
        const i32 v171 = i32(v169) * n2;
        const i32 v172 = index30 - v171;
        const i32 v173 = n3 - v170;
        const i32 v174 = minimum(v173, 16);
        const u32 v175 = u32(v172) % u32(v174);
        const i32 v176 = v170 + i32(v175);
        const i32 v177 = v176 * 128;
        const i32 v178 = i32(v14) * 64;
        const i32 v179 = v177 + v178;
        const u32 v180 = u32(v2) % u32(4);
        const i32 v181 = i32(v180) * 16;
        const i32 v182 = v179 + v181;
        const i32 v183 = n6 - v182;
        const i32 v184 = minimum(v183, 16);
        const i32 v185 = maximum(v184, 0);
        const i32 v186 = v185 * 32;
        const i32 v187 = v186 + 127;
        const u32 v188 = u32(v187) / u32(128);
#pragma unroll 1
        for (i32 index189 = 0; index189 < i32(v188); index189 += 1) {
          const u32 v190 = u32(index189) % u32(4);
          const bool v191 = i32(v190) == 0;
          if (v191) {
            __syncwarp();
            const u32 v192 = u32(thread) % u32(32);
            const u32 v193 = u32(i32(v192)) / u32(4);
            const i32 v194 = v2 * 16;
            const i32 v195 = i32(v193) + v194;
            const i32 v196 = v195 * 32;
            const u32 v197 = u32(thread) % u32(4);
            const i32 v198 = i32(v197) * 2;
            const u32 v199 = u32(v195) % u32(4);
            const i32 v200 = i32(v199) * 2;
            const u32 v201 = u32(v195) % u32(2);
            const i32 v202 = v200 + i32(v201);
            const i32 v203 = v202 ^ 0;
            const i32 v204 = v203 * 4;
            const i32 v205 = v198 ^ v204;
            const i32 v206 = v196 + v205;
            const i32 v207 = v206 * 4;
            store_shared<8>(arena + v207 + 24576, true, bitcast<u32>(v48), bitcast<u32>(v49));
            store_shared<8>(arena + v207 + 25600, true, bitcast<u32>(v50), bitcast<u32>(v51));
            const i32 v208 = v198 + 8;
            // ... 2 more of the last 6 lines: 31ef886f
            const i32 v217 = v216 ^ v204;
            const i32 v218 = v196 + v217;
            const i32 v219 = v218 * 4;
            store_shared<8>(arena + v219 + 24576, true, bitcast<u32>(v60), bitcast<u32>(v61));
            store_shared<8>(arena + v219 + 25600, true, bitcast<u32>(v62), bitcast<u32>(v63));
            __syncwarp();
          }
          const i32 v220 = v2 * 16;
          const i32 v221 = index189 * 128;
          const u32 v222 = u32(thread) % u32(32);
          const i32 v223 = v221 + i32(v222);
          const u32 v224 = u32(v223) / u32(32);
          const i32 v225 = v220 + i32(v224);
          const i32 v226 = v225 * 32;
          const u32 v227 = u32(v225) % u32(4);
          const i32 v228 = i32(v227) * 2;
          const u32 v229 = u32(v225) % u32(2);
          const i32 v230 = v228 + i32(v229);
          const i32 v231 = v230 ^ 0;
          const i32 v232 = v231 * 4;
          const i32 v233 = i32(v222) ^ v232;
          const i32 v234 = v226 + v233;
          const i32 v235 = v234 * 4;
          const i32 v236 = v182 + i32(v224);
          const bool v237 = v236 < n6;
          const u32 v238 = u32(v172) / u32(v174);
          const i32 v239 = i32(v238) * 32;
          const i32 v240 = v239 + i32(v222);
          const bool v241 = v240 < 32;
          const bool v242 = v237 & v241;
          const uint4 raw243 = load_shared<4>(arena + v235 + 24576, v242);
          const i32 v244 = v225 + 1;
          const u32 v245 = u32(v244) % u32(4);
          const i32 v246 = i32(v245) * 2;
          const u32 v247 = u32(v244) % u32(2);
          const i32 v248 = v246 + i32(v247);
          const i32 v249 = v248 ^ 0;
          const i32 v250 = v249 * 4;
          const i32 v251 = i32(v222) ^ v250;
          const i32 v252 = v226 + v251;
          const i32 v253 = v252 * 4;
          const i32 v254 = v236 + 1;
          const bool v255 = v254 < n6;
          // ... 2 more of the last 14 lines: 56cab138
          const bool v284 = v283 & v241;
          const uint4 raw285 = load_shared<4>(arena + v281 + 24960, v284);
          const float v286 = bitcast<float>(raw243.x);
          const i64 v287 = i64(v236) * n7;
          const i64 v288 = i64(v240) * n8;
          const i64 v289 = v287 + v288;
          store<2>(p0 + v289, v242, pack_bfloat16(v286));
          const float v290 = bitcast<float>(raw257.x);
          const i64 v291 = i64(v236) + i64(1);
          const i64 v292 = v291 * n7;
          // ... 2 more of the last 5 lines: fbd0df0a
          const i64 v301 = v300 + v288;
          store<2>(p0 + v301, v284, pack_bfloat16(v298));
        }
      }
      const i32 v302 = total28 + 1;
      const u32 v303 = u32(v302) % u32(4);
      const i32 v304 = total29 + 1;
      total28 = i32(v303);
      total29 = v304;
    }
  }
  else {
    const bool v305 = is_elected();
    if (v305) {
      i32 total306 = 0;
#pragma unroll 1
      for (i32 index307 = i32(v3); index307 < n3; index307 += n4) {
        const u32 v308 = __umulhi(u32(index307), n0);
        const u32 v309 = v308 + u32(index307);
        const u32 v310 = v309 >> n1;
        const i32 v311 = i32(v310) * 16;
        const i32 v312 = i32(v310) * n2;
        const i32 v313 = index307 - v312;
        const i32 v314 = n3 - v311;
        const i32 v315 = minimum(v314, 16);
        const u32 v316 = u32(v313) % u32(v315);
        const i32 v317 = v311 + i32(v316);
        const i32 v318 = v317 * 128;
        const i32 v319 = i32(v14) * 64;
        const i32 v320 = v318 + v319;
        i32 v321 = v320; asm volatile("" : "+r"(v321));
        const u32 v322 = u32(v313) / u32(v315);
        const i32 v323 = i32(v322) * 32;
        i32 v324 = v323; asm volatile("" : "+r"(v324));
        const i32 v325 = n6 - v321;
        const i32 v326 = maximum(v325, 0);
        const i32 v327 = minimum(v326, 64);
        const i32 v328 = v327 * 128;
        const i32 v329 = 32 - v324;
        const i32 v330 = maximum(v329, 0);
        const i32 v331 = minimum(v330, 32);
        const i32 v332 = v331 * 128;
        const i32 v333 = v328 + v332;
        i32 v334 = v333; asm volatile("" : "+r"(v334));
        i32 total335 = total306;
#pragma unroll 1
        for (i32 index336 = 0; index336 < 1; index336 += 1) {
          i32 v337 = total335; asm volatile("" : "+r"(v337));
          const u32 v338 = u32(v337) % u32(2);
          const u32 v339 = u32(v337) / u32(2);
          wait_for(arena + 32784 + 8 * i32(v338), ~i32(v339) & 1);
          const i32 v340 = i32(v338) * 12288;
          const i32 v341 = v321 + 64;
          const bool v342 = n6 < v341;
          const i32 v343 = index336 * 64;
          const bool v344 = v321 < n6;
          if (v344) copy_box_2d(arena + v340 + 0, arena + 32768 + 8 * i32(v338), v342 ? map2 : map1, v343, v321);
          const i32 v345 = v15 * 128;
          const i32 v346 = v340 + v345;
          const i32 v347 = v324 + v15;
          const bool v348 = v347 < 32;
          if (v348) copy_box_2d_to_2(arena + v346 + 8192, arena + 32768 + 8 * i32(v338), map0, v343, v347);
          arrive_expecting(arena + 32768 + 8 * i32(v338), v334);
          const bool v349 = v337 == 3;
          const i32 v350 = v337 + 1;
          const i32 v351 = v349 ? 0 : v350;
          total335 = v351;
        }
        total306 = total335;
      }
      let_next_launch_start();
      const u32 v352 = u32(total306) % u32(2);
      const u32 v353 = u32(total306) / u32(2);
      wait_for(arena + 32784 + 8 * i32(v352), ~i32(v353) & 1);
      const i32 v354 = total306 + 1;
      const u32 v355 = u32(v354) % u32(2);
      const u32 v356 = u32(v354) / u32(2);
      wait_for(arena + 32784 + 8 * i32(v355), ~i32(v356) & 1);
    }
  }
}
