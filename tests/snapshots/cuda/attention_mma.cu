#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// result[...] = attention(q[...], k[...], v[...], temporary0[...], temporary0[...], mask[...])
// Group 1, in the bucket: aligned
extern "C" __global__ void __launch_bounds__(128, 4)
attention_mma_64x64_k0(
    const i64* temporary0,
    const u16* q,
    const u16* k,
    const u16* v,
    const bool* mask,
    u32* result,
    i32 size,  // (L + 63) // 64 - 1
    u32 div_magic,  // to divide by max((L + 63) // 64, 1)
    u32 div_shift,  // to divide by max((L + 63) // 64, 1)
    i32 divisor,  // (L + 63) // 64
    i32 L,
    i64 q_stride0,
    i32 S,
    i64 k_stride0,
    i64 v_stride0,
    i64 mask_stride0,
    i64 result_stride0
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
  wait_for_earlier_launches();
  const auto raw1 = load<8>(temporary0 + i64(0), true);
  const auto raw2 = load<8>(temporary0 + i64(0), true);
  const auto raw3 = load<8>(temporary0 + i64(1), true);
  const auto raw4 = load<8>(temporary0 + i64(1), true);
  // Start to load the queries.
  wait_for(arena + 40968 + 8 * 0, ~0 & 1);
  const u32 v5 = u32(thread) % u32(8);
  const bool v6 = i32(v5) < 2;
  if (v6) {
    const u32 v7 = u32(thread) / u32(8);
    const i32 v8 = i32(v7) * 128;
    const u32 v9 = u32(i32(v7)) % u32(8);
    const i32 v10 = i32(v5) ^ i32(v9);
    const i32 v11 = v10 * 16;
    const i32 v12 = v8 + v11;
    const u32 v13 = __umulhi(u32(tile), div_magic);
    const u32 v14 = v13 + u32(tile);
    const u32 v15 = v14 >> div_shift;
    const i32 v16 = i32(v15) * divisor;
    const i32 v17 = tile - v16;
    const i32 v18 = size - v17;
    const i32 v19 = v18 * 64;
    const i32 v20 = v19 + i32(v7);
    const i32 v21 = L + i32(-1);
    const i32 v22 = maximum(v21, 0);
    const i32 v23 = minimum(v20, v22);
    const i64 v24 = i64(v23) * q_stride0;
    const i32 v25 = i32(v5) * 8;
    const i64 v26 = v24 + i64(v25);
    const bool v27 = v20 < L;
    const bool v28 = v25 < 16;
    const bool v29 = v27 & v28;
    copy_vector(arena + v12 + 0, q + v26 + 0, v29);
  }
  if (v6) {
    const u32 v30 = u32(thread) / u32(8);
    const i32 v31 = i32(v30) * 128;
    const u32 v32 = u32(i32(v30)) % u32(8);
    const i32 v33 = i32(v5) ^ i32(v32);
    const i32 v34 = v33 * 16;
    const i32 v35 = v31 + v34;
    const u32 v36 = __umulhi(u32(tile), div_magic);
    const u32 v37 = v36 + u32(tile);
    const u32 v38 = v37 >> div_shift;
    const i32 v39 = i32(v38) * divisor;
    const i32 v40 = tile - v39;
    const i32 v41 = size - v40;
    const i32 v42 = v41 * 64;
    const i32 v43 = v42 + i32(v30);
    const i32 v44 = v43 + 16;
    // ... 2 more of the last 27 lines: 20a18db6
    const i32 v93 = L + i32(-1);
    const i32 v94 = maximum(v93, 0);
    const i32 v95 = minimum(v92, v94);
    const i64 v96 = i64(v95) * q_stride0;
    const i32 v97 = i32(v5) * 8;
    const i64 v98 = v96 + i64(v97);
    const bool v99 = v92 < L;
    const bool v100 = v97 < 16;
    const bool v101 = v99 & v100;
    copy_vector(arena + v83 + 6144, q + v98 + 0, v101);
  }
  arrive_after_copies(arena + 40960 + 8 * 0);
  // Start to load the first stages.
  const i64 v102 = bitcast<i64>(u64(raw3.y) << 32 | raw3.x);
  const i64 v103 = bitcast<i64>(u64(raw4.y) << 32 | raw4.x);
  const i32 v104 = maximum(i32(v102), i32(v103));
  const i32 v105 = minimum(S, v104);
  const i64 v106 = bitcast<i64>(u64(raw1.y) << 32 | raw1.x);
  const i64 v107 = bitcast<i64>(u64(raw2.y) << 32 | raw2.x);
  const i32 v108 = minimum(i32(v106), i32(v107));
  const i32 v109 = maximum(0, v108);
  const u32 v110 = u32(v109) / u32(64);
  const i32 v111 = i32(v110) * 64;
  const i32 v112 = v105 - v111;
  const i32 v113 = maximum(v112, 0);
  const i32 v114 = v113 + 63;
  const u32 v115 = u32(v114) / u32(64);
  const i32 v116 = minimum(i32(v115), 1);
  #pragma unroll 1
  for (i32 early = 0; early < v116; early += 1) {
    const u32 v117 = u32(early) % u32(2);
    const u32 v118 = u32(early) / u32(2);
    wait_for(arena + 40992 + 8 * i32(v117), ~i32(v118) & 1);
    if (v6) {
      const i32 v119 = i32(v117) * 16384;
      const u32 v120 = u32(thread) / u32(8);
      const i32 v121 = i32(v120) * 128;
      const u32 v122 = u32(i32(v120)) % u32(8);
      const i32 v123 = i32(v5) ^ i32(v122);
      const i32 v124 = v123 * 16;
      const i32 v125 = v121 + v124;
      const i32 v126 = v119 + v125;
      const i32 v127 = early * 64;
      const i32 v128 = v111 + v127;
      const i32 v129 = v128 + i32(v120);
      const i64 v130 = i64(v129) * k_stride0;
      const i32 v131 = i32(v5) * 8;
      const i64 v132 = v130 + i64(v131);
      const bool v133 = v129 < v105;
      const bool v134 = v131 < 16;
      const bool v135 = v133 & v134;
      copy_vector(arena + v126 + 8192, k + v132 + 0, v135);
    }
    if (v6) {
      const i32 v136 = i32(v117) * 16384;
      const u32 v137 = u32(thread) / u32(8);
      const i32 v138 = i32(v137) * 128;
      const u32 v139 = u32(i32(v137)) % u32(8);
      const i32 v140 = i32(v5) ^ i32(v139);
      const i32 v141 = v140 * 16;
      const i32 v142 = v138 + v141;
      const i32 v143 = v136 + v142;
      const i32 v144 = early * 64;
      const i32 v145 = v111 + v144;
      const i32 v146 = v145 + i32(v137);
      const i64 v147 = i64(v146) + i64(16);
      const i64 v148 = v147 * k_stride0;
      const i32 v149 = i32(v5) * 8;
      const i64 v150 = v148 + i64(v149);
      const i32 v151 = v146 + 16;
      // ... 2 more of the last 22 lines: a090120f
      const bool v190 = v189 < v105;
      const bool v191 = v187 < 16;
      const bool v192 = v190 & v191;
      copy_vector(arena + v181 + 14336, k + v188 + 0, v192);
    }
    if (v6) {
      const i32 v193 = i32(v117) * 16384;
      const u32 v194 = u32(thread) / u32(8);
      const i32 v195 = i32(v194) * 128;
      const u32 v196 = u32(i32(v194)) % u32(8);
      const i32 v197 = i32(v5) ^ i32(v196);
      const i32 v198 = v197 * 16;
      const i32 v199 = v195 + v198;
      const i32 v200 = v193 + v199;
      const i32 v201 = early * 64;
      const i32 v202 = v111 + v201;
      const i32 v203 = v202 + i32(v194);
      const i64 v204 = i64(v203) * v_stride0;
      const i32 v205 = i32(v5) * 8;
      const i64 v206 = v204 + i64(v205);
      const bool v207 = v203 < v105;
      const bool v208 = v205 < 16;
      const bool v209 = v207 & v208;
      copy_vector(arena + v200 + 16384, v + v206 + 0, v209);
    }
    if (v6) {
      const i32 v210 = i32(v117) * 16384;
      const u32 v211 = u32(thread) / u32(8);
      const i32 v212 = i32(v211) * 128;
      const u32 v213 = u32(i32(v211)) % u32(8);
      const i32 v214 = i32(v5) ^ i32(v213);
      const i32 v215 = v214 * 16;
      const i32 v216 = v212 + v215;
      const i32 v217 = v210 + v216;
      const i32 v218 = early * 64;
      const i32 v219 = v111 + v218;
      const i32 v220 = v219 + i32(v211);
      const i64 v221 = i64(v220) + i64(16);
      const i64 v222 = v221 * v_stride0;
      const i32 v223 = i32(v5) * 8;
      const i64 v224 = v222 + i64(v223);
      const i32 v225 = v220 + 16;
      // ... 2 more of the last 22 lines: 289684e8
      const bool v264 = v263 < v105;
      const bool v265 = v261 < 16;
      const bool v266 = v264 & v265;
      copy_vector(arena + v255 + 22528, v + v262 + 0, v266);
    }
    arrive_after_copies(arena + 40976 + 8 * i32(v117));
  }
  // Wait for the queries.
  wait_for(arena + 40960 + 8 * 0, 0 & 1);
  const u32 v267 = u32(thread) / u32(32);
  const i32 v268 = i32(v267) * 16;
  const i32 v269 = v268 * 128;
  const u32 v270 = u32(thread) / u32(8);
  const u32 v271 = u32(i32(v270)) % u32(2);
  const i32 v272 = i32(v271) * 8;
  const i32 v273 = i32(v5) + v272;
  const i32 v274 = v273 * 128;
  const u32 v275 = u32(thread) / u32(16);
  const u32 v276 = u32(i32(v275)) % u32(2);
  const u32 v277 = u32(v273) % u32(8);
  const i32 v278 = i32(v276) ^ i32(v277);
  const i32 v279 = v278 * 16;
  const i32 v280 = v274 + v279;
  const i32 v281 = v269 + v280;
  const uint4 raw282 = load_matrices<false>(arena + v281 + 0);
  // The main loop.
  float row_max_0 = bitcast<float>(0xff800000u);
  float row_sum_0 = 0.0f;
  float acc_0 = 0.0f;
  float acc_1 = 0.0f;
  float acc_2 = 0.0f;
  float acc_3 = 0.0f;
  // ... 1 more of the last 6 lines: b1c48f37
  #pragma unroll 1
  for (i32 iteration = 0; iteration < i32(v115); iteration += 1) {
    // Start to load a later stage.
    const i32 v283 = iteration + 1;
    const bool v284 = v283 < i32(v115);
    if (v284) {
      const u32 v285 = u32(v283) % u32(2);
      const u32 v286 = u32(v283) / u32(2);
      wait_for(arena + 40992 + 8 * i32(v285), ~i32(v286) & 1);
      if (v6) {
        const i32 v287 = i32(v285) * 16384;
        const i32 v288 = i32(v270) * 128;
        const u32 v289 = u32(i32(v270)) % u32(8);
        const i32 v290 = i32(v5) ^ i32(v289);
        const i32 v291 = v290 * 16;
        const i32 v292 = v288 + v291;
        const i32 v293 = v287 + v292;
        const i32 v294 = iteration * 64;
        const i32 v295 = v111 + v294;
        const i32 v296 = v295 + i32(v270);
        const i64 v297 = i64(v296) + i64(64);
        const i64 v298 = v297 * k_stride0;
        const i32 v299 = i32(v5) * 8;
        const i64 v300 = v298 + i64(v299);
        const i32 v301 = v296 + 64;
        const bool v302 = v301 < v105;
        const bool v303 = v299 < 16;
        const bool v304 = v302 & v303;
        copy_vector(arena + v293 + 8192, k + v300 + 0, v304);
      }
      // ... 3 more of the last 21 lines: 5f18a605
      if (v6) {
        const i32 v359 = i32(v285) * 16384;
        const i32 v360 = i32(v270) * 128;
        const u32 v361 = u32(i32(v270)) % u32(8);
        const i32 v362 = i32(v5) ^ i32(v361);
        const i32 v363 = v362 * 16;
        const i32 v364 = v360 + v363;
        const i32 v365 = v359 + v364;
        const i32 v366 = iteration * 64;
        const i32 v367 = v111 + v366;
        const i32 v368 = v367 + i32(v270);
        const i64 v369 = i64(v368) + i64(64);
        const i64 v370 = v369 * v_stride0;
        const i32 v371 = i32(v5) * 8;
        const i64 v372 = v370 + i64(v371);
        const i32 v373 = v368 + 64;
        const bool v374 = v373 < v105;
        const bool v375 = v371 < 16;
        const bool v376 = v374 & v375;
        copy_vector(arena + v365 + 16384, v + v372 + 0, v376);
      }
      // ... 3 more of the last 21 lines: 07593de9
      arrive_after_copies(arena + 40976 + 8 * i32(v285));
    }
    // Wait for this stage.
    const u32 v431 = u32(iteration) % u32(2);
    const u32 v432 = u32(iteration) / u32(2);
    wait_for(arena + 40976 + 8 * i32(v431), i32(v432) & 1);
    // The scores of a key block: Q times K.
    const i32 v433 = iteration * 64;
    const i32 v434 = v111 + v433;
    const u32 v435 = u32(thread) % u32(32);
    const i32 v436 = v434 + i32(v435);
    const bool v437 = v436 < v105;
    const i64 v438 = i64(v436) * mask_stride0;
    const auto raw439 = load<1>(mask + v438, v437);
    const i32 v440 = v436 + 32;
    const bool v441 = v440 < v105;
    const i64 v442 = i64(v436) + i64(32);
    const i64 v443 = v442 * mask_stride0;
    const auto raw444 = load<1>(mask + v443, v441);
    const i32 v445 = i32(v431) * 16384;
    const i32 v446 = i32(v276) * 8;
    const i32 v447 = i32(v5) + v446;
    const i32 v448 = v447 * 128;
    const u32 v449 = u32(v447) % u32(8);
    const i32 v450 = i32(v271) ^ i32(v449);
    const i32 v451 = v450 * 16;
    const i32 v452 = v448 + v451;
    const i32 v453 = v445 + v452;
    const uint4 raw454 = load_matrices<false>(arena + v453 + 8192);
    const u32 v455 = bitcast<u32>(raw282.x);
    // ... 5 more of the last 1 lines: 835835ee
    float4 sums461 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums461, v455, v456, v457, v458, v459, v460);
    const u32 v462 = bitcast<u32>(raw454.z);
    const u32 v463 = bitcast<u32>(raw454.w);
    float4 sums464 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums464, v455, v456, v457, v458, v462, v463);
    const uint4 raw465 = load_matrices<false>(arena + v453 + 10240);
    const u32 v466 = bitcast<u32>(raw465.x);
    const u32 v467 = bitcast<u32>(raw465.y);
    // ... 2 more of the last 9 lines: 5e52aff7
    float4 sums482 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums482, v455, v456, v457, v458, v480, v481);
    const u32 v483 = bitcast<u32>(raw479.z);
    const u32 v484 = bitcast<u32>(raw479.w);
    float4 sums485 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums485, v455, v456, v457, v458, v483, v484);
    // Scale and mask the scores.
    const bool v486 = bool(u8(raw439.x >> 0));
    const bool v487 = !v486;
    const bool v488 = bool(u8(raw444.x >> 0));
    const bool v489 = !v488;
    const bool v490 = v487 | v489;
    const bool v491 = __any_sync(~0u, v490);
    float score_0 = sums461.x;
    // ... 31 more of the last 1 lines: c59a25a9
    #pragma unroll 1
    for (i32 if_masked = 0; if_masked < i32(v491); if_masked += 1) {
      const u32 v492 = u32(thread) % u32(4);
      const i32 v493 = i32(v492) * 2;
      const i32 v494 = v434 + v493;
      const bool v495 = v494 < v105;
      const i64 v496 = i64(v494) * mask_stride0;
      const auto raw497 = load<1>(mask + v496, v495);
      const i32 v498 = v494 + 1;
      const bool v499 = v498 < v105;
      const i64 v500 = i64(v494) + i64(1);
      const i64 v501 = v500 * mask_stride0;
      // ... 14 more of the last 5 lines: 72846d04
      const auto raw572 = load<1>(mask + v571, v569);
      const bool v573 = bool(u8(raw497.x >> 0));
      const float v574 = v573 ? score_0 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 2 lines: d8c23f96
      const float v605 = v573 ? score_16 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 1 lines: 5b3db48a
      score_0 = v574;
      // ... 31 more of the last 1 lines: aa8161a1
    }
    const i32 v621 = minimum(S, v105);
    const i32 v622 = v434 + 64;
    const bool v623 = v621 < v622;
    float score_32 = score_0;
    // ... 31 more of the last 1 lines: a5340729
    #pragma unroll 1
    for (i32 if_at_edge = 0; if_at_edge < i32(v623); if_at_edge += 1) {
      const u32 v624 = u32(thread) % u32(4);
      const i32 v625 = i32(v624) * 2;
      const i32 v626 = v434 + v625;
      const i32 v627 = v621 - v626;
      const bool v628 = 0 < v627;
      const float v629 = v628 ? score_32 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 2 lines: 592e7290
      const float v660 = v628 ? score_48 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 1 lines: 943fcdb3
      score_32 = v629;
      // ... 31 more of the last 1 lines: 997d7a3b
    }
    // Online softmax: raise each row's max, and weigh its keys.
    const float v676 = maximum(row_max_0, score_33);
    const float v677 = maximum(v676, score_35);
    // ... 6 more of the last 1 lines: cd572727
    const float v684 = maximum(score_32, score_34);
    const float v685 = maximum(v684, score_36);
    // ... 5 more of the last 1 lines: 23bc8c50
    const float v691 = maximum(v683, v690);
    const float v692 = __shfl_xor_sync(~0u, v691, 1);
    const float v693 = maximum(v691, v692);
    const float v694 = __shfl_xor_sync(~0u, v693, 2);
    // ... 1 more of the last 19 lines: ceb56e1b
    const float v714 = maximum(v693, v694);
    const bool v715 = v714 == bitcast<float>(0xff800000u);
    const float v716 = v715 ? 0.0f : v714;
    const float v717 = fabsf(v716);
    const bool v718 = 181704.375f < v717;
    // ... 1 more of the last 5 lines: 63ed5881
    const bool v724 = v718 | v723;
    const bool v725 = __any_sync(~0u, v724);
    float score_64 = score_32;
    // ... 31 more of the last 1 lines: 378186b1
    #pragma unroll 1
    for (i32 if_large = 0; if_large < i32(v725); if_large += 1) {
      const float v726 = v718 ? v716 : 0.0f;
      const float v727 = score_64 - v726;
      // ... 15 more of the last 1 lines: d587f77a
      // ... 1 more of the last 17 lines: a38a4ddd
      score_64 = v727;
      // ... 31 more of the last 1 lines: 832db466
    }
    // Rescale the sums, and add the weights times V.
    const i32 v760 = v445 + v280;
    const uint4 raw761 = load_matrices<true>(arena + v760 + 16384);
    const float v762 = row_max_0 - v716;
    const float v763 = v762 * 0.3606737554073334f;
    const float v764 = fast_exp2(v763);
    const float v765 = acc_0 * v764;
    const float v766 = acc_1 * v764;
    // ... 1 more of the last 5 lines: 0ddec566
    const bool v772 = !v718;
    const float v773 = -v716;
    const float v774 = v773 * 0.3606737554073334f;
    const float v775 = v772 ? v774 : 0.0f;
    const float v776 = fmaf(score_64, 0.3606737554073334f, v775);
    const float v777 = fast_exp2(v776);
    const float v778 = fmaf(score_65, 0.3606737554073334f, v775);
    const float v779 = fast_exp2(v778);
    const u32 v780 = pack_float16(v777, v779);
    // ... 1 more of the last 9 lines: bd514dc6
    const float v790 = fmaf(score_66, 0.3606737554073334f, v775);
    const float v791 = fast_exp2(v790);
    const float v792 = fmaf(score_67, 0.3606737554073334f, v775);
    const float v793 = fast_exp2(v792);
    const u32 v794 = pack_float16(v791, v793);
    // ... 1 more of the last 5 lines: 296840cf
    const u32 v800 = bitcast<u32>(raw761.x);
    const u32 v801 = bitcast<u32>(raw761.y);
    float4 sums802 = {v765, v766, v770, v771};
    mma_sync_f16_f16(sums802, v780, v789, v794, v799, v800, v801);
    const float v803 = acc_2 * v764;
    const float v804 = acc_3 * v764;
    const float v805 = acc_6 * v769;
    const float v806 = acc_7 * v769;
    const u32 v807 = bitcast<u32>(raw761.z);
    const u32 v808 = bitcast<u32>(raw761.w);
    float4 sums809 = {v803, v804, v805, v806};
    mma_sync_f16_f16(sums809, v780, v789, v794, v799, v807, v808);
    const uint4 raw810 = load_matrices<true>(arena + v760 + 18432);
    const float v811 = fmaf(score_68, 0.3606737554073334f, v775);
    const float v812 = fast_exp2(v811);
    const float v813 = fmaf(score_69, 0.3606737554073334f, v775);
    const float v814 = fast_exp2(v813);
    const u32 v815 = pack_float16(v812, v814);
    // ... 3 more of the last 5 lines: bd9eb789
    const u32 v831 = bitcast<u32>(raw810.x);
    const u32 v832 = bitcast<u32>(raw810.y);
    float4 sums833 = {sums802.x, sums802.y, sums802.z, sums802.w};
    mma_sync_f16_f16(sums833, v815, v820, v825, v830, v831, v832);
    const u32 v834 = bitcast<u32>(raw810.z);
    const u32 v835 = bitcast<u32>(raw810.w);
    float4 sums836 = {sums809.x, sums809.y, sums809.z, sums809.w};
    // ... 2 more of the last 29 lines: bcb62588
    mma_sync_f16_f16(sums890, v869, v874, v879, v884, v888, v889);
    // Hand the stage back.
    arrive(arena + 40992 + 8 * i32(v431));
    const float v891 = v777 + v791;
    // ... 14 more of the last 1 lines: 8944c05b
    const float v906 = fmaf(row_sum_0, v764, v905);
    // ... 1 more of the last 16 lines: 705cb72d
    row_max_0 = v714;
    row_sum_0 = v906;
    acc_0 = sums887.x;
    acc_1 = sums887.y;
    acc_2 = sums890.x;
    acc_3 = sums890.y;
    // ... 1 more of the last 6 lines: 4aab7c6b
  }
  arrive(arena + 40968 + 8 * 0);
  let_next_launch_start();
  // Write out each row.
  const float v923 = __shfl_xor_sync(~0u, row_sum_0, 1);
  const float v924 = row_sum_0 + v923;
  const float v925 = __shfl_xor_sync(~0u, v924, 2);
  const float v926 = v924 + v925;
  const bool v927 = v926 == 0.0f;
  const float v928 = 1.0f / v926;
  const float v929 = v927 ? v926 : v928;
  const float v930 = acc_0 * v929;
  const float v931 = acc_1 * v929;
  const u32 v932 = pack_float16(v930, v931);
  const u32 v933 = __umulhi(u32(tile), div_magic);
  const u32 v934 = v933 + u32(tile);
  const u32 v935 = v934 >> div_shift;
  const i32 v936 = i32(v935) * divisor;
  const i32 v937 = tile - v936;
  const i32 v938 = size - v937;
  const i32 v939 = v938 * 64;
  const u32 v940 = u32(thread) % u32(32);
  const u32 v941 = u32(i32(v940)) / u32(4);
  const i32 v942 = v268 + i32(v941);
  const i32 v943 = v939 + v942;
  const bool v944 = v943 < L;
  const i32 v945 = L + i32(-1);
  const i32 v946 = maximum(v945, 0);
  const i32 v947 = minimum(v943, v946);
  const i64 v948 = i64(v947) * result_stride0;
  const u64 v949 = u64(v948) / u64(2);
  const u32 v950 = u32(thread) % u32(4);
  const i32 v951 = i32(v950) * 2;
  const u32 v952 = u32(v951) / u32(2);
  const i64 v953 = i64(v949) + i64(i32(v952));
  store<4>(result + v953, v944, bitcast<u32>(v932));
  const float v954 = acc_2 * v929;
  const float v955 = acc_3 * v929;
  const u32 v956 = pack_float16(v954, v955);
  store<4, 16>(result + v953, v944, bitcast<u32>(v956));
  const float v957 = __shfl_xor_sync(~0u, row_sum_1, 1);
  const float v958 = row_sum_1 + v957;
  const float v959 = __shfl_xor_sync(~0u, v958, 2);
  const float v960 = v958 + v959;
  const bool v961 = v960 == 0.0f;
  const float v962 = 1.0f / v960;
  const float v963 = v961 ? v960 : v962;
  const float v964 = acc_4 * v963;
  const float v965 = acc_5 * v963;
  const u32 v966 = pack_float16(v964, v965);
  const i32 v967 = v943 + 8;
  const bool v968 = v967 < L;
  const i32 v969 = minimum(v967, v946);
  const i64 v970 = i64(v969) * result_stride0;
  const u64 v971 = u64(v970) / u64(2);
  const i64 v972 = i64(v971) + i64(i32(v952));
  store<4>(result + v972, v968, bitcast<u32>(v966));
  const float v973 = acc_6 * v963;
  const float v974 = acc_7 * v963;
  const u32 v975 = pack_float16(v973, v974);
  store<4, 16>(result + v972, v968, bitcast<u32>(v975));
}
