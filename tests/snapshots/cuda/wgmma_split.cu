#ifndef HAS_prefetch_box_2d
#define HAS_prefetch_box_2d
INLINE void prefetch_box_2d(const TensorMap& map, i32 c0, i32 c1) {
  asm volatile("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1, %2}];"
               :: "l"(&map), "r"(c0), "r"(c1));
}
#endif
#ifndef HAS_wgmma_32_e4m3_e4m3
#define HAS_wgmma_32_e4m3_e4m3
INLINE void wgmma_32_e4m3_e4m3(float (&d)[16], u64 a, u64 b, u32 adds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %18, 0;"
    "wgmma.mma_async.sync.aligned.m64n32k32.f32.e4m3.e4m3 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15},"
    " %16, %17, p, 1, 1; }"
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
extern "C" __global__ void __launch_bounds__(160, 2)
wgmma_kk_64x32x2_split2_k0(u8* p0, u32 n0, u32 n1, i32 n2, i32 n3, i32 n4, i32 n5, i64 n6, i64 n7, const __grid_constant__ TensorMap map0, const __grid_constant__ TensorMap map1, const __grid_constant__ TensorMap map2) {
  float sums50[16];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  if (thread == 0) {
    prefetch(map0);
    prefetch(map1);
    prefetch(map2);
    open_signals(arena + 24576, 2, 1);
    open_signals(arena + 24592, 2, 4);
    fence_proxy_async();
  }
  __syncthreads();
  const u32 v1 = u32(thread) / u32(32);
  const i32 v2 = __shfl_sync(~0u, i32(v1), 0);
  const u32 v3 = u32(tile) / u32(2);
  const u32 v4 = __umulhi(u32(i32(v3)), n0);
  const u32 v5 = v4 + u32(i32(v3));
  const u32 v6 = v5 >> n1;
  const i32 v7 = i32(v6) * n2;
  const i32 v8 = i32(v3) - v7;
  const i32 v9 = i32(v6) * 32;
  const i32 v10 = n3 - v9;
  const i32 v11 = minimum(v10, 32);
  const u32 v12 = u32(v8) / u32(v11);
  const i32 v13 = i32(v12) * 32;
  const bool v14 = v13 < 32;
  const i32 v15 = thread + i32(-128);
  const bool v16 = 0 <= v15;
  const bool v17 = v15 < 8;
  const bool v18 = v16 & v17;
  const bool v19 = v15 < 1;
  const bool v20 = v18 & v19;
  const bool v21 = v14 & v20;
  const u32 v22 = u32(tile) % u32(2);
  const i32 v23 = minimum(i32(v22), 0);
  const i32 v24 = i32(v22) + v23;
  const i32 v25 = v24 + thread;
  const i32 v26 = v25 * 128;
  const i32 v27 = v26 + i32(-16384);
  if (v21) prefetch_box_2d(map0, v27, v13);
  wait_for_earlier_launches();
  const i32 v28 = __shfl_sync(~0u, thread / 32, 0);
  if (v28 < 4) {
    i32 total29 = 0;
    float total30 = 0.0f;
    // ... 15 more of the last 1 lines: fa27763e
#pragma unroll 1
    for (i32 index46 = 0; index46 < 1; index46 += 1) {
      i32 v47 = total29; asm volatile("" : "+r"(v47));
      const u32 v48 = u32(v47) % u32(2);
      const u32 v49 = u32(v47) / u32(2);
      wait_for(arena + 24576 + 8 * i32(v48), i32(v49) & 1);
      const i32 v51 = i32(v48) * 12288;
      const u32 v52 = (arena & 0x3ffff) / 16 + u32(v51) / 16;
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
      wgmma_32_e4m3_e4m3(sums50, describe(v52 + 0, 0), describe(v52 + 512, 0), false);
      wgmma_32_e4m3_e4m3(sums50, describe(v52 + 2, 0), describe(v52 + 514, 0), true);
      wgmma_32_e4m3_e4m3(sums50, describe(v52 + 4, 0), describe(v52 + 516, 0), true);
      wgmma_32_e4m3_e4m3(sums50, describe(v52 + 6, 0), describe(v52 + 518, 0), true);
      asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
      asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
      arrive(arena + 24592 + 8 * i32(v48), thread % 32 == 0);
      pin(sums50);
      const float v53 = add_now(total30, sums50[0]);
      // ... 15 more of the last 1 lines: 9c815d85
      const bool v69 = v47 == 3;
      const i32 v70 = v47 + 1;
      const i32 v71 = v69 ? 0 : v70;
      total29 = v71;
      // ... 16 more of the last 1 lines: 33b96957
    }
    asm volatile("bar.sync %0, 128;" :: "r"(1 + (thread - 0) / 128) : "memory");
    const u32 v72 = u32(thread) % u32(32);
    const u32 v73 = u32(i32(v72)) / u32(4);
    const u32 v74 = u32(v2) % u32(4);
    const i32 v75 = i32(v74) * 16;
    const i32 v76 = i32(v73) + v75;
    const i32 v77 = v76 * 32;
    const u32 v78 = u32(thread) % u32(4);
    const i32 v79 = i32(v78) * 2;
    const u32 v80 = u32(v76) % u32(4);
    const i32 v81 = i32(v80) * 2;
    const u32 v82 = u32(v76) % u32(2);
    const i32 v83 = v81 + i32(v82);
    const i32 v84 = v83 ^ 0;
    const i32 v85 = v84 * 4;
    const i32 v86 = v79 ^ v85;
    const i32 v87 = v77 + v86;
    const i32 v88 = v87 * 4;
    store_shared<8>(arena + v88 + 0, true, bitcast<u32>(total30), bitcast<u32>(total31));
    store_shared<8>(arena + v88 + 1024, true, bitcast<u32>(total32), bitcast<u32>(total33));
    const i32 v89 = v79 + 8;
    // ... 2 more of the last 6 lines: d234e3c9
    const i32 v98 = v97 ^ v85;
    const i32 v99 = v77 + v98;
    const i32 v100 = v99 * 4;
    store_shared<8>(arena + v100 + 0, true, bitcast<u32>(total42), bitcast<u32>(total43));
    store_shared<8>(arena + v100 + 1024, true, bitcast<u32>(total44), bitcast<u32>(total45));
  }
  else {
    const bool v101 = is_elected();
    if (v101) {
      const u32 v102 = u32(v8) % u32(v11);
      const i32 v103 = v9 + i32(v102);
      const i32 v104 = v103 * 64;
      i32 v105 = v104; asm volatile("" : "+r"(v105));
      i32 v106 = v13; asm volatile("" : "+r"(v106));
      const i32 v107 = n4 - v105;
      const i32 v108 = maximum(v107, 0);
      const i32 v109 = minimum(v108, 64);
      const i32 v110 = v109 * 128;
      const i32 v111 = 32 - v106;
      const i32 v112 = maximum(v111, 0);
      const i32 v113 = minimum(v112, 32);
      const i32 v114 = v113 * 128;
      const i32 v115 = v110 + v114;
      i32 v116 = v115; asm volatile("" : "+r"(v116));
      i32 total117 = 0;
#pragma unroll 1
      for (i32 index118 = 0; index118 < 1; index118 += 1) {
        i32 v119 = total117; asm volatile("" : "+r"(v119));
        const u32 v120 = u32(v119) % u32(2);
        const u32 v121 = u32(v119) / u32(2);
        wait_for(arena + 24592 + 8 * i32(v120), ~i32(v121) & 1);
        const i32 v122 = i32(v120) * 12288;
        const i32 v123 = v105 + 64;
        const bool v124 = n4 < v123;
        const i32 v125 = v24 + index118;
        const i32 v126 = v125 * 128;
        const bool v127 = v105 < n4;
        if (v127) copy_box_2d(arena + v122 + 0, arena + 24576 + 8 * i32(v120), v124 ? map2 : map1, v126, v105);
        const bool v128 = v106 < 32;
        if (v128) copy_box_2d(arena + v122 + 8192, arena + 24576 + 8 * i32(v120), map0, v126, v106);
        arrive_expecting(arena + 24576 + 8 * i32(v120), v116);
        const bool v129 = v119 == 3;
        const i32 v130 = v119 + 1;
        const i32 v131 = v129 ? 0 : v130;
        total117 = v131;
      }
      let_next_launch_start();
    }
  }
  cluster_barrier();
  const bool v132 = thread < 128;
  if (v132) {
    const bool v133 = 0 < n5;
    if (v133) {
#pragma unroll 1
      for (i32 index134 = 0; index134 < 1; index134 += 1) {
        const i32 v135 = index134 * 256;
        const u32 v136 = u32(thread) % u32(128);
        const u32 v137 = u32(i32(v136)) / u32(32);
        const i32 v138 = i32(v137) * 2;
        const i32 v139 = v138 + i32(v22);
        const i32 v140 = v139 * 32;
        const u32 v141 = u32(thread) % u32(32);
        const i32 v142 = v140 + i32(v141);
        const i32 v143 = v135 + v142;
        const u32 v144 = u32(v143) / u32(4);
        const i32 v145 = i32(v144) * 32;
        const u32 v146 = u32(v142) % u32(4);
        const i32 v147 = i32(v146) * 8;
        const u32 v148 = u32(i32(v144)) % u32(4);
        const i32 v149 = i32(v148) * 2;
        const u32 v150 = u32(i32(v144)) % u32(2);
        const i32 v151 = v149 + i32(v150);
        const i32 v152 = v151 ^ 0;
        const i32 v153 = v152 * 4;
        const i32 v154 = v147 ^ v153;
        const i32 v155 = v145 + v154;
        const i32 v156 = v155 * 4;
        const u32 v157 = u32(v8) % u32(v11);
        const i32 v158 = v9 + i32(v157);
        const i32 v159 = v158 * 64;
        const i32 v160 = v159 + i32(v144);
        const bool v161 = v160 < n4;
        const i32 v162 = v13 + v147;
        const bool v163 = v162 < 32;
        const bool v164 = v161 & v163;
        const uint4 raw165 = load_from_block<16>(arena + v156 + 0, v164, 0);
        const i32 v166 = v147 + 4;
        const i32 v167 = v166 ^ v153;
        const i32 v168 = v145 + v167;
        const i32 v169 = v168 * 4;
        const uint4 raw170 = load_from_block<16>(arena + v169 + 0, v164, 0);
        const uint4 raw171 = load_from_block<16>(arena + v156 + 0, v164, 1);
        const uint4 raw172 = load_from_block<16>(arena + v169 + 0, v164, 1);
        const float v173 = bitcast<float>(raw165.x);
        const float v174 = bitcast<float>(raw171.x);
        const float v175 = v173 + v174;
        const float v176 = fabsf(v175);
        const float v177 = minimum(v176, 448.0f);
        const float v178 = maximum(v177, 0.015625f);
        const u32 v179 = bitcast<u32>(v178);
        const u32 v180 = v179 & u32(2139095040);
        const float v181 = bitcast<float>(v180);
        const float v182 = v181 * 1048576.0f;
        const float v183 = v177 + v182;
        const float v184 = v183 - v182;
        const float v185 = copysignf(v184, v175);
        const float v186 = fabsf(v185);
        const bool v187 = v186 < bitcast<float>(0x7f800000u);
        const float v188 = v186 * 7.52316384526264e-37f;
        const u32 v189 = bitcast<u32>(v188);
        const u32 v190 = v189 >> u32(20);
        const u32 v191 = v187 ? v190 : u32(127);
        const u32 v192 = bitcast<u32>(v185);
        const u32 v193 = v192 >> u32(24);
        const u32 v194 = v193 & u32(128);
        const u32 v195 = v191 | v194;
        // ... 7 more of the last 23 lines: e56b02f1
        const i64 v357 = i64(v160) * n6;
        const i64 v358 = i64(v162) * n7;
        const i64 v359 = v357 + v358;
        store<8>(p0 + v359, v164, u32(u8(u8(v195))) << 0 | u32(u8(u8(v218))) << 8 | u32(u8(u8(v241))) << 16 | u32(u8(u8(v264))) << 24, u32(u8(u8(v287))) << 0 | u32(u8(u8(v310))) << 8 | u32(u8(u8(v333))) << 16 | u32(u8(u8(v356))) << 24);
      }
    }
    const bool v360 = !v133;
    if (v360) {
      const u32 v361 = u32(v8) % u32(v11);
      const i32 v362 = v9 + i32(v361);
      const i32 v363 = v362 * 64;
      const i32 v364 = n4 - v363;
      const i32 v365 = minimum(v364, 64);
      const i32 v366 = maximum(v365, 0);
      const i32 v367 = v366 * 32;
      const i32 v368 = v367 + 1023;
      const u32 v369 = u32(v368) / u32(1024);
#pragma unroll 1
      for (i32 index370 = 0; index370 < i32(v369); index370 += 1) {
        const i32 v371 = index370 * 1024;
        const u32 v372 = u32(thread) % u32(128);
        const u32 v373 = u32(i32(v372)) / u32(32);
        const i32 v374 = i32(v373) * 2;
        const i32 v375 = v374 + i32(v22);
        const i32 v376 = v375 * 32;
        const u32 v377 = u32(thread) % u32(32);
        const i32 v378 = v376 + i32(v377);
        const i32 v379 = v371 + v378;
        const u32 v380 = u32(v379) / u32(32);
        const i32 v381 = i32(v380) * 32;
        const u32 v382 = u32(v378) % u32(32);
        const u32 v383 = u32(i32(v380)) % u32(4);
        const i32 v384 = i32(v383) * 2;
        const u32 v385 = u32(i32(v380)) % u32(2);
        const i32 v386 = v384 + i32(v385);
        const i32 v387 = v386 ^ 0;
        const i32 v388 = v387 * 4;
        const i32 v389 = i32(v382) ^ v388;
        const i32 v390 = v381 + v389;
        const i32 v391 = v390 * 4;
        const i32 v392 = v363 + i32(v380);
        const bool v393 = v392 < n4;
        const i32 v394 = v13 + i32(v382);
        const bool v395 = v394 < 32;
        const bool v396 = v393 & v395;
        const uint4 raw397 = load_from_block<4>(arena + v391 + 0, v396, 0);
        const uint4 raw398 = load_from_block<4>(arena + v391 + 0, v396, 1);
        const i32 v399 = v392 + 8;
        const bool v400 = v399 < n4;
        // ... 2 more of the last 5 lines: d2a5abf2
        const bool v411 = v410 & v395;
        const uint4 raw412 = load_from_block<4>(arena + v391 + 3072, v411, 0);
        const uint4 raw413 = load_from_block<4>(arena + v391 + 3072, v411, 1);
        const float v414 = bitcast<float>(raw397.x);
        const float v415 = bitcast<float>(raw398.x);
        const float v416 = v414 + v415;
        const float v417 = fabsf(v416);
        const float v418 = minimum(v417, 448.0f);
        const float v419 = maximum(v418, 0.015625f);
        const u32 v420 = bitcast<u32>(v419);
        const u32 v421 = v420 & u32(2139095040);
        const float v422 = bitcast<float>(v421);
        const float v423 = v422 * 1048576.0f;
        const float v424 = v418 + v423;
        const float v425 = v424 - v423;
        const float v426 = copysignf(v425, v416);
        const float v427 = fabsf(v426);
        const bool v428 = v427 < bitcast<float>(0x7f800000u);
        const float v429 = v427 * 7.52316384526264e-37f;
        const u32 v430 = bitcast<u32>(v429);
        const u32 v431 = v430 >> u32(20);
        const u32 v432 = v428 ? v431 : u32(127);
        const u32 v433 = bitcast<u32>(v426);
        const u32 v434 = v433 >> u32(24);
        const u32 v435 = v434 & u32(128);
        const u32 v436 = v432 | v435;
        const i64 v437 = i64(v392) * n6;
        const i64 v438 = i64(v394) * n7;
        const i64 v439 = v437 + v438;
        store<1>(p0 + v439, v396, u32(u8(u8(v436))) << 0);
        const float v440 = bitcast<float>(raw402.x);
        const float v441 = bitcast<float>(raw403.x);
        const float v442 = v440 + v441;
        const float v443 = fabsf(v442);
        const float v444 = minimum(v443, 448.0f);
        const float v445 = maximum(v444, 0.015625f);
        const u32 v446 = bitcast<u32>(v445);
        const u32 v447 = v446 & u32(2139095040);
        const float v448 = bitcast<float>(v447);
        const float v449 = v448 * 1048576.0f;
        const float v450 = v444 + v449;
        const float v451 = v450 - v449;
        const float v452 = copysignf(v451, v442);
        const float v453 = fabsf(v452);
        const bool v454 = v453 < bitcast<float>(0x7f800000u);
        const float v455 = v453 * 7.52316384526264e-37f;
        const u32 v456 = bitcast<u32>(v455);
        const u32 v457 = v456 >> u32(20);
        const u32 v458 = v454 ? v457 : u32(127);
        const u32 v459 = bitcast<u32>(v452);
        const u32 v460 = v459 >> u32(24);
        const u32 v461 = v460 & u32(128);
        const u32 v462 = v458 | v461;
        const i64 v463 = i64(v392) + i64(8);
        const i64 v464 = v463 * n6;
        // ... 2 more of the last 27 lines: 3545d825
        const i64 v517 = v516 + v438;
        store<1>(p0 + v517, v411, u32(u8(u8(v514))) << 0);
      }
    }
  }
  cluster_arrive();
  cluster_wait();
}
