#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// result[...] = attention(q[...], k[...], v[...], mask[...])
// Group 0, in the bucket: aligned
extern "C" __global__ void __launch_bounds__(128, 4)
attention_mma_64x64_k0(
    const u16* q,
    const u16* k,
    const u16* v,
    const bool* mask,
    f16* result,
    i32 size,  // (L + 63) // 64 - 1
    u32 div_magic,  // to divide by max((L + 63) // 64, 1)
    u32 div_shift,  // to divide by max((L + 63) // 64, 1)
    i32 divisor,  // (L + 63) // 64
    i64 q_stride0,
    i32 L,
    i32 S,
    i64 k_stride0,
    i64 v_stride0,
    i64 mask_stride0,
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    open_signals(arena + 40960, 1, 128);
    open_signals(arena + 40968, 1, 128);
    open_signals(arena + 40976, 2, 128);
    open_signals(arena + 40992, 2, 128);
  }
  __syncthreads();
  // Start to load the queries.
  wait_for(arena + 40968 + 8 * 0, ~0 & 1);
  const u32 v1 = u32(thread) % u32(8);
  const i32 v2 = i32(v1) * 8;
  const bool v3 = v2 < 16;
  wait_for_earlier_launches();
  if (v3) {
    const u32 v4 = u32(thread) / u32(8);
    const i32 v5 = i32(v4) * 128;
    const u32 v6 = u32(i32(v4)) % u32(8);
    const i32 v7 = i32(v1) ^ i32(v6);
    const i32 v8 = v7 * 16;
    const i32 v9 = v5 + v8;
    const u32 v10 = __umulhi(u32(tile), div_magic);
    const u32 v11 = v10 + u32(tile);
    const u32 v12 = v11 >> div_shift;
    const i32 v13 = i32(v12) * divisor;
    const i32 v14 = tile - v13;
    const i32 v15 = size - v14;
    const i32 v16 = v15 * 64;
    const i32 v17 = v16 + i32(v4);
    const i64 v18 = i64(v17) * q_stride0;
    const i64 v19 = v18 + i64(v2);
    const bool v20 = v17 < L;
    const bool v21 = v20 & v3;
    copy_vector(arena + v9 + 0, q + v19 + 0, v21);
    const i64 v22 = i64(v17) + i64(16);
    const i64 v23 = v22 * q_stride0;
    const i64 v24 = v23 + i64(v2);
    const i32 v25 = v17 + 16;
    // ... 2 more of the last 7 lines: 2bbd5d5e
    const bool v38 = v37 < L;
    const bool v39 = v38 & v3;
    copy_vector(arena + v9 + 6144, q + v36 + 0, v39);
  }
  arrive_after_copies(arena + 40960 + 8 * 0);
  // Start to load the first stages.
  const i32 v40 = maximum(S, 0);
  const i32 v41 = v40 + 63;
  const u32 v42 = u32(v41) / u32(64);
  const i32 v43 = minimum(i32(v42), 1);
  #pragma unroll 1
  for (i32 early = 0; early < v43; early += 1) {
    const u32 v44 = u32(early) % u32(2);
    const u32 v45 = u32(early) / u32(2);
    wait_for(arena + 40992 + 8 * i32(v44), ~i32(v45) & 1);
    if (v3) {
      const i32 v46 = i32(v44) * 16384;
      const u32 v47 = u32(thread) / u32(8);
      const i32 v48 = i32(v47) * 128;
      const u32 v49 = u32(i32(v47)) % u32(8);
      const i32 v50 = i32(v1) ^ i32(v49);
      const i32 v51 = v50 * 16;
      const i32 v52 = v48 + v51;
      const i32 v53 = v46 + v52;
      const i32 v54 = early * 64;
      const i32 v55 = v54 + i32(v47);
      const i64 v56 = i64(v55) * k_stride0;
      const i64 v57 = v56 + i64(v2);
      const bool v58 = v55 < S;
      const bool v59 = v58 & v3;
      copy_vector(arena + v53 + 8192, k + v57 + 0, v59);
      const i64 v60 = i64(v55) + i64(16);
      const i64 v61 = v60 * k_stride0;
      const i64 v62 = v61 + i64(v2);
      const i32 v63 = v55 + 16;
      // ... 2 more of the last 7 lines: 2878bd57
      const bool v76 = v75 < S;
      const bool v77 = v76 & v3;
      copy_vector(arena + v53 + 14336, k + v74 + 0, v77);
    }
    if (v3) {
      const i32 v78 = i32(v44) * 16384;
      const u32 v79 = u32(thread) / u32(8);
      const i32 v80 = i32(v79) * 128;
      const u32 v81 = u32(i32(v79)) % u32(8);
      const i32 v82 = i32(v1) ^ i32(v81);
      const i32 v83 = v82 * 16;
      const i32 v84 = v80 + v83;
      const i32 v85 = v78 + v84;
      const i32 v86 = early * 64;
      const i32 v87 = v86 + i32(v79);
      const i64 v88 = i64(v87) * v_stride0;
      const i64 v89 = v88 + i64(v2);
      const bool v90 = v87 < S;
      const bool v91 = v90 & v3;
      copy_vector(arena + v85 + 16384, v + v89 + 0, v91);
      const i64 v92 = i64(v87) + i64(16);
      const i64 v93 = v92 * v_stride0;
      const i64 v94 = v93 + i64(v2);
      const i32 v95 = v87 + 16;
      // ... 2 more of the last 7 lines: b50945f6
      const bool v108 = v107 < S;
      const bool v109 = v108 & v3;
      copy_vector(arena + v85 + 22528, v + v106 + 0, v109);
    }
    arrive_after_copies(arena + 40976 + 8 * i32(v44));
  }
  // Wait for the queries.
  wait_for(arena + 40960 + 8 * 0, 0 & 1);
  const u32 v110 = u32(thread) / u32(32);
  const i32 v111 = i32(v110) * 16;
  const i32 v112 = v111 * 128;
  const u32 v113 = u32(thread) / u32(8);
  const u32 v114 = u32(i32(v113)) % u32(2);
  const i32 v115 = i32(v114) * 8;
  const i32 v116 = i32(v1) + v115;
  const i32 v117 = v116 * 128;
  const u32 v118 = u32(thread) / u32(16);
  const u32 v119 = u32(i32(v118)) % u32(2);
  const u32 v120 = u32(v116) % u32(8);
  const i32 v121 = i32(v119) ^ i32(v120);
  const i32 v122 = v121 * 16;
  const i32 v123 = v117 + v122;
  const i32 v124 = v112 + v123;
  const uint4 raw125 = load_matrices<false>(arena + v124 + 0);
  // The main loop.
  float row_max_0 = bitcast<float>(0xff800000u);
  float row_sum_0 = 0.0f;
  float acc_0 = 0.0f;
  float acc_1 = 0.0f;
  float acc_2 = 0.0f;
  float acc_3 = 0.0f;
  // ... 1 more of the last 6 lines: b1c48f37
  #pragma unroll 1
  for (i32 iteration = 0; iteration < i32(v42); iteration += 1) {
    // Start to load a later stage.
    const i32 v126 = iteration + 1;
    const bool v127 = v126 < i32(v42);
    if (v127) {
      const u32 v128 = u32(v126) % u32(2);
      const u32 v129 = u32(v126) / u32(2);
      wait_for(arena + 40992 + 8 * i32(v128), ~i32(v129) & 1);
      if (v3) {
        const i32 v130 = i32(v128) * 16384;
        const i32 v131 = i32(v113) * 128;
        const u32 v132 = u32(i32(v113)) % u32(8);
        const i32 v133 = i32(v1) ^ i32(v132);
        const i32 v134 = v133 * 16;
        const i32 v135 = v131 + v134;
        const i32 v136 = v130 + v135;
        const i32 v137 = iteration * 64;
        const i32 v138 = v137 + i32(v113);
        const i64 v139 = i64(v138) + i64(64);
        const i64 v140 = v139 * k_stride0;
        const i64 v141 = v140 + i64(v2);
        const i32 v142 = v138 + 64;
        const bool v143 = v142 < S;
        const bool v144 = v143 & v3;
        copy_vector(arena + v136 + 8192, k + v141 + 0, v144);
        // ... 3 more of the last 7 lines: b43d62bd
      }
      if (v3) {
        const i32 v163 = i32(v128) * 16384;
        const i32 v164 = i32(v113) * 128;
        const u32 v165 = u32(i32(v113)) % u32(8);
        const i32 v166 = i32(v1) ^ i32(v165);
        const i32 v167 = v166 * 16;
        const i32 v168 = v164 + v167;
        const i32 v169 = v163 + v168;
        const i32 v170 = iteration * 64;
        const i32 v171 = v170 + i32(v113);
        const i64 v172 = i64(v171) + i64(64);
        const i64 v173 = v172 * v_stride0;
        const i64 v174 = v173 + i64(v2);
        const i32 v175 = v171 + 64;
        const bool v176 = v175 < S;
        const bool v177 = v176 & v3;
        copy_vector(arena + v169 + 16384, v + v174 + 0, v177);
        // ... 3 more of the last 7 lines: bb057ea2
      }
      arrive_after_copies(arena + 40976 + 8 * i32(v128));
    }
    // Wait for this stage.
    const u32 v196 = u32(iteration) % u32(2);
    const u32 v197 = u32(iteration) / u32(2);
    wait_for(arena + 40976 + 8 * i32(v196), i32(v197) & 1);
    // The scores of a key block: Q times K.
    const i32 v198 = iteration * 64;
    const u32 v199 = u32(thread) % u32(32);
    const i32 v200 = v198 + i32(v199);
    const bool v201 = v200 < S;
    const i64 v202 = i64(v200) * mask_stride0;
    const auto raw203 = load<1>(mask + v202, v201);
    const i32 v204 = v200 + 32;
    const bool v205 = v204 < S;
    const i64 v206 = i64(v200) + i64(32);
    const i64 v207 = v206 * mask_stride0;
    const auto raw208 = load<1>(mask + v207, v205);
    const i32 v209 = i32(v196) * 16384;
    const i32 v210 = i32(v119) * 8;
    const i32 v211 = i32(v1) + v210;
    const i32 v212 = v211 * 128;
    const u32 v213 = u32(v211) % u32(8);
    const i32 v214 = i32(v114) ^ i32(v213);
    const i32 v215 = v214 * 16;
    const i32 v216 = v212 + v215;
    const i32 v217 = v209 + v216;
    const uint4 raw218 = load_matrices<false>(arena + v217 + 8192);
    const u32 v219 = bitcast<u32>(raw125.x);
    // ... 5 more of the last 1 lines: afe7db1b
    float4 sums225 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums225, v219, v220, v221, v222, v223, v224);
    const u32 v226 = bitcast<u32>(raw218.z);
    const u32 v227 = bitcast<u32>(raw218.w);
    float4 sums228 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums228, v219, v220, v221, v222, v226, v227);
    const uint4 raw229 = load_matrices<false>(arena + v217 + 10240);
    const u32 v230 = bitcast<u32>(raw229.x);
    const u32 v231 = bitcast<u32>(raw229.y);
    // ... 2 more of the last 9 lines: b5a4ca1e
    float4 sums246 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums246, v219, v220, v221, v222, v244, v245);
    const u32 v247 = bitcast<u32>(raw243.z);
    const u32 v248 = bitcast<u32>(raw243.w);
    float4 sums249 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums249, v219, v220, v221, v222, v247, v248);
    // Scale and mask the scores.
    const bool v250 = bool(u8(raw203.x >> 0));
    const bool v251 = !v250;
    const bool v252 = bool(u8(raw208.x >> 0));
    const bool v253 = !v252;
    const bool v254 = v251 | v253;
    const bool v255 = __any_sync(~0u, v254);
    const float v256 = sums225.x * 0.3606737554073334f;
    float score_0 = v256;
    // ... 31 more of the last 2 lines: 4f8b2f18
    #pragma unroll 1
    for (i32 if_masked = 0; if_masked < i32(v255); if_masked += 1) {
      const u32 v288 = u32(thread) % u32(4);
      const i32 v289 = i32(v288) * 2;
      const i32 v290 = v198 + v289;
      const bool v291 = v290 < S;
      const i64 v292 = i64(v290) * mask_stride0;
      const auto raw293 = load<1>(mask + v292, v291);
      const i32 v294 = v290 + 1;
      const bool v295 = v294 < S;
      const i64 v296 = i64(v290) + i64(1);
      const i64 v297 = v296 * mask_stride0;
      // ... 14 more of the last 5 lines: 5e6385cf
      const auto raw368 = load<1>(mask + v367, v365);
      const bool v369 = bool(u8(raw293.x >> 0));
      const float v370 = v369 ? score_0 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 2 lines: 53057ee1
      const float v401 = v369 ? score_16 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 1 lines: f882193f
      score_0 = v370;
      // ... 31 more of the last 1 lines: 22dba146
    }
    const i32 v417 = v198 + 64;
    const bool v418 = S < v417;
    float score_32 = score_0;
    // ... 31 more of the last 1 lines: a5340729
    #pragma unroll 1
    for (i32 if_at_edge = 0; if_at_edge < i32(v418); if_at_edge += 1) {
      const u32 v419 = u32(thread) % u32(4);
      const i32 v420 = i32(v419) * 2;
      const i32 v421 = v198 + v420;
      const i32 v422 = minimum(S, S);
      const bool v423 = v421 < v422;
      const float v424 = v423 ? score_32 : bitcast<float>(0xff800000u);
      const i32 v425 = v421 + 1;
      // ... 14 more of the last 3 lines: b673d3e5
      const bool v468 = v467 < v422;
      const float v469 = v468 ? score_47 : bitcast<float>(0xff800000u);
      // ... 16 more of the last 1 lines: c6af218b
      score_32 = v424;
      // ... 31 more of the last 1 lines: b62a419d
    }
    // Online softmax: raise each row's max, and rescale its sums.
    const float v486 = maximum(row_max_0, score_32);
    const float v487 = maximum(v486, score_33);
    // ... 14 more of the last 1 lines: c8b4023b
    const float v502 = __shfl_xor_sync(~0u, v501, 1);
    const float v503 = maximum(v501, v502);
    const float v504 = __shfl_xor_sync(~0u, v503, 2);
    // ... 1 more of the last 19 lines: b67e95df
    // Add the weights times V.
    const i32 v524 = v209 + v123;
    const uint4 raw525 = load_matrices<true>(arena + v524 + 16384);
    const float v526 = maximum(v503, v504);
    const bool v527 = v526 == bitcast<float>(0xff800000u);
    const float v528 = v527 ? 0.0f : v526;
    const float v529 = row_max_0 - v528;
    const float v530 = fast_exp2(v529);
    const float v531 = acc_0 * v530;
    const float v532 = acc_1 * v530;
    // ... 1 more of the last 7 lines: 3be631c8
    const float v540 = score_32 - v528;
    const float v541 = fast_exp2(v540);
    const float v542 = score_33 - v528;
    const float v543 = fast_exp2(v542);
    const u32 v544 = pack_float16(v541, v543);
    // ... 3 more of the last 5 lines: 2512bab4
    const u32 v560 = bitcast<u32>(raw525.x);
    const u32 v561 = bitcast<u32>(raw525.y);
    float4 sums562 = {v531, v532, v538, v539};
    mma_sync_f16_f16(sums562, v544, v549, v554, v559, v560, v561);
    const float v563 = acc_2 * v530;
    const float v564 = acc_3 * v530;
    const float v565 = acc_6 * v537;
    const float v566 = acc_7 * v537;
    const u32 v567 = bitcast<u32>(raw525.z);
    const u32 v568 = bitcast<u32>(raw525.w);
    float4 sums569 = {v563, v564, v565, v566};
    mma_sync_f16_f16(sums569, v544, v549, v554, v559, v567, v568);
    const uint4 raw570 = load_matrices<true>(arena + v524 + 18432);
    const float v571 = score_36 - v528;
    const float v572 = fast_exp2(v571);
    const float v573 = score_37 - v528;
    const float v574 = fast_exp2(v573);
    const u32 v575 = pack_float16(v572, v574);
    // ... 3 more of the last 5 lines: b133edca
    const u32 v591 = bitcast<u32>(raw570.x);
    const u32 v592 = bitcast<u32>(raw570.y);
    float4 sums593 = {sums562.x, sums562.y, sums562.z, sums562.w};
    mma_sync_f16_f16(sums593, v575, v580, v585, v590, v591, v592);
    const u32 v594 = bitcast<u32>(raw570.z);
    const u32 v595 = bitcast<u32>(raw570.w);
    float4 sums596 = {sums569.x, sums569.y, sums569.z, sums569.w};
    // ... 2 more of the last 29 lines: fdee8d2e
    mma_sync_f16_f16(sums650, v629, v634, v639, v644, v648, v649);
    // Hand the stage back.
    arrive(arena + 40992 + 8 * i32(v196));
    const float v651 = v541 + v543;
    // ... 14 more of the last 1 lines: 4256fa1b
    const float v666 = fmaf(row_sum_0, v530, v665);
    // ... 1 more of the last 16 lines: 33a280ea
    row_max_0 = v526;
    row_sum_0 = v666;
    acc_0 = sums647.x;
    acc_1 = sums647.y;
    acc_2 = sums650.x;
    acc_3 = sums650.y;
    // ... 1 more of the last 6 lines: a26bc6b1
  }
  arrive(arena + 40968 + 8 * 0);
  let_next_launch_start();
  // Write out each row.
  const float v683 = __shfl_xor_sync(~0u, row_sum_0, 1);
  const float v684 = row_sum_0 + v683;
  const float v685 = __shfl_xor_sync(~0u, v684, 2);
  const float v686 = v684 + v685;
  const bool v687 = v686 == 0.0f;
  const float v688 = 1.0f / v686;
  const float v689 = v687 ? v686 : v688;
  const float v690 = acc_0 * v689;
  const float v691 = acc_1 * v689;
  const u32 v692 = __umulhi(u32(tile), div_magic);
  const u32 v693 = v692 + u32(tile);
  const u32 v694 = v693 >> div_shift;
  const i32 v695 = i32(v694) * divisor;
  const i32 v696 = tile - v695;
  const i32 v697 = size - v696;
  const i32 v698 = v697 * 64;
  const i32 v699 = v698 + v111;
  const u32 v700 = u32(thread) % u32(32);
  const u32 v701 = u32(i32(v700)) / u32(4);
  const i32 v702 = v699 + i32(v701);
  const bool v703 = v702 < L;
  const i64 v704 = i64(v702) * result_stride0;
  const u32 v705 = u32(thread) % u32(4);
  const i32 v706 = i32(v705) * 2;
  const i64 v707 = i64(v706) * result_stride1;
  const i64 v708 = v704 + v707;
  store<4>(result + v708, v703, pack_float16(v690, v691));
  const float v709 = acc_2 * v689;
  const float v710 = acc_3 * v689;
  const i64 v711 = i64(v706) + i64(8);
  const i64 v712 = v711 * result_stride1;
  const i64 v713 = v704 + v712;
  store<4>(result + v713, v703, pack_float16(v709, v710));
  const float v714 = __shfl_xor_sync(~0u, row_sum_1, 1);
  const float v715 = row_sum_1 + v714;
  const float v716 = __shfl_xor_sync(~0u, v715, 2);
  const float v717 = v715 + v716;
  const bool v718 = v717 == 0.0f;
  const float v719 = 1.0f / v717;
  const float v720 = v718 ? v717 : v719;
  const float v721 = acc_4 * v720;
  const float v722 = acc_5 * v720;
  const i32 v723 = v702 + 8;
  const bool v724 = v723 < L;
  const i64 v725 = i64(v702) + i64(8);
  const i64 v726 = v725 * result_stride0;
  const i64 v727 = v726 + v707;
  store<4>(result + v727, v724, pack_float16(v721, v722));
  const float v728 = acc_6 * v720;
  const float v729 = acc_7 * v720;
  const i64 v730 = v726 + v712;
  store<4>(result + v730, v724, pack_float16(v728, v729));
}
