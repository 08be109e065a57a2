// result[i0, i1] = sum(a[i0, i2] * w[i1, i2] over i2)
// Group 0, in the bucket: odd_runs
// Launch 1 of 2.
extern "C" __global__ void __launch_bounds__(64, 4)
fma_ll_16x32x2_split_k0(
    const u32* a,
    const u32* w,
    float* result,
    float* workspace,
    u32 div_magic_0,  // to divide by max(size_674da07e36d42a1b(M), 1)
    u32 div_shift_0,  // to divide by max(size_674da07e36d42a1b(M), 1)
    u32 div_magic_1,  // to divide by max(min((M + 15) // 16, 128), 1)
    u32 div_shift_1,  // to divide by max(min((M + 15) // 16, 128), 1)
    i32 divisor_0,  // min((M + 15) // 16, 128)
    i32 tiles_down,  // (M + 15) // 16
    i32 k_steps,  // 32 // (size_674da07e36d42a1b(M))
    i32 divisor_1,  // size_674da07e36d42a1b(M)
    i32 size_0,  // 32 % (size_674da07e36d42a1b(M))
    i64 size_1,  // -3*less(1, M) + 1004
    i32 M,
    i32 is_split,  // less(1, size_674da07e36d42a1b(M))
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 16 + 4*((result.stride0) % 4), 1)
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
  const u32 v1 = __umulhi(u32(tile), div_magic_0);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> div_shift_0;
  const u32 v4 = __umulhi(u32(i32(v3)), div_magic_1);
  const u32 v5 = v4 + u32(i32(v3));
  const u32 v6 = v5 >> div_shift_1;
  const i32 v7 = i32(v6) * 128;
  const i32 v8 = i32(v6) * divisor_0;
  const i32 v9 = i32(v3) - v8;
  const i32 v10 = tiles_down - v7;
  const i32 v11 = minimum(v10, 128);
  const u32 v12 = u32(v9) % u32(v11);
  const i32 v13 = v7 + i32(v12);
  const i32 v14 = v13 * 16;
  i32 v15 = v14; asm volatile("" : "+r"(v15));
  const u32 v16 = u32(v9) / u32(v11);
  const i32 v17 = i32(v16) * 32;
  i32 v18 = v17; asm volatile("" : "+r"(v18));
  // Start to load the first stages.
  const i32 v19 = i32(v3) * divisor_1;
  const i32 v20 = tile - v19;
  const bool v21 = v20 < size_0;
  const i32 v22 = k_steps + i32(v21);
  const i32 v23 = minimum(v22, 1);
  #pragma unroll 1
  for (i32 early = 0; early < v23; early += 1) {
    const u32 v24 = u32(early) % u32(2);
    const u32 v25 = u32(early) / u32(2);
    wait_for(arena + 12304 + 8 * i32(v24), ~i32(v25) & 1);
    const i32 v26 = i32(v24) * 6144;
    const u32 v27 = u32(thread) / u32(32);
    const i32 v28 = i32(v27) * 128;
    const u32 v29 = u32(thread) % u32(32);
    const u32 v30 = u32(i32(v29)) / u32(4);
    const i32 v31 = i32(v30) ^ i32(v27);
    const i32 v32 = v31 * 16;
    const i32 v33 = v28 + v32;
    const u32 v34 = u32(i32(v29)) % u32(4);
    const i32 v35 = i32(v34) * 4;
    const i32 v36 = v33 + v35;
    const i32 v37 = v26 + v36;
    const i32 v38 = v15 + i32(v27);
    const i64 v39 = i64(v38) * size_1;
    const i32 v40 = v20 * k_steps;
    const i32 v41 = minimum(v20, size_0);
    const i32 v42 = v40 + v41;
    const i32 v43 = v42 + early;
    const i32 v44 = v43 * 32;
    const i32 v45 = v44 + i32(v29);
    const i64 v46 = v39 + i64(v45);
    const bool v47 = v38 < M;
    const i32 v48 = 1001 - v45;
    const i32 v49 = maximum(v48, 0);
    const bool v50 = 0 < v49;
    const bool v51 = v47 & v50;
    copy_cached<4>(arena + v37 + 0, a + v46 + 0, v51);
    const i32 v52 = i32(v27) + 2;
    const i32 v53 = i32(v30) ^ v52;
    const i32 v54 = v53 * 16;
    const i32 v55 = v28 + v54;
    const i32 v56 = v55 + v35;
    const i32 v57 = v26 + v56;
    const i64 v58 = size_1 * i64(2);
    const i64 v59 = v46 + v58;
    const i32 v60 = v38 + 2;
    const bool v61 = v60 < M;
    // ... 2 more of the last 12 lines: d9908d41
    const bool v84 = v83 & v50;
    copy_cached<4>(arena + v79 + 768, a + v81 + 0, v84);
    const i64 v85 = size_1 * i64(8);
    const i64 v86 = v46 + v85;
    const i32 v87 = v38 + 8;
    const bool v88 = v87 < M;
    // ... 3 more of the last 6 lines: d8d16e63
    const bool v104 = v103 & v50;
    copy_cached<4>(arena + v79 + 1792, a + v101 + 0, v104);
    const i32 v105 = v18 + i32(v27);
    const i64 v106 = i64(v105) * i64(1001);
    const i64 v107 = v106 + i64(v45);
    const bool v108 = v105 < 32;
    const bool v109 = v108 & v50;
    copy_cached<4>(arena + v37 + 2048, w + v107 + 0, v109);
    const i32 v110 = v105 + 2;
    // ... 14 more of the last 4 lines: 1563fb73
    const bool v153 = v152 < 32;
    const bool v154 = v153 & v50;
    copy_cached<4>(arena + v79 + 5888, w + v107 + 30030, v154);
    arrive_after_copies(arena + 12288 + 8 * i32(v24));
  }
  // The main loop.
  float acc_0 = 0.0f;
  // ... 7 more of the last 1 lines: e75c8202
  #pragma unroll 1
  for (i32 iteration = 0; iteration < v22; iteration += 1) {
    // Start to load a later stage.
    const i32 v155 = iteration + 1;
    const bool v156 = v155 < v22;
    if (v156) {
      const u32 v157 = u32(v155) % u32(2);
      const u32 v158 = u32(v155) / u32(2);
      wait_for(arena + 12304 + 8 * i32(v157), ~i32(v158) & 1);
      const i32 v159 = i32(v157) * 6144;
      const u32 v160 = u32(thread) / u32(32);
      const i32 v161 = i32(v160) * 128;
      const u32 v162 = u32(thread) % u32(32);
      const u32 v163 = u32(i32(v162)) / u32(4);
      const i32 v164 = i32(v163) ^ i32(v160);
      const i32 v165 = v164 * 16;
      const i32 v166 = v161 + v165;
      const u32 v167 = u32(i32(v162)) % u32(4);
      const i32 v168 = i32(v167) * 4;
      const i32 v169 = v166 + v168;
      const i32 v170 = v159 + v169;
      const i32 v171 = v15 + i32(v160);
      const i64 v172 = i64(v171) * size_1;
      const i32 v173 = v20 * k_steps;
      const i32 v174 = minimum(v20, size_0);
      const i32 v175 = v173 + v174;
      const i32 v176 = v175 + iteration;
      const i32 v177 = v176 * 32;
      const i32 v178 = v177 + i32(v162);
      const i64 v179 = v172 + i64(v178);
      const bool v180 = v171 < M;
      const i32 v181 = 1001 - v178;
      const i32 v182 = v181 + i32(-32);
      const i32 v183 = maximum(v182, 0);
      const bool v184 = 0 < v183;
      const bool v185 = v180 & v184;
      copy_cached<4>(arena + v170 + 0, a + v179 + 32, v185);
      const i32 v186 = i32(v160) + 2;
      const i32 v187 = i32(v163) ^ v186;
      const i32 v188 = v187 * 16;
      const i32 v189 = v161 + v188;
      const i32 v190 = v189 + v168;
      const i32 v191 = v159 + v190;
      const i64 v192 = size_1 * i64(2);
      const i64 v193 = v179 + v192;
      const i32 v194 = v171 + 2;
      const bool v195 = v194 < M;
      // ... 2 more of the last 12 lines: ce6c6ead
      const bool v218 = v217 & v184;
      copy_cached<4>(arena + v213 + 768, a + v215 + 32, v218);
      const i64 v219 = size_1 * i64(8);
      const i64 v220 = v179 + v219;
      const i32 v221 = v171 + 8;
      const bool v222 = v221 < M;
      // ... 3 more of the last 6 lines: 5e4a4b30
      const bool v238 = v237 & v184;
      copy_cached<4>(arena + v213 + 1792, a + v235 + 32, v238);
      const i32 v239 = v18 + i32(v160);
      const i64 v240 = i64(v239) * i64(1001);
      const i64 v241 = v240 + i64(v178);
      const bool v242 = v239 < 32;
      const bool v243 = v242 & v184;
      copy_cached<4>(arena + v170 + 2048, w + v241 + 32, v243);
      const i32 v244 = v239 + 2;
      // ... 14 more of the last 4 lines: e97c7e2b
      const bool v287 = v286 < 32;
      const bool v288 = v287 & v184;
      copy_cached<4>(arena + v213 + 5888, w + v241 + 30062, v288);
      arrive_after_copies(arena + 12288 + 8 * i32(v157));
    }
    // Wait for this stage.
    const u32 v289 = u32(iteration) % u32(2);
    const u32 v290 = u32(iteration) / u32(2);
    wait_for(arena + 12288 + 8 * i32(v289), i32(v290) & 1);
    // Multiply its tiles.
    const i32 v291 = v20 * k_steps;
    const i32 v292 = minimum(v20, size_0);
    const i32 v293 = v291 + v292;
    const i32 v294 = v293 + iteration;
    const i32 v295 = v294 * 32;
    const i32 v296 = 1001 - v295;
    const i32 v297 = v296 + 3;
    const u32 v298 = u32(v297) / u32(4);
    const i32 v299 = minimum(i32(v298), 8);
    i32 v300 = v299; asm volatile("" : "+r"(v300));
    float acc_8 = acc_0;
    // ... 7 more of the last 1 lines: 879464a9
    #pragma unroll 1
    for (i32 k = 0; k < v300; k += 1) {
      const i32 v301 = i32(v289) * 6144;
      const u32 v302 = u32(thread) / u32(4);
      const u32 v303 = u32(i32(v302)) / u32(4);
      const i32 v304 = i32(v303) * 2;
      const u32 v305 = u32(thread) / u32(2);
      const u32 v306 = u32(i32(v305)) % u32(2);
      const i32 v307 = v304 + i32(v306);
      const i32 v308 = v307 * 128;
      const i32 v309 = k ^ v307;
      const i32 v310 = v309 * 16;
      const i32 v311 = v308 + v310;
      const i32 v312 = v301 + v311;
      const u32 v313 = u32(v312) / u32(4);
      const i32 v314 = i32(v313) * 4;
      const uint4 raw315 = load_shared<16>(arena + v314 + 0, true);
      const uint4 raw316 = load_shared<16>(arena + v314 + 1024, true);
      const u32 v317 = u32(i32(v302)) % u32(4);
      const i32 v318 = i32(v317) * 2;
      const u32 v319 = u32(thread) % u32(2);
      const i32 v320 = v318 + i32(v319);
      const i32 v321 = v320 * 128;
      const i32 v322 = k ^ v320;
      const i32 v323 = v322 * 16;
      const i32 v324 = v321 + v323;
      const i32 v325 = v301 + v324;
      const u32 v326 = u32(v325) / u32(4);
      const i32 v327 = i32(v326) * 4;
      const uint4 raw328 = load_shared<16>(arena + v327 + 2048, true);
      const uint4 raw329 = load_shared<16>(arena + v327 + 3072, true);
      const uint4 raw330 = load_shared<16>(arena + v327 + 4096, true);
      const uint4 raw331 = load_shared<16>(arena + v327 + 5120, true);
      const float v332 = bitcast<float>(raw315.w);
      // ... 7 more of the last 1 lines: 9ba9f761
      const float v340 = fmaf(v338, v339, acc_8);
      const float v341 = fmaf(v336, v337, v340);
      const float v342 = fmaf(v334, v335, v341);
      const float v343 = fmaf(v332, v333, v342);
      const float v344 = bitcast<float>(raw329.w);
      const float v345 = bitcast<float>(raw329.z);
      const float v346 = bitcast<float>(raw329.y);
      const float v347 = bitcast<float>(raw329.x);
      // ... 3 more of the last 8 lines: e54e6386
      const float v372 = fmaf(v371, v339, acc_12);
      const float v373 = fmaf(v370, v337, v372);
      const float v374 = fmaf(v369, v335, v373);
      const float v375 = fmaf(v368, v333, v374);
      // ... 3 more of the last 4 lines: 62601a47
      acc_8 = v343;
      // ... 7 more of the last 1 lines: dda22a5d
    }
    // Hand the stage back.
    arrive(arena + 12304 + 8 * i32(v289));
    acc_0 = acc_8;
    // ... 7 more of the last 1 lines: 4206a799
  }
  const bool v388 = 0 < is_split;
  if (v388) {
  }
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v389 = u32(thread) / u32(4);
  const u32 v390 = u32(i32(v389)) / u32(4);
  const i32 v391 = i32(v390) * 2;
  const u32 v392 = u32(thread) / u32(2);
  const u32 v393 = u32(i32(v392)) % u32(2);
  const i32 v394 = v391 + i32(v393);
  const i32 v395 = v394 * 32;
  const u32 v396 = u32(i32(v389)) % u32(4);
  const i32 v397 = i32(v396) * 2;
  const u32 v398 = u32(thread) % u32(2);
  const i32 v399 = v397 + i32(v398);
  const u32 v400 = u32(v394) % u32(4);
  const i32 v401 = i32(v400) * 2;
  const u32 v402 = u32(v394) % u32(2);
  const i32 v403 = v401 + i32(v402);
  const i32 v404 = v403 ^ 0;
  const i32 v405 = v404 * 4;
  const i32 v406 = v399 ^ v405;
  const i32 v407 = v395 + v406;
  const i32 v408 = v407 * 4;
  store_shared<4>(arena + v408 + 0, true, bitcast<u32>(acc_0));
  const i32 v409 = v399 + 8;
  // ... 2 more of the last 5 lines: aaa54df2
  const i32 v418 = v417 ^ v405;
  const i32 v419 = v395 + v418;
  const i32 v420 = v419 * 4;
  store_shared<4>(arena + v420 + 0, true, bitcast<u32>(acc_3));
  // ... 4 more of the last 1 lines: 17119182
  __syncthreads();
  const bool v421 = !v388;
  const bool v422 = 0 < in_vectors;
  const bool v423 = v421 & v422;
  if (v423) {
    // Epilogue: finish and store the results, 4 at a time.
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
      const i32 v424 = step_0 * 128;
      const i32 v425 = v424 + thread;
      const u32 v426 = u32(v425) / u32(8);
      const i32 v427 = i32(v426) * 32;
      const u32 v428 = u32(thread) % u32(8);
      const i32 v429 = i32(v428) * 4;
      const u32 v430 = u32(i32(v426)) % u32(4);
      const i32 v431 = i32(v430) * 2;
      const u32 v432 = u32(i32(v426)) % u32(2);
      const i32 v433 = v431 + i32(v432);
      const i32 v434 = v433 ^ 0;
      const i32 v435 = v434 * 4;
      const i32 v436 = v429 ^ v435;
      const i32 v437 = v427 + v436;
      const i32 v438 = v437 * 4;
      const i32 v439 = v15 + i32(v426);
      const bool v440 = v439 < M;
      const i32 v441 = v18 + v429;
      const bool v442 = v441 < 32;
      const bool v443 = v440 & v442;
      const uint4 raw444 = load_shared<16>(arena + v438 + 0, v443);
      const i32 v445 = v439 + 8;
      const bool v446 = v445 < M;
      const bool v447 = v446 & v442;
      const uint4 raw448 = load_shared<16>(arena + v438 + 1024, v447);
      const i64 v449 = i64(v439) * result_stride0;
      const i64 v450 = i64(v441) * result_stride1;
      const i64 v451 = v449 + v450;
      store<16>(result + v451, v443, raw444.x, raw444.y, raw444.z, raw444.w);
      const i64 v452 = i64(v439) + i64(8);
      const i64 v453 = v452 * result_stride0;
      const i64 v454 = v453 + v450;
      store<16>(result + v454, v447, raw448.x, raw448.y, raw448.z, raw448.w);
    }
  }
  const bool v455 = !v422;
  const bool v456 = v421 & v455;
  if (v456) {
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
      const i32 v457 = step_1 * 512;
      const i32 v458 = v457 + thread;
      const u32 v459 = u32(v458) / u32(32);
      const i32 v460 = i32(v459) * 32;
      const u32 v461 = u32(thread) % u32(32);
      const u32 v462 = u32(i32(v459)) % u32(4);
      const i32 v463 = i32(v462) * 2;
      const u32 v464 = u32(i32(v459)) % u32(2);
      const i32 v465 = v463 + i32(v464);
      const i32 v466 = v465 ^ 0;
      const i32 v467 = v466 * 4;
      const i32 v468 = i32(v461) ^ v467;
      const i32 v469 = v460 + v468;
      const i32 v470 = v469 * 4;
      const i32 v471 = v15 + i32(v459);
      const bool v472 = v471 < M;
      const i32 v473 = v18 + i32(v461);
      const bool v474 = v473 < 32;
      const bool v475 = v472 & v474;
      const uint4 raw476 = load_shared<4>(arena + v470 + 0, v475);
      const i32 v477 = i32(v459) + 2;
      const u32 v478 = u32(v477) % u32(4);
      const i32 v479 = i32(v478) * 2;
      const u32 v480 = u32(v477) % u32(2);
      const i32 v481 = v479 + i32(v480);
      const i32 v482 = v481 ^ 0;
      const i32 v483 = v482 * 4;
      const i32 v484 = i32(v461) ^ v483;
      const i32 v485 = v460 + v484;
      const i32 v486 = v485 * 4;
      const i32 v487 = v471 + 2;
      const bool v488 = v487 < M;
      const bool v489 = v488 & v474;
      const uint4 raw490 = load_shared<4>(arena + v486 + 256, v489);
      // ... 6 more of the last 4 lines: 8efca679
      const i64 v515 = i64(v471) * result_stride0;
      const i64 v516 = i64(v473) * result_stride1;
      const i64 v517 = v515 + v516;
      store<4>(result + v517, v475, raw476.x);
      const i64 v518 = i64(v471) + i64(2);
      const i64 v519 = v518 * result_stride0;
      // ... 6 more of the last 4 lines: c85e96e3
      const i64 v538 = v537 + v516;
      store<4>(result + v538, v513, raw514.x);
    }
  }
  if (v388) {
    // Leave this part's sums in scratch memory.
    #pragma unroll 1
    for (i32 step_2 = 0; step_2 < 1; step_2 += 1) {
      const i32 v539 = step_2 * 128;
      const i32 v540 = v539 + thread;
      const u32 v541 = u32(v540) / u32(8);
      const i32 v542 = i32(v541) * 32;
      const u32 v543 = u32(thread) % u32(8);
      const i32 v544 = i32(v543) * 4;
      const u32 v545 = u32(i32(v541)) % u32(4);
      const i32 v546 = i32(v545) * 2;
      const u32 v547 = u32(i32(v541)) % u32(2);
      const i32 v548 = v546 + i32(v547);
      const i32 v549 = v548 ^ 0;
      const i32 v550 = v549 * 4;
      const i32 v551 = v544 ^ v550;
      const i32 v552 = v542 + v551;
      const i32 v553 = v552 * 4;
      const i32 v554 = v15 + i32(v541);
      const bool v555 = v554 < M;
      const i32 v556 = v18 + v544;
      const bool v557 = v556 < 32;
      const bool v558 = v555 & v557;
      const uint4 raw559 = load_shared<16>(arena + v553 + 0, v558);
      const i32 v560 = v554 + 8;
      const bool v561 = v560 < M;
      const bool v562 = v561 & v557;
      const uint4 raw563 = load_shared<16>(arena + v553 + 1024, v562);
      const i32 v564 = v20 * M;
      const i32 v565 = v564 + v554;
      const i64 v566 = i64(v565) * i64(32);
      const i64 v567 = v566 + i64(v556);
      store<16>(workspace + v567, v558, raw559.x, raw559.y, raw559.z, raw559.w);
      store<16>(workspace + v567 + 256, v562, raw563.x, raw563.y, raw563.z, raw563.w);
    }
  }
}

