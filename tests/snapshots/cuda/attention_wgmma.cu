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
    f16* result,
    const u16* q,
    i32 tiles,  // (L + 127) // 128
    i32 blocks,  // (L + 127) // 128
    i32 size_0,  // (L + 127) // 128 - 1
    u32 div_magic,  // to divide by max((L + 127) // 128, 1)
    u32 div_shift,  // to divide by max((L + 127) // 128, 1)
    i32 divisor,  // (L + 127) // 128
    i32 L,
    i32 size_1,  // -L + S + 1
    i32 S,
    i64 result_stride0,
    i64 result_stride1,
    i64 q_stride0,
    const __grid_constant__ TensorMap k_map,  // TMA copies boxes of 64 x 64
    const __grid_constant__ TensorMap v_map  // TMA copies boxes of 64 x 64
) {
  float sums20[32];
  float sums385[32];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    prefetch(k_map);
    prefetch(v_map);
    open_signals(arena + 65536, 2, 128);
    // ... 6 more of the last 1 lines: ae5820c3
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
    i32 backwards_0 = 0;
    i32 tiles_done_0 = 0;
    i32 iteration_0 = 0;
    i32 turn_0 = 0;
    #pragma unroll 1
    for (i32 first_tile_0 = 0; first_tile_0 < tiles; first_tile_0 += blocks) {
      const bool v4 = 0 < backwards_0;
      const i32 v5 = blocks - tile;
      const i32 v6 = v5 + i32(-1);
      const i32 v7 = v4 ? v6 : tile;
      const i32 v8 = first_tile_0 + v7;
      const bool v9 = v8 < tiles;
      if (v9) {
        const u32 v10 = u32(tiles_done_0) % u32(2);
        const u32 v11 = u32(tiles_done_0) / u32(2);
        wait_for(arena + 65536 + 8 * i32(v10), i32(v11) & 1);
        fence_proxy_async();
        // The scores of the first key block.
        const u32 v12 = u32(iteration_0) % u32(2);
        const u32 v13 = u32(iteration_0) / u32(2);
        wait_for(arena + 65568 + 8 * i32(v12), i32(v13) & 1);
        const i32 v14 = turn_0 * 2;
        const u32 v15 = u32(v2) / u32(4);
        const i32 v16 = v14 + i32(v15);
        const i32 v17 = v16 + 3;
        const u32 v18 = u32(v17) % u32(2);
        const u32 v19 = u32(v17) / u32(2);
        wait_for(arena + 65600 + 8 * i32(v18), i32(v19) & 1);
        const i32 v21 = i32(v10) * 16384;
        const i32 v22 = i32(v15) * 8192;
        const i32 v23 = v21 + v22;
        const u32 v24 = (arena & 0x3ffff) / 16 + u32(v23) / 16;
        const i32 v25 = i32(v12) * 8192;
        const u32 v26 = (arena & 0x3ffff) / 16 + u32(v25) / 16;
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_64_f16_f16_0_0(sums20, describe(v24 + 0, 0), describe(v26 + 2048, 0), false);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        const u32 v27 = u32(v16) % u32(2);
        arrive(arena + 65600 + 8 * i32(v27));
        asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
        arrive(arena + 65584 + 8 * i32(v12), thread % 32 == 0);
        pin(sums20);
        const float v28 = sums20[0];
        // ... 31 more of the last 1 lines: 3cbd3085
        // Scale and mask the scores.
        const i32 v60 = tiles + i32(-1);
        const i32 v61 = minimum(v8, v60);
        const u32 v62 = __umulhi(u32(v61), div_magic);
        const u32 v63 = v62 + u32(v61);
        const u32 v64 = v63 >> div_shift;
        const i32 v65 = i32(v64) * divisor;
        const i32 v66 = v61 - v65;
        const i32 v67 = size_0 - v66;
        const i32 v68 = v67 * 128;
        const i32 v69 = L + i32(-1);
        const i32 v70 = maximum(v69, 0);
        const i32 v71 = minimum(v68, v70);
        const i32 v72 = v71 + size_1;
        const i32 v73 = maximum(v72, 0);
        const i32 v74 = minimum(v73, S);
        const i32 v75 = v68 + 127;
        const i32 v76 = minimum(v75, v70);
        const i32 v77 = v76 + size_1;
        const i32 v78 = maximum(v77, 0);
        const i32 v79 = minimum(v78, S);
        const i32 v80 = minimum(v74, v79);
        const bool v81 = v80 < 64;
        const float v82 = v28 * 0.3606737554073334f;
        float score_0 = v82;
        // ... 31 more of the last 2 lines: 626acd32
        #pragma unroll 1
        for (i32 if_at_edge_0 = 0; if_at_edge_0 < i32(v81); if_at_edge_0 += 1) {
          const u32 v114 = u32(thread) % u32(4);
          const i32 v115 = i32(v114) * 2;
          const i32 v116 = v2 * 16;
          const i32 v117 = v68 + v116;
          const u32 v118 = u32(thread) % u32(32);
          const u32 v119 = u32(i32(v118)) / u32(4);
          const i32 v120 = v117 + i32(v119);
          const i32 v121 = minimum(v120, v70);
          const i32 v122 = v121 + size_1;
          const i32 v123 = maximum(v122, 0);
          const i32 v124 = minimum(v123, S);
          const i32 v125 = minimum(v124, v79);
          const bool v126 = v115 < v125;
          const float v127 = v126 ? score_0 : bitcast<float>(0xff800000u);
          const i32 v128 = v115 + 1;
          // ... 15 more of the last 3 lines: dd898c1f
          const i32 v174 = minimum(v173, v70);
          const i32 v175 = v174 + size_1;
          const i32 v176 = maximum(v175, 0);
          const i32 v177 = minimum(v176, S);
          const i32 v178 = minimum(v177, v79);
          const bool v179 = v115 < v178;
          const float v180 = v179 ? score_16 : bitcast<float>(0xff800000u);
          // ... 15 more of the last 2 lines: d4ef0a7c
          score_0 = v127;
          // ... 31 more of the last 1 lines: f3e62434
        }
        // Online softmax: raise each row's max, and weigh its keys.
        const float v211 = maximum(bitcast<float>(0xff800000u), score_0);
        const float v212 = maximum(v211, score_1);
        // ... 14 more of the last 1 lines: 906f38be
        const float v227 = __shfl_xor_sync(~0u, v226, 1);
        const float v228 = maximum(v226, v227);
        const float v229 = __shfl_xor_sync(~0u, v228, 2);
        // ... 1 more of the last 19 lines: 5b83701a
        const float v249 = maximum(v228, v229);
        const bool v250 = v249 == bitcast<float>(0xff800000u);
        const float v251 = v250 ? 0.0f : v249;
        const float v252 = bitcast<float>(0xff800000u) - v251;
        const float v253 = fast_exp2(v252);
        const float v254 = score_0 - v251;
        const float v255 = fast_exp2(v254);
        const float v256 = score_1 - v251;
        const float v257 = fast_exp2(v256);
        const float v258 = v255 + v257;
        // ... 14 more of the last 3 lines: d0d4674a
        const float v301 = fmaf(0.0f, v253, v300);
        need_now(v301);
        // ... 1 more of the last 54 lines: 74e5fe1a
        wait_for(arena + 65632 + 8 * i32(v12), i32(v13) & 1);
        // The main loop: a key block's scores and softmax, beside the values of the one before.
        const i32 v355 = maximum(v79, 1);
        const i32 v356 = v355 + 63;
        const u32 v357 = u32(v356) / u32(64);
        float row_max_0 = v249;
        float row_sum_0 = v301;
        float row_max_1 = v302;
        float row_sum_1 = v354;
        const u32 v358 = pack_float16(v255, v257);
        u32 weights_0 = v358;
        // ... 15 more of the last 2 lines: ed88022b
        #pragma unroll 1
        for (i32 key_block_0 = 1; key_block_0 < i32(v357); key_block_0 += 1) {
          const i32 v374 = iteration_0 + key_block_0;
          const u32 v375 = u32(v374) % u32(2);
          const u32 v376 = u32(v374) / u32(2);
          wait_for(arena + 65568 + 8 * i32(v375), i32(v376) & 1);
          const i32 v377 = turn_0 + key_block_0;
          const i32 v378 = v377 * 2;
          const i32 v379 = v378 + i32(v15);
          const i32 v380 = v379 + 3;
          const u32 v381 = u32(v380) % u32(2);
          const u32 v382 = u32(v380) / u32(2);
          wait_for(arena + 65600 + 8 * i32(v381), i32(v382) & 1);
          const i32 v383 = i32(v375) * 8192;
          const u32 v384 = (arena & 0x3ffff) / 16 + u32(v383) / 16;
          asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
          wgmma_64_f16_f16_0_0(sums20, describe(v24 + 0, 0), describe(v384 + 2048, 0), false);
          asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
          u32 word386 = weights_0;
          pin(word386);
          // ... 3 more of the last 2 lines: 6d4bc16d
          const i32 v390 = v374 + i32(-1);
          const u32 v391 = u32(v390) % u32(2);
          const i32 v392 = i32(v391) * 8192;
          const u32 v393 = (arena & 0x3ffff) / 16 + u32(v392) / 16;
          const bool v394 = 1 < key_block_0;
          u32 word395 = weights_4;
          pin(word395);
          // ... 4 more of the last 2 lines: 99156ceb
          u32 word400 = weights_9;
          pin(word400);
          // ... 6 more of the last 2 lines: e5e8637b
          asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
          wgmma_64_f16_f16_held_1(sums385, word386, word387, word388, word389, describe(v393 + 3072, 8192), v394);
          wgmma_64_f16_f16_held_1(sums385, word395, word396, word397, word398, describe(v393 + 3200, 8192), true);
          wgmma_64_f16_f16_held_1(sums385, word399, word400, word401, word402, describe(v393 + 3328, 8192), true);
          wgmma_64_f16_f16_held_1(sums385, word403, word404, word405, word406, describe(v393 + 3456, 8192), true);
          asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
          const u32 v407 = u32(v379) % u32(2);
          arrive(arena + 65600 + 8 * i32(v407));
          asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
          arrive(arena + 65584 + 8 * i32(v375), thread % 32 == 0);
          pin(sums20);
          const float v408 = sums20[0];
          // ... 31 more of the last 1 lines: 57b0f0e2
          // Scale and mask the scores.
          const i32 v440 = key_block_0 * 64;
          const i32 v441 = v440 + 64;
          const bool v442 = v80 < v441;
          const float v443 = v408 * 0.3606737554073334f;
          float score_32 = v443;
          // ... 31 more of the last 2 lines: dfb93046
          #pragma unroll 1
          for (i32 if_at_edge_1 = 0; if_at_edge_1 < i32(v442); if_at_edge_1 += 1) {
            const u32 v475 = u32(thread) % u32(4);
            const i32 v476 = i32(v475) * 2;
            const i32 v477 = v440 + v476;
            const i32 v478 = v2 * 16;
            const i32 v479 = v68 + v478;
            const u32 v480 = u32(thread) % u32(32);
            const u32 v481 = u32(i32(v480)) / u32(4);
            const i32 v482 = v479 + i32(v481);
            const i32 v483 = minimum(v482, v70);
            const i32 v484 = v483 + size_1;
            const i32 v485 = maximum(v484, 0);
            const i32 v486 = minimum(v485, S);
            const i32 v487 = minimum(v486, v79);
            const bool v488 = v477 < v487;
            const float v489 = v488 ? score_32 : bitcast<float>(0xff800000u);
            const i32 v490 = v477 + 1;
            // ... 15 more of the last 3 lines: 5ef989c8
            const i32 v536 = minimum(v535, v70);
            const i32 v537 = v536 + size_1;
            const i32 v538 = maximum(v537, 0);
            const i32 v539 = minimum(v538, S);
            const i32 v540 = minimum(v539, v79);
            const bool v541 = v477 < v540;
            const float v542 = v541 ? score_48 : bitcast<float>(0xff800000u);
            // ... 15 more of the last 2 lines: a5140f7b
            score_32 = v489;
            // ... 31 more of the last 1 lines: c122b1dd
          }
          // Online softmax: raise each row's max, and weigh its keys.
          const float v573 = maximum(row_max_0, score_32);
          const float v574 = maximum(v573, score_33);
          // ... 14 more of the last 1 lines: 2cbc483c
          const float v589 = __shfl_xor_sync(~0u, v588, 1);
          const float v590 = maximum(v588, v589);
          const float v591 = __shfl_xor_sync(~0u, v590, 2);
          // ... 1 more of the last 19 lines: cf03b978
          const float v611 = maximum(v590, v591);
          const bool v612 = v611 == bitcast<float>(0xff800000u);
          const float v613 = v612 ? 0.0f : v611;
          const float v614 = row_max_0 - v613;
          const float v615 = fast_exp2(v614);
          const float v616 = score_32 - v613;
          const float v617 = fast_exp2(v616);
          const float v618 = score_33 - v613;
          const float v619 = fast_exp2(v618);
          const float v620 = v617 + v619;
          // ... 14 more of the last 3 lines: ff7ef89c
          const float v663 = fmaf(row_sum_0, v615, v662);
          need_now(v663);
          // ... 1 more of the last 54 lines: 63751459
          wait_for(arena + 65632 + 8 * i32(v375), i32(v376) & 1);
          asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
          arrive(arena + 65648 + 8 * i32(v391), thread % 32 == 0);
          rescale_rows(sums385, v615, v668);
          const u32 v717 = pack_float16(v617, v619);
          // ... 15 more of the last 1 lines: 12667cad
          row_max_0 = v611;
          row_sum_0 = v663;
          row_max_1 = v664;
          row_sum_1 = v716;
          weights_0 = v717;
          // ... 15 more of the last 1 lines: afcbb630
        }
        arrive(arena + 65552 + 8 * i32(v10));
        // The values of the last key block.
        const i32 v733 = turn_0 + i32(v357);
        const i32 v734 = v733 * 2;
        const i32 v735 = v734 + i32(v15);
        const i32 v736 = v735 + 3;
        const u32 v737 = u32(v736) % u32(2);
        const u32 v738 = u32(v736) / u32(2);
        wait_for(arena + 65600 + 8 * i32(v737), i32(v738) & 1);
        u32 word739 = weights_0;
        pin(word739);
        // ... 3 more of the last 2 lines: 256850f1
        const i32 v743 = iteration_0 + i32(v357);
        const i32 v744 = v743 + i32(-1);
        const u32 v745 = u32(v744) % u32(2);
        const i32 v746 = i32(v745) * 8192;
        const u32 v747 = (arena & 0x3ffff) / 16 + u32(v746) / 16;
        const bool v748 = 1 < i32(v357);
        u32 word749 = weights_4;
        pin(word749);
        // ... 11 more of the last 2 lines: 62dc2eb3
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        wgmma_64_f16_f16_held_1(sums385, word739, word740, word741, word742, describe(v747 + 3072, 8192), v748);
        wgmma_64_f16_f16_held_1(sums385, word749, word750, word751, word752, describe(v747 + 3200, 8192), true);
        wgmma_64_f16_f16_held_1(sums385, word753, word754, word755, word756, describe(v747 + 3328, 8192), true);
        wgmma_64_f16_f16_held_1(sums385, word757, word758, word759, word760, describe(v747 + 3456, 8192), true);
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        const u32 v761 = u32(v735) % u32(2);
        arrive(arena + 65600 + 8 * i32(v761));
        asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
        arrive(arena + 65648 + 8 * i32(v745), thread % 32 == 0);
        pin(sums385);
        const float v762 = sums385[0];
        // ... 31 more of the last 1 lines: 4f6ea427
        // Write out each row.
        const float v794 = __shfl_xor_sync(~0u, row_sum_0, 1);
        const float v795 = row_sum_0 + v794;
        const float v796 = __shfl_xor_sync(~0u, v795, 2);
        const float v797 = v795 + v796;
        const bool v798 = v797 == 0.0f;
        const float v799 = 1.0f / v797;
        const float v800 = v798 ? v797 : v799;
        const float v801 = v762 * v800;
        const float v802 = v763 * v800;
        const i32 v803 = v2 * 16;
        const i32 v804 = v68 + v803;
        const u32 v805 = u32(thread) % u32(32);
        const u32 v806 = u32(i32(v805)) / u32(4);
        const i32 v807 = v804 + i32(v806);
        const bool v808 = v807 < L;
        const i32 v809 = minimum(v807, v70);
        const i64 v810 = i64(v809) * result_stride0;
        const u32 v811 = u32(thread) % u32(4);
        const i32 v812 = i32(v811) * 2;
        const i64 v813 = i64(v812) * result_stride1;
        const i64 v814 = v810 + v813;
        store<4>(result + v814, v808, pack_float16(v801, v802));
        const float v815 = v766 * v800;
        const float v816 = v767 * v800;
        const i64 v817 = i64(v812) + i64(8);
        const i64 v818 = v817 * result_stride1;
        // ... 1 more of the last 6 lines: deeeb26b
        const i64 v824 = v810 + v823;
        store<4>(result + v824, false, pack_float16(v820, v821));
        const float v825 = v774 * v800;
        const float v826 = v775 * v800;
        const i64 v827 = i64(v812) + i64(24);
        const i64 v828 = v827 * result_stride1;
        // ... 4 more of the last 6 lines: 625f3f15
        const i64 v849 = v810 + v848;
        store<4>(result + v849, false, pack_float16(v845, v846));
        const float v850 = __shfl_xor_sync(~0u, row_sum_1, 1);
        const float v851 = row_sum_1 + v850;
        const float v852 = __shfl_xor_sync(~0u, v851, 2);
        const float v853 = v851 + v852;
        const bool v854 = v853 == 0.0f;
        const float v855 = 1.0f / v853;
        const float v856 = v854 ? v853 : v855;
        const float v857 = v764 * v856;
        const float v858 = v765 * v856;
        const i32 v859 = v807 + 8;
        const bool v860 = v859 < L;
        const i32 v861 = minimum(v859, v70);
        const i64 v862 = i64(v861) * result_stride0;
        const i64 v863 = v862 + v813;
        store<4>(result + v863, v860, pack_float16(v857, v858));
        const float v864 = v768 * v856;
        const float v865 = v769 * v856;
        // ... 1 more of the last 4 lines: 31decd85
        const i64 v869 = v862 + v823;
        store<4>(result + v869, false, pack_float16(v867, v868));
        const float v870 = v776 * v856;
        const float v871 = v777 * v856;
        // ... 4 more of the last 4 lines: b600a259
        const i64 v884 = v862 + v848;
        store<4>(result + v884, false, pack_float16(v882, v883));
      }
      const i32 v885 = backwards_0 ^ 1;
      const i32 v886 = tiles_done_0 + 1;
      const u32 v887 = u32(v886) % u32(4);
      const i32 v888 = v9 ? i32(v887) : tiles_done_0;
      const i32 v889 = tiles + i32(-1);
      const i32 v890 = minimum(v8, v889);
      const u32 v891 = __umulhi(u32(v890), div_magic);
      const u32 v892 = v891 + u32(v890);
      const u32 v893 = v892 >> div_shift;
      const i32 v894 = i32(v893) * divisor;
      const i32 v895 = v890 - v894;
      const i32 v896 = size_0 - v895;
      const i32 v897 = v896 * 128;
      const i32 v898 = v897 + 127;
      const i32 v899 = L + i32(-1);
      const i32 v900 = maximum(v899, 0);
      const i32 v901 = minimum(v898, v900);
      const i32 v902 = v901 + size_1;
      const i32 v903 = maximum(v902, 0);
      const i32 v904 = minimum(v903, S);
      const i32 v905 = maximum(v904, 1);
      const i32 v906 = v905 + 63;
      const u32 v907 = u32(v906) / u32(64);
      const i32 v908 = iteration_0 + i32(v907);
      const u32 v909 = u32(v908) % u32(4);
      const i32 v910 = v9 ? i32(v909) : iteration_0;
      const i32 v911 = turn_0 + i32(v907);
      const i32 v912 = v911 + 1;
      const u32 v913 = u32(v912) % u32(4);
      const i32 v914 = v9 ? i32(v913) : turn_0;
      backwards_0 = v885;
      tiles_done_0 = v888;
      iteration_0 = v910;
      turn_0 = v914;
    }
  }
  else {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    // The producer loads the queries, keys and values of one tile after another.
    i32 backwards_1 = 0;
    i32 tiles_done_1 = 0;
    i32 iteration_1 = 0;
    i32 turn_1 = 0;
    #pragma unroll 1
    for (i32 first_tile_1 = 0; first_tile_1 < tiles; first_tile_1 += blocks) {
      const bool v915 = 0 < backwards_1;
      const i32 v916 = blocks - tile;
      const i32 v917 = v916 + i32(-1);
      const i32 v918 = v915 ? v917 : tile;
      const i32 v919 = first_tile_1 + v918;
      const bool v920 = v919 < tiles;
      if (v920) {
        const u32 v921 = u32(tiles_done_1) % u32(2);
        const u32 v922 = u32(tiles_done_1) / u32(2);
        wait_for(arena + 65552 + 8 * i32(v921), ~i32(v922) & 1);
        const u32 v923 = u32(thread) % u32(128);
        const u32 v924 = u32(i32(v923)) % u32(8);
        const bool v925 = i32(v924) < 2;
        if (v925) {
          const i32 v926 = i32(v921) * 16384;
          const u32 v927 = u32(i32(v923)) / u32(8);
          const i32 v928 = i32(v927) * 128;
          const u32 v929 = u32(i32(v927)) % u32(8);
          const i32 v930 = i32(v924) ^ i32(v929);
          const i32 v931 = v930 * 16;
          const i32 v932 = v928 + v931;
          const i32 v933 = v926 + v932;
          const i32 v934 = tiles + i32(-1);
          const i32 v935 = minimum(v919, v934);
          const u32 v936 = __umulhi(u32(v935), div_magic);
          const u32 v937 = v936 + u32(v935);
          const u32 v938 = v937 >> div_shift;
          const i32 v939 = i32(v938) * divisor;
          const i32 v940 = v935 - v939;
          const i32 v941 = size_0 - v940;
          const i32 v942 = v941 * 128;
          const i32 v943 = v942 + i32(v927);
          const i32 v944 = L + i32(-1);
          const i32 v945 = maximum(v944, 0);
          const i32 v946 = minimum(v943, v945);
          const i64 v947 = i64(v946) * q_stride0;
          const i32 v948 = i32(v924) * 8;
          const i64 v949 = v947 + i64(v948);
          const bool v950 = v943 < L;
          const bool v951 = v948 < 16;
          const bool v952 = v950 & v951;
          copy_vector(arena + v933 + 0, q + v949 + 0, v952);
        }
        if (v925) {
          const i32 v953 = i32(v921) * 16384;
          const u32 v954 = u32(i32(v923)) / u32(8);
          const i32 v955 = i32(v954) * 128;
          const u32 v956 = u32(i32(v954)) % u32(8);
          const i32 v957 = i32(v924) ^ i32(v956);
          const i32 v958 = v957 * 16;
          const i32 v959 = v955 + v958;
          const i32 v960 = v953 + v959;
          const i32 v961 = tiles + i32(-1);
          const i32 v962 = minimum(v919, v961);
          const u32 v963 = __umulhi(u32(v962), div_magic);
          const u32 v964 = v963 + u32(v962);
          const u32 v965 = v964 >> div_shift;
          const i32 v966 = i32(v965) * divisor;
          const i32 v967 = v962 - v966;
          const i32 v968 = size_0 - v967;
          const i32 v969 = v968 * 128;
          const i32 v970 = v969 + i32(v954);
          const i32 v971 = v970 + 16;
          // ... 6 more of the last 31 lines: f4876f6c
          const i32 v1140 = L + i32(-1);
          const i32 v1141 = maximum(v1140, 0);
          const i32 v1142 = minimum(v1139, v1141);
          const i64 v1143 = i64(v1142) * q_stride0;
          const i32 v1144 = i32(v924) * 8;
          const i64 v1145 = v1143 + i64(v1144);
          const bool v1146 = v1139 < L;
          const bool v1147 = v1144 < 16;
          const bool v1148 = v1146 & v1147;
          copy_vector(arena + v1128 + 14336, q + v1145 + 0, v1148);
        }
        arrive_after_copies(arena + 65536 + 8 * i32(v921));
        const bool v1149 = is_elected();
        const bool v1150 = v2 == 8;
        const bool v1151 = v1149 & v1150;
        if (v1151) {
          const i32 v1152 = tiles + i32(-1);
          const i32 v1153 = minimum(v919, v1152);
          const u32 v1154 = __umulhi(u32(v1153), div_magic);
          const u32 v1155 = v1154 + u32(v1153);
          const u32 v1156 = v1155 >> div_shift;
          const i32 v1157 = i32(v1156) * divisor;
          const i32 v1158 = v1153 - v1157;
          const i32 v1159 = size_0 - v1158;
          const i32 v1160 = v1159 * 128;
          const i32 v1161 = v1160 + 127;
          const i32 v1162 = L + i32(-1);
          const i32 v1163 = maximum(v1162, 0);
          const i32 v1164 = minimum(v1161, v1163);
          const i32 v1165 = v1164 + size_1;
          const i32 v1166 = maximum(v1165, 0);
          const i32 v1167 = minimum(v1166, S);
          const i32 v1168 = maximum(v1167, 1);
          const i32 v1169 = v1168 + 63;
          const u32 v1170 = u32(v1169) / u32(64);
          #pragma unroll 1
          for (i32 key_block_1 = 0; key_block_1 < i32(v1170); key_block_1 += 1) {
            const i32 v1171 = iteration_1 + key_block_1;
            const u32 v1172 = u32(v1171) % u32(2);
            const u32 v1173 = u32(v1171) / u32(2);
            wait_for(arena + 65584 + 8 * i32(v1172), ~i32(v1173) & 1);
            const i32 v1174 = i32(v1172) * 8192;
            const i32 v1175 = key_block_1 * 64;
            if (true) copy_box_2d(arena + v1174 + 32768, arena + 65568 + 8 * i32(v1172), k_map, 0, v1175);
            arrive_expecting(arena + 65568 + 8 * i32(v1172), 8192);
            wait_for(arena + 65648 + 8 * i32(v1172), ~i32(v1173) & 1);
            if (true) copy_box_2d(arena + v1174 + 49152, arena + 65632 + 8 * i32(v1172), v_map, 0, v1175);
            arrive_expecting(arena + 65632 + 8 * i32(v1172), 8192);
          }
        }
      }
      const i32 v1176 = backwards_1 ^ 1;
      const i32 v1177 = tiles_done_1 + 1;
      const u32 v1178 = u32(v1177) % u32(4);
      const i32 v1179 = v920 ? i32(v1178) : tiles_done_1;
      const i32 v1180 = tiles + i32(-1);
      const i32 v1181 = minimum(v919, v1180);
      const u32 v1182 = __umulhi(u32(v1181), div_magic);
      const u32 v1183 = v1182 + u32(v1181);
      const u32 v1184 = v1183 >> div_shift;
      const i32 v1185 = i32(v1184) * divisor;
      const i32 v1186 = v1181 - v1185;
      const i32 v1187 = size_0 - v1186;
      const i32 v1188 = v1187 * 128;
      const i32 v1189 = v1188 + 127;
      const i32 v1190 = L + i32(-1);
      const i32 v1191 = maximum(v1190, 0);
      const i32 v1192 = minimum(v1189, v1191);
      const i32 v1193 = v1192 + size_1;
      const i32 v1194 = maximum(v1193, 0);
      const i32 v1195 = minimum(v1194, S);
      const i32 v1196 = maximum(v1195, 1);
      const i32 v1197 = v1196 + 63;
      const u32 v1198 = u32(v1197) / u32(64);
      const i32 v1199 = iteration_1 + i32(v1198);
      const u32 v1200 = u32(v1199) % u32(4);
      const i32 v1201 = v920 ? i32(v1200) : iteration_1;
      const i32 v1202 = turn_1 + i32(v1198);
      const i32 v1203 = v1202 + 1;
      const u32 v1204 = u32(v1203) % u32(4);
      const i32 v1205 = v920 ? i32(v1204) : turn_1;
      backwards_1 = v1176;
      tiles_done_1 = v1179;
      iteration_1 = v1201;
      turn_1 = v1205;
    }
    const u32 v1206 = u32(tiles_done_1) % u32(2);
    const u32 v1207 = u32(tiles_done_1) / u32(2);
    wait_for(arena + 65552 + 8 * i32(v1206), ~i32(v1207) & 1);
    const i32 v1208 = tiles_done_1 + 1;
    const u32 v1209 = u32(v1208) % u32(2);
    const u32 v1210 = u32(v1208) / u32(2);
    wait_for(arena + 65552 + 8 * i32(v1209), ~i32(v1210) & 1);
  }
}
