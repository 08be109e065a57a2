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
// result[i0, i1] = sum(a[i0, i2] * w[i1, i2] over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(160, 2)
wgmma_kk_64x32x2_split2_k0(
    u8* result,
    u32 div_magic,  // to divide by max(min((M + 63) // 64, 32), 1)
    u32 div_shift,  // to divide by max(min((M + 63) // 64, 32), 1)
    i32 divisor,  // min((M + 63) // 64, 32)
    i32 tiles_down,  // (M + 63) // 64
    i32 M,
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 8 + (result.stride0) % 8, 1)
    i64 result_stride0,
    i64 result_stride1,
    const __grid_constant__ TensorMap w_map,  // TMA copies boxes of 32 x 128
    const __grid_constant__ TensorMap a_map_0,  // TMA copies boxes of 64 x 128
    const __grid_constant__ TensorMap a_map_1  // TMA copies boxes of max(M % 64, 1) x 128
) {
  float sums32[16];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    prefetch(w_map);
    prefetch(a_map_0);
    prefetch(a_map_1);
    open_signals(arena + 24576, 2, 1);
    open_signals(arena + 24592, 2, 4);
    fence_proxy_async();
  }
  __syncthreads();
  const u32 v1 = u32(thread) / u32(32);
  const i32 v2 = __shfl_sync(~0u, i32(v1), 0);
  // Prefetch the first weights into L2.
  const u32 v3 = u32(tile) / u32(2);
  const u32 v4 = __umulhi(u32(i32(v3)), div_magic);
  const u32 v5 = v4 + u32(i32(v3));
  const u32 v6 = v5 >> div_shift;
  const i32 v7 = i32(v6) * divisor;
  const i32 v8 = i32(v3) - v7;
  const i32 v9 = i32(v6) * 32;
  const i32 v10 = tiles_down - v9;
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
  if (v21) prefetch_box_2d(w_map, v27, v13);
  // Start the epilogue's first loads.
  wait_for_earlier_launches();
  const i32 v28 = __shfl_sync(~0u, thread / 32, 0);
  if (v28 < 4) {
    // The main loop: wgmma on each stage, whose sums are then added up in float32.
    i32 iteration_0 = 0;
    float acc_0 = 0.0f;
    // ... 15 more of the last 1 lines: ac4b8985
    #pragma unroll 1
    for (i32 k_0 = 0; k_0 < 1; k_0 += 1) {
      i32 v29 = iteration_0; asm volatile("" : "+r"(v29));
      const u32 v30 = u32(v29) % u32(2);
      const u32 v31 = u32(v29) / u32(2);
      wait_for(arena + 24576 + 8 * i32(v30), i32(v31) & 1);
      const i32 v33 = i32(v30) * 12288;
      const u32 v34 = (arena & 0x3ffff) / 16 + u32(v33) / 16;
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
      wgmma_32_e4m3_e4m3(sums32, describe(v34 + 0, 0), describe(v34 + 512, 0), false);
      wgmma_32_e4m3_e4m3(sums32, describe(v34 + 2, 0), describe(v34 + 514, 0), true);
      wgmma_32_e4m3_e4m3(sums32, describe(v34 + 4, 0), describe(v34 + 516, 0), true);
      wgmma_32_e4m3_e4m3(sums32, describe(v34 + 6, 0), describe(v34 + 518, 0), true);
      asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
      asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
      arrive(arena + 24592 + 8 * i32(v30), thread % 32 == 0);
      pin(sums32);
      const float v35 = add_now(acc_0, sums32[0]);
      // ... 15 more of the last 1 lines: 14366ffe
      const bool v51 = v29 == 3;
      const i32 v52 = v29 + 1;
      const i32 v53 = v51 ? 0 : v52;
      iteration_0 = v53;
      acc_0 = v35;
      // ... 15 more of the last 1 lines: 7a5650b7
    }
    asm volatile("bar.sync %0, 128;" :: "r"(1 + (thread - 0) / 128) : "memory");
    // Put this block's sums where the whole cluster can read them.
    const u32 v54 = u32(thread) % u32(32);
    const u32 v55 = u32(i32(v54)) / u32(4);
    const u32 v56 = u32(v2) % u32(4);
    const i32 v57 = i32(v56) * 16;
    const i32 v58 = i32(v55) + v57;
    const i32 v59 = v58 * 32;
    const u32 v60 = u32(thread) % u32(4);
    const i32 v61 = i32(v60) * 2;
    const u32 v62 = u32(v58) % u32(4);
    const i32 v63 = i32(v62) * 2;
    const u32 v64 = u32(v58) % u32(2);
    const i32 v65 = v63 + i32(v64);
    const i32 v66 = v65 ^ 0;
    const i32 v67 = v66 * 4;
    const i32 v68 = v61 ^ v67;
    const i32 v69 = v59 + v68;
    const i32 v70 = v69 * 4;
    store_shared<8>(arena + v70 + 0, true, bitcast<u32>(acc_0), bitcast<u32>(acc_1));
    store_shared<8>(arena + v70 + 1024, true, bitcast<u32>(acc_2), bitcast<u32>(acc_3));
    const i32 v71 = v61 + 8;
    // ... 2 more of the last 6 lines: 2eb43c6f
    const i32 v80 = v79 ^ v67;
    const i32 v81 = v59 + v80;
    const i32 v82 = v81 * 4;
    store_shared<8>(arena + v82 + 0, true, bitcast<u32>(acc_12), bitcast<u32>(acc_13));
    store_shared<8>(arena + v82 + 1024, true, bitcast<u32>(acc_14), bitcast<u32>(acc_15));
  }
  else {
    const bool v83 = is_elected();
    if (v83) {
      const u32 v84 = u32(v8) % u32(v11);
      const i32 v85 = v9 + i32(v84);
      const i32 v86 = v85 * 64;
      i32 v87 = v86; asm volatile("" : "+r"(v87));
      i32 v88 = v13; asm volatile("" : "+r"(v88));
      const i32 v89 = M - v87;
      const i32 v90 = maximum(v89, 0);
      const i32 v91 = minimum(v90, 64);
      const i32 v92 = v91 * 128;
      const i32 v93 = 32 - v88;
      const i32 v94 = maximum(v93, 0);
      const i32 v95 = minimum(v94, 32);
      const i32 v96 = v95 * 128;
      const i32 v97 = v92 + v96;
      i32 v98 = v97; asm volatile("" : "+r"(v98));
      // For each step along K, wait for a free stage and fill it.
      i32 iteration_1 = 0;
      #pragma unroll 1
      for (i32 k_1 = 0; k_1 < 1; k_1 += 1) {
        i32 v99 = iteration_1; asm volatile("" : "+r"(v99));
        const u32 v100 = u32(v99) % u32(2);
        const u32 v101 = u32(v99) / u32(2);
        wait_for(arena + 24592 + 8 * i32(v100), ~i32(v101) & 1);
        const i32 v102 = i32(v100) * 12288;
        const i32 v103 = v87 + 64;
        const bool v104 = M < v103;
        const i32 v105 = v24 + k_1;
        const i32 v106 = v105 * 128;
        const bool v107 = v87 < M;
        if (v107) copy_box_2d(arena + v102 + 0, arena + 24576 + 8 * i32(v100), v104 ? a_map_1 : a_map_0, v106, v87);
        const bool v108 = v88 < 32;
        if (v108) copy_box_2d(arena + v102 + 8192, arena + 24576 + 8 * i32(v100), w_map, v106, v88);
        arrive_expecting(arena + 24576 + 8 * i32(v100), v98);
        const bool v109 = v99 == 3;
        const i32 v110 = v99 + 1;
        const i32 v111 = v109 ? 0 : v110;
        iteration_1 = v111;
      }
      let_next_launch_start();
    }
  }
  cluster_barrier();
  const bool v112 = thread < 128;
  if (v112) {
    const bool v113 = 0 < in_vectors;
    if (v113) {
      // Epilogue: finish and store the results, 8 at a time.
      #pragma unroll 1
      for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
        const i32 v114 = step_0 * 256;
        const u32 v115 = u32(thread) % u32(128);
        const u32 v116 = u32(i32(v115)) / u32(32);
        const i32 v117 = i32(v116) * 2;
        const i32 v118 = v117 + i32(v22);
        const i32 v119 = v118 * 32;
        const u32 v120 = u32(thread) % u32(32);
        const i32 v121 = v119 + i32(v120);
        const i32 v122 = v114 + v121;
        const u32 v123 = u32(v122) / u32(4);
        const i32 v124 = i32(v123) * 32;
        const u32 v125 = u32(v121) % u32(4);
        const i32 v126 = i32(v125) * 8;
        const u32 v127 = u32(i32(v123)) % u32(4);
        const i32 v128 = i32(v127) * 2;
        const u32 v129 = u32(i32(v123)) % u32(2);
        const i32 v130 = v128 + i32(v129);
        const i32 v131 = v130 ^ 0;
        const i32 v132 = v131 * 4;
        const i32 v133 = v126 ^ v132;
        const i32 v134 = v124 + v133;
        const i32 v135 = v134 * 4;
        const u32 v136 = u32(v8) % u32(v11);
        const i32 v137 = v9 + i32(v136);
        const i32 v138 = v137 * 64;
        const i32 v139 = v138 + i32(v123);
        const bool v140 = v139 < M;
        const i32 v141 = v13 + v126;
        const bool v142 = v141 < 32;
        const bool v143 = v140 & v142;
        const uint4 raw144 = load_from_block<16>(arena + v135 + 0, v143, 0);
        const i32 v145 = v126 + 4;
        const i32 v146 = v145 ^ v132;
        const i32 v147 = v124 + v146;
        const i32 v148 = v147 * 4;
        const uint4 raw149 = load_from_block<16>(arena + v148 + 0, v143, 0);
        const uint4 raw150 = load_from_block<16>(arena + v135 + 0, v143, 1);
        const uint4 raw151 = load_from_block<16>(arena + v148 + 0, v143, 1);
        const float v152 = bitcast<float>(raw144.x);
        const float v153 = bitcast<float>(raw150.x);
        const float v154 = v152 + v153;
        const float v155 = fabsf(v154);
        const float v156 = minimum(v155, 448.0f);
        const float v157 = maximum(v156, 0.015625f);
        const u32 v158 = bitcast<u32>(v157);
        const u32 v159 = v158 & u32(2139095040);
        const float v160 = bitcast<float>(v159);
        const float v161 = v160 * 1048576.0f;
        const float v162 = v156 + v161;
        const float v163 = v162 - v161;
        const float v164 = copysignf(v163, v154);
        const float v165 = fabsf(v164);
        const bool v166 = v165 < bitcast<float>(0x7f800000u);
        const float v167 = v165 * 7.52316384526264e-37f;
        const u32 v168 = bitcast<u32>(v167);
        const u32 v169 = v168 >> u32(20);
        const u32 v170 = v166 ? v169 : u32(127);
        const u32 v171 = bitcast<u32>(v164);
        const u32 v172 = v171 >> u32(24);
        const u32 v173 = v172 & u32(128);
        const u32 v174 = v170 | v173;
        // ... 7 more of the last 23 lines: 6529f1c2
        const i64 v336 = i64(v139) * result_stride0;
        const i64 v337 = i64(v141) * result_stride1;
        const i64 v338 = v336 + v337;
        store<8>(result + v338, v143, u32(u8(u8(v174))) << 0 | u32(u8(u8(v197))) << 8 | u32(u8(u8(v220))) << 16 | u32(u8(u8(v243))) << 24, u32(u8(u8(v266))) << 0 | u32(u8(u8(v289))) << 8 | u32(u8(u8(v312))) << 16 | u32(u8(u8(v335))) << 24);
      }
    }
    const bool v339 = !v113;
    if (v339) {
      // Epilogue: finish and store the results, 1 at a time.
      #pragma unroll 1
      for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
        const i32 v340 = step_1 * 2048;
        const u32 v341 = u32(thread) % u32(128);
        const u32 v342 = u32(i32(v341)) / u32(32);
        const i32 v343 = i32(v342) * 2;
        const i32 v344 = v343 + i32(v22);
        const i32 v345 = v344 * 32;
        const u32 v346 = u32(thread) % u32(32);
        const i32 v347 = v345 + i32(v346);
        const i32 v348 = v340 + v347;
        const u32 v349 = u32(v348) / u32(32);
        const i32 v350 = i32(v349) * 32;
        const u32 v351 = u32(v347) % u32(32);
        const u32 v352 = u32(i32(v349)) % u32(4);
        const i32 v353 = i32(v352) * 2;
        const u32 v354 = u32(i32(v349)) % u32(2);
        const i32 v355 = v353 + i32(v354);
        const i32 v356 = v355 ^ 0;
        const i32 v357 = v356 * 4;
        const i32 v358 = i32(v351) ^ v357;
        const i32 v359 = v350 + v358;
        const i32 v360 = v359 * 4;
        const u32 v361 = u32(v8) % u32(v11);
        const i32 v362 = v9 + i32(v361);
        const i32 v363 = v362 * 64;
        const i32 v364 = v363 + i32(v349);
        const bool v365 = v364 < M;
        const i32 v366 = v13 + i32(v351);
        const bool v367 = v366 < 32;
        const bool v368 = v365 & v367;
        const uint4 raw369 = load_from_block<4>(arena + v360 + 0, v368, 0);
        const uint4 raw370 = load_from_block<4>(arena + v360 + 0, v368, 1);
        const i32 v371 = v364 + 8;
        const bool v372 = v371 < M;
        // ... 6 more of the last 5 lines: cd8278ad
        const bool v403 = v402 & v367;
        const uint4 raw404 = load_from_block<4>(arena + v360 + 7168, v403, 0);
        const uint4 raw405 = load_from_block<4>(arena + v360 + 7168, v403, 1);
        const float v406 = bitcast<float>(raw369.x);
        const float v407 = bitcast<float>(raw370.x);
        const float v408 = v406 + v407;
        const float v409 = fabsf(v408);
        const float v410 = minimum(v409, 448.0f);
        const float v411 = maximum(v410, 0.015625f);
        const u32 v412 = bitcast<u32>(v411);
        const u32 v413 = v412 & u32(2139095040);
        const float v414 = bitcast<float>(v413);
        const float v415 = v414 * 1048576.0f;
        const float v416 = v410 + v415;
        const float v417 = v416 - v415;
        const float v418 = copysignf(v417, v408);
        const float v419 = fabsf(v418);
        const bool v420 = v419 < bitcast<float>(0x7f800000u);
        const float v421 = v419 * 7.52316384526264e-37f;
        const u32 v422 = bitcast<u32>(v421);
        const u32 v423 = v422 >> u32(20);
        const u32 v424 = v420 ? v423 : u32(127);
        const u32 v425 = bitcast<u32>(v418);
        const u32 v426 = v425 >> u32(24);
        const u32 v427 = v426 & u32(128);
        const u32 v428 = v424 | v427;
        const i64 v429 = i64(v364) * result_stride0;
        const i64 v430 = i64(v366) * result_stride1;
        const i64 v431 = v429 + v430;
        store<1>(result + v431, v368, u32(u8(u8(v428))) << 0);
        const float v432 = bitcast<float>(raw374.x);
        const float v433 = bitcast<float>(raw375.x);
        const float v434 = v432 + v433;
        const float v435 = fabsf(v434);
        const float v436 = minimum(v435, 448.0f);
        const float v437 = maximum(v436, 0.015625f);
        const u32 v438 = bitcast<u32>(v437);
        const u32 v439 = v438 & u32(2139095040);
        const float v440 = bitcast<float>(v439);
        const float v441 = v440 * 1048576.0f;
        const float v442 = v436 + v441;
        const float v443 = v442 - v441;
        const float v444 = copysignf(v443, v434);
        const float v445 = fabsf(v444);
        const bool v446 = v445 < bitcast<float>(0x7f800000u);
        const float v447 = v445 * 7.52316384526264e-37f;
        const u32 v448 = bitcast<u32>(v447);
        const u32 v449 = v448 >> u32(20);
        const u32 v450 = v446 ? v449 : u32(127);
        const u32 v451 = bitcast<u32>(v444);
        const u32 v452 = v451 >> u32(24);
        const u32 v453 = v452 & u32(128);
        const u32 v454 = v450 | v453;
        const i64 v455 = i64(v364) + i64(8);
        const i64 v456 = v455 * result_stride0;
        // ... 6 more of the last 27 lines: 1dbf9aef
        const i64 v613 = v612 + v430;
        store<1>(result + v613, v403, u32(u8(u8(v610))) << 0);
      }
    }
  }
  cluster_arrive();
  cluster_wait();
}
