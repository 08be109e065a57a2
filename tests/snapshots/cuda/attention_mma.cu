#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
extern "C" __global__ void __launch_bounds__(128, 4)
attention_mma_64x64_k0(const u16* p0, const u16* p1, const u16* p2, const bool* p3, u16* p4, i32 n0, u32 n1, u32 n2, i32 n3, i64 n4, i32 n5, i32 n6, i64 n7, i64 n8, i64 n9, i64 n10, i64 n11) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  if (thread == 0) {
    open_signals(arena + 40960, 1, 128);
    open_signals(arena + 40968, 1, 128);
    open_signals(arena + 40976, 2, 128);
    open_signals(arena + 40992, 2, 128);
  }
  __syncthreads();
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
    const u32 v10 = __umulhi(u32(tile), n1);
    const u32 v11 = v10 + u32(tile);
    const u32 v12 = v11 >> n2;
    const i32 v13 = i32(v12) * n3;
    const i32 v14 = tile - v13;
    const i32 v15 = n0 - v14;
    const i32 v16 = v15 * 64;
    const i32 v17 = v16 + i32(v4);
    const i64 v18 = i64(v17) * n4;
    const i64 v19 = v18 + i64(v2);
    const bool v20 = v17 < n5;
    const bool v21 = v20 & v3;
    copy_vector(arena + v9 + 0, p0 + v19 + 0, v21);
    const i64 v22 = i64(v17) + i64(16);
    const i64 v23 = v22 * n4;
    const i64 v24 = v23 + i64(v2);
    const i32 v25 = v17 + 16;
    // ... 2 more of the last 7 lines: 27ccc16a
    const bool v38 = v37 < n5;
    const bool v39 = v38 & v3;
    copy_vector(arena + v9 + 6144, p0 + v36 + 0, v39);
  }
  arrive_after_copies(arena + 40960 + 8 * 0);
  const i32 v40 = maximum(n6, 0);
  const i32 v41 = v40 + 63;
  const u32 v42 = u32(v41) / u32(64);
  const i32 v43 = minimum(i32(v42), 1);
#pragma unroll 1
  for (i32 index44 = 0; index44 < v43; index44 += 1) {
    const u32 v45 = u32(index44) % u32(2);
    const u32 v46 = u32(index44) / u32(2);
    wait_for(arena + 40992 + 8 * i32(v45), ~i32(v46) & 1);
    if (v3) {
      const i32 v47 = i32(v45) * 16384;
      const u32 v48 = u32(thread) / u32(8);
      const i32 v49 = i32(v48) * 128;
      const u32 v50 = u32(i32(v48)) % u32(8);
      const i32 v51 = i32(v1) ^ i32(v50);
      const i32 v52 = v51 * 16;
      const i32 v53 = v49 + v52;
      const i32 v54 = v47 + v53;
      const i32 v55 = index44 * 64;
      const i32 v56 = v55 + i32(v48);
      const i64 v57 = i64(v56) * n7;
      const i64 v58 = v57 + i64(v2);
      const bool v59 = v56 < n6;
      const bool v60 = v59 & v3;
      copy_vector(arena + v54 + 8192, p1 + v58 + 0, v60);
      const i64 v61 = i64(v56) + i64(16);
      const i64 v62 = v61 * n7;
      const i64 v63 = v62 + i64(v2);
      const i32 v64 = v56 + 16;
      // ... 2 more of the last 7 lines: d9faf20b
      const bool v77 = v76 < n6;
      const bool v78 = v77 & v3;
      copy_vector(arena + v54 + 14336, p1 + v75 + 0, v78);
    }
    if (v3) {
      const i32 v79 = i32(v45) * 16384;
      const u32 v80 = u32(thread) / u32(8);
      const i32 v81 = i32(v80) * 128;
      const u32 v82 = u32(i32(v80)) % u32(8);
      const i32 v83 = i32(v1) ^ i32(v82);
      const i32 v84 = v83 * 16;
      const i32 v85 = v81 + v84;
      const i32 v86 = v79 + v85;
      const i32 v87 = index44 * 64;
      const i32 v88 = v87 + i32(v80);
      const i64 v89 = i64(v88) * n8;
      const i64 v90 = v89 + i64(v2);
      const bool v91 = v88 < n6;
      const bool v92 = v91 & v3;
      copy_vector(arena + v86 + 16384, p2 + v90 + 0, v92);
      const i64 v93 = i64(v88) + i64(16);
      const i64 v94 = v93 * n8;
      const i64 v95 = v94 + i64(v2);
      const i32 v96 = v88 + 16;
      // ... 2 more of the last 7 lines: ccd17a09
      const bool v109 = v108 < n6;
      const bool v110 = v109 & v3;
      copy_vector(arena + v86 + 22528, p2 + v107 + 0, v110);
    }
    arrive_after_copies(arena + 40976 + 8 * i32(v45));
  }
  wait_for(arena + 40960 + 8 * 0, 0 & 1);
  const u32 v111 = u32(thread) / u32(32);
  const i32 v112 = i32(v111) * 16;
  const i32 v113 = v112 * 128;
  const u32 v114 = u32(thread) / u32(8);
  const u32 v115 = u32(i32(v114)) % u32(2);
  const i32 v116 = i32(v115) * 8;
  const i32 v117 = i32(v1) + v116;
  const i32 v118 = v117 * 128;
  const u32 v119 = u32(thread) / u32(16);
  const u32 v120 = u32(i32(v119)) % u32(2);
  const u32 v121 = u32(v117) % u32(8);
  const i32 v122 = i32(v120) ^ i32(v121);
  const i32 v123 = v122 * 16;
  const i32 v124 = v118 + v123;
  const i32 v125 = v113 + v124;
  const uint4 raw126 = load_matrices<false>(arena + v125 + 0);
  float total127 = bitcast<float>(0xff800000u);
  float total128 = 0.0f;
  // ... 4 more of the last 1 lines: db9332d5
  // ... 1 more of the last 6 lines: 20cb78f1
