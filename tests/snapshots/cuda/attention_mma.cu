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
  const bool v2 = i32(v1) < 2;
  wait_for_earlier_launches();
  if (v2) {
    const u32 v3 = u32(thread) / u32(8);
    const i32 v4 = i32(v3) * 128;
    const u32 v5 = u32(i32(v3)) % u32(8);
    const i32 v6 = i32(v1) ^ i32(v5);
    const i32 v7 = v6 * 16;
    const i32 v8 = v4 + v7;
    const u32 v9 = __umulhi(u32(tile), div_magic);
    const u32 v10 = v9 + u32(tile);
    const u32 v11 = v10 >> div_shift;
    const i32 v12 = i32(v11) * divisor;
    const i32 v13 = tile - v12;
    const i32 v14 = size - v13;
    const i32 v15 = v14 * 64;
    const i32 v16 = v15 + i32(v3);
    const i64 v17 = i64(v16) * q_stride0;
    const i32 v18 = i32(v1) * 8;
    const i64 v19 = v17 + i64(v18);
    const bool v20 = v16 < L;
    const bool v21 = v18 < 16;
    const bool v22 = v20 & v21;
    copy_vector(arena + v8 + 0, q + v19 + 0, v22);
  }
  if (v2) {
    const u32 v23 = u32(thread) / u32(8);
    const i32 v24 = i32(v23) * 128;
    const u32 v25 = u32(i32(v23)) % u32(8);
    const i32 v26 = i32(v1) ^ i32(v25);
    const i32 v27 = v26 * 16;
    const i32 v28 = v24 + v27;
    const u32 v29 = __umulhi(u32(tile), div_magic);
    const u32 v30 = v29 + u32(tile);
    const u32 v31 = v30 >> div_shift;
    const i32 v32 = i32(v31) * divisor;
    const i32 v33 = tile - v32;
    const i32 v34 = size - v33;
    const i32 v35 = v34 * 64;
    const i32 v36 = v35 + i32(v23);
    const i64 v37 = i64(v36) + i64(16);
    const i64 v38 = v37 * q_stride0;
    const i32 v39 = i32(v1) * 8;
    const i64 v40 = v38 + i64(v39);
    const i32 v41 = v36 + 16;
    // ... 2 more of the last 25 lines: 0e8da5cf
    const bool v86 = v85 < L;
    const bool v87 = v83 < 16;
    const bool v88 = v86 & v87;
    copy_vector(arena + v72 + 6144, q + v84 + 0, v88);
  }
  arrive_after_copies(arena + 40960 + 8 * 0);
  // Start to load the first stages.
  const i32 v89 = maximum(S, 0);
  const i32 v90 = v89 + 63;
  const u32 v91 = u32(v90) / u32(64);
  const i32 v92 = minimum(i32(v91), 1);
  #pragma unroll 1
  for (i32 early = 0; early < v92; early += 1) {
    const u32 v93 = u32(early) % u32(2);
    const u32 v94 = u32(early) / u32(2);
    wait_for(arena + 40992 + 8 * i32(v93), ~i32(v94) & 1);
    if (v2) {
      const i32 v95 = i32(v93) * 16384;
      const u32 v96 = u32(thread) / u32(8);
      const i32 v97 = i32(v96) * 128;
      const u32 v98 = u32(i32(v96)) % u32(8);
      const i32 v99 = i32(v1) ^ i32(v98);
      const i32 v100 = v99 * 16;
      const i32 v101 = v97 + v100;
      const i32 v102 = v95 + v101;
      const i32 v103 = early * 64;
      const i32 v104 = v103 + i32(v96);
      const i64 v105 = i64(v104) * k_stride0;
      const i32 v106 = i32(v1) * 8;
      const i64 v107 = v105 + i64(v106);
      const bool v108 = v104 < S;
      const bool v109 = v106 < 16;
      const bool v110 = v108 & v109;
      copy_vector(arena + v102 + 8192, k + v107 + 0, v110);
    }
    if (v2) {
      const i32 v111 = i32(v93) * 16384;
      const u32 v112 = u32(thread) / u32(8);
      const i32 v113 = i32(v112) * 128;
      const u32 v114 = u32(i32(v112)) % u32(8);
      const i32 v115 = i32(v1) ^ i32(v114);
      const i32 v116 = v115 * 16;
      const i32 v117 = v113 + v116;
      const i32 v118 = v111 + v117;
      const i32 v119 = early * 64;
      const i32 v120 = v119 + i32(v112);
      const i64 v121 = i64(v120) + i64(16);
      const i64 v122 = v121 * k_stride0;
      const i32 v123 = i32(v1) * 8;
      const i64 v124 = v122 + i64(v123);
      const i32 v125 = v120 + 16;
      // ... 2 more of the last 21 lines: 6e82dbb1
      const bool v162 = v161 < S;
      const bool v163 = v159 < 16;
      const bool v164 = v162 & v163;
      copy_vector(arena + v154 + 14336, k + v160 + 0, v164);
    }
    if (v2) {
      const i32 v165 = i32(v93) * 16384;
      const u32 v166 = u32(thread) / u32(8);
      const i32 v167 = i32(v166) * 128;
      const u32 v168 = u32(i32(v166)) % u32(8);
      const i32 v169 = i32(v1) ^ i32(v168);
      const i32 v170 = v169 * 16;
      const i32 v171 = v167 + v170;
      const i32 v172 = v165 + v171;
      const i32 v173 = early * 64;
      const i32 v174 = v173 + i32(v166);
      const i64 v175 = i64(v174) * v_stride0;
      const i32 v176 = i32(v1) * 8;
      const i64 v177 = v175 + i64(v176);
      const bool v178 = v174 < S;
      const bool v179 = v176 < 16;
      const bool v180 = v178 & v179;
      copy_vector(arena + v172 + 16384, v + v177 + 0, v180);
    }
    if (v2) {
      const i32 v181 = i32(v93) * 16384;
      const u32 v182 = u32(thread) / u32(8);
      const i32 v183 = i32(v182) * 128;
      const u32 v184 = u32(i32(v182)) % u32(8);
      const i32 v185 = i32(v1) ^ i32(v184);
      const i32 v186 = v185 * 16;
      const i32 v187 = v183 + v186;
      const i32 v188 = v181 + v187;
      const i32 v189 = early * 64;
      const i32 v190 = v189 + i32(v182);
      const i64 v191 = i64(v190) + i64(16);
      const i64 v192 = v191 * v_stride0;
      const i32 v193 = i32(v1) * 8;
      const i64 v194 = v192 + i64(v193);
      const i32 v195 = v190 + 16;
      // ... 2 more of the last 21 lines: 72d42ba4
      const bool v232 = v231 < S;
      const bool v233 = v229 < 16;
      const bool v234 = v232 & v233;
      copy_vector(arena + v224 + 22528, v + v230 + 0, v234);
    }
    arrive_after_copies(arena + 40976 + 8 * i32(v93));
  }
  // Wait for the queries.
  wait_for(arena + 40960 + 8 * 0, 0 & 1);
  const u32 v235 = u32(thread) / u32(32);
  const i32 v236 = i32(v235) * 16;
  const i32 v237 = v236 * 128;
  const u32 v238 = u32(thread) / u32(8);
  const u32 v239 = u32(i32(v238)) % u32(2);
  const i32 v240 = i32(v239) * 8;
  const i32 v241 = i32(v1) + v240;
  const i32 v242 = v241 * 128;
  const u32 v243 = u32(thread) / u32(16);
  const u32 v244 = u32(i32(v243)) % u32(2);
  const u32 v245 = u32(v241) % u32(8);
  const i32 v246 = i32(v244) ^ i32(v245);
  const i32 v247 = v246 * 16;
  const i32 v248 = v242 + v247;
  const i32 v249 = v237 + v248;
  const uint4 raw250 = load_matrices<false>(arena + v249 + 0);
  // The main loop.
  float row_max_0 = bitcast<float>(0xff800000u);
  float row_sum_0 = 0.0f;
  float acc_0 = 0.0f;
  float acc_1 = 0.0f;
  float acc_2 = 0.0f;
  float acc_3 = 0.0f;
  // ... 1 more of the last 6 lines: b1c48f37
  #pragma unroll 1
  for (i32 iteration = 0; iteration < i32(v91); iteration += 1) {
    // Start to load a later stage.
    const i32 v251 = iteration + 1;
    const bool v252 = v251 < i32(v91);
    if (v252) {
      const u32 v253 = u32(v251) % u32(2);
      const u32 v254 = u32(v251) / u32(2);
      wait_for(arena + 40992 + 8 * i32(v253), ~i32(v254) & 1);
      if (v2) {
        const i32 v255 = i32(v253) * 16384;
        const i32 v256 = i32(v238) * 128;
        const u32 v257 = u32(i32(v238)) % u32(8);
        const i32 v258 = i32(v1) ^ i32(v257);
        const i32 v259 = v258 * 16;
        const i32 v260 = v256 + v259;
        const i32 v261 = v255 + v260;
        const i32 v262 = iteration * 64;
        const i32 v263 = v262 + i32(v238);
        const i64 v264 = i64(v263) + i64(64);
        const i64 v265 = v264 * k_stride0;
        const i32 v266 = i32(v1) * 8;
        const i64 v267 = v265 + i64(v266);
        const i32 v268 = v263 + 64;
        const bool v269 = v268 < S;
        const bool v270 = v266 < 16;
        const bool v271 = v269 & v270;
        copy_vector(arena + v261 + 8192, k + v267 + 0, v271);
      }
      // ... 3 more of the last 20 lines: f80db7b6
      if (v2) {
        const i32 v323 = i32(v253) * 16384;
        const i32 v324 = i32(v238) * 128;
        const u32 v325 = u32(i32(v238)) % u32(8);
        const i32 v326 = i32(v1) ^ i32(v325);
        const i32 v327 = v326 * 16;
        const i32 v328 = v324 + v327;
        const i32 v329 = v323 + v328;
        const i32 v330 = iteration * 64;
        const i32 v331 = v330 + i32(v238);
        const i64 v332 = i64(v331) + i64(64);
        const i64 v333 = v332 * v_stride0;
        const i32 v334 = i32(v1) * 8;
        const i64 v335 = v333 + i64(v334);
        const i32 v336 = v331 + 64;
        const bool v337 = v336 < S;
        const bool v338 = v334 < 16;
        const bool v339 = v337 & v338;
        copy_vector(arena + v329 + 16384, v + v335 + 0, v339);
      }
      // ... 3 more of the last 20 lines: 2480e7e3
      arrive_after_copies(arena + 40976 + 8 * i32(v253));
    }
    // Wait for this stage.
    const u32 v391 = u32(iteration) % u32(2);
    const u32 v392 = u32(iteration) / u32(2);
    wait_for(arena + 40976 + 8 * i32(v391), i32(v392) & 1);
    // The scores of a key block: Q times K.
    const i32 v393 = iteration * 64;
    const u32 v394 = u32(thread) % u32(32);
    const i32 v395 = v393 + i32(v394);
    const bool v396 = v395 < S;
    const i64 v397 = i64(v395) * mask_stride0;
    const auto raw398 = load<1>(mask + v397, v396);
    const i32 v399 = v395 + 32;
    const bool v400 = v399 < S;
    const i64 v401 = i64(v395) + i64(32);
    const i64 v402 = v401 * mask_stride0;
    const auto raw403 = load<1>(mask + v402, v400);
    const i32 v404 = i32(v391) * 16384;
    const i32 v405 = i32(v244) * 8;
    const i32 v406 = i32(v1) + v405;
    const i32 v407 = v406 * 128;
    const u32 v408 = u32(v406) % u32(8);
    const i32 v409 = i32(v239) ^ i32(v408);
    const i32 v410 = v409 * 16;
    const i32 v411 = v407 + v410;
    const i32 v412 = v404 + v411;
    const uint4 raw413 = load_matrices<false>(arena + v412 + 8192);
    const u32 v414 = bitcast<u32>(raw250.x);
    // ... 5 more of the last 1 lines: eabad877
    float4 sums420 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums420, v414, v415, v416, v417, v418, v419);
    const u32 v421 = bitcast<u32>(raw413.z);
    const u32 v422 = bitcast<u32>(raw413.w);
    float4 sums423 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums423, v414, v415, v416, v417, v421, v422);
    const uint4 raw424 = load_matrices<false>(arena + v412 + 10240);
    const u32 v425 = bitcast<u32>(raw424.x);
    const u32 v426 = bitcast<u32>(raw424.y);
    // ... 2 more of the last 9 lines: 03f3b788
    float4 sums441 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums441, v414, v415, v416, v417, v439, v440);
    const u32 v442 = bitcast<u32>(raw438.z);
    const u32 v443 = bitcast<u32>(raw438.w);
    float4 sums444 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums444, v414, v415, v416, v417, v442, v443);
    // Scale and mask the scores.
    const bool v445 = bool(u8(raw398.x >> 0));
    const bool v446 = !v445;
    const bool v447 = bool(u8(raw403.x >> 0));
    const bool v448 = !v447;
    const bool v449 = v446 | v448;
    const bool v450 = __any_sync(~0u, v449);
    const float v451 = sums420.x * 0.3606737554073334f;
    float score_0 = v451;
    // ... 31 more of the last 2 lines: 221b0ce5
    #pragma unroll 1
    for (i32 if_masked = 0; if_masked < i32(v450); if_masked += 1) {
      const u32 v483 = u32(thread) % u32(4);
      const i32 v484 = i32(v483) * 2;
      const i32 v485 = v393 + v484;
      const bool v486 = v485 < S;
      const i64 v487 = i64(v485) * mask_stride0;
      const auto raw488 = load<1>(mask + v487, v486);
      const i32 v489 = v485 + 1;
      const bool v490 = v489 < S;
      const i64 v491 = i64(v485) + i64(1);
      const i64 v492 = v491 * mask_stride0;
      // ... 14 more of the last 5 lines: f2cf3433
      const auto raw563 = load<1>(mask + v562, v560);
      const bool v564 = bool(u8(raw488.x >> 0));
      const float v565 = v564 ? score_0 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 2 lines: 7ab61485
      const float v596 = v564 ? score_16 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 1 lines: 842f6bcb
      score_0 = v565;
      // ... 31 more of the last 1 lines: 38a9ef8b
    }
    const i32 v612 = v393 + 64;
    const bool v613 = S < v612;
    float score_32 = score_0;
    // ... 31 more of the last 1 lines: a5340729
    #pragma unroll 1
    for (i32 if_at_edge = 0; if_at_edge < i32(v613); if_at_edge += 1) {
      const u32 v614 = u32(thread) % u32(4);
      const i32 v615 = i32(v614) * 2;
      const i32 v616 = v393 + v615;
      const i32 v617 = minimum(S, S);
      const bool v618 = v616 < v617;
      const float v619 = v618 ? score_32 : bitcast<float>(0xff800000u);
      const i32 v620 = v616 + 1;
      // ... 14 more of the last 3 lines: 7339d439
      const bool v663 = v662 < v617;
      const float v664 = v663 ? score_47 : bitcast<float>(0xff800000u);
      // ... 16 more of the last 1 lines: f2c5402c
      score_32 = v619;
      // ... 31 more of the last 1 lines: c5abf135
    }
    // Online softmax: raise each row's max, and rescale its sums.
    const float v681 = maximum(row_max_0, score_32);
    const float v682 = maximum(v681, score_33);
    // ... 14 more of the last 1 lines: b7f08409
    const float v697 = __shfl_xor_sync(~0u, v696, 1);
    const float v698 = maximum(v696, v697);
    const float v699 = __shfl_xor_sync(~0u, v698, 2);
    // ... 1 more of the last 19 lines: 3ae9951a
    // Add the weights times V.
    const i32 v719 = v404 + v248;
    const uint4 raw720 = load_matrices<true>(arena + v719 + 16384);
    const float v721 = maximum(v698, v699);
    const bool v722 = v721 == bitcast<float>(0xff800000u);
    const float v723 = v722 ? 0.0f : v721;
    const float v724 = row_max_0 - v723;
    const float v725 = fast_exp2(v724);
    const float v726 = acc_0 * v725;
    const float v727 = acc_1 * v725;
    // ... 1 more of the last 7 lines: 58549cf3
    const float v735 = score_32 - v723;
    const float v736 = fast_exp2(v735);
    const float v737 = score_33 - v723;
    const float v738 = fast_exp2(v737);
    const u32 v739 = pack_float16(v736, v738);
    // ... 3 more of the last 5 lines: f821bfe7
    const u32 v755 = bitcast<u32>(raw720.x);
    const u32 v756 = bitcast<u32>(raw720.y);
    float4 sums757 = {v726, v727, v733, v734};
    mma_sync_f16_f16(sums757, v739, v744, v749, v754, v755, v756);
    const float v758 = acc_2 * v725;
    const float v759 = acc_3 * v725;
    const float v760 = acc_6 * v732;
    const float v761 = acc_7 * v732;
    const u32 v762 = bitcast<u32>(raw720.z);
    const u32 v763 = bitcast<u32>(raw720.w);
    float4 sums764 = {v758, v759, v760, v761};
    mma_sync_f16_f16(sums764, v739, v744, v749, v754, v762, v763);
    const uint4 raw765 = load_matrices<true>(arena + v719 + 18432);
    const float v766 = score_36 - v723;
    const float v767 = fast_exp2(v766);
    const float v768 = score_37 - v723;
    const float v769 = fast_exp2(v768);
    const u32 v770 = pack_float16(v767, v769);
    // ... 3 more of the last 5 lines: 2c845719
    const u32 v786 = bitcast<u32>(raw765.x);
    const u32 v787 = bitcast<u32>(raw765.y);
    float4 sums788 = {sums757.x, sums757.y, sums757.z, sums757.w};
    mma_sync_f16_f16(sums788, v770, v775, v780, v785, v786, v787);
    const u32 v789 = bitcast<u32>(raw765.z);
    const u32 v790 = bitcast<u32>(raw765.w);
    float4 sums791 = {sums764.x, sums764.y, sums764.z, sums764.w};
    // ... 2 more of the last 29 lines: 532d7ad1
    mma_sync_f16_f16(sums845, v824, v829, v834, v839, v843, v844);
    // Hand the stage back.
    arrive(arena + 40992 + 8 * i32(v391));
    const float v846 = v736 + v738;
    // ... 14 more of the last 1 lines: 3addec3c
    const float v861 = fmaf(row_sum_0, v725, v860);
    // ... 1 more of the last 16 lines: 1fb060a4
    row_max_0 = v721;
    row_sum_0 = v861;
    acc_0 = sums842.x;
    acc_1 = sums842.y;
    acc_2 = sums845.x;
    acc_3 = sums845.y;
    // ... 1 more of the last 6 lines: 1f0657bf
  }
  arrive(arena + 40968 + 8 * 0);
  let_next_launch_start();
  // Write out each row.
  const float v878 = __shfl_xor_sync(~0u, row_sum_0, 1);
  const float v879 = row_sum_0 + v878;
  const float v880 = __shfl_xor_sync(~0u, v879, 2);
  const float v881 = v879 + v880;
  const bool v882 = v881 == 0.0f;
  const float v883 = 1.0f / v881;
  const float v884 = v882 ? v881 : v883;
  const float v885 = acc_0 * v884;
  const float v886 = acc_1 * v884;
  const u32 v887 = __umulhi(u32(tile), div_magic);
  const u32 v888 = v887 + u32(tile);
  const u32 v889 = v888 >> div_shift;
  const i32 v890 = i32(v889) * divisor;
  const i32 v891 = tile - v890;
  const i32 v892 = size - v891;
  const i32 v893 = v892 * 64;
  const i32 v894 = v893 + v236;
  const u32 v895 = u32(thread) % u32(32);
  const u32 v896 = u32(i32(v895)) / u32(4);
  const i32 v897 = v894 + i32(v896);
  const bool v898 = v897 < L;
  const i64 v899 = i64(v897) * result_stride0;
  const u32 v900 = u32(thread) % u32(4);
  const i32 v901 = i32(v900) * 2;
  const i64 v902 = i64(v901) * result_stride1;
  const i64 v903 = v899 + v902;
  store<4>(result + v903, v898, pack_float16(v885, v886));
  const float v904 = acc_2 * v884;
  const float v905 = acc_3 * v884;
  const i64 v906 = i64(v901) + i64(8);
  const i64 v907 = v906 * result_stride1;
  const i64 v908 = v899 + v907;
  store<4>(result + v908, v898, pack_float16(v904, v905));
  const float v909 = __shfl_xor_sync(~0u, row_sum_1, 1);
  const float v910 = row_sum_1 + v909;
  const float v911 = __shfl_xor_sync(~0u, v910, 2);
  const float v912 = v910 + v911;
  const bool v913 = v912 == 0.0f;
  const float v914 = 1.0f / v912;
  const float v915 = v913 ? v912 : v914;
  const float v916 = acc_4 * v915;
  const float v917 = acc_5 * v915;
  const i32 v918 = v897 + 8;
  const bool v919 = v918 < L;
  const i64 v920 = i64(v897) + i64(8);
  const i64 v921 = v920 * result_stride0;
  const i64 v922 = v921 + v902;
  store<4>(result + v922, v919, pack_float16(v916, v917));
  const float v923 = acc_6 * v915;
  const float v924 = acc_7 * v915;
  const i64 v925 = v921 + v907;
  store<4>(result + v925, v919, pack_float16(v923, v924));
}
