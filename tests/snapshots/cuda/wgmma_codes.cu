#ifndef HAS_prefetch_box_2d
#define HAS_prefetch_box_2d
INLINE void prefetch_box_2d(const TensorMap& map, i32 c0, i32 c1) {
  asm volatile("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1, %2}];"
               :: "l"(&map), "r"(c0), "r"(c1));
}
#endif
#ifndef HAS_wgmma_8_bf16_bf16_held_0
#define HAS_wgmma_8_bf16_bf16_held_0
INLINE void wgmma_8_bf16_bf16_held_0(float (&d)[4], u32 a0, u32 a1, u32 a2, u32 a3, u64 b, u32 adds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %9, 0;"
    "wgmma.mma_async.sync.aligned.m64n8k16.f32.bf16.bf16 {%0, %1, %2, %3},"
    " {%4, %5, %6, %7}, %8, p, 1, 1, 0; }"
    : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "l"(b), "r"(adds));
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
// t0 = a[i0, i2] * dequantize(codes[i1, i2 // 2], i2, 8, scales[i1, i2 // 64])
// result[i0, i1] = sum(t0 over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(160, 3)
wgmma_codes_kc_8x64x2_k0(
    const bf16* scales,
    bf16* result,
    u32 div_magic,  // to divide by max(min((M + 7) // 8, 256), 1)
    u32 div_shift,  // to divide by max(min((M + 7) // 8, 256), 1)
    i32 divisor,  // min((M + 7) // 8, 256)
    i32 tiles_down,  // (M + 7) // 8
    u32 code_mask,  // 983055
    i32 M,
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 16 + 2*((result.stride0) % 8), 1)
    i64 result_stride0,
    i64 result_stride1,
    const __grid_constant__ TensorMap codes_map,  // TMA copies boxes of 64 x 128
    const __grid_constant__ TensorMap a_map_0,  // TMA copies boxes of 8 x 64
    const __grid_constant__ TensorMap a_map_1  // TMA copies boxes of max(M % 8, 1) x 64
) {
  float sums100[4];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = __shfl_sync(~0u, shared_address(arena_bytes), 0);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    prefetch(codes_map);
    prefetch(a_map_0);
    prefetch(a_map_1);
    open_signals(arena + 24576, 2, 1);
    open_signals(arena + 24592, 2, 4);
    fence_proxy_async();
  }
  __syncthreads();
  // Prefetch the first weights into L2.
  const i32 v1 = thread + i32(-128);
  const bool v2 = 0 <= v1;
  const bool v3 = v1 < 2;
  const bool v4 = v2 & v3;
  const bool v5 = v1 < 1;
  const bool v6 = v4 & v5;
  const i32 v7 = thread * 128;
  const i32 v8 = v7 + i32(-16384);
  const u32 v9 = __umulhi(u32(tile), div_magic);
  const u32 v10 = v9 + u32(tile);
  const u32 v11 = v10 >> div_shift;
  const i32 v12 = i32(v11) * divisor;
  const i32 v13 = tile - v12;
  const i32 v14 = i32(v11) * 256;
  const i32 v15 = tiles_down - v14;
  const i32 v16 = minimum(v15, 256);
  const u32 v17 = u32(v13) / u32(v16);
  const i32 v18 = i32(v17) * 64;
  if (v6) prefetch_box_2d(codes_map, v8, v18);
  wait_for_earlier_launches();
  const i32 v19 = __shfl_sync(~0u, thread / 32, 0);
  if (v19 < 4) {
    // The main loop: decode each stage's codes, and multiply. Scales are loaded a step ahead.
    const u32 v20 = u32(thread) / u32(32);
    const i32 v21 = i32(v20) * 16;
    const u32 v22 = u32(thread) % u32(32);
    const u32 v23 = u32(i32(v22)) / u32(4);
    const i32 v24 = v21 + i32(v23);
    const u32 v25 = u32(v24) % u32(64);
    const i32 v26 = v18 + i32(v25);
    const bool v27 = v26 < 32;
    const i64 v28 = i64(v26) * i64(2);
    const auto raw29 = load<2>(scales + v28, v27);
    const i64 v30 = i64(i32(u32(1))) + v28;
    const auto raw31 = load<2>(scales + v30, v27);
    const i64 v32 = i64(i32(u32(2))) + v28;
    const auto raw33 = load<2>(scales + v32, false);
    const i64 v34 = i64(i32(u32(3))) + v28;
    const auto raw35 = load<2>(scales + v34, false);
    const i32 v36 = v24 + 8;
    const u32 v37 = u32(v36) % u32(64);
    const i32 v38 = v18 + i32(v37);
    const bool v39 = v38 < 32;
    const i64 v40 = i64(v38) * i64(2);
    const auto raw41 = load<2>(scales + v40, v39);
    const i64 v42 = i64(i32(u32(1))) + v40;
    const auto raw43 = load<2>(scales + v42, v39);
    const i64 v44 = i64(i32(u32(2))) + v40;
    const auto raw45 = load<2>(scales + v44, false);
    const i64 v46 = i64(i32(u32(3))) + v40;
    const auto raw47 = load<2>(scales + v46, false);
    float zero_0 = 8.0f;
    const float v48 = low_bfloat16(raw29.x);
    float scale_0 = v48;
    // ... 7 more of the last 3 lines: da17f26b
    #pragma unroll 1
    for (i32 k_0 = 0; k_0 < 1; k_0 += 1) {
      const i32 v56 = k_0 * 256;
      const i64 v57 = i64(v56) + i64(256);
      const u32 v58 = u32(i32(v57)) / u32(64);
      const i64 v59 = i64(i32(v58)) + v28;
      const auto raw60 = load<2>(scales + v59, false);
      // ... 3 more of the last 4 lines: 4f27bef1
      const i64 v73 = i64(i32(v58)) + v40;
      const auto raw74 = load<2>(scales + v73, false);
      // ... 3 more of the last 2 lines: ab4be371
      wait_for(arena + 24576 + 8 * k_0, 0 & 1);
      const i32 v81 = k_0 * 12288;
      const i32 v82 = v24 * 128;
      const u32 v83 = u32(v24) % u32(8);
      const i32 v84 = 0 ^ i32(v83);
      const i32 v85 = v84 * 16;
      const i32 v86 = v82 + v85;
      const i32 v87 = v81 + v86;
      const u32 v88 = u32(v87) / u32(4);
      const i32 v89 = i32(v88) * 4;
      const uint4 raw90 = load_shared<16>(arena + v89 + 0, true);
      // ... 1 more of the last 7 lines: 788a0113
      const uint4 raw98 = load_shared<16>(arena + v89 + 1024, true);
      const uint4 raw99 = load_shared<16>(arena + v96 + 1024, true);
      asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
      const u32 v102 = bitcast<u32>(raw90.x);
      const u32 v103 = bitcast<u32>(raw90.y);
      const u32 v104 = u32(thread) % u32(4);
      const i32 v105 = i32(v104) * 17;
      const i32 v106 = v105 + 64;
      const u32 v107 = __byte_perm(v102, v103, u32(v106));
      const u32 v108 = bitcast<u32>(raw90.z);
      const u32 v109 = bitcast<u32>(raw90.w);
      const u32 v110 = __byte_perm(v108, v109, u32(v106));
      const u32 v111 = __byte_perm(v107, v110, u32(21520));
      const u32 v112 = v111 >> u32(4);
      const u32 v113 = __byte_perm(v111, v112, u32(1024));
      const u32 v114 = v113 & code_mask;
      const u32 v115 = v114 ^ u32(1125073679);
      const float v116 = 143.0f - zero_0;
      const u32 v117 = pack_bfloat16(v116, v116);
      const u32 v118 = fma_bfloat16(v115, u32(3212885888ull), v117);
      const u32 v119 = pack_bfloat16(scale_0, scale_0);
      const u32 v120 = fma_bfloat16(v118, v119, u32(2147516416ull));
      u32 word101 = v120;
      pin(word101);
      const u32 v122 = bitcast<u32>(raw98.x);
      const u32 v123 = bitcast<u32>(raw98.y);
      const u32 v124 = __byte_perm(v122, v123, u32(v106));
      const u32 v125 = bitcast<u32>(raw98.z);
      const u32 v126 = bitcast<u32>(raw98.w);
      const u32 v127 = __byte_perm(v125, v126, u32(v106));
      const u32 v128 = __byte_perm(v124, v127, u32(21520));
      const u32 v129 = v128 >> u32(4);
      const u32 v130 = __byte_perm(v128, v129, u32(1024));
      const u32 v131 = v130 & code_mask;
      const u32 v132 = v131 ^ u32(1125073679);
      const float v133 = 143.0f - zero_4;
      const u32 v134 = pack_bfloat16(v133, v133);
      const u32 v135 = fma_bfloat16(v132, u32(3212885888ull), v134);
      const u32 v136 = pack_bfloat16(scale_4, scale_4);
      const u32 v137 = fma_bfloat16(v135, v136, u32(2147516416ull));
      u32 word121 = v137;
      pin(word121);
      const u32 v139 = __byte_perm(v111, v112, u32(1281));
      const u32 v140 = v139 & code_mask;
      const u32 v141 = v140 ^ u32(1125073679);
      const u32 v142 = fma_bfloat16(v141, u32(3212885888ull), v117);
      // ... 1 more of the last 7 lines: 1fe7d973
      const u32 v149 = fma_bfloat16(v148, v136, u32(2147516416ull));
      u32 word144 = v149;
      pin(word144);
      const u32 v150 = (arena & 0x3ffff) / 16 + u32(v81) / 16;
      const bool v151 = 0 < k_0;
      const u32 v153 = __byte_perm(v111, v112, u32(1538));
      const u32 v154 = v153 & code_mask;
      const u32 v155 = v154 ^ u32(1125073679);
      const u32 v156 = fma_bfloat16(v155, u32(3212885888ull), v117);
      const u32 v157 = fma_bfloat16(v156, v119, u32(2147516416ull));
      u32 word152 = v157;
      pin(word152);
      // ... 3 more of the last 7 lines: 181019eb
      const u32 v177 = bitcast<u32>(raw97.x);
      const u32 v178 = bitcast<u32>(raw97.y);
      const u32 v179 = __byte_perm(v177, v178, u32(v106));
      const u32 v180 = bitcast<u32>(raw97.z);
      const u32 v181 = bitcast<u32>(raw97.w);
      const u32 v182 = __byte_perm(v180, v181, u32(v106));
      const u32 v183 = __byte_perm(v179, v182, u32(21520));
      const u32 v184 = v183 >> u32(4);
      const u32 v185 = __byte_perm(v183, v184, u32(1024));
      const u32 v186 = v185 & code_mask;
      const u32 v187 = v186 ^ u32(1125073679);
      const u32 v188 = fma_bfloat16(v187, u32(3212885888ull), v117);
      const u32 v189 = fma_bfloat16(v188, v119, u32(2147516416ull));
      u32 word176 = v189;
      pin(word176);
      // ... 1 more of the last 15 lines: bb4569da
      const u32 v205 = __byte_perm(v183, v184, u32(1281));
      const u32 v206 = v205 & code_mask;
      const u32 v207 = v206 ^ u32(1125073679);
      const u32 v208 = fma_bfloat16(v207, u32(3212885888ull), v117);
      const u32 v209 = fma_bfloat16(v208, v119, u32(2147516416ull));
      u32 word204 = v209;
      pin(word204);
      // ... 5 more of the last 7 lines: 961f787f
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
      wgmma_8_bf16_bf16_held_0(sums100, word101, word121, word138, word144, describe(v150 + 512, 0), v151);
      wgmma_8_bf16_bf16_held_0(sums100, word152, word158, word164, word170, describe(v150 + 514, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word176, word190, word204, word210, describe(v150 + 516, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word216, word222, word228, word234, describe(v150 + 518, 0), true);
      asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
      const i32 v240 = 2 ^ i32(v83);
      const i32 v241 = v240 * 16;
      const i32 v242 = v82 + v241;
      const i32 v243 = v81 + v242;
      const u32 v244 = u32(v243) / u32(4);
      const i32 v245 = i32(v244) * 4;
      const uint4 raw246 = load_shared<16>(arena + v245 + 0, true);
      // ... 1 more of the last 7 lines: e69d71f7
      const uint4 raw254 = load_shared<16>(arena + v245 + 1024, true);
      const uint4 raw255 = load_shared<16>(arena + v252 + 1024, true);
      asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
      const u32 v257 = bitcast<u32>(raw246.x);
      const u32 v258 = bitcast<u32>(raw246.y);
      const u32 v259 = __byte_perm(v257, v258, u32(v106));
      const u32 v260 = bitcast<u32>(raw246.z);
      const u32 v261 = bitcast<u32>(raw246.w);
      const u32 v262 = __byte_perm(v260, v261, u32(v106));
      const u32 v263 = __byte_perm(v259, v262, u32(21520));
      const u32 v264 = v263 >> u32(4);
      const u32 v265 = __byte_perm(v263, v264, u32(1024));
      const u32 v266 = v265 & code_mask;
      const u32 v267 = v266 ^ u32(1125073679);
      const float v268 = 143.0f - zero_1;
      const u32 v269 = pack_bfloat16(v268, v268);
      const u32 v270 = fma_bfloat16(v267, u32(3212885888ull), v269);
      const u32 v271 = pack_bfloat16(scale_1, scale_1);
      const u32 v272 = fma_bfloat16(v270, v271, u32(2147516416ull));
      u32 word256 = v272;
      pin(word256);
      // ... 1 more of the last 18 lines: ca1c05a0
      const u32 v291 = __byte_perm(v263, v264, u32(1281));
      const u32 v292 = v291 & code_mask;
      const u32 v293 = v292 ^ u32(1125073679);
      const u32 v294 = fma_bfloat16(v293, u32(3212885888ull), v269);
      const u32 v295 = fma_bfloat16(v294, v271, u32(2147516416ull));
      u32 word290 = v295;
      pin(word290);
      // ... 1 more of the last 7 lines: 786a634f
      const u32 v303 = __byte_perm(v263, v264, u32(1538));
      const u32 v304 = v303 & code_mask;
      const u32 v305 = v304 ^ u32(1125073679);
      const u32 v306 = fma_bfloat16(v305, u32(3212885888ull), v269);
      const u32 v307 = fma_bfloat16(v306, v271, u32(2147516416ull));
      u32 word302 = v307;
      pin(word302);
      // ... 3 more of the last 7 lines: 5e3f4f69
      const u32 v327 = bitcast<u32>(raw253.x);
      const u32 v328 = bitcast<u32>(raw253.y);
      const u32 v329 = __byte_perm(v327, v328, u32(v106));
      const u32 v330 = bitcast<u32>(raw253.z);
      const u32 v331 = bitcast<u32>(raw253.w);
      const u32 v332 = __byte_perm(v330, v331, u32(v106));
      const u32 v333 = __byte_perm(v329, v332, u32(21520));
      const u32 v334 = v333 >> u32(4);
      const u32 v335 = __byte_perm(v333, v334, u32(1024));
      const u32 v336 = v335 & code_mask;
      const u32 v337 = v336 ^ u32(1125073679);
      const u32 v338 = fma_bfloat16(v337, u32(3212885888ull), v269);
      const u32 v339 = fma_bfloat16(v338, v271, u32(2147516416ull));
      u32 word326 = v339;
      pin(word326);
      // ... 1 more of the last 15 lines: e86ad731
      const u32 v355 = __byte_perm(v333, v334, u32(1281));
      const u32 v356 = v355 & code_mask;
      const u32 v357 = v356 ^ u32(1125073679);
      const u32 v358 = fma_bfloat16(v357, u32(3212885888ull), v269);
      const u32 v359 = fma_bfloat16(v358, v271, u32(2147516416ull));
      u32 word354 = v359;
      pin(word354);
      // ... 5 more of the last 7 lines: 3418b93a
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
      wgmma_8_bf16_bf16_held_0(sums100, word256, word273, word290, word296, describe(v150 + 576, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word302, word308, word314, word320, describe(v150 + 578, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word326, word340, word354, word360, describe(v150 + 580, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word366, word372, word378, word384, describe(v150 + 582, 0), true);
      asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
      const i32 v390 = 4 ^ i32(v83);
      const i32 v391 = v390 * 16;
      const i32 v392 = v82 + v391;
      const i32 v393 = v81 + v392;
      const u32 v394 = u32(v393) / u32(4);
      const i32 v395 = i32(v394) * 4;
      const uint4 raw396 = load_shared<16>(arena + v395 + 0, true);
      // ... 1 more of the last 7 lines: 3b56c945
      const uint4 raw404 = load_shared<16>(arena + v395 + 1024, true);
      const uint4 raw405 = load_shared<16>(arena + v402 + 1024, true);
      asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
      const u32 v407 = bitcast<u32>(raw396.x);
      const u32 v408 = bitcast<u32>(raw396.y);
      const u32 v409 = __byte_perm(v407, v408, u32(v106));
      const u32 v410 = bitcast<u32>(raw396.z);
      const u32 v411 = bitcast<u32>(raw396.w);
      const u32 v412 = __byte_perm(v410, v411, u32(v106));
      const u32 v413 = __byte_perm(v409, v412, u32(21520));
      const u32 v414 = v413 >> u32(4);
      const u32 v415 = __byte_perm(v413, v414, u32(1024));
      const u32 v416 = v415 & code_mask;
      const u32 v417 = v416 ^ u32(1125073679);
      const float v418 = 143.0f - zero_2;
      const u32 v419 = pack_bfloat16(v418, v418);
      const u32 v420 = fma_bfloat16(v417, u32(3212885888ull), v419);
      const u32 v421 = pack_bfloat16(scale_2, scale_2);
      const u32 v422 = fma_bfloat16(v420, v421, u32(2147516416ull));
      u32 word406 = v422;
      pin(word406);
      // ... 1 more of the last 18 lines: 6b33dba2
      const u32 v441 = __byte_perm(v413, v414, u32(1281));
      const u32 v442 = v441 & code_mask;
      const u32 v443 = v442 ^ u32(1125073679);
      const u32 v444 = fma_bfloat16(v443, u32(3212885888ull), v419);
      const u32 v445 = fma_bfloat16(v444, v421, u32(2147516416ull));
      u32 word440 = v445;
      pin(word440);
      // ... 5 more of the last 7 lines: 1f064d8b
      const u32 v477 = bitcast<u32>(raw403.x);
      const u32 v478 = bitcast<u32>(raw403.y);
      const u32 v479 = __byte_perm(v477, v478, u32(v106));
      const u32 v480 = bitcast<u32>(raw403.z);
      const u32 v481 = bitcast<u32>(raw403.w);
      const u32 v482 = __byte_perm(v480, v481, u32(v106));
      const u32 v483 = __byte_perm(v479, v482, u32(21520));
      const u32 v484 = v483 >> u32(4);
      const u32 v485 = __byte_perm(v483, v484, u32(1024));
      const u32 v486 = v485 & code_mask;
      const u32 v487 = v486 ^ u32(1125073679);
      const u32 v488 = fma_bfloat16(v487, u32(3212885888ull), v419);
      const u32 v489 = fma_bfloat16(v488, v421, u32(2147516416ull));
      u32 word476 = v489;
      pin(word476);
      // ... 1 more of the last 15 lines: a7e213c0
      const u32 v505 = __byte_perm(v483, v484, u32(1281));
      const u32 v506 = v505 & code_mask;
      const u32 v507 = v506 ^ u32(1125073679);
      const u32 v508 = fma_bfloat16(v507, u32(3212885888ull), v419);
      const u32 v509 = fma_bfloat16(v508, v421, u32(2147516416ull));
      u32 word504 = v509;
      pin(word504);
      // ... 5 more of the last 7 lines: 3ab06dc7
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
      wgmma_8_bf16_bf16_held_0(sums100, word406, word423, word440, word446, describe(v150 + 640, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word452, word458, word464, word470, describe(v150 + 642, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word476, word490, word504, word510, describe(v150 + 644, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word516, word522, word528, word534, describe(v150 + 646, 0), true);
      asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
      const i32 v540 = 6 ^ i32(v83);
      const i32 v541 = v540 * 16;
      const i32 v542 = v82 + v541;
      const i32 v543 = v81 + v542;
      const u32 v544 = u32(v543) / u32(4);
      const i32 v545 = i32(v544) * 4;
      const uint4 raw546 = load_shared<16>(arena + v545 + 0, true);
      // ... 1 more of the last 7 lines: 2676f2c5
      const uint4 raw554 = load_shared<16>(arena + v545 + 1024, true);
      const uint4 raw555 = load_shared<16>(arena + v552 + 1024, true);
      asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
      const u32 v557 = bitcast<u32>(raw546.x);
      const u32 v558 = bitcast<u32>(raw546.y);
      const u32 v559 = __byte_perm(v557, v558, u32(v106));
      const u32 v560 = bitcast<u32>(raw546.z);
      const u32 v561 = bitcast<u32>(raw546.w);
      const u32 v562 = __byte_perm(v560, v561, u32(v106));
      const u32 v563 = __byte_perm(v559, v562, u32(21520));
      const u32 v564 = v563 >> u32(4);
      const u32 v565 = __byte_perm(v563, v564, u32(1024));
      const u32 v566 = v565 & code_mask;
      const u32 v567 = v566 ^ u32(1125073679);
      const float v568 = 143.0f - zero_3;
      const u32 v569 = pack_bfloat16(v568, v568);
      const u32 v570 = fma_bfloat16(v567, u32(3212885888ull), v569);
      const u32 v571 = pack_bfloat16(scale_3, scale_3);
      const u32 v572 = fma_bfloat16(v570, v571, u32(2147516416ull));
      u32 word556 = v572;
      pin(word556);
      // ... 1 more of the last 18 lines: c4afe25c
      const u32 v591 = __byte_perm(v563, v564, u32(1281));
      const u32 v592 = v591 & code_mask;
      const u32 v593 = v592 ^ u32(1125073679);
      const u32 v594 = fma_bfloat16(v593, u32(3212885888ull), v569);
      const u32 v595 = fma_bfloat16(v594, v571, u32(2147516416ull));
      u32 word590 = v595;
      pin(word590);
      // ... 1 more of the last 7 lines: 2dbd026e
      const u32 v603 = __byte_perm(v563, v564, u32(1538));
      const u32 v604 = v603 & code_mask;
      const u32 v605 = v604 ^ u32(1125073679);
      const u32 v606 = fma_bfloat16(v605, u32(3212885888ull), v569);
      const u32 v607 = fma_bfloat16(v606, v571, u32(2147516416ull));
      u32 word602 = v607;
      pin(word602);
      // ... 3 more of the last 7 lines: 9181543a
      const u32 v627 = bitcast<u32>(raw553.x);
      const u32 v628 = bitcast<u32>(raw553.y);
      const u32 v629 = __byte_perm(v627, v628, u32(v106));
      const u32 v630 = bitcast<u32>(raw553.z);
      const u32 v631 = bitcast<u32>(raw553.w);
      const u32 v632 = __byte_perm(v630, v631, u32(v106));
      const u32 v633 = __byte_perm(v629, v632, u32(21520));
      const u32 v634 = v633 >> u32(4);
      const u32 v635 = __byte_perm(v633, v634, u32(1024));
      const u32 v636 = v635 & code_mask;
      const u32 v637 = v636 ^ u32(1125073679);
      const u32 v638 = fma_bfloat16(v637, u32(3212885888ull), v569);
      const u32 v639 = fma_bfloat16(v638, v571, u32(2147516416ull));
      u32 word626 = v639;
      pin(word626);
      // ... 1 more of the last 15 lines: 486b7a0b
      const u32 v655 = __byte_perm(v633, v634, u32(1281));
      const u32 v656 = v655 & code_mask;
      const u32 v657 = v656 ^ u32(1125073679);
      const u32 v658 = fma_bfloat16(v657, u32(3212885888ull), v569);
      const u32 v659 = fma_bfloat16(v658, v571, u32(2147516416ull));
      u32 word654 = v659;
      pin(word654);
      // ... 5 more of the last 7 lines: ba2bae8c
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
      wgmma_8_bf16_bf16_held_0(sums100, word556, word573, word590, word596, describe(v150 + 704, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word602, word608, word614, word620, describe(v150 + 706, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word626, word640, word654, word660, describe(v150 + 708, 0), true);
      wgmma_8_bf16_bf16_held_0(sums100, word666, word672, word678, word684, describe(v150 + 710, 0), true);
      asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
      asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
      arrive(arena + 24592 + 8 * k_0, thread % 32 == 0);
      const float v690 = low_bfloat16(raw60.x);
      // ... 7 more of the last 1 lines: 04897673
      zero_0 = 8.0f;
      scale_0 = v690;
      // ... 7 more of the last 2 lines: b36928fc
    }
    pin(sums100);
    const float v698 = sums100[0];
    const float v699 = sums100[1];
    const float v700 = sums100[2];
    const float v701 = sums100[3];
    asm volatile("bar.sync %0, 128;" :: "r"(1 + (thread - 0) / 128) : "memory");
    // Put this block's sums into the staging buffer.
    const u32 v702 = u32(thread) % u32(4);
    const i32 v703 = i32(v702) * 2;
    const i32 v704 = v703 * 64;
    const u32 v705 = u32(v703) % u32(4);
    const i32 v706 = i32(v705) * 2;
    const u32 v707 = u32(v703) % u32(2);
    const i32 v708 = v706 + i32(v707);
    const u32 v709 = u32(v24) / u32(32);
    const u32 v710 = u32(i32(v709)) % u32(2);
    const i32 v711 = v708 ^ i32(v710);
    const i32 v712 = v711 * 4;
    const i32 v713 = v24 ^ v712;
    const i32 v714 = v704 + v713;
    const i32 v715 = v714 * 4;
    store_shared<4>(arena + v715 + 0, true, bitcast<u32>(v698));
    const i32 v716 = v703 + 1;
    const u32 v717 = u32(v716) % u32(4);
    const i32 v718 = i32(v717) * 2;
    const u32 v719 = u32(v716) % u32(2);
    const i32 v720 = v718 + i32(v719);
    const i32 v721 = v720 ^ i32(v710);
    const i32 v722 = v721 * 4;
    const i32 v723 = v24 ^ v722;
    const i32 v724 = v704 + v723;
    const i32 v725 = v724 * 4;
    store_shared<4>(arena + v725 + 256, true, bitcast<u32>(v699));
    const u32 v726 = u32(v36) / u32(32);
    const u32 v727 = u32(i32(v726)) % u32(2);
    const i32 v728 = v708 ^ i32(v727);
    const i32 v729 = v728 * 4;
    const i32 v730 = v36 ^ v729;
    const i32 v731 = v704 + v730;
    const i32 v732 = v731 * 4;
    store_shared<4>(arena + v732 + 0, true, bitcast<u32>(v700));
    // ... 1 more of the last 6 lines: 5bfc0558
  }
  else {
    const bool v738 = is_elected();
    if (v738) {
      // For each step along K, wait for a free stage and fill it.
      #pragma unroll 1
      for (i32 k_1 = 0; k_1 < 1; k_1 += 1) {
        wait_for(arena + 24592 + 8 * k_1, ~0 & 1);
        fence_proxy_async();
        const i32 v739 = k_1 * 12288;
        const i32 v740 = k_1 * 128;
        if (true) copy_box_2d(arena + v739 + 0, arena + 24576 + 8 * k_1, codes_map, v740, v18);
        const u32 v741 = u32(v13) % u32(v16);
        const i32 v742 = v14 + i32(v741);
        const i32 v743 = v742 * 8;
        const i32 v744 = v743 + 8;
        const bool v745 = M < v744;
        const i32 v746 = k_1 * 256;
        const bool v747 = v743 < M;
        if (v747) copy_box_2d(arena + v739 + 8192, arena + 24576 + 8 * k_1, v745 ? a_map_1 : a_map_0, v746, v743);
        const i32 v748 = v746 + 64;
        // ... 2 more of the last 2 lines: 43567b1a
        if (v747) copy_box_2d(arena + v739 + 11264, arena + 24576 + 8 * k_1, v745 ? a_map_1 : a_map_0, v750, v743);
        const i32 v751 = M - v743;
        const i32 v752 = maximum(v751, 0);
        const i32 v753 = minimum(v752, 8);
        const i32 v754 = v753 * 128;
        const i32 v755 = v754 * 4;
        const i32 v756 = v755 + 8192;
        arrive_expecting(arena + 24576 + 8 * k_1, v756);
      }
      let_next_launch_start();
    }
  }
  // Start the epilogue's first loads.
  __syncthreads();
  const bool v757 = thread < 128;
  if (v757) {
    const bool v758 = 0 < in_vectors;
    if (v758) {
      // Epilogue: finish and store the results, 8 at a time.
      #pragma unroll 1
      for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
        const i32 v759 = step_0 * 128;
        const u32 v760 = u32(thread) % u32(128);
        const u32 v761 = u32(i32(v760)) / u32(32);
        const i32 v762 = i32(v761) * 32;
        const u32 v763 = u32(thread) % u32(32);
        const i32 v764 = v762 + i32(v763);
        const i32 v765 = v759 + v764;
        const u32 v766 = u32(v765) / u32(8);
        const i32 v767 = i32(v766) * 64;
        const u32 v768 = u32(v764) % u32(8);
        const i32 v769 = i32(v768) * 8;
        const u32 v770 = u32(i32(v766)) % u32(4);
        const i32 v771 = i32(v770) * 2;
        const u32 v772 = u32(i32(v766)) % u32(2);
        const i32 v773 = v771 + i32(v772);
        const u32 v774 = u32(v769) / u32(32);
        const i32 v775 = v773 ^ i32(v774);
        const i32 v776 = v775 * 4;
        const i32 v777 = v769 ^ v776;
        const i32 v778 = v767 + v777;
        const i32 v779 = v778 * 4;
        const u32 v780 = u32(v13) % u32(v16);
        const i32 v781 = v14 + i32(v780);
        const i32 v782 = v781 * 8;
        const i32 v783 = v782 + i32(v766);
        const bool v784 = v783 < M;
        const i32 v785 = v18 + v769;
        const bool v786 = v785 < 32;
        const bool v787 = v784 & v786;
        const bool v788 = i32(v766) < 8;
        const bool v789 = v787 & v788;
        const uint4 raw790 = load_shared<16>(arena + v779 + 0, v789);
        const i32 v791 = v769 + 4;
        const u32 v792 = u32(v791) / u32(32);
        const i32 v793 = v773 ^ i32(v792);
        const i32 v794 = v793 * 4;
        const i32 v795 = v791 ^ v794;
        const i32 v796 = v767 + v795;
        const i32 v797 = v796 * 4;
        const uint4 raw798 = load_shared<16>(arena + v797 + 0, v789);
        const float v799 = bitcast<float>(raw790.x);
        // ... 7 more of the last 1 lines: dea72d91
        const i64 v807 = i64(v783) * result_stride0;
        const i64 v808 = i64(v785) * result_stride1;
        const i64 v809 = v807 + v808;
        store<16>(result + v809, v789, pack_bfloat16(v799, v800), pack_bfloat16(v801, v802), pack_bfloat16(v803, v804), pack_bfloat16(v805, v806));
      }
    }
    const bool v810 = !v758;
    if (v810) {
      // Epilogue: finish and store the results, 1 at a time.
      #pragma unroll 1
      for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
        const i32 v811 = step_1 * 512;
        const u32 v812 = u32(thread) % u32(128);
        const u32 v813 = u32(i32(v812)) / u32(32);
        const i32 v814 = i32(v813) * 32;
        const u32 v815 = u32(thread) % u32(32);
        const i32 v816 = v814 + i32(v815);
        const i32 v817 = v811 + v816;
        const u32 v818 = u32(v817) / u32(64);
        const i32 v819 = i32(v818) * 64;
        const u32 v820 = u32(v816) % u32(64);
        const u32 v821 = u32(i32(v818)) % u32(4);
        const i32 v822 = i32(v821) * 2;
        const u32 v823 = u32(i32(v818)) % u32(2);
        const i32 v824 = v822 + i32(v823);
        const u32 v825 = u32(i32(v820)) / u32(32);
        const i32 v826 = v824 ^ i32(v825);
        const i32 v827 = v826 * 4;
        const i32 v828 = i32(v820) ^ v827;
        const i32 v829 = v819 + v828;
        const i32 v830 = v829 * 4;
        const u32 v831 = u32(v13) % u32(v16);
        const i32 v832 = v14 + i32(v831);
        const i32 v833 = v832 * 8;
        const i32 v834 = v833 + i32(v818);
        const bool v835 = v834 < M;
        const i32 v836 = v18 + i32(v820);
        const bool v837 = v836 < 32;
        const bool v838 = v835 & v837;
        const uint4 raw839 = load_shared<4>(arena + v830 + 0, v838);
        const i32 v840 = i32(v818) + 2;
        const u32 v841 = u32(v840) % u32(4);
        const i32 v842 = i32(v841) * 2;
        const u32 v843 = u32(v840) % u32(2);
        const i32 v844 = v842 + i32(v843);
        const i32 v845 = v844 ^ i32(v825);
        const i32 v846 = v845 * 4;
        const i32 v847 = i32(v820) ^ v846;
        const i32 v848 = v819 + v847;
        const i32 v849 = v848 * 4;
        const i32 v850 = v834 + 2;
        const bool v851 = v850 < M;
        const bool v852 = v851 & v837;
        const uint4 raw853 = load_shared<4>(arena + v849 + 512, v852);
        // ... 2 more of the last 4 lines: 3218b600
        const float v862 = bitcast<float>(raw839.x);
        const i64 v863 = i64(v834) * result_stride0;
        const i64 v864 = i64(v836) * result_stride1;
        const i64 v865 = v863 + v864;
        store<2>(result + v865, v838, pack_bfloat16(v862));
        const float v866 = bitcast<float>(raw853.x);
        const i64 v867 = i64(v834) + i64(2);
        const i64 v868 = v867 * result_stride0;
        // ... 2 more of the last 5 lines: d943abcc
        const i64 v877 = v876 + v864;
        store<2>(result + v877, v860, pack_bfloat16(v874));
      }
    }
  }
}