// result[i0, i1] = sum(a[i0, i2] * w[i1, i2] over i2)
// Group 0, in the bucket: odd_runs
// Launch 2 of 2.
extern "C" __global__ void __launch_bounds__(256)
add_parts_k1(
    const float* workspace,
    float* result,
    u32 div_magic_0,  // to divide by max(256 // (exp2(ceil_log2((size_674da07e36d42a1b(M) + 7) // 8))), 1)
    u32 div_shift_0,  // to divide by max(256 // (exp2(ceil_log2((size_674da07e36d42a1b(M) + 7) // 8))), 1)
    i32 size,  // size_674da07e36d42a1b(M)
    i32 lanes,  // exp2(ceil_log2((size_674da07e36d42a1b(M) + 7) // 8))
    i32 arg_32_times_M,
    i32 abreast,  // 256 // (exp2(ceil_log2((size_674da07e36d42a1b(M) + 7) // 8)))
    i32 divisor,  // 256 // (exp2(ceil_log2((size_674da07e36d42a1b(M) + 7) // 8)))
    u32 div_magic_1,  // to divide by max(M, 1)
    u32 div_shift_1,  // to divide by max(M, 1)
    i32 M,
    i64 result_stride0,
    i64 result_stride1
) {
  __shared__ float smem79[256];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Add up the parts of K, and run the epilogue.
  const u32 v1 = __umulhi(u32(thread), div_magic_0);
  const u32 v2 = v1 + u32(thread);
  const u32 v3 = v2 >> div_shift_0;
  const i32 v4 = lanes * 8;
  float total = 0.0f;
  #pragma unroll 1
  for (i32 part = i32(v3); part < size; part += v4) {
    const bool v5 = part < size;
    const i32 v6 = tile * abreast;
    const i32 v7 = i32(v3) * divisor;
    const i32 v8 = thread - v7;
    const i32 v9 = v6 + v8;
    const bool v10 = v9 < arg_32_times_M;
    const bool v11 = v5 & v10;
    const i32 v12 = part * arg_32_times_M;
    const i32 v13 = v12 + v9;
    const auto raw14 = load<4>(workspace + v13, v11);
    const i32 v15 = part + lanes;
    const bool v16 = v15 < size;
    const bool v17 = v16 & v10;
    const i32 v18 = v15 * arg_32_times_M;
    const i32 v19 = v18 + v9;
    const auto raw20 = load<4>(workspace + v19, v17);
    const i32 v21 = lanes * 2;
    const i32 v22 = part + v21;
    // ... 5 more of the last 7 lines: f9027a19
    const bool v58 = v57 < size;
    const bool v59 = v58 & v10;
    const i32 v60 = v57 * arg_32_times_M;
    const i32 v61 = v60 + v9;
    const auto raw62 = load<4>(workspace + v61, v59);
    const float v63 = bitcast<float>(raw14.x);
    const float v64 = bitcast<float>(raw20.x);
    const float v65 = v63 + v64;
    const float v66 = bitcast<float>(raw27.x);
    const float v67 = bitcast<float>(raw34.x);
    const float v68 = v66 + v67;
    const float v69 = v65 + v68;
    // ... 1 more of the last 7 lines: 9c1ede91
    const float v77 = v69 + v76;
    const float v78 = total + v77;
    total = v78;
  }
  smem79[thread] = total;
  __syncthreads();
  const bool v80 = i32(v3) == 0;
  const i32 v81 = i32(v3) * divisor;
  const i32 v82 = thread - v81;
  const float v83 = v80 ? smem79[v82] : 0;
  const bool v84 = 1 < lanes;
  const bool v85 = v80 & v84;
  const i32 v86 = v82 + abreast;
  const float v87 = v85 ? smem79[v86] : 0;
  const bool v88 = 2 < lanes;
  const bool v89 = v80 & v88;
  const i32 v90 = abreast * 2;
  const i32 v91 = v82 + v90;
  // ... 1 more of the last 5 lines: 2a91d5db
  const float v97 = v94 ? smem79[v96] : 0;
  const i32 v98 = abreast * 4;
  const i32 v99 = v82 + v98;
  const float v100 = false ? smem79[v99] : 0;
  // ... 11 more of the last 3 lines: faca61db
  const float v134 = v80 ? v83 : 0.0f;
  const float v135 = v85 ? v87 : 0.0f;
  const float v136 = v134 + v135;
  const float v137 = v89 ? v92 : 0.0f;
  const float v138 = v94 ? v97 : 0.0f;
  const float v139 = v137 + v138;
  const float v140 = v136 + v139;
  const float v141 = 0.0f + 0.0f;
  const float v142 = v141 + v141;
  const float v143 = v140 + v142;
  const float v144 = v142 + v142;
  const float v145 = v143 + v144;
  const i32 v146 = tile * abreast;
  const i32 v147 = v146 + v82;
  const bool v148 = v147 < arg_32_times_M;
  const bool v149 = v148 & v80;
  const u32 v150 = u32(v147) / u32(32);
  const u32 v151 = __umulhi(u32(i32(v150)), div_magic_1);
  const u32 v152 = v151 + u32(i32(v150));
  const u32 v153 = v152 >> div_shift_1;
  const i32 v154 = i32(v153) * M;
  const i32 v155 = i32(v150) - v154;
  const i64 v156 = i64(v155) * result_stride0;
  const u32 v157 = u32(v147) % u32(32);
  const i64 v158 = i64(i32(v157)) * result_stride1;
  const i64 v159 = v156 + v158;
  store<4>(result + v159, v149, bitcast<u32>(v145));
}