#pragma unroll 1
  for (i32 index139 = 0; index139 < i32(v42); index139 += 1) {
    const i32 v140 = index139 + 1;
    const bool v141 = v140 < i32(v42);
    if (v141) {
      const u32 v142 = u32(v140) % u32(2);
      const u32 v143 = u32(v140) / u32(2);
      wait_for(arena + 40992 + 8 * i32(v142), ~i32(v143) & 1);
      if (v3) {
        const i32 v144 = i32(v142) * 16384;
        const i32 v145 = i32(v114) * 128;
        const u32 v146 = u32(i32(v114)) % u32(8);
        const i32 v147 = i32(v1) ^ i32(v146);
        const i32 v148 = v147 * 16;
        const i32 v149 = v145 + v148;
        const i32 v150 = v144 + v149;
        const i32 v151 = index139 * 64;
        const i32 v152 = v151 + i32(v114);
        const i64 v153 = i64(v152) + i64(64);
        const i64 v154 = v153 * n7;
        const i64 v155 = v154 + i64(v2);
        const i32 v156 = v152 + 64;
        const bool v157 = v156 < n6;
        const bool v158 = v157 & v3;
        copy_vector(arena + v150 + 8192, p1 + v155 + 0, v158);
        // ... 3 more of the last 7 lines: 7af37d95
      }
      if (v3) {
        const i32 v177 = i32(v142) * 16384;
        const i32 v178 = i32(v114) * 128;
        const u32 v179 = u32(i32(v114)) % u32(8);
        const i32 v180 = i32(v1) ^ i32(v179);
        const i32 v181 = v180 * 16;
        const i32 v182 = v178 + v181;
        const i32 v183 = v177 + v182;
        const i32 v184 = index139 * 64;
        const i32 v185 = v184 + i32(v114);
        const i64 v186 = i64(v185) + i64(64);
        const i64 v187 = v186 * n8;
        const i64 v188 = v187 + i64(v2);
        const i32 v189 = v185 + 64;
        const bool v190 = v189 < n6;
        const bool v191 = v190 & v3;
        copy_vector(arena + v183 + 16384, p2 + v188 + 0, v191);
        // ... 3 more of the last 7 lines: 79ab02e7
      }
      arrive_after_copies(arena + 40976 + 8 * i32(v142));
    }
    const u32 v210 = u32(index139) % u32(2);
    const u32 v211 = u32(index139) / u32(2);
    wait_for(arena + 40976 + 8 * i32(v210), i32(v211) & 1);
    const i32 v212 = index139 * 64;
    const u32 v213 = u32(thread) % u32(32);
    const i32 v214 = v212 + i32(v213);
    const bool v215 = v214 < n6;
    const i64 v216 = i64(v214) * n9;
    const auto raw217 = load<1>(p3 + v216, v215);
    const i32 v218 = v214 + 32;
    const bool v219 = v218 < n6;
    const i64 v220 = i64(v214) + i64(32);
    const i64 v221 = v220 * n9;
    const auto raw222 = load<1>(p3 + v221, v219);
    const i32 v223 = i32(v210) * 16384;
    const i32 v224 = i32(v120) * 8;
    const i32 v225 = i32(v1) + v224;
    const i32 v226 = v225 * 128;
    const u32 v227 = u32(v225) % u32(8);
    const i32 v228 = i32(v115) ^ i32(v227);
    const i32 v229 = v228 * 16;
    const i32 v230 = v226 + v229;
    const i32 v231 = v223 + v230;
    const uint4 raw232 = load_matrices<false>(arena + v231 + 8192);
    const u32 v233 = bitcast<u32>(raw126.x);
    // ... 5 more of the last 1 lines: 3f4bb80c
    float4 sums239 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums239, v233, v234, v235, v236, v237, v238);
    const u32 v240 = bitcast<u32>(raw232.z);
    const u32 v241 = bitcast<u32>(raw232.w);
    float4 sums242 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums242, v233, v234, v235, v236, v240, v241);
    const uint4 raw243 = load_matrices<false>(arena + v231 + 10240);
    const u32 v244 = bitcast<u32>(raw243.x);
    const u32 v245 = bitcast<u32>(raw243.y);
    // ... 2 more of the last 9 lines: a1bf1df9
    float4 sums260 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums260, v233, v234, v235, v236, v258, v259);
    const u32 v261 = bitcast<u32>(raw257.z);
    const u32 v262 = bitcast<u32>(raw257.w);
    float4 sums263 = {0.0f, 0.0f, 0.0f, 0.0f};
    mma_sync_f16_f16(sums263, v233, v234, v235, v236, v261, v262);
    const bool v264 = bool(u8(raw217.x >> 0));
    const bool v265 = !v264;
    const bool v266 = bool(u8(raw222.x >> 0));
    const bool v267 = !v266;
    const bool v268 = v265 | v267;
    const bool v269 = __any_sync(~0u, v268);
    const float v270 = sums239.x * 0.3606737554073334f;
    float total271 = v270;
    // ... 31 more of the last 2 lines: a7020bfa
