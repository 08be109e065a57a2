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
    f16* result,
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
    const float v492 = sums461.x * 0.3606737554073334f;
    float score_0 = v492;
    // ... 31 more of the last 2 lines: 7313eea9
    #pragma unroll 1
    for (i32 if_masked = 0; if_masked < i32(v491); if_masked += 1) {
      const u32 v524 = u32(thread) % u32(4);
      const i32 v525 = i32(v524) * 2;
      const i32 v526 = v434 + v525;
      const bool v527 = v526 < v105;
      const i64 v528 = i64(v526) * mask_stride0;
      const auto raw529 = load<1>(mask + v528, v527);
      const i32 v530 = v526 + 1;
      const bool v531 = v530 < v105;
      const i64 v532 = i64(v526) + i64(1);
      const i64 v533 = v532 * mask_stride0;
      // ... 14 more of the last 5 lines: b1a36fef
      const auto raw604 = load<1>(mask + v603, v601);
      const bool v605 = bool(u8(raw529.x >> 0));
      const float v606 = v605 ? score_0 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 2 lines: a38cef71
      const float v637 = v605 ? score_16 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 1 lines: 92c72e17
      score_0 = v606;
      // ... 31 more of the last 1 lines: 2e9390a3
    }
    const i32 v653 = minimum(S, v105);
    const i32 v654 = v434 + 64;
    const bool v655 = v653 < v654;
    float score_32 = score_0;
    // ... 31 more of the last 1 lines: a5340729
    #pragma unroll 1
    for (i32 if_at_edge = 0; if_at_edge < i32(v655); if_at_edge += 1) {
      const u32 v656 = u32(thread) % u32(4);
      const i32 v657 = i32(v656) * 2;
      const i32 v658 = v434 + v657;
      const bool v659 = v658 < v653;
      const float v660 = v659 ? score_32 : bitcast<float>(0xff800000u);
      const i32 v661 = v658 + 1;
      // ... 14 more of the last 3 lines: 812dfcc5
      const bool v704 = v703 < v653;
      const float v705 = v704 ? score_47 : bitcast<float>(0xff800000u);
      // ... 16 more of the last 1 lines: bdca87d3
      score_32 = v660;
      // ... 31 more of the last 1 lines: 5fa93ca4
    }
    // Online softmax: raise each row's max, and weigh its keys.
    const float v722 = maximum(row_max_0, score_32);
    const float v723 = maximum(v722, score_33);
    // ... 14 more of the last 1 lines: 9df9c3c9
    const float v738 = __shfl_xor_sync(~0u, v737, 1);
    const float v739 = maximum(v737, v738);
    const float v740 = __shfl_xor_sync(~0u, v739, 2);
    // ... 1 more of the last 19 lines: cc59af62
    // Rescale the sums, and add the weights times V.
    const i32 v760 = v445 + v280;
    const uint4 raw761 = load_matrices<true>(arena + v760 + 16384);
    const float v762 = maximum(v739, v740);
    const bool v763 = v762 == bitcast<float>(0xff800000u);
    const float v764 = v763 ? 0.0f : v762;
    const float v765 = row_max_0 - v764;
    const float v766 = fast_exp2(v765);
    const float v767 = acc_0 * v766;
    const float v768 = acc_1 * v766;
    // ... 1 more of the last 7 lines: 678bce17
    const float v776 = score_32 - v764;
    const float v777 = fast_exp2(v776);
    const float v778 = score_33 - v764;
    const float v779 = fast_exp2(v778);
    const u32 v780 = pack_float16(v777, v779);
    // ... 3 more of the last 5 lines: 08ae26dd
    const u32 v796 = bitcast<u32>(raw761.x);
    const u32 v797 = bitcast<u32>(raw761.y);
    float4 sums798 = {v767, v768, v774, v775};
    mma_sync_f16_f16(sums798, v780, v785, v790, v795, v796, v797);
    const float v799 = acc_2 * v766;
    const float v800 = acc_3 * v766;
    const float v801 = acc_6 * v773;
    const float v802 = acc_7 * v773;
    const u32 v803 = bitcast<u32>(raw761.z);
    const u32 v804 = bitcast<u32>(raw761.w);
    float4 sums805 = {v799, v800, v801, v802};
    mma_sync_f16_f16(sums805, v780, v785, v790, v795, v803, v804);
    const uint4 raw806 = load_matrices<true>(arena + v760 + 18432);
    const float v807 = score_36 - v764;
    const float v808 = fast_exp2(v807);
    const float v809 = score_37 - v764;
    const float v810 = fast_exp2(v809);
    const u32 v811 = pack_float16(v808, v810);
    // ... 3 more of the last 5 lines: e7a8b98d
    const u32 v827 = bitcast<u32>(raw806.x);
    const u32 v828 = bitcast<u32>(raw806.y);
    float4 sums829 = {sums798.x, sums798.y, sums798.z, sums798.w};
    mma_sync_f16_f16(sums829, v811, v816, v821, v826, v827, v828);
    const u32 v830 = bitcast<u32>(raw806.z);
    const u32 v831 = bitcast<u32>(raw806.w);
    float4 sums832 = {sums805.x, sums805.y, sums805.z, sums805.w};
    // ... 2 more of the last 29 lines: b9276223
    mma_sync_f16_f16(sums886, v865, v870, v875, v880, v884, v885);
    // Hand the stage back.
    arrive(arena + 40992 + 8 * i32(v431));
    const float v887 = v777 + v779;
    // ... 14 more of the last 1 lines: 8819533b
    const float v902 = fmaf(row_sum_0, v766, v901);
    // ... 1 more of the last 16 lines: ee81ff1c
    row_max_0 = v762;
    row_sum_0 = v902;
    acc_0 = sums883.x;
    acc_1 = sums883.y;
    acc_2 = sums886.x;
    acc_3 = sums886.y;
    // ... 1 more of the last 6 lines: f0fb9c34
  }
  arrive(arena + 40968 + 8 * 0);
  let_next_launch_start();
  // Write out each row.
  const float v919 = __shfl_xor_sync(~0u, row_sum_0, 1);
  const float v920 = row_sum_0 + v919;
  const float v921 = __shfl_xor_sync(~0u, v920, 2);
  const float v922 = v920 + v921;
  const bool v923 = v922 == 0.0f;
  const float v924 = 1.0f / v922;
  const float v925 = v923 ? v922 : v924;
  const float v926 = acc_0 * v925;
  const float v927 = acc_1 * v925;
  const u32 v928 = __umulhi(u32(tile), div_magic);
  const u32 v929 = v928 + u32(tile);
  const u32 v930 = v929 >> div_shift;
  const i32 v931 = i32(v930) * divisor;
  const i32 v932 = tile - v931;
  const i32 v933 = size - v932;
  const i32 v934 = v933 * 64;
  const i32 v935 = v934 + v268;
  const u32 v936 = u32(thread) % u32(32);
  const u32 v937 = u32(i32(v936)) / u32(4);
  const i32 v938 = v935 + i32(v937);
  const bool v939 = v938 < L;
  const i32 v940 = L + i32(-1);
  const i32 v941 = maximum(v940, 0);
  const i32 v942 = minimum(v938, v941);
  const i64 v943 = i64(v942) * result_stride0;
  const u32 v944 = u32(thread) % u32(4);
  const i32 v945 = i32(v944) * 2;
  const i64 v946 = i64(v945) * result_stride1;
  const i64 v947 = v943 + v946;
  store<4>(result + v947, v939, pack_float16(v926, v927));
  const float v948 = acc_2 * v925;
  const float v949 = acc_3 * v925;
  const i64 v950 = i64(v945) + i64(8);
  const i64 v951 = v950 * result_stride1;
  const i64 v952 = v943 + v951;
  store<4>(result + v952, v939, pack_float16(v948, v949));
  const float v953 = __shfl_xor_sync(~0u, row_sum_1, 1);
  const float v954 = row_sum_1 + v953;
  const float v955 = __shfl_xor_sync(~0u, v954, 2);
  const float v956 = v954 + v955;
  const bool v957 = v956 == 0.0f;
  const float v958 = 1.0f / v956;
  const float v959 = v957 ? v956 : v958;
  const float v960 = acc_4 * v959;
  const float v961 = acc_5 * v959;
  const i32 v962 = v938 + 8;
  const bool v963 = v962 < L;
  const i32 v964 = minimum(v962, v941);
  const i64 v965 = i64(v964) * result_stride0;
  const i64 v966 = v965 + v946;
  store<4>(result + v966, v963, pack_float16(v960, v961));
  const float v967 = acc_6 * v959;
  const float v968 = acc_7 * v959;
  const i64 v969 = v965 + v951;
  store<4>(result + v969, v963, pack_float16(v967, v968));
}
