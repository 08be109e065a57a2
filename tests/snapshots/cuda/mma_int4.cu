#ifndef HAS_mma_sync_bf16_bf16
#define HAS_mma_sync_bf16_bf16
INLINE void mma_sync_bf16_bf16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// t0 = a[i0, i2] * dequantize(codes[i1, i2 // 2], i2, 8, scales[i1, i2 // 64])
// result[i0, i1] = sum(t0 over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(64, 4)
mma_kc_16x32x2_k0(
    const u32* codes,
    const bf16* scales,
    const u16* a,
    bf16* result,
    u32 div_magic,  // to divide by max(min((M + 15) // 16, 128), 1)
    u32 div_shift,  // to divide by max(min((M + 15) // 16, 128), 1)
    i32 divisor,  // min((M + 15) // 16, 128)
    i32 tiles_down,  // (M + 15) // 16
    i64 size,  // less(1, M)*a.stride0 - 128*less(1, M) + 128
    i32 M,
    u32 code_mask,  // 983055
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 16 + 2*((result.stride0) % 8), 1)
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    open_signals(arena + 12288, 2, 64);
    open_signals(arena + 12304, 2, 64);
  }
  __syncthreads();
  const u32 v1 = __umulhi(u32(tile), div_magic);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> div_shift;
  const i32 v4 = i32(v3) * 128;
  const i32 v5 = i32(v3) * divisor;
  const i32 v6 = tile - v5;
  const i32 v7 = tiles_down - v4;
  const i32 v8 = minimum(v7, 128);
  const u32 v9 = u32(v6) % u32(v8);
  const i32 v10 = v4 + i32(v9);
  const i32 v11 = v10 * 16;
  i32 v12 = v11; asm volatile("" : "+r"(v12));
  const u32 v13 = u32(v6) / u32(v8);
  const i32 v14 = i32(v13) * 32;
  i32 v15 = v14; asm volatile("" : "+r"(v15));
  // Start to load the first stages.
  #pragma unroll 1
  for (i32 early = 0; early < 1; early += 1) {
    wait_for(arena + 12304 + 8 * early, ~0 & 1);
    const u32 v16 = u32(thread) / u32(8);
    const i32 v17 = v15 + i32(v16);
    const bool v18 = v17 < 32;
    const i32 v19 = early * 64;
    const u32 v20 = u32(thread) % u32(8);
    const i32 v21 = i32(v20) * 8;
    const i32 v22 = v19 + v21;
    const u32 v23 = u32(i32(i64(v22))) / u32(2);
    const i64 v24 = i64(v17) * i64(64);
    const i64 v25 = i64(i32(v23)) + v24;
    const u64 v26 = u64(v25) / u64(4);
    const auto raw27 = load<4>(codes + i64(v26), v18);
    const u32 v28 = u32(i32(i64(v22))) / u32(64);
    const i64 v29 = i64(v17) * i64(2);
    const i64 v30 = i64(i32(v28)) + v29;
    const auto raw31 = load<2>(scales + v30, v18);
    const i32 v32 = v17 + 8;
    const bool v33 = v32 < 32;
    const i64 v34 = v25 + i64(512);
    const u64 v35 = u64(v34) / u64(4);
    const auto raw36 = load<4>(codes + i64(v35), v33);
    const auto raw37 = load<2, 32>(scales + v30, v33);
    // ... 2 more of the last 6 lines: 186a6d03
    const i32 v50 = early * 6144;
    const i32 v51 = i32(v16) * 128;
    const i32 v52 = i32(v20) ^ i32(v16);
    const i32 v53 = v52 * 16;
    const i32 v54 = v51 + v53;
    const i32 v55 = v50 + v54;
    const i32 v56 = v12 + i32(v16);
    const i64 v57 = i64(v56) * size;
    const i64 v58 = v57 + i64(v22);
    const bool v59 = v56 < M;
    const i32 v60 = 128 - v22;
    const i32 v61 = maximum(v60, 0);
    const bool v62 = 0 < v61;
    const bool v63 = v59 & v62;
    copy_vector(arena + v55 + 0, a + v58 + 0, v63);
    const i64 v64 = size * i64(8);
    const i64 v65 = v58 + v64;
    const i32 v66 = v56 + 8;
    const bool v67 = v66 < M;
    const bool v68 = v67 & v62;
    copy_vector(arena + v55 + 1024, a + v65 + 0, v68);
    const u32 v69 = u32(v55) / u32(4);
    const i32 v70 = i32(v69) * 4;
    const u32 v71 = bitcast<u32>(raw27.x);
    const u32 v72 = v71 >> u32(4);
    const u32 v73 = __byte_perm(v71, v72, u32(1024));
    const u32 v74 = v73 & code_mask;
    const u32 v75 = v74 ^ u32(1125073679);
    const float v76 = 143.0f - 8.0f;
    const u32 v77 = pack_bfloat16(v76, v76);
    const u32 v78 = fma_bfloat16(v75, u32(3212885888ull), v77);
    const float v79 = low_bfloat16(raw31.x);
    const u32 v80 = pack_bfloat16(v79, v79);
    const u32 v81 = fma_bfloat16(v78, v80, u32(2147516416ull));
    const u32 v82 = __byte_perm(v71, v72, u32(1281));
    const u32 v83 = v82 & code_mask;
    const u32 v84 = v83 ^ u32(1125073679);
    const u32 v85 = fma_bfloat16(v84, u32(3212885888ull), v77);
    // ... 2 more of the last 5 lines: b7aeab52
    const u32 v96 = fma_bfloat16(v95, v80, u32(2147516416ull));
    store_shared<16>(arena + v70 + 2048, true, bitcast<u32>(v81), bitcast<u32>(v86), bitcast<u32>(v91), bitcast<u32>(v96));
    const u32 v97 = bitcast<u32>(raw36.x);
    const u32 v98 = v97 >> u32(4);
    const u32 v99 = __byte_perm(v97, v98, u32(1024));
    const u32 v100 = v99 & code_mask;
    const u32 v101 = v100 ^ u32(1125073679);
    // ... 2 more of the last 25 lines: f6048588
    const u32 v150 = fma_bfloat16(v149, u32(3212885888ull), v77);
    const float v151 = low_bfloat16(raw49.x);
    const u32 v152 = pack_bfloat16(v151, v151);
    const u32 v153 = fma_bfloat16(v150, v152, u32(2147516416ull));
    const u32 v154 = __byte_perm(v145, v146, u32(1281));
    const u32 v155 = v154 & code_mask;
    const u32 v156 = v155 ^ u32(1125073679);
    const u32 v157 = fma_bfloat16(v156, u32(3212885888ull), v77);
    // ... 2 more of the last 5 lines: d02c755b
    const u32 v168 = fma_bfloat16(v167, v152, u32(2147516416ull));
    store_shared<16>(arena + v70 + 5120, true, bitcast<u32>(v153), bitcast<u32>(v158), bitcast<u32>(v163), bitcast<u32>(v168));
    arrive_after_copies_and_stores(arena + 12288 + 8 * early);
  }
  // The main loop.
  float acc_0 = 0.0f;
  // ... 7 more of the last 1 lines: e75c8202
  #pragma unroll 1
  for (i32 iteration = 0; iteration < 2; iteration += 1) {
    const i32 v169 = iteration + 1;
    const bool v170 = v169 < 2;
    const u32 v171 = u32(thread) / u32(8);
    const i32 v172 = v15 + i32(v171);
    const bool v173 = v172 < 32;
    const bool v174 = v170 & v173;
    const i32 v175 = iteration * 64;
    const u32 v176 = u32(thread) % u32(8);
    const i32 v177 = i32(v176) * 8;
    const i32 v178 = v175 + v177;
    const i32 v179 = v178 + 64;
    const bool v180 = v179 < 128;
    const bool v181 = v174 & v180;
    const i64 v182 = i64(v178) + i64(64);
    const u32 v183 = u32(i32(v182)) / u32(2);
    const i64 v184 = i64(v172) * i64(64);
    const i64 v185 = i64(i32(v183)) + v184;
    const u64 v186 = u64(v185) / u64(4);
    const auto raw187 = load<4>(codes + i64(v186), v181);
    const u32 v188 = u32(i32(v182)) / u32(64);
    const i64 v189 = i64(v172) * i64(2);
    const i64 v190 = i64(i32(v188)) + v189;
    const auto raw191 = load<2>(scales + v190, v181);
    const i32 v192 = v172 + 8;
    const bool v193 = v192 < 32;
    const bool v194 = v170 & v193;
    const bool v195 = v194 & v180;
    const i64 v196 = v185 + i64(512);
    const u64 v197 = u64(v196) / u64(4);
    const auto raw198 = load<4>(codes + i64(v197), v195);
    const auto raw199 = load<2, 32>(scales + v190, v195);
    // ... 2 more of the last 8 lines: 70d556e9
    // Wait for this stage.
    wait_for(arena + 12288 + 8 * iteration, 0 & 1);
    // Multiply its tiles.
    const i32 v216 = iteration * 6144;
    const u32 v217 = u32(i32(v171)) % u32(2);
    const i32 v218 = i32(v217) * 8;
    const i32 v219 = i32(v176) + v218;
    const i32 v220 = v219 * 128;
    const u32 v221 = u32(thread) / u32(16);
    const u32 v222 = u32(i32(v221)) % u32(2);
    const u32 v223 = u32(v219) % u32(8);
    const i32 v224 = i32(v222) ^ i32(v223);
    const i32 v225 = v224 * 16;
    const i32 v226 = v220 + v225;
    const i32 v227 = v216 + v226;
    const uint4 raw228 = load_matrices<false>(arena + v227 + 0);
    const i32 v229 = i32(v222) * 8;
    const i32 v230 = i32(v176) + v229;
    const u32 v231 = u32(thread) / u32(32);
    const i32 v232 = i32(v231) * 16;
    const i32 v233 = v230 + v232;
    const i32 v234 = v233 * 128;
    const u32 v235 = u32(v233) % u32(8);
    const i32 v236 = i32(v217) ^ i32(v235);
    const i32 v237 = v236 * 16;
    const i32 v238 = v234 + v237;
    const i32 v239 = v216 + v238;
    const uint4 raw240 = load_matrices<false>(arena + v239 + 2048);
    const u32 v241 = bitcast<u32>(raw228.x);
    // ... 5 more of the last 1 lines: a32c77d7
    float4 sums247 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_bf16_bf16(sums247, v241, v242, v243, v244, v245, v246);
    const u32 v248 = bitcast<u32>(raw240.z);
    const u32 v249 = bitcast<u32>(raw240.w);
    float4 sums250 = {acc_4, acc_5, acc_6, acc_7};
    mma_sync_bf16_bf16(sums250, v241, v242, v243, v244, v248, v249);
    const i32 v251 = i32(v222) + 2;
    const i32 v252 = v251 ^ i32(v223);
    const i32 v253 = v252 * 16;
    const i32 v254 = v220 + v253;
    const i32 v255 = v216 + v254;
    const uint4 raw256 = load_matrices<false>(arena + v255 + 0);
    // ... 1 more of the last 6 lines: f802ba29
    const u32 v263 = bitcast<u32>(raw256.x);
    // ... 5 more of the last 1 lines: 1eb42530
    float4 sums269 = {sums247.x, sums247.y, sums247.z, sums247.w};
    mma_sync_bf16_bf16(sums269, v263, v264, v265, v266, v267, v268);
    const u32 v270 = bitcast<u32>(raw262.z);
    const u32 v271 = bitcast<u32>(raw262.w);
    float4 sums272 = {sums250.x, sums250.y, sums250.z, sums250.w};
    // ... 2 more of the last 24 lines: b31ebbc6
    mma_sync_bf16_bf16(sums316, v307, v308, v309, v310, v314, v315);
    // Hand the stage back.
    arrive(arena + 12304 + 8 * iteration);
    // Start to load a later stage.
    if (v170) {
      const u32 v317 = u32(v169) % u32(2);
      const u32 v318 = u32(v169) / u32(2);
      wait_for(arena + 12304 + 8 * i32(v317), ~i32(v318) & 1);
      const i32 v319 = i32(v317) * 6144;
      const i32 v320 = i32(v171) * 128;
      const i32 v321 = i32(v176) ^ i32(v171);
      const i32 v322 = v321 * 16;
      const i32 v323 = v320 + v322;
      const i32 v324 = v319 + v323;
      const i32 v325 = v12 + i32(v171);
      const i64 v326 = i64(v325) * size;
      const i64 v327 = v326 + i64(v178);
      const bool v328 = v325 < M;
      const i32 v329 = 128 - v178;
      const i32 v330 = v329 + i32(-64);
      const i32 v331 = maximum(v330, 0);
      const bool v332 = 0 < v331;
      const bool v333 = v328 & v332;
      copy_vector(arena + v324 + 0, a + v327 + 64, v333);
      const i64 v334 = size * i64(8);
      const i64 v335 = v327 + v334;
      const i32 v336 = v325 + 8;
      const bool v337 = v336 < M;
      const bool v338 = v337 & v332;
      copy_vector(arena + v324 + 1024, a + v335 + 64, v338);
      const u32 v339 = u32(v324) / u32(4);
      const i32 v340 = i32(v339) * 4;
      const u32 v341 = bitcast<u32>(raw187.x);
      const u32 v342 = v341 >> u32(4);
      const u32 v343 = __byte_perm(v341, v342, u32(1024));
      const u32 v344 = v343 & code_mask;
      const u32 v345 = v344 ^ u32(1125073679);
      const float v346 = 143.0f - 8.0f;
      const u32 v347 = pack_bfloat16(v346, v346);
      const u32 v348 = fma_bfloat16(v345, u32(3212885888ull), v347);
      const float v349 = low_bfloat16(raw191.x);
      const u32 v350 = pack_bfloat16(v349, v349);
      const u32 v351 = fma_bfloat16(v348, v350, u32(2147516416ull));
      const u32 v352 = __byte_perm(v341, v342, u32(1281));
      const u32 v353 = v352 & code_mask;
      const u32 v354 = v353 ^ u32(1125073679);
      const u32 v355 = fma_bfloat16(v354, u32(3212885888ull), v347);
      // ... 2 more of the last 5 lines: 06e51311
      const u32 v366 = fma_bfloat16(v365, v350, u32(2147516416ull));
      store_shared<16>(arena + v340 + 2048, true, bitcast<u32>(v351), bitcast<u32>(v356), bitcast<u32>(v361), bitcast<u32>(v366));
      const u32 v367 = bitcast<u32>(raw198.x);
      const u32 v368 = v367 >> u32(4);
      const u32 v369 = __byte_perm(v367, v368, u32(1024));
      const u32 v370 = v369 & code_mask;
      const u32 v371 = v370 ^ u32(1125073679);
      // ... 2 more of the last 25 lines: cfaa5744
      const u32 v420 = fma_bfloat16(v419, u32(3212885888ull), v347);
      const float v421 = low_bfloat16(raw215.x);
      const u32 v422 = pack_bfloat16(v421, v421);
      const u32 v423 = fma_bfloat16(v420, v422, u32(2147516416ull));
      const u32 v424 = __byte_perm(v415, v416, u32(1281));
      const u32 v425 = v424 & code_mask;
      const u32 v426 = v425 ^ u32(1125073679);
      const u32 v427 = fma_bfloat16(v426, u32(3212885888ull), v347);
      // ... 2 more of the last 5 lines: 0596d6a6
      const u32 v438 = fma_bfloat16(v437, v422, u32(2147516416ull));
      store_shared<16>(arena + v340 + 5120, true, bitcast<u32>(v423), bitcast<u32>(v428), bitcast<u32>(v433), bitcast<u32>(v438));
      arrive_after_copies_and_stores(arena + 12288 + 8 * i32(v317));
    }
    acc_0 = sums313.x;
    // ... 7 more of the last 1 lines: 9a6c5334
  }
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v439 = u32(thread) % u32(32);
  const u32 v440 = u32(i32(v439)) / u32(4);
  const i32 v441 = i32(v440) * 32;
  const u32 v442 = u32(thread) / u32(32);
  const i32 v443 = i32(v442) * 16;
  const u32 v444 = u32(thread) % u32(4);
  const i32 v445 = i32(v444) * 2;
  const i32 v446 = v443 + v445;
  const u32 v447 = u32(i32(v440)) % u32(4);
  const i32 v448 = i32(v447) * 2;
  const u32 v449 = u32(i32(v440)) % u32(2);
  const i32 v450 = v448 + i32(v449);
  const i32 v451 = v450 ^ 0;
  const i32 v452 = v451 * 4;
  const i32 v453 = v446 ^ v452;
  const i32 v454 = v441 + v453;
  const i32 v455 = v454 * 4;
  store_shared<8>(arena + v455 + 0, true, bitcast<u32>(acc_0), bitcast<u32>(acc_1));
  store_shared<8>(arena + v455 + 1024, true, bitcast<u32>(acc_2), bitcast<u32>(acc_3));
  const i32 v456 = v446 + 8;
  const i32 v457 = v456 ^ v452;
  const i32 v458 = v441 + v457;
  const i32 v459 = v458 * 4;
  store_shared<8>(arena + v459 + 0, true, bitcast<u32>(acc_4), bitcast<u32>(acc_5));
  store_shared<8>(arena + v459 + 1024, true, bitcast<u32>(acc_6), bitcast<u32>(acc_7));
  __syncthreads();
  const bool v460 = 0 < in_vectors;
  if (v460) {
    // Epilogue: finish and store the results, 8 at a time.
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
      const i32 v461 = step_0 * 64;
      const i32 v462 = v461 + thread;
      const u32 v463 = u32(v462) / u32(4);
      const i32 v464 = i32(v463) * 32;
      const i32 v465 = i32(v444) * 8;
      const u32 v466 = u32(i32(v463)) % u32(4);
      const i32 v467 = i32(v466) * 2;
      const u32 v468 = u32(i32(v463)) % u32(2);
      const i32 v469 = v467 + i32(v468);
      const i32 v470 = v469 ^ 0;
      const i32 v471 = v470 * 4;
      const i32 v472 = v465 ^ v471;
      const i32 v473 = v464 + v472;
      const i32 v474 = v473 * 4;
      const i32 v475 = v12 + i32(v463);
      const bool v476 = v475 < M;
      const i32 v477 = v15 + v465;
      const bool v478 = v477 < 32;
      const bool v479 = v476 & v478;
      const uint4 raw480 = load_shared<16>(arena + v474 + 0, v479);
      const i32 v481 = v465 + 4;
      const i32 v482 = v481 ^ v471;
      const i32 v483 = v464 + v482;
      const i32 v484 = v483 * 4;
      const uint4 raw485 = load_shared<16>(arena + v484 + 0, v479);
      const float v486 = bitcast<float>(raw480.x);
      // ... 7 more of the last 1 lines: ff53f6fb
      const i64 v494 = i64(v475) * result_stride0;
      const i64 v495 = i64(v477) * result_stride1;
      const i64 v496 = v494 + v495;
      store<16>(result + v496, v479, pack_bfloat16(v486, v487), pack_bfloat16(v488, v489), pack_bfloat16(v490, v491), pack_bfloat16(v492, v493));
    }
  }
  const bool v497 = !v460;
  if (v497) {
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
      const i32 v498 = step_1 * 512;
      const i32 v499 = v498 + thread;
      const u32 v500 = u32(v499) / u32(32);
      const i32 v501 = i32(v500) * 32;
      const u32 v502 = u32(i32(v500)) % u32(4);
      const i32 v503 = i32(v502) * 2;
      const u32 v504 = u32(i32(v500)) % u32(2);
      const i32 v505 = v503 + i32(v504);
      const i32 v506 = v505 ^ 0;
      const i32 v507 = v506 * 4;
      const i32 v508 = i32(v439) ^ v507;
      const i32 v509 = v501 + v508;
      const i32 v510 = v509 * 4;
      const i32 v511 = v12 + i32(v500);
      const bool v512 = v511 < M;
      const i32 v513 = v15 + i32(v439);
      const bool v514 = v513 < 32;
      const bool v515 = v512 & v514;
      const uint4 raw516 = load_shared<4>(arena + v510 + 0, v515);
      const i32 v517 = i32(v500) + 2;
      const u32 v518 = u32(v517) % u32(4);
      const i32 v519 = i32(v518) * 2;
      const u32 v520 = u32(v517) % u32(2);
      const i32 v521 = v519 + i32(v520);
      const i32 v522 = v521 ^ 0;
      const i32 v523 = v522 * 4;
      const i32 v524 = i32(v439) ^ v523;
      const i32 v525 = v501 + v524;
      const i32 v526 = v525 * 4;
      const i32 v527 = v511 + 2;
      const bool v528 = v527 < M;
      const bool v529 = v528 & v514;
      const uint4 raw530 = load_shared<4>(arena + v526 + 256, v529);
      // ... 6 more of the last 4 lines: 9cb34c00
      const float v555 = bitcast<float>(raw516.x);
      const i64 v556 = i64(v511) * result_stride0;
      const i64 v557 = i64(v513) * result_stride1;
      const i64 v558 = v556 + v557;
      store<2>(result + v558, v515, pack_bfloat16(v555));
      const float v559 = bitcast<float>(raw530.x);
      const i64 v560 = i64(v511) + i64(2);
      const i64 v561 = v560 * result_stride0;
      // ... 6 more of the last 5 lines: d7201afb
      const i64 v586 = v585 + v557;
      store<2>(result + v586, v553, pack_bfloat16(v583));
    }
  }
}