#pragma unroll 1
    for (i32 index334 = 0; index334 < i32(v269); index334 += 1) {
      const u32 v335 = u32(thread) % u32(4);
      const i32 v336 = i32(v335) * 2;
      const i32 v337 = v212 + v336;
      const bool v338 = v337 < n6;
      const i64 v339 = i64(v337) * n9;
      const auto raw340 = load<1>(p3 + v339, v338);
      const i32 v341 = v337 + 1;
      const bool v342 = v341 < n6;
      const i64 v343 = i64(v337) + i64(1);
      const i64 v344 = v343 * n9;
      // ... 14 more of the last 5 lines: 51b7406c
      const auto raw415 = load<1>(p3 + v414, v412);
      const bool v416 = bool(u8(raw340.x >> 0));
      const float v417 = v416 ? total271 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 2 lines: 1eaf4ea8
      const float v448 = v416 ? total303 : bitcast<float>(0xff800000u);
      // ... 15 more of the last 1 lines: 678807a2
      total271 = v417;
      // ... 31 more of the last 1 lines: c66f57c0
    }
    const i32 v464 = v212 + 64;
    const bool v465 = n6 < v464;
    float total466 = total271;
    // ... 31 more of the last 1 lines: b7eddce9
#pragma unroll 1
    for (i32 index498 = 0; index498 < i32(v465); index498 += 1) {
      const u32 v499 = u32(thread) % u32(4);
      const i32 v500 = i32(v499) * 2;
      const i32 v501 = v212 + v500;
      const i32 v502 = minimum(n6, n6);
      const bool v503 = v501 < v502;
      const float v504 = v503 ? total466 : bitcast<float>(0xff800000u);
      const i32 v505 = v501 + 1;
      // ... 14 more of the last 3 lines: a7675063
      const bool v548 = v547 < v502;
      const float v549 = v548 ? total481 : bitcast<float>(0xff800000u);
      // ... 16 more of the last 1 lines: 5eb29a9f
      total466 = v504;
      // ... 31 more of the last 1 lines: a25a8443
    }
    const float v566 = maximum(total127, total466);
    const float v567 = maximum(v566, total467);
    // ... 14 more of the last 1 lines: 6cc322b4
    const float v582 = __shfl_xor_sync(~0u, v581, 1);
    const float v583 = maximum(v581, v582);
    const float v584 = __shfl_xor_sync(~0u, v583, 2);
    // ... 1 more of the last 19 lines: 9f5819d9
    const i32 v604 = v223 + v124;
    const uint4 raw605 = load_matrices<true>(arena + v604 + 16384);
    const float v606 = maximum(v583, v584);
    const bool v607 = v606 == bitcast<float>(0xff800000u);
    const float v608 = v607 ? 0.0f : v606;
    const float v609 = total127 - v608;
    const float v610 = fast_exp2(v609);
    const float v611 = total129 * v610;
    const float v612 = total130 * v610;
    // ... 1 more of the last 7 lines: 3f6d1eec
    const float v620 = total466 - v608;
    const float v621 = fast_exp2(v620);
    const float v622 = total467 - v608;
    const float v623 = fast_exp2(v622);
    const u32 v624 = pack_float16(v621, v623);
    // ... 3 more of the last 5 lines: 3bf7f0f2
    const u32 v640 = bitcast<u32>(raw605.x);
    const u32 v641 = bitcast<u32>(raw605.y);
    float4 sums642 = {v611, v612, v618, v619};
    mma_sync_f16_f16(sums642, v624, v629, v634, v639, v640, v641);
    const float v643 = total131 * v610;
    const float v644 = total132 * v610;
    const float v645 = total137 * v617;
    const float v646 = total138 * v617;
    const u32 v647 = bitcast<u32>(raw605.z);
    const u32 v648 = bitcast<u32>(raw605.w);
    float4 sums649 = {v643, v644, v645, v646};
    mma_sync_f16_f16(sums649, v624, v629, v634, v639, v647, v648);
    const uint4 raw650 = load_matrices<true>(arena + v604 + 18432);
    const float v651 = total470 - v608;
    const float v652 = fast_exp2(v651);
    const float v653 = total471 - v608;
    const float v654 = fast_exp2(v653);
    const u32 v655 = pack_float16(v652, v654);
    // ... 3 more of the last 5 lines: b315fff1
    const u32 v671 = bitcast<u32>(raw650.x);
    const u32 v672 = bitcast<u32>(raw650.y);
    float4 sums673 = {sums642.x, sums642.y, sums642.z, sums642.w};
    mma_sync_f16_f16(sums673, v655, v660, v665, v670, v671, v672);
    const u32 v674 = bitcast<u32>(raw650.z);
    const u32 v675 = bitcast<u32>(raw650.w);
    float4 sums676 = {sums649.x, sums649.y, sums649.z, sums649.w};
    // ... 2 more of the last 29 lines: 13a8541e
    mma_sync_f16_f16(sums730, v709, v714, v719, v724, v728, v729);
    arrive(arena + 40992 + 8 * i32(v210));
    const float v731 = v621 + v623;
    // ... 14 more of the last 1 lines: b6930df5
    const float v746 = fmaf(total128, v610, v745);
    // ... 1 more of the last 16 lines: eb0bf81a
    total127 = v606;
    total128 = v746;
    total129 = sums727.x;
    total130 = sums727.y;
    total131 = sums730.x;
    total132 = sums730.y;
    // ... 1 more of the last 6 lines: 4f455780
  }
  arrive(arena + 40968 + 8 * 0);
  let_next_launch_start();
  const float v763 = __shfl_xor_sync(~0u, total128, 1);
  const float v764 = total128 + v763;
  const float v765 = __shfl_xor_sync(~0u, v764, 2);
  const float v766 = v764 + v765;
  const bool v767 = v766 == 0.0f;
  const float v768 = 1.0f / v766;
  const float v769 = v767 ? v766 : v768;
  const float v770 = total129 * v769;
  const float v771 = total130 * v769;
  const u32 v772 = __umulhi(u32(tile), n1);
  const u32 v773 = v772 + u32(tile);
  const u32 v774 = v773 >> n2;
  const i32 v775 = i32(v774) * n3;
  const i32 v776 = tile - v775;
  const i32 v777 = n0 - v776;
  const i32 v778 = v777 * 64;
  const i32 v779 = v778 + v112;
  const u32 v780 = u32(thread) % u32(32);
  const u32 v781 = u32(i32(v780)) / u32(4);
  const i32 v782 = v779 + i32(v781);
  const bool v783 = v782 < n5;
  const i64 v784 = i64(v782) * n10;
  const u32 v785 = u32(thread) % u32(4);
  const i32 v786 = i32(v785) * 2;
  const i64 v787 = i64(v786) * n11;
  const i64 v788 = v784 + v787;
  store<4>(p4 + v788, v783, pack_float16(v770, v771));
  const float v789 = total131 * v769;
  const float v790 = total132 * v769;
  const i64 v791 = i64(v786) + i64(8);
  const i64 v792 = v791 * n11;
  const i64 v793 = v784 + v792;
  store<4>(p4 + v793, v783, pack_float16(v789, v790));
  const float v794 = __shfl_xor_sync(~0u, total134, 1);
  const float v795 = total134 + v794;
  const float v796 = __shfl_xor_sync(~0u, v795, 2);
  const float v797 = v795 + v796;
  const bool v798 = v797 == 0.0f;
  const float v799 = 1.0f / v797;
  const float v800 = v798 ? v797 : v799;
  const float v801 = total135 * v800;
  const float v802 = total136 * v800;
  const i32 v803 = v782 + 8;
  const bool v804 = v803 < n5;
  const i64 v805 = i64(v782) + i64(8);
  const i64 v806 = v805 * n10;
  const i64 v807 = v806 + v787;
  store<4>(p4 + v807, v804, pack_float16(v801, v802));
  const float v808 = total137 * v800;
  const float v809 = total138 * v800;
  const i64 v810 = v806 + v792;
  store<4>(p4 + v810, v804, pack_float16(v808, v809));
}
