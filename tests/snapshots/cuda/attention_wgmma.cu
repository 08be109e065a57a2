#ifndef HAS_wgmma_64_f16_f16_0_0
#define HAS_wgmma_64_f16_f16_0_0
INLINE void wgmma_64_f16_f16_0_0(float (&d)[32], u64 a, u64 b, u32 adds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %34, 0;"
    "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31},"
    " %32, %33, p, 1, 1, 0, 0; }"
    : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7]), "+f"(d[8]), "+f"(d[9]), "+f"(d[10]), "+f"(d[11]), "+f"(d[12]), "+f"(d[13]), "+f"(d[14]), "+f"(d[15]), "+f"(d[16]), "+f"(d[17]), "+f"(d[18]), "+f"(d[19]), "+f"(d[20]), "+f"(d[21]), "+f"(d[22]), "+f"(d[23]), "+f"(d[24]), "+f"(d[25]), "+f"(d[26]), "+f"(d[27]), "+f"(d[28]), "+f"(d[29]), "+f"(d[30]), "+f"(d[31]) : "l"(a), "l"(b), "r"(adds));
}
#endif
#ifndef HAS_wgmma_64_f16_f16_held_1
#define HAS_wgmma_64_f16_f16_held_1
INLINE void wgmma_64_f16_f16_held_1(float (&d)[32], u32 a0, u32 a1, u32 a2, u32 a3, u64 b, u32 adds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %37, 0;"
    "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31},"
    " {%32, %33, %34, %35}, %36, p, 1, 1, 1; }"
    : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7]), "+f"(d[8]), "+f"(d[9]), "+f"(d[10]), "+f"(d[11]), "+f"(d[12]), "+f"(d[13]), "+f"(d[14]), "+f"(d[15]), "+f"(d[16]), "+f"(d[17]), "+f"(d[18]), "+f"(d[19]), "+f"(d[20]), "+f"(d[21]), "+f"(d[22]), "+f"(d[23]), "+f"(d[24]), "+f"(d[25]), "+f"(d[26]), "+f"(d[27]), "+f"(d[28]), "+f"(d[29]), "+f"(d[30]), "+f"(d[31]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "l"(b), "r"(adds));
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
// result[...] = attention(q[...], k[...], v[...], causal)
// Group 0, in the bucket: aligned and k.stride0 >= 0 and v.stride0 >= 0
extern "C" __global__ void __launch_bounds__(384, 1)
attention_wgmma_128x64_in_turns_k0(
    u32* result,
    const u16* q,
    i32 tiles,  // (L + 127) // 128
    i32 by_length,  // less((L + 127) // 128, 792)
    i32 blocks,  // (L + 127) // 128
    i32 size_0,  // (L + 127) // 128 - 1
    u32 div_magic,  // to divide by max((L + 127) // 128, 1)
    u32 div_shift,  // to divide by max((L + 127) // 128, 1)
    i32 divisor,  // (L + 127) // 128
    i32 L,
    i32 size_1,  // -L + S + 1
    i32 S,
    i64 result_stride0,
    i64 q_stride0,
    const __grid_constant__ TensorMap k_map,  // TMA copies boxes of 64 x 64
    const __grid_constant__ TensorMap v_map  // TMA copies boxes of 64 x 64
) {
  float sums28[32];
  float sums405[32];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    prefetch(k_map);
    prefetch(v_map);
    open_signals(arena + 98304, 2, 128);
    // ... 6 more of the last 1 lines: d6bb6d35
    fence_proxy_async();
  }
  __syncthreads();
  const u32 v1 = u32(thread) / u32(32);
  const i32 v2 = __shfl_sync(~0u, i32(v1), 0);
  let_next_launch_start();
  wait_for_earlier_launches();
  const i32 v3 = __shfl_sync(~0u, thread / 32, 0);
  if (v3 < 8) {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    // Each consumer has 64 rows of one tile after another.
    const bool v4 = by_length == 0;
    const i32 v5 = v4 ? blocks : 0;
    const i32 v6 = tiles + v5;
    i32 backwards_0 = 0;
    i32 tiles_done_0 = 0;
    i32 iteration_0 = 0;
    i32 turn_0 = 0;
    #pragma unroll 1
    for (i32 first_tile_0 = 0; first_tile_0 < v6; first_tile_0 += blocks) {
      const i32 v7 = tile * 2;
      const i32 v8 = 1 - blocks;
      const i32 v9 = backwards_0 * v8;
      const i32 v10 = v7 + v9;
      const bool v11 = 0 < backwards_0;
      const i32 v12 = blocks - tile;
      const i32 v13 = v12 + i32(-1);
      const i32 v14 = v11 ? v13 : tile;
      const i32 v15 = v4 ? v10 : v14;
      const i32 v16 = first_tile_0 + v15;
      const bool v17 = v16 < tiles;
      if (v17) {
        const u32 v18 = u32(tiles_done_0) % u32(2);
        const u32 v19 = u32(tiles_done_0) / u32(2);
        wait_for(arena + 98304 + 8 * i32(v18), i32(v19) & 1);
        // The scores of the first key block.
        const u32 v20 = u32(iteration_0) % u32(4);
        const u32 v21 = u32(iteration_0) / u32(4);
        wait_for(arena + 98336 + 8 * i32(v20), i32(v21) & 1);
        const i32 v22 = turn_0 * 2;
        const u32 v23 = u32(v2) / u32(4);
        const i32 v24 = v22 + i32(v23);
        const i32 v25 = v24 + 3;
        const u32 v26 = u32(v25) % u32(2);
        const u32 v27 = u32(v25) / u32(2);
        wait_for(arena + 98400 + 8 * i32(v26), i32(v27) & 1);
        const i32 v29 = i32(v18) * 16384;
        const i32 v30 = i32(v23) * 8192;
        const i32 v31 = v29 + v30;
        const u32 v32 = (arena & 0x3ffff) / 16 + u32(v31) / 16;
        const i32 v33 = i32(v20) * 8192;
        const u32 v34 = (arena & 0x3ffff) / 16 + u32(v33) / 16;
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_64_f16_f16_0_0(sums28, describe(v32 + 0, 0), describe(v34 + 2048, 0), false);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        const u32 v35 = u32(v24) % u32(2);
        arrive(arena + 98400 + 8 * i32(v35));
        asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
        arrive(arena + 98368 + 8 * i32(v20), thread % 32 == 0);
        pin(sums28);
        const float v36 = sums28[0];
        // ... 31 more of the last 1 lines: c24b667f
        // Scale and mask the scores.
        const bool v68 = 0 < by_length;
        const i32 v69 = tiles + i32(-1);
        const i32 v70 = minimum(v16, v69);
        const u32 v71 = __umulhi(u32(v70), div_magic);
        const u32 v72 = v71 + u32(v70);
        const u32 v73 = v72 >> div_shift;
        const i32 v74 = i32(v73) * divisor;
        const i32 v75 = v70 - v74;
        const i32 v76 = v75 & 1;
        const bool v77 = v76 == 0;
        const u32 v78 = u32(v75) / u32(2);
        const i32 v79 = size_0 - i32(v78);
        const i32 v80 = v77 ? i32(v78) : v79;
        const i32 v81 = v68 ? v70 : v80;
        const i32 v82 = size_0 - v81;
        const i32 v83 = v82 * 128;
        const i32 v84 = L + i32(-1);
        const i32 v85 = maximum(v84, 0);
        const i32 v86 = minimum(v83, v85);
        const i32 v87 = v86 + size_1;
        const i32 v88 = maximum(v87, 0);
        const i32 v89 = minimum(v88, S);
        const i32 v90 = v83 + 127;
        const i32 v91 = minimum(v90, v85);
        const i32 v92 = v91 + size_1;
        const i32 v93 = maximum(v92, 0);
        const i32 v94 = minimum(v93, S);
        const i32 v95 = minimum(v89, v94);
        const bool v96 = v95 < 64;
        float score_0 = v36;
        // ... 31 more of the last 1 lines: 73d715e3
        #pragma unroll 1
        for (i32 if_at_edge_0 = 0; if_at_edge_0 < i32(v96); if_at_edge_0 += 1) {
          const i32 v97 = v2 * 16;
          const u32 v98 = u32(thread) % u32(32);
          const u32 v99 = u32(i32(v98)) / u32(4);
          const i32 v100 = v97 + i32(v99);
          const i32 v101 = v83 + v100;
          const i32 v102 = minimum(v101, v85);
          const i32 v103 = v102 + size_1;
          const i32 v104 = maximum(v103, 0);
          const i32 v105 = minimum(v104, S);
          const i32 v106 = minimum(v105, v94);
          const u32 v107 = u32(thread) % u32(4);
          const i32 v108 = i32(v107) * 2;
          const i32 v109 = v106 - v108;
          const bool v110 = 0 < v109;
          const float v111 = v110 ? score_0 : bitcast<float>(0xff800000u);
          // ... 15 more of the last 2 lines: 8af66889
          const i32 v142 = v101 + 8;
          const i32 v143 = minimum(v142, v85);
          const i32 v144 = v143 + size_1;
          const i32 v145 = maximum(v144, 0);
          const i32 v146 = minimum(v145, S);
          const i32 v147 = minimum(v146, v94);
          const i32 v148 = v147 - v108;
          const bool v149 = 0 < v148;
          const float v150 = v149 ? score_16 : bitcast<float>(0xff800000u);
          // ... 15 more of the last 2 lines: 2f1be657
          score_0 = v111;
          // ... 31 more of the last 1 lines: 1e304ded
        }
        // Online softmax: raise each row's max, and weigh its keys.
        const float v181 = maximum(bitcast<float>(0xff800000u), score_1);
        const float v182 = maximum(v181, score_3);
        // ... 6 more of the last 1 lines: 1c8e3dc3
        const float v189 = maximum(score_0, score_2);
        const float v190 = maximum(v189, score_4);
        // ... 5 more of the last 1 lines: 9be84166
        const float v196 = maximum(v188, v195);
        const float v197 = __shfl_xor_sync(~0u, v196, 1);
        const float v198 = maximum(v196, v197);
        const float v199 = __shfl_xor_sync(~0u, v198, 2);
        // ... 1 more of the last 19 lines: 1b3dbfac
        const float v219 = maximum(v198, v199);
        const bool v220 = v219 == bitcast<float>(0xff800000u);
        const float v221 = v220 ? 0.0f : v219;
        const float v222 = fabsf(v221);
        const bool v223 = 181704.375f < v222;
        // ... 1 more of the last 5 lines: 47f15f98
        const bool v229 = v223 | v228;
        const bool v230 = __any_sync(~0u, v229);
        float score_32 = score_0;
        // ... 31 more of the last 1 lines: 40901924
        #pragma unroll 1
        for (i32 if_large_0 = 0; if_large_0 < i32(v230); if_large_0 += 1) {
          const float v231 = v223 ? v221 : 0.0f;
          const float v232 = score_32 - v231;
          // ... 15 more of the last 1 lines: e3c54a15
          // ... 1 more of the last 17 lines: 8bd37217
          score_32 = v232;
          // ... 31 more of the last 1 lines: 3b10569c
        }
        const float v265 = bitcast<float>(0xff800000u) - v221;
        const float v266 = v265 * 0.3606737554073334f;
        const float v267 = fast_exp2(v266);
        const bool v268 = !v223;
        const float v269 = -v221;
        const float v270 = v269 * 0.3606737554073334f;
        const float v271 = v268 ? v270 : 0.0f;
        const float v272 = fmaf(score_32, 0.3606737554073334f, v271);
        const float v273 = fast_exp2(v272);
        const float v274 = fmaf(score_34, 0.3606737554073334f, v271);
        const float v275 = fast_exp2(v274);
        const float v276 = v273 + v275;
        // ... 6 more of the last 3 lines: f8620066
        // ... 1 more of the last 23 lines: efeff419
        const float v318 = v294 + v317;
        const float v319 = fmaf(0.0f, v267, v318);
        need_now(v319);
        // ... 1 more of the last 56 lines: 85c98e97
        wait_for(arena + 98432 + 8 * i32(v20), i32(v21) & 1);
        // The main loop: a key block's scores and softmax, beside the values of the one before.
        const i32 v375 = maximum(v94, 1);
        const i32 v376 = v375 + 63;
        const u32 v377 = u32(v376) / u32(64);
        float row_max_0 = v219;
        float row_sum_0 = v319;
        float row_max_1 = v224;
        float row_sum_1 = v374;
        const u32 v378 = pack_float16(v273, v296);
        u32 weights_0 = v378;
        // ... 15 more of the last 2 lines: 9165be8e
        #pragma unroll 1
        for (i32 key_block_0 = 1; key_block_0 < i32(v377); key_block_0 += 1) {
          const i32 v394 = iteration_0 + key_block_0;
          const u32 v395 = u32(v394) % u32(4);
          const u32 v396 = u32(v394) / u32(4);
          wait_for(arena + 98336 + 8 * i32(v395), i32(v396) & 1);
          const i32 v397 = turn_0 + key_block_0;
          const i32 v398 = v397 * 2;
          const i32 v399 = v398 + i32(v23);
          const i32 v400 = v399 + 3;
          const u32 v401 = u32(v400) % u32(2);
          const u32 v402 = u32(v400) / u32(2);
          wait_for(arena + 98400 + 8 * i32(v401), i32(v402) & 1);
          const i32 v403 = i32(v395) * 8192;
          const u32 v404 = (arena & 0x3ffff) / 16 + u32(v403) / 16;
          asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
          wgmma_64_f16_f16_0_0(sums28, describe(v32 + 0, 0), describe(v404 + 2048, 0), false);
          asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
          u32 word406 = weights_0;
          pin(word406);
          // ... 3 more of the last 2 lines: 43d6f226
          const i32 v410 = v394 + i32(-1);
          const u32 v411 = u32(v410) % u32(4);
          const i32 v412 = i32(v411) * 8192;
          const u32 v413 = (arena & 0x3ffff) / 16 + u32(v412) / 16;
          const bool v414 = 1 < key_block_0;
          u32 word415 = weights_4;
          pin(word415);
          // ... 11 more of the last 2 lines: 1b656c5d
          asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
          wgmma_64_f16_f16_held_1(sums405, word406, word407, word408, word409, describe(v413 + 4096, 8192), v414);
          wgmma_64_f16_f16_held_1(sums405, word415, word416, word417, word418, describe(v413 + 4224, 8192), true);
          wgmma_64_f16_f16_held_1(sums405, word419, word420, word421, word422, describe(v413 + 4352, 8192), true);
          wgmma_64_f16_f16_held_1(sums405, word423, word424, word425, word426, describe(v413 + 4480, 8192), true);
          asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
          const u32 v427 = u32(v399) % u32(2);
          arrive(arena + 98400 + 8 * i32(v427));
          asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
          arrive(arena + 98368 + 8 * i32(v395), thread % 32 == 0);
          pin(sums28);
          const float v428 = sums28[0];
          // ... 31 more of the last 1 lines: 4fc5c00f
          // Scale and mask the scores.
          const i32 v460 = key_block_0 * 64;
          const i32 v461 = v460 + 64;
          const bool v462 = v95 < v461;
          float score_64 = v428;
          // ... 31 more of the last 1 lines: 9c27a76a
          #pragma unroll 1
          for (i32 if_at_edge_1 = 0; if_at_edge_1 < i32(v462); if_at_edge_1 += 1) {
            const i32 v463 = v2 * 16;
            const u32 v464 = u32(thread) % u32(32);
            const u32 v465 = u32(i32(v464)) / u32(4);
            const i32 v466 = v463 + i32(v465);
            const i32 v467 = v83 + v466;
            const i32 v468 = minimum(v467, v85);
            const i32 v469 = v468 + size_1;
            const i32 v470 = maximum(v469, 0);
            const i32 v471 = minimum(v470, S);
            const i32 v472 = minimum(v471, v94);
            const u32 v473 = u32(thread) % u32(4);
            const i32 v474 = i32(v473) * 2;
            const i32 v475 = v460 + v474;
            const i32 v476 = v472 - v475;
            const bool v477 = 0 < v476;
            const float v478 = v477 ? score_64 : bitcast<float>(0xff800000u);
            // ... 15 more of the last 2 lines: bc4922d4
            const i32 v509 = v467 + 8;
            const i32 v510 = minimum(v509, v85);
            const i32 v511 = v510 + size_1;
            const i32 v512 = maximum(v511, 0);
            const i32 v513 = minimum(v512, S);
            const i32 v514 = minimum(v513, v94);
            const i32 v515 = v514 - v475;
            const bool v516 = 0 < v515;
            const float v517 = v516 ? score_80 : bitcast<float>(0xff800000u);
            // ... 15 more of the last 2 lines: 8a41640d
            score_64 = v478;
            // ... 31 more of the last 1 lines: a316c3e9
          }
          // Online softmax: raise each row's max, and weigh its keys.
          const float v548 = maximum(row_max_0, score_65);
          const float v549 = maximum(v548, score_67);
          // ... 6 more of the last 1 lines: 21e44686
          const float v556 = maximum(score_64, score_66);
          const float v557 = maximum(v556, score_68);
          // ... 5 more of the last 1 lines: c6fd98d5
          const float v563 = maximum(v555, v562);
          const float v564 = __shfl_xor_sync(~0u, v563, 1);
          const float v565 = maximum(v563, v564);
          const float v566 = __shfl_xor_sync(~0u, v565, 2);
          // ... 1 more of the last 19 lines: f9179f51
          const float v586 = maximum(v565, v566);
          const bool v587 = v586 == bitcast<float>(0xff800000u);
          const float v588 = v587 ? 0.0f : v586;
          const float v589 = fabsf(v588);
          const bool v590 = 181704.375f < v589;
          // ... 1 more of the last 5 lines: 57dbbf74
          const bool v596 = v590 | v595;
          const bool v597 = __any_sync(~0u, v596);
          float score_96 = score_64;
          // ... 31 more of the last 1 lines: 99d3ee4c
          #pragma unroll 1
          for (i32 if_large_1 = 0; if_large_1 < i32(v597); if_large_1 += 1) {
            const float v598 = v590 ? v588 : 0.0f;
            const float v599 = score_96 - v598;
            // ... 15 more of the last 1 lines: ac30d797
            // ... 1 more of the last 17 lines: 9a1cd7bd
            score_96 = v599;
            // ... 31 more of the last 1 lines: b5555937
          }
          const float v632 = row_max_0 - v588;
          const float v633 = v632 * 0.3606737554073334f;
          const float v634 = fast_exp2(v633);
          const bool v635 = !v590;
          const float v636 = -v588;
          const float v637 = v636 * 0.3606737554073334f;
          const float v638 = v635 ? v637 : 0.0f;
          const float v639 = fmaf(score_96, 0.3606737554073334f, v638);
          const float v640 = fast_exp2(v639);
          const float v641 = fmaf(score_98, 0.3606737554073334f, v638);
          const float v642 = fast_exp2(v641);
          const float v643 = v640 + v642;
          // ... 6 more of the last 3 lines: 76670879
          // ... 1 more of the last 23 lines: e0eacb5d
          const float v685 = v661 + v684;
          const float v686 = fmaf(row_sum_0, v634, v685);
          need_now(v686);
          // ... 1 more of the last 56 lines: 624ed9cb
          wait_for(arena + 98432 + 8 * i32(v395), i32(v396) & 1);
          asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
          arrive(arena + 98464 + 8 * i32(v411), thread % 32 == 0);
          rescale_rows(sums405, v634, v689);
          const u32 v742 = pack_float16(v640, v663);
          // ... 15 more of the last 1 lines: c3ee5466
          row_max_0 = v586;
          row_sum_0 = v686;
          row_max_1 = v591;
          row_sum_1 = v741;
          weights_0 = v742;
          // ... 15 more of the last 1 lines: 332ef523
        }
        arrive(arena + 98320 + 8 * i32(v18));
        // The values of the last key block.
        const i32 v758 = turn_0 + i32(v377);
        const i32 v759 = v758 * 2;
        const i32 v760 = v759 + i32(v23);
        const i32 v761 = v760 + 3;
        const u32 v762 = u32(v761) % u32(2);
        const u32 v763 = u32(v761) / u32(2);
        wait_for(arena + 98400 + 8 * i32(v762), i32(v763) & 1);
        u32 word764 = weights_0;
        pin(word764);
        // ... 3 more of the last 2 lines: b53bcbdd
        const i32 v768 = iteration_0 + i32(v377);
        const i32 v769 = v768 + i32(-1);
        const u32 v770 = u32(v769) % u32(4);
        const i32 v771 = i32(v770) * 8192;
        const u32 v772 = (arena & 0x3ffff) / 16 + u32(v771) / 16;
        const bool v773 = 1 < i32(v377);
        u32 word774 = weights_4;
        pin(word774);
        // ... 11 more of the last 2 lines: 29f8ef99
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_64_f16_f16_held_1(sums405, word764, word765, word766, word767, describe(v772 + 4096, 8192), v773);
        wgmma_64_f16_f16_held_1(sums405, word774, word775, word776, word777, describe(v772 + 4224, 8192), true);
        wgmma_64_f16_f16_held_1(sums405, word778, word779, word780, word781, describe(v772 + 4352, 8192), true);
        wgmma_64_f16_f16_held_1(sums405, word782, word783, word784, word785, describe(v772 + 4480, 8192), true);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        const u32 v786 = u32(v760) % u32(2);
        arrive(arena + 98400 + 8 * i32(v786));
        asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
        arrive(arena + 98464 + 8 * i32(v770), thread % 32 == 0);
        pin(sums405);
        const float v787 = sums405[0];
        // ... 31 more of the last 1 lines: a670fa0a
        // Write out each row.
        const float v819 = __shfl_xor_sync(~0u, row_sum_0, 1);
        const float v820 = row_sum_0 + v819;
        const float v821 = __shfl_xor_sync(~0u, v820, 2);
        const i32 v822 = thread & 1;
        const bool v823 = 0 < v822;
        const float v824 = v820 + v821;
        const bool v825 = v824 == 0.0f;
        const float v826 = 1.0f / v824;
        const float v827 = v825 ? v824 : v826;
        const float v828 = v787 * v827;
        const float v829 = v788 * v827;
        const u32 v830 = pack_float16(v828, v829);
        const float v831 = v791 * v827;
        const float v832 = v792 * v827;
        const u32 v833 = pack_float16(v831, v832);
        const u32 v834 = v823 ? v830 : v833;
        const u32 v835 = __shfl_xor_sync(~0u, v834, 1);
        // ... 1 more of the last 8 lines: 2f7c3138
        const i32 v844 = thread & 2;
        const bool v845 = 0 < v844;
        const u32 v846 = v823 ? v835 : v830;
        const u32 v847 = v823 ? v843 : v838;
        const u32 v848 = v845 ? v846 : v847;
        const u32 v849 = __shfl_xor_sync(~0u, v848, 2);
        // ... 1 more of the last 4 lines: 2769e5d5
        const float v854 = v803 * v827;
        const float v855 = v804 * v827;
        const u32 v856 = pack_float16(v854, v855);
        const float v857 = v807 * v827;
        const float v858 = v808 * v827;
        const u32 v859 = pack_float16(v857, v858);
        const u32 v860 = v823 ? v856 : v859;
        const u32 v861 = __shfl_xor_sync(~0u, v860, 1);
        // ... 1 more of the last 8 lines: 65c35019
        const u32 v870 = v823 ? v861 : v856;
        const u32 v871 = v823 ? v869 : v864;
        const u32 v872 = v845 ? v870 : v871;
        const u32 v873 = __shfl_xor_sync(~0u, v872, 2);
        // ... 1 more of the last 4 lines: b08b3ea6
        const u32 v878 = v845 ? v849 : v846;
        const u32 v879 = v845 ? v853 : v850;
        const u32 v880 = v845 ? v847 : v849;
        const u32 v881 = v845 ? v851 : v853;
        const i32 v882 = v2 * 16;
        const u32 v883 = u32(thread) % u32(32);
        const u32 v884 = u32(i32(v883)) / u32(4);
        const i32 v885 = v882 + i32(v884);
        const i32 v886 = v83 + v885;
        const bool v887 = v886 < L;
        const u32 v888 = u32(thread) % u32(4);
        const i32 v889 = i32(v888) * 2;
        const i32 v890 = v889 * 4;
        const bool v891 = v890 < 16;
        const bool v892 = v887 & v891;
        const i32 v893 = minimum(v886, v85);
        const i64 v894 = i64(v893) * result_stride0;
        const u64 v895 = u64(v894) / u64(2);
        const u32 v896 = u32(v890) / u32(2);
        const i64 v897 = i64(v895) + i64(i32(v896));
        store<16>(result + v897, v892, bitcast<u32>(v878), bitcast<u32>(v879), bitcast<u32>(v880), bitcast<u32>(v881));
        const u32 v898 = v845 ? v873 : v870;
        const u32 v899 = v845 ? v877 : v874;
        const u32 v900 = v845 ? v871 : v873;
        const u32 v901 = v845 ? v875 : v877;
        store<16>(result + v897 + 16, false, bitcast<u32>(v898), bitcast<u32>(v899), bitcast<u32>(v900), bitcast<u32>(v901));
        const float v902 = __shfl_xor_sync(~0u, row_sum_1, 1);
        const float v903 = row_sum_1 + v902;
        const float v904 = __shfl_xor_sync(~0u, v903, 2);
        const float v905 = v903 + v904;
        const bool v906 = v905 == 0.0f;
        const float v907 = 1.0f / v905;
        const float v908 = v906 ? v905 : v907;
        const float v909 = v789 * v908;
        const float v910 = v790 * v908;
        const u32 v911 = pack_float16(v909, v910);
        const float v912 = v793 * v908;
        const float v913 = v794 * v908;
        const u32 v914 = pack_float16(v912, v913);
        const u32 v915 = v823 ? v911 : v914;
        const u32 v916 = __shfl_xor_sync(~0u, v915, 1);
        // ... 1 more of the last 8 lines: c9c1eb8c
        const u32 v925 = v823 ? v916 : v911;
        const u32 v926 = v823 ? v924 : v919;
        const u32 v927 = v845 ? v925 : v926;
        const u32 v928 = __shfl_xor_sync(~0u, v927, 2);
        // ... 1 more of the last 4 lines: 948b7163
        // ... 1 more of the last 24 lines: 0291d5ec
        const u32 v957 = v845 ? v928 : v925;
        const u32 v958 = v845 ? v932 : v929;
        const u32 v959 = v845 ? v926 : v928;
        const u32 v960 = v845 ? v930 : v932;
        const i32 v961 = v886 + 8;
        const bool v962 = v961 < L;
        const bool v963 = v962 & v891;
        const i32 v964 = minimum(v961, v85);
        const i64 v965 = i64(v964) * result_stride0;
        const u64 v966 = u64(v965) / u64(2);
        const i64 v967 = i64(v966) + i64(i32(v896));
        store<16>(result + v967, v963, bitcast<u32>(v957), bitcast<u32>(v958), bitcast<u32>(v959), bitcast<u32>(v960));
        const u32 v968 = v845 ? v952 : v949;
        const u32 v969 = v845 ? v956 : v953;
        const u32 v970 = v845 ? v950 : v952;
        const u32 v971 = v845 ? v954 : v956;
        store<16>(result + v967 + 16, false, bitcast<u32>(v968), bitcast<u32>(v969), bitcast<u32>(v970), bitcast<u32>(v971));
      }
      const i32 v972 = backwards_0 ^ 1;
      const i32 v973 = tiles_done_0 + 1;
      const u32 v974 = u32(v973) % u32(8);
      const i32 v975 = v17 ? i32(v974) : tiles_done_0;
      const bool v976 = 0 < by_length;
      const i32 v977 = tiles + i32(-1);
      const i32 v978 = minimum(v16, v977);
      const u32 v979 = __umulhi(u32(v978), div_magic);
      const u32 v980 = v979 + u32(v978);
      const u32 v981 = v980 >> div_shift;
      const i32 v982 = i32(v981) * divisor;
      const i32 v983 = v978 - v982;
      const i32 v984 = v983 & 1;
      const bool v985 = v984 == 0;
      const u32 v986 = u32(v983) / u32(2);
      const i32 v987 = size_0 - i32(v986);
      const i32 v988 = v985 ? i32(v986) : v987;
      const i32 v989 = v976 ? v978 : v988;
      const i32 v990 = size_0 - v989;
      const i32 v991 = v990 * 128;
      const i32 v992 = v991 + 127;
      const i32 v993 = L + i32(-1);
      const i32 v994 = maximum(v993, 0);
      const i32 v995 = minimum(v992, v994);
      const i32 v996 = v995 + size_1;
      const i32 v997 = maximum(v996, 0);
      const i32 v998 = minimum(v997, S);
      const i32 v999 = maximum(v998, 1);
      const i32 v1000 = v999 + 63;
      const u32 v1001 = u32(v1000) / u32(64);
      const i32 v1002 = iteration_0 + i32(v1001);
      const u32 v1003 = u32(v1002) % u32(8);
      const i32 v1004 = v17 ? i32(v1003) : iteration_0;
      const i32 v1005 = turn_0 + i32(v1001);
      const i32 v1006 = v1005 + 1;
      const u32 v1007 = u32(v1006) % u32(8);
      const i32 v1008 = v17 ? i32(v1007) : turn_0;
      backwards_0 = v972;
      tiles_done_0 = v975;
      iteration_0 = v1004;
      turn_0 = v1008;
    }
  }
  else {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    // The producer loads the queries, keys and values of one tile after another.
    const bool v1009 = by_length == 0;
    const i32 v1010 = v1009 ? blocks : 0;
    const i32 v1011 = tiles + v1010;
    i32 backwards_1 = 0;
    i32 tiles_done_1 = 0;
    i32 iteration_1 = 0;
    i32 turn_1 = 0;
    #pragma unroll 1
    for (i32 first_tile_1 = 0; first_tile_1 < v1011; first_tile_1 += blocks) {
      const i32 v1012 = tile * 2;
      const i32 v1013 = 1 - blocks;
      const i32 v1014 = backwards_1 * v1013;
      const i32 v1015 = v1012 + v1014;
      const bool v1016 = 0 < backwards_1;
      const i32 v1017 = blocks - tile;
      const i32 v1018 = v1017 + i32(-1);
      const i32 v1019 = v1016 ? v1018 : tile;
      const i32 v1020 = v1009 ? v1015 : v1019;
      const i32 v1021 = first_tile_1 + v1020;
      const bool v1022 = v1021 < tiles;
      if (v1022) {
        const u32 v1023 = u32(tiles_done_1) % u32(2);
        const u32 v1024 = u32(tiles_done_1) / u32(2);
        wait_for(arena + 98320 + 8 * i32(v1023), ~i32(v1024) & 1);
        const u32 v1025 = u32(thread) % u32(128);
        const u32 v1026 = u32(i32(v1025)) % u32(8);
        const bool v1027 = i32(v1026) < 2;
        if (v1027) {
          const i32 v1028 = i32(v1023) * 16384;
          const u32 v1029 = u32(i32(v1025)) / u32(8);
          const i32 v1030 = i32(v1029) * 128;
          const u32 v1031 = u32(i32(v1029)) % u32(8);
          const i32 v1032 = i32(v1026) ^ i32(v1031);
          const i32 v1033 = v1032 * 16;
          const i32 v1034 = v1030 + v1033;
          const i32 v1035 = v1028 + v1034;
          const bool v1036 = 0 < by_length;
          const i32 v1037 = tiles + i32(-1);
          const i32 v1038 = minimum(v1021, v1037);
          const u32 v1039 = __umulhi(u32(v1038), div_magic);
          const u32 v1040 = v1039 + u32(v1038);
          const u32 v1041 = v1040 >> div_shift;
          const i32 v1042 = i32(v1041) * divisor;
          const i32 v1043 = v1038 - v1042;
          const i32 v1044 = v1043 & 1;
          const bool v1045 = v1044 == 0;
          const u32 v1046 = u32(v1043) / u32(2);
          const i32 v1047 = size_0 - i32(v1046);
          const i32 v1048 = v1045 ? i32(v1046) : v1047;
          const i32 v1049 = v1036 ? v1038 : v1048;
          const i32 v1050 = size_0 - v1049;
          const i32 v1051 = v1050 * 128;
          const i32 v1052 = v1051 + i32(v1029);
          const i32 v1053 = L + i32(-1);
          const i32 v1054 = maximum(v1053, 0);
          const i32 v1055 = minimum(v1052, v1054);
          const i64 v1056 = i64(v1055) * q_stride0;
          const i32 v1057 = i32(v1026) * 8;
          const i64 v1058 = v1056 + i64(v1057);
          const bool v1059 = v1052 < L;
          const bool v1060 = v1057 < 16;
          const bool v1061 = v1059 & v1060;
          copy_vector(arena + v1035 + 0, q + v1058 + 0, v1061);
        }
        if (v1027) {
          const i32 v1062 = i32(v1023) * 16384;
          const u32 v1063 = u32(i32(v1025)) / u32(8);
          const i32 v1064 = i32(v1063) * 128;
          const u32 v1065 = u32(i32(v1063)) % u32(8);
          const i32 v1066 = i32(v1026) ^ i32(v1065);
          const i32 v1067 = v1066 * 16;
          const i32 v1068 = v1064 + v1067;
          const i32 v1069 = v1062 + v1068;
          const bool v1070 = 0 < by_length;
          const i32 v1071 = tiles + i32(-1);
          const i32 v1072 = minimum(v1021, v1071);
          const u32 v1073 = __umulhi(u32(v1072), div_magic);
          const u32 v1074 = v1073 + u32(v1072);
          const u32 v1075 = v1074 >> div_shift;
          const i32 v1076 = i32(v1075) * divisor;
          const i32 v1077 = v1072 - v1076;
          const i32 v1078 = v1077 & 1;
          const bool v1079 = v1078 == 0;
          const u32 v1080 = u32(v1077) / u32(2);
          const i32 v1081 = size_0 - i32(v1080);
          const i32 v1082 = v1079 ? i32(v1080) : v1081;
          const i32 v1083 = v1070 ? v1072 : v1082;
          const i32 v1084 = size_0 - v1083;
          const i32 v1085 = v1084 * 128;
          const i32 v1086 = v1085 + i32(v1063);
          const i32 v1087 = v1086 + 16;
          // ... 6 more of the last 38 lines: c9756e99
          const i32 v1298 = L + i32(-1);
          const i32 v1299 = maximum(v1298, 0);
          const i32 v1300 = minimum(v1297, v1299);
          const i64 v1301 = i64(v1300) * q_stride0;
          const i32 v1302 = i32(v1026) * 8;
          const i64 v1303 = v1301 + i64(v1302);
          const bool v1304 = v1297 < L;
          const bool v1305 = v1302 < 16;
          const bool v1306 = v1304 & v1305;
          copy_vector(arena + v1279 + 14336, q + v1303 + 0, v1306);
        }
        arrive_after_copies(arena + 98304 + 8 * i32(v1023));
        const bool v1307 = is_elected();
        const bool v1308 = v2 == 8;
        const bool v1309 = v1307 & v1308;
        if (v1309) {
          const bool v1310 = 0 < by_length;
          const i32 v1311 = tiles + i32(-1);
          const i32 v1312 = minimum(v1021, v1311);
          const u32 v1313 = __umulhi(u32(v1312), div_magic);
          const u32 v1314 = v1313 + u32(v1312);
          const u32 v1315 = v1314 >> div_shift;
          const i32 v1316 = i32(v1315) * divisor;
          const i32 v1317 = v1312 - v1316;
          const i32 v1318 = v1317 & 1;
          const bool v1319 = v1318 == 0;
          const u32 v1320 = u32(v1317) / u32(2);
          const i32 v1321 = size_0 - i32(v1320);
          const i32 v1322 = v1319 ? i32(v1320) : v1321;
          const i32 v1323 = v1310 ? v1312 : v1322;
          const i32 v1324 = size_0 - v1323;
          const i32 v1325 = v1324 * 128;
          const i32 v1326 = v1325 + 127;
          const i32 v1327 = L + i32(-1);
          const i32 v1328 = maximum(v1327, 0);
          const i32 v1329 = minimum(v1326, v1328);
          const i32 v1330 = v1329 + size_1;
          const i32 v1331 = maximum(v1330, 0);
          const i32 v1332 = minimum(v1331, S);
          const i32 v1333 = maximum(v1332, 1);
          const i32 v1334 = v1333 + 63;
          const u32 v1335 = u32(v1334) / u32(64);
          #pragma unroll 1
          for (i32 key_block_1 = 0; key_block_1 < i32(v1335); key_block_1 += 1) {
            const i32 v1336 = iteration_1 + key_block_1;
            const u32 v1337 = u32(v1336) % u32(4);
            const u32 v1338 = u32(v1336) / u32(4);
            wait_for(arena + 98368 + 8 * i32(v1337), ~i32(v1338) & 1);
            const i32 v1339 = i32(v1337) * 8192;
            const i32 v1340 = key_block_1 * 64;
            if (true) copy_box_2d(arena + v1339 + 32768, arena + 98336 + 8 * i32(v1337), k_map, 0, v1340);
            arrive_expecting(arena + 98336 + 8 * i32(v1337), 8192);
            wait_for(arena + 98464 + 8 * i32(v1337), ~i32(v1338) & 1);
            if (true) copy_box_2d(arena + v1339 + 65536, arena + 98432 + 8 * i32(v1337), v_map, 0, v1340);
            arrive_expecting(arena + 98432 + 8 * i32(v1337), 8192);
          }
        }
      }
      const i32 v1341 = backwards_1 ^ 1;
      const i32 v1342 = tiles_done_1 + 1;
      const u32 v1343 = u32(v1342) % u32(8);
      const i32 v1344 = v1022 ? i32(v1343) : tiles_done_1;
      const bool v1345 = 0 < by_length;
      const i32 v1346 = tiles + i32(-1);
      const i32 v1347 = minimum(v1021, v1346);
      const u32 v1348 = __umulhi(u32(v1347), div_magic);
      const u32 v1349 = v1348 + u32(v1347);
      const u32 v1350 = v1349 >> div_shift;
      const i32 v1351 = i32(v1350) * divisor;
      const i32 v1352 = v1347 - v1351;
      const i32 v1353 = v1352 & 1;
      const bool v1354 = v1353 == 0;
      const u32 v1355 = u32(v1352) / u32(2);
      const i32 v1356 = size_0 - i32(v1355);
      const i32 v1357 = v1354 ? i32(v1355) : v1356;
      const i32 v1358 = v1345 ? v1347 : v1357;
      const i32 v1359 = size_0 - v1358;
      const i32 v1360 = v1359 * 128;
      const i32 v1361 = v1360 + 127;
      const i32 v1362 = L + i32(-1);
      const i32 v1363 = maximum(v1362, 0);
      const i32 v1364 = minimum(v1361, v1363);
      const i32 v1365 = v1364 + size_1;
      const i32 v1366 = maximum(v1365, 0);
      const i32 v1367 = minimum(v1366, S);
      const i32 v1368 = maximum(v1367, 1);
      const i32 v1369 = v1368 + 63;
      const u32 v1370 = u32(v1369) / u32(64);
      const i32 v1371 = iteration_1 + i32(v1370);
      const u32 v1372 = u32(v1371) % u32(8);
      const i32 v1373 = v1022 ? i32(v1372) : iteration_1;
      const i32 v1374 = turn_1 + i32(v1370);
      const i32 v1375 = v1374 + 1;
      const u32 v1376 = u32(v1375) % u32(8);
      const i32 v1377 = v1022 ? i32(v1376) : turn_1;
      backwards_1 = v1341;
      tiles_done_1 = v1344;
      iteration_1 = v1373;
      turn_1 = v1377;
    }
    const u32 v1378 = u32(tiles_done_1) % u32(2);
    const u32 v1379 = u32(tiles_done_1) / u32(2);
    wait_for(arena + 98320 + 8 * i32(v1378), ~i32(v1379) & 1);
    const i32 v1380 = tiles_done_1 + 1;
    const u32 v1381 = u32(v1380) % u32(2);
    const u32 v1382 = u32(v1380) / u32(2);
    wait_for(arena + 98320 + 8 * i32(v1381), ~i32(v1382) & 1);
  }
}
