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
    const u32 v72 = v71 & u32(15);
    const u32 v73 = v72 ^ u32(1258291200);
    const float v74 = bitcast<float>(v73);
    const float v75 = 8388608.0f + 8.0f;
    const float v76 = v74 - v75;
    const float v77 = low_bfloat16(raw31.x);
    const float v78 = v76 * v77;
    const u32 v79 = v71 & u32(240);
    const u32 v80 = v79 ^ u32(1224736768);
    const float v81 = bitcast<float>(v80);
    const float v82 = 524288.0f + 8.0f;
    const float v83 = v81 - v82;
    const float v84 = v83 * v77;
    const u32 v85 = pack_bfloat16(v78, v84);
    const u32 v86 = v71 & u32(3840);
    const u32 v87 = v86 ^ u32(1191182336);
    const float v88 = bitcast<float>(v87);
    const float v89 = 32768.0f + 8.0f;
    const float v90 = v88 - v89;
    const float v91 = v90 * v77;
    // ... 1 more of the last 6 lines: 463bc1f0
    const u32 v98 = pack_bfloat16(v91, v97);
    const u32 v99 = v71 >> u32(16);
    const u32 v100 = v99 & u32(15);
    const u32 v101 = v100 ^ u32(1258291200);
    const float v102 = bitcast<float>(v101);
    const float v103 = v102 - v75;
    const float v104 = v103 * v77;
    // ... 1 more of the last 5 lines: 44272e2c
    const u32 v110 = pack_bfloat16(v104, v109);
    // ... 1 more of the last 11 lines: 7d232e7a
    store_shared<16>(arena + v70 + 2048, true, bitcast<u32>(v85), bitcast<u32>(v98), bitcast<u32>(v110), bitcast<u32>(v121));
    const u32 v122 = bitcast<u32>(raw36.x);
    const u32 v123 = v122 & u32(15);
    const u32 v124 = v123 ^ u32(1258291200);
    const float v125 = bitcast<float>(v124);
    const float v126 = v125 - v75;
    const float v127 = low_bfloat16(raw37.x);
    const float v128 = v126 * v127;
    const u32 v129 = v122 & u32(240);
    const u32 v130 = v129 ^ u32(1224736768);
    const float v131 = bitcast<float>(v130);
    const float v132 = v131 - v82;
    const float v133 = v132 * v127;
    const u32 v134 = pack_bfloat16(v128, v133);
    const u32 v135 = v122 & u32(3840);
    const u32 v136 = v135 ^ u32(1191182336);
    const float v137 = bitcast<float>(v136);
    const float v138 = v137 - v89;
    const float v139 = v138 * v127;
    // ... 1 more of the last 5 lines: c658d03b
    // ... 2 more of the last 48 lines: f85348be
    const u32 v239 = pack_bfloat16(v233, v238);
    const u32 v240 = v216 >> u32(16);
    const u32 v241 = v240 & u32(15);
    const u32 v242 = v241 ^ u32(1258291200);
    const float v243 = bitcast<float>(v242);
    const float v244 = v243 - v75;
    const float v245 = v244 * v221;
    // ... 1 more of the last 5 lines: 613ada10
    const u32 v251 = pack_bfloat16(v245, v250);
    // ... 1 more of the last 11 lines: 0309fa6d
    store_shared<16>(arena + v70 + 5120, true, bitcast<u32>(v228), bitcast<u32>(v239), bitcast<u32>(v251), bitcast<u32>(v262));
    arrive_after_copies_and_stores(arena + 12288 + 8 * early);
  }
  // The main loop.
  float acc_0 = 0.0f;
  // ... 7 more of the last 1 lines: e75c8202
  #pragma unroll 1
  for (i32 iteration = 0; iteration < 2; iteration += 1) {
    const i32 v263 = iteration + 1;
    const bool v264 = v263 < 2;
    const u32 v265 = u32(thread) / u32(8);
    const i32 v266 = v15 + i32(v265);
    const bool v267 = v266 < 32;
    const bool v268 = v264 & v267;
    const i32 v269 = iteration * 64;
    const u32 v270 = u32(thread) % u32(8);
    const i32 v271 = i32(v270) * 8;
    const i32 v272 = v269 + v271;
    const i32 v273 = v272 + 64;
    const bool v274 = v273 < 128;
    const bool v275 = v268 & v274;
    const i64 v276 = i64(v272) + i64(64);
    const u32 v277 = u32(i32(v276)) / u32(2);
    const i64 v278 = i64(v266) * i64(64);
    const i64 v279 = i64(i32(v277)) + v278;
    const u64 v280 = u64(v279) / u64(4);
    const auto raw281 = load<4>(codes + i64(v280), v275);
    const u32 v282 = u32(i32(v276)) / u32(64);
    const i64 v283 = i64(v266) * i64(2);
    const i64 v284 = i64(i32(v282)) + v283;
    const auto raw285 = load<2>(scales + v284, v275);
    const i32 v286 = v266 + 8;
    const bool v287 = v286 < 32;
    const bool v288 = v264 & v287;
    const bool v289 = v288 & v274;
    const i64 v290 = v279 + i64(512);
    const u64 v291 = u64(v290) / u64(4);
    const auto raw292 = load<4>(codes + i64(v291), v289);
    const auto raw293 = load<2, 32>(scales + v284, v289);
    // ... 2 more of the last 8 lines: 3b1fe90d
    // Wait for this stage.
    wait_for(arena + 12288 + 8 * iteration, 0 & 1);
    // Multiply its tiles.
    const i32 v310 = iteration * 6144;
    const u32 v311 = u32(i32(v265)) % u32(2);
    const i32 v312 = i32(v311) * 8;
    const i32 v313 = i32(v270) + v312;
    const i32 v314 = v313 * 128;
    const u32 v315 = u32(thread) / u32(16);
    const u32 v316 = u32(i32(v315)) % u32(2);
    const u32 v317 = u32(v313) % u32(8);
    const i32 v318 = i32(v316) ^ i32(v317);
    const i32 v319 = v318 * 16;
    const i32 v320 = v314 + v319;
    const i32 v321 = v310 + v320;
    const uint4 raw322 = load_matrices<false>(arena + v321 + 0);
    const i32 v323 = i32(v316) * 8;
    const i32 v324 = i32(v270) + v323;
    const u32 v325 = u32(thread) / u32(32);
    const i32 v326 = i32(v325) * 16;
    const i32 v327 = v324 + v326;
    const i32 v328 = v327 * 128;
    const u32 v329 = u32(v327) % u32(8);
    const i32 v330 = i32(v311) ^ i32(v329);
    const i32 v331 = v330 * 16;
    const i32 v332 = v328 + v331;
    const i32 v333 = v310 + v332;
    const uint4 raw334 = load_matrices<false>(arena + v333 + 2048);
    const u32 v335 = bitcast<u32>(raw322.x);
    // ... 5 more of the last 1 lines: 37970b34
    float4 sums341 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_bf16_bf16(sums341, v335, v336, v337, v338, v339, v340);
    const u32 v342 = bitcast<u32>(raw334.z);
    const u32 v343 = bitcast<u32>(raw334.w);
    float4 sums344 = {acc_4, acc_5, acc_6, acc_7};
    mma_sync_bf16_bf16(sums344, v335, v336, v337, v338, v342, v343);
    const i32 v345 = i32(v316) + 2;
    const i32 v346 = v345 ^ i32(v317);
    const i32 v347 = v346 * 16;
    const i32 v348 = v314 + v347;
    const i32 v349 = v310 + v348;
    const uint4 raw350 = load_matrices<false>(arena + v349 + 0);
    // ... 1 more of the last 6 lines: 4d9c8424
    const u32 v357 = bitcast<u32>(raw350.x);
    // ... 5 more of the last 1 lines: a60ad390
    float4 sums363 = {sums341.x, sums341.y, sums341.z, sums341.w};
    mma_sync_bf16_bf16(sums363, v357, v358, v359, v360, v361, v362);
    const u32 v364 = bitcast<u32>(raw356.z);
    const u32 v365 = bitcast<u32>(raw356.w);
    float4 sums366 = {sums344.x, sums344.y, sums344.z, sums344.w};
    // ... 2 more of the last 24 lines: 18615ef9
    mma_sync_bf16_bf16(sums410, v401, v402, v403, v404, v408, v409);
    // Hand the stage back.
    arrive(arena + 12304 + 8 * iteration);
    // Start to load a later stage.
    if (v264) {
      const u32 v411 = u32(v263) % u32(2);
      const u32 v412 = u32(v263) / u32(2);
      wait_for(arena + 12304 + 8 * i32(v411), ~i32(v412) & 1);
      const i32 v413 = i32(v411) * 6144;
      const i32 v414 = i32(v265) * 128;
      const i32 v415 = i32(v270) ^ i32(v265);
      const i32 v416 = v415 * 16;
      const i32 v417 = v414 + v416;
      const i32 v418 = v413 + v417;
      const i32 v419 = v12 + i32(v265);
      const i64 v420 = i64(v419) * size;
      const i64 v421 = v420 + i64(v272);
      const bool v422 = v419 < M;
      const i32 v423 = 128 - v272;
      const i32 v424 = v423 + i32(-64);
      const i32 v425 = maximum(v424, 0);
      const bool v426 = 0 < v425;
      const bool v427 = v422 & v426;
      copy_vector(arena + v418 + 0, a + v421 + 64, v427);
      const i64 v428 = size * i64(8);
      const i64 v429 = v421 + v428;
      const i32 v430 = v419 + 8;
      const bool v431 = v430 < M;
      const bool v432 = v431 & v426;
      copy_vector(arena + v418 + 1024, a + v429 + 64, v432);
      const u32 v433 = u32(v418) / u32(4);
      const i32 v434 = i32(v433) * 4;
      const u32 v435 = bitcast<u32>(raw281.x);
      const u32 v436 = v435 & u32(15);
      const u32 v437 = v436 ^ u32(1258291200);
      const float v438 = bitcast<float>(v437);
      const float v439 = 8388608.0f + 8.0f;
      const float v440 = v438 - v439;
      const float v441 = low_bfloat16(raw285.x);
      const float v442 = v440 * v441;
      const u32 v443 = v435 & u32(240);
      const u32 v444 = v443 ^ u32(1224736768);
      const float v445 = bitcast<float>(v444);
      const float v446 = 524288.0f + 8.0f;
      const float v447 = v445 - v446;
      const float v448 = v447 * v441;
      const u32 v449 = pack_bfloat16(v442, v448);
      const u32 v450 = v435 & u32(3840);
      const u32 v451 = v450 ^ u32(1191182336);
      const float v452 = bitcast<float>(v451);
      const float v453 = 32768.0f + 8.0f;
      const float v454 = v452 - v453;
      const float v455 = v454 * v441;
      // ... 1 more of the last 6 lines: a152dc4e
      const u32 v462 = pack_bfloat16(v455, v461);
      const u32 v463 = v435 >> u32(16);
      const u32 v464 = v463 & u32(15);
      const u32 v465 = v464 ^ u32(1258291200);
      const float v466 = bitcast<float>(v465);
      const float v467 = v466 - v439;
      const float v468 = v467 * v441;
      // ... 1 more of the last 5 lines: dbee7724
      const u32 v474 = pack_bfloat16(v468, v473);
      // ... 1 more of the last 11 lines: 6ea07a69
      store_shared<16>(arena + v434 + 2048, true, bitcast<u32>(v449), bitcast<u32>(v462), bitcast<u32>(v474), bitcast<u32>(v485));
      const u32 v486 = bitcast<u32>(raw292.x);
      const u32 v487 = v486 & u32(15);
      const u32 v488 = v487 ^ u32(1258291200);
      const float v489 = bitcast<float>(v488);
      const float v490 = v489 - v439;
      const float v491 = low_bfloat16(raw293.x);
      const float v492 = v490 * v491;
      const u32 v493 = v486 & u32(240);
      const u32 v494 = v493 ^ u32(1224736768);
      const float v495 = bitcast<float>(v494);
      const float v496 = v495 - v446;
      const float v497 = v496 * v491;
      const u32 v498 = pack_bfloat16(v492, v497);
      const u32 v499 = v486 & u32(3840);
      const u32 v500 = v499 ^ u32(1191182336);
      const float v501 = bitcast<float>(v500);
      const float v502 = v501 - v453;
      const float v503 = v502 * v491;
      // ... 1 more of the last 5 lines: b5ced29a
      // ... 2 more of the last 48 lines: 9d9bc63e
      const u32 v603 = pack_bfloat16(v597, v602);
      const u32 v604 = v580 >> u32(16);
      const u32 v605 = v604 & u32(15);
      const u32 v606 = v605 ^ u32(1258291200);
      const float v607 = bitcast<float>(v606);
      const float v608 = v607 - v439;
      const float v609 = v608 * v585;
      // ... 1 more of the last 5 lines: ce8692aa
      const u32 v615 = pack_bfloat16(v609, v614);
      // ... 1 more of the last 11 lines: 639f4010
      store_shared<16>(arena + v434 + 5120, true, bitcast<u32>(v592), bitcast<u32>(v603), bitcast<u32>(v615), bitcast<u32>(v626));
      arrive_after_copies_and_stores(arena + 12288 + 8 * i32(v411));
    }
    acc_0 = sums407.x;
    // ... 7 more of the last 1 lines: 20158ef9
  }
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v627 = u32(thread) % u32(32);
  const u32 v628 = u32(i32(v627)) / u32(4);
  const i32 v629 = i32(v628) * 32;
  const u32 v630 = u32(thread) / u32(32);
  const i32 v631 = i32(v630) * 16;
  const u32 v632 = u32(thread) % u32(4);
  const i32 v633 = i32(v632) * 2;
  const i32 v634 = v631 + v633;
  const u32 v635 = u32(i32(v628)) % u32(4);
  const i32 v636 = i32(v635) * 2;
  const u32 v637 = u32(i32(v628)) % u32(2);
  const i32 v638 = v636 + i32(v637);
  const i32 v639 = v638 ^ 0;
  const i32 v640 = v639 * 4;
  const i32 v641 = v634 ^ v640;
  const i32 v642 = v629 + v641;
  const i32 v643 = v642 * 4;
  store_shared<8>(arena + v643 + 0, true, bitcast<u32>(acc_0), bitcast<u32>(acc_1));
  store_shared<8>(arena + v643 + 1024, true, bitcast<u32>(acc_2), bitcast<u32>(acc_3));
  const i32 v644 = v634 + 8;
  const i32 v645 = v644 ^ v640;
  const i32 v646 = v629 + v645;
  const i32 v647 = v646 * 4;
  store_shared<8>(arena + v647 + 0, true, bitcast<u32>(acc_4), bitcast<u32>(acc_5));
  store_shared<8>(arena + v647 + 1024, true, bitcast<u32>(acc_6), bitcast<u32>(acc_7));
  __syncthreads();
  const bool v648 = 0 < in_vectors;
  if (v648) {
    // Epilogue: finish and store the results, 8 at a time.
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
      const i32 v649 = step_0 * 64;
      const i32 v650 = v649 + thread;
      const u32 v651 = u32(v650) / u32(4);
      const i32 v652 = i32(v651) * 32;
      const i32 v653 = i32(v632) * 8;
      const u32 v654 = u32(i32(v651)) % u32(4);
      const i32 v655 = i32(v654) * 2;
      const u32 v656 = u32(i32(v651)) % u32(2);
      const i32 v657 = v655 + i32(v656);
      const i32 v658 = v657 ^ 0;
      const i32 v659 = v658 * 4;
      const i32 v660 = v653 ^ v659;
      const i32 v661 = v652 + v660;
      const i32 v662 = v661 * 4;
      const i32 v663 = v12 + i32(v651);
      const bool v664 = v663 < M;
      const i32 v665 = v15 + v653;
      const bool v666 = v665 < 32;
      const bool v667 = v664 & v666;
      const uint4 raw668 = load_shared<16>(arena + v662 + 0, v667);
      const i32 v669 = v653 + 4;
      const i32 v670 = v669 ^ v659;
      const i32 v671 = v652 + v670;
      const i32 v672 = v671 * 4;
      const uint4 raw673 = load_shared<16>(arena + v672 + 0, v667);
      const float v674 = bitcast<float>(raw668.x);
      // ... 7 more of the last 1 lines: 203e4e8e
      const i64 v682 = i64(v663) * result_stride0;
      const i64 v683 = i64(v665) * result_stride1;
      const i64 v684 = v682 + v683;
      store<16>(result + v684, v667, pack_bfloat16(v674, v675), pack_bfloat16(v676, v677), pack_bfloat16(v678, v679), pack_bfloat16(v680, v681));
    }
  }
  const bool v685 = !v648;
  if (v685) {
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
      const i32 v686 = step_1 * 512;
      const i32 v687 = v686 + thread;
      const u32 v688 = u32(v687) / u32(32);
      const i32 v689 = i32(v688) * 32;
      const u32 v690 = u32(i32(v688)) % u32(4);
      const i32 v691 = i32(v690) * 2;
      const u32 v692 = u32(i32(v688)) % u32(2);
      const i32 v693 = v691 + i32(v692);
      const i32 v694 = v693 ^ 0;
      const i32 v695 = v694 * 4;
      const i32 v696 = i32(v627) ^ v695;
      const i32 v697 = v689 + v696;
      const i32 v698 = v697 * 4;
      const i32 v699 = v12 + i32(v688);
      const bool v700 = v699 < M;
      const i32 v701 = v15 + i32(v627);
      const bool v702 = v701 < 32;
      const bool v703 = v700 & v702;
      const uint4 raw704 = load_shared<4>(arena + v698 + 0, v703);
      const i32 v705 = i32(v688) + 2;
      const u32 v706 = u32(v705) % u32(4);
      const i32 v707 = i32(v706) * 2;
      const u32 v708 = u32(v705) % u32(2);
      const i32 v709 = v707 + i32(v708);
      const i32 v710 = v709 ^ 0;
      const i32 v711 = v710 * 4;
      const i32 v712 = i32(v627) ^ v711;
      const i32 v713 = v689 + v712;
      const i32 v714 = v713 * 4;
      const i32 v715 = v699 + 2;
      const bool v716 = v715 < M;
      const bool v717 = v716 & v702;
      const uint4 raw718 = load_shared<4>(arena + v714 + 256, v717);
      // ... 6 more of the last 4 lines: 641aed64
      const float v743 = bitcast<float>(raw704.x);
      const i64 v744 = i64(v699) * result_stride0;
      const i64 v745 = i64(v701) * result_stride1;
      const i64 v746 = v744 + v745;
      store<2>(result + v746, v703, pack_bfloat16(v743));
      const float v747 = bitcast<float>(raw718.x);
      const i64 v748 = i64(v699) + i64(2);
      const i64 v749 = v748 * result_stride0;
      // ... 6 more of the last 5 lines: 26257079
      const i64 v774 = v773 + v745;
      store<2>(result + v774, v741, pack_bfloat16(v771));
    }
  }
}
