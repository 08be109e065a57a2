#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// result[i0, i1] = sum(a[i0, i2] * float16(w[i1, i2]) over i2)
// Group 2, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(64, 4)
mma_kc_16x32x2_k0(
    const i8* w,
    const u16* a,
    f16* result,
    i64 size,  // less(1, M)*a.stride0 - 4096*less(1, M) + 4096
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
  const i32 v1 = tile * 32;
  i32 v2 = v1; asm volatile("" : "+r"(v2));
  // Start to load the first stages.
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 early = 0; early < 1; early += 1) {
    wait_for(arena + 12304 + 8 * early, ~0 & 1);
    const u32 v3 = u32(thread) / u32(8);
    const i32 v4 = v2 + i32(v3);
    const i64 v5 = i64(v4) * i64(4096);
    const i32 v6 = early * 64;
    const u32 v7 = u32(thread) % u32(8);
    const i32 v8 = i32(v7) * 8;
    const i32 v9 = v6 + v8;
    const i64 v10 = v5 + i64(v9);
    const auto raw11 = load<8>(w + v10, true);
    const auto raw12 = load<8>(w + v10 + 32768, true);
    const auto raw13 = load<8>(w + v10 + 65536, true);
    const auto raw14 = load<8>(w + v10 + 98304, true);
    const i32 v15 = early * 6144;
    const i32 v16 = i32(v3) * 128;
    const i32 v17 = i32(v7) ^ i32(v3);
    const i32 v18 = v17 * 16;
    const i32 v19 = v16 + v18;
    const i32 v20 = v15 + v19;
    const i64 v21 = i64(i32(v3)) * size;
    const i64 v22 = v21 + i64(v9);
    const bool v23 = i32(v3) < M;
    const i32 v24 = 4096 - v9;
    const i32 v25 = maximum(v24, 0);
    const bool v26 = 0 < v25;
    const bool v27 = v23 & v26;
    copy_vector(arena + v20 + 0, a + v22 + 0, v27);
    const i64 v28 = size * i64(8);
    const i64 v29 = v22 + v28;
    const i32 v30 = i32(v3) + 8;
    const bool v31 = v30 < M;
    const bool v32 = v31 & v26;
    copy_vector(arena + v20 + 1024, a + v29 + 0, v32);
    const u32 v33 = u32(v20) / u32(4);
    const i32 v34 = i32(v33) * 4;
    const i8 v35 = i8(u8(raw11.x >> 0));
    const float v36 = small_to_float(v35);
    const i8 v37 = i8(u8(raw11.x >> 8));
    const float v38 = small_to_float(v37);
    const u32 v39 = pack_float16(v36, v38);
    // ... 3 more of the last 5 lines: 278258a7
    store_shared<16>(arena + v34 + 2048, true, bitcast<u32>(v39), bitcast<u32>(v44), bitcast<u32>(v49), bitcast<u32>(v54));
    // ... 3 more of the last 21 lines: 5b853969
    arrive_after_copies_and_stores(arena + 12288 + 8 * early);
  }
  // The main loop.
  float acc_0 = 0.0f;
  // ... 7 more of the last 1 lines: e75c8202
  #pragma unroll 1
  for (i32 iteration = 0; iteration < 64; iteration += 1) {
    const i32 v115 = iteration + 1;
    const bool v116 = v115 < 64;
    const i32 v117 = iteration * 64;
    const u32 v118 = u32(thread) % u32(8);
    const i32 v119 = i32(v118) * 8;
    const i32 v120 = v117 + v119;
    const i32 v121 = v120 + 64;
    const bool v122 = v121 < 4096;
    const bool v123 = v116 & v122;
    const u32 v124 = u32(thread) / u32(8);
    const i32 v125 = v2 + i32(v124);
    const i64 v126 = i64(v125) * i64(4096);
    const i64 v127 = v126 + i64(v120);
    const auto raw128 = load<8>(w + v127 + 64, v123);
    const auto raw129 = load<8>(w + v127 + 32832, v123);
    const auto raw130 = load<8>(w + v127 + 65600, v123);
    const auto raw131 = load<8>(w + v127 + 98368, v123);
    // Wait for this stage.
    const u32 v132 = u32(iteration) % u32(2);
    const u32 v133 = u32(iteration) / u32(2);
    wait_for(arena + 12288 + 8 * i32(v132), i32(v133) & 1);
    // Multiply its tiles.
    const i32 v134 = i32(v132) * 6144;
    const u32 v135 = u32(i32(v124)) % u32(2);
    const i32 v136 = i32(v135) * 8;
    const i32 v137 = i32(v118) + v136;
    const i32 v138 = v137 * 128;
    const u32 v139 = u32(thread) / u32(16);
    const u32 v140 = u32(i32(v139)) % u32(2);
    const u32 v141 = u32(v137) % u32(8);
    const i32 v142 = i32(v140) ^ i32(v141);
    const i32 v143 = v142 * 16;
    const i32 v144 = v138 + v143;
    const i32 v145 = v134 + v144;
    const uint4 raw146 = load_matrices<false>(arena + v145 + 0);
    const i32 v147 = i32(v140) * 8;
    const i32 v148 = i32(v118) + v147;
    const u32 v149 = u32(thread) / u32(32);
    const i32 v150 = i32(v149) * 16;
    const i32 v151 = v148 + v150;
    const i32 v152 = v151 * 128;
    const u32 v153 = u32(v151) % u32(8);
    const i32 v154 = i32(v135) ^ i32(v153);
    const i32 v155 = v154 * 16;
    const i32 v156 = v152 + v155;
    const i32 v157 = v134 + v156;
    const uint4 raw158 = load_matrices<false>(arena + v157 + 2048);
    const u32 v159 = bitcast<u32>(raw146.x);
    // ... 5 more of the last 1 lines: 45e6a4f5
    float4 sums165 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_f16_f16(sums165, v159, v160, v161, v162, v163, v164);
    const u32 v166 = bitcast<u32>(raw158.z);
    const u32 v167 = bitcast<u32>(raw158.w);
    float4 sums168 = {acc_4, acc_5, acc_6, acc_7};
    mma_sync_f16_f16(sums168, v159, v160, v161, v162, v166, v167);
    const i32 v169 = i32(v140) + 2;
    const i32 v170 = v169 ^ i32(v141);
    const i32 v171 = v170 * 16;
    const i32 v172 = v138 + v171;
    const i32 v173 = v134 + v172;
    const uint4 raw174 = load_matrices<false>(arena + v173 + 0);
    // ... 1 more of the last 6 lines: 0fff5c2e
    const u32 v181 = bitcast<u32>(raw174.x);
    // ... 5 more of the last 1 lines: 25f1483f
    float4 sums187 = {sums165.x, sums165.y, sums165.z, sums165.w};
    mma_sync_f16_f16(sums187, v181, v182, v183, v184, v185, v186);
    const u32 v188 = bitcast<u32>(raw180.z);
    const u32 v189 = bitcast<u32>(raw180.w);
    float4 sums190 = {sums168.x, sums168.y, sums168.z, sums168.w};
    // ... 2 more of the last 24 lines: d982715e
    mma_sync_f16_f16(sums234, v225, v226, v227, v228, v232, v233);
    // Hand the stage back.
    arrive(arena + 12304 + 8 * i32(v132));
    // Start to load a later stage.
    if (v116) {
      const u32 v235 = u32(v115) % u32(2);
      const u32 v236 = u32(v115) / u32(2);
      wait_for(arena + 12304 + 8 * i32(v235), ~i32(v236) & 1);
      const i32 v237 = i32(v235) * 6144;
      const i32 v238 = i32(v124) * 128;
      const i32 v239 = i32(v118) ^ i32(v124);
      const i32 v240 = v239 * 16;
      const i32 v241 = v238 + v240;
      const i32 v242 = v237 + v241;
      const i64 v243 = i64(i32(v124)) * size;
      const i64 v244 = v243 + i64(v120);
      const bool v245 = i32(v124) < M;
      const i32 v246 = 4096 - v120;
      const i32 v247 = v246 + i32(-64);
      const i32 v248 = maximum(v247, 0);
      const bool v249 = 0 < v248;
      const bool v250 = v245 & v249;
      copy_vector(arena + v242 + 0, a + v244 + 64, v250);
      const i64 v251 = size * i64(8);
      const i64 v252 = v244 + v251;
      const i32 v253 = i32(v124) + 8;
      const bool v254 = v253 < M;
      const bool v255 = v254 & v249;
      copy_vector(arena + v242 + 1024, a + v252 + 64, v255);
      const u32 v256 = u32(v242) / u32(4);
      const i32 v257 = i32(v256) * 4;
      const i8 v258 = i8(u8(raw128.x >> 0));
      const float v259 = small_to_float(v258);
      const i8 v260 = i8(u8(raw128.x >> 8));
      const float v261 = small_to_float(v260);
      const u32 v262 = pack_float16(v259, v261);
      const u32 v263 = v123 ? v262 : u32(0);
      // ... 3 more of the last 6 lines: 37fb8e9a
      store_shared<16>(arena + v257 + 2048, true, bitcast<u32>(v263), bitcast<u32>(v269), bitcast<u32>(v275), bitcast<u32>(v281));
      // ... 3 more of the last 25 lines: ad0742be
      arrive_after_copies_and_stores(arena + 12288 + 8 * i32(v235));
    }
    acc_0 = sums231.x;
    // ... 7 more of the last 1 lines: 65ae534c
  }
  let_next_launch_start();
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v354 = u32(thread) % u32(32);
  const u32 v355 = u32(i32(v354)) / u32(4);
  const i32 v356 = i32(v355) * 32;
  const u32 v357 = u32(thread) / u32(32);
  const i32 v358 = i32(v357) * 16;
  const u32 v359 = u32(thread) % u32(4);
  const i32 v360 = i32(v359) * 2;
  const i32 v361 = v358 + v360;
  const u32 v362 = u32(i32(v355)) % u32(4);
  const i32 v363 = i32(v362) * 2;
  const u32 v364 = u32(i32(v355)) % u32(2);
  const i32 v365 = v363 + i32(v364);
  const i32 v366 = v365 ^ 0;
  const i32 v367 = v366 * 4;
  const i32 v368 = v361 ^ v367;
  const i32 v369 = v356 + v368;
  const i32 v370 = v369 * 4;
  store_shared<8>(arena + v370 + 0, true, bitcast<u32>(acc_0), bitcast<u32>(acc_1));
  store_shared<8>(arena + v370 + 1024, true, bitcast<u32>(acc_2), bitcast<u32>(acc_3));
  const i32 v371 = v361 + 8;
  const i32 v372 = v371 ^ v367;
  const i32 v373 = v356 + v372;
  const i32 v374 = v373 * 4;
  store_shared<8>(arena + v374 + 0, true, bitcast<u32>(acc_4), bitcast<u32>(acc_5));
  store_shared<8>(arena + v374 + 1024, true, bitcast<u32>(acc_6), bitcast<u32>(acc_7));
  __syncthreads();
  const bool v375 = 0 < in_vectors;
  if (v375) {
    // Epilogue: finish and store the results, 8 at a time.
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
      const i32 v376 = step_0 * 64;
      const i32 v377 = v376 + thread;
      const u32 v378 = u32(v377) / u32(4);
      const i32 v379 = i32(v378) * 32;
      const i32 v380 = i32(v359) * 8;
      const u32 v381 = u32(i32(v378)) % u32(4);
      const i32 v382 = i32(v381) * 2;
      const u32 v383 = u32(i32(v378)) % u32(2);
      const i32 v384 = v382 + i32(v383);
      const i32 v385 = v384 ^ 0;
      const i32 v386 = v385 * 4;
      const i32 v387 = v380 ^ v386;
      const i32 v388 = v379 + v387;
      const i32 v389 = v388 * 4;
      const bool v390 = i32(v378) < M;
      const uint4 raw391 = load_shared<16>(arena + v389 + 0, v390);
      const i32 v392 = v380 + 4;
      const i32 v393 = v392 ^ v386;
      const i32 v394 = v379 + v393;
      const i32 v395 = v394 * 4;
      const uint4 raw396 = load_shared<16>(arena + v395 + 0, v390);
      const float v397 = bitcast<float>(raw391.x);
      // ... 7 more of the last 1 lines: 93d4cb49
      const i64 v405 = i64(i32(v378)) * result_stride0;
      const i32 v406 = v2 + v380;
      const i64 v407 = i64(v406) * result_stride1;
      const i64 v408 = v405 + v407;
      store<16>(result + v408, v390, pack_float16(v397, v398), pack_float16(v399, v400), pack_float16(v401, v402), pack_float16(v403, v404));
    }
  }
  const bool v409 = !v375;
  if (v409) {
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
      const i32 v410 = step_1 * 512;
      const i32 v411 = v410 + thread;
      const u32 v412 = u32(v411) / u32(32);
      const i32 v413 = i32(v412) * 32;
      const u32 v414 = u32(i32(v412)) % u32(4);
      const i32 v415 = i32(v414) * 2;
      const u32 v416 = u32(i32(v412)) % u32(2);
      const i32 v417 = v415 + i32(v416);
      const i32 v418 = v417 ^ 0;
      const i32 v419 = v418 * 4;
      const i32 v420 = i32(v354) ^ v419;
      const i32 v421 = v413 + v420;
      const i32 v422 = v421 * 4;
      const bool v423 = i32(v412) < M;
      const uint4 raw424 = load_shared<4>(arena + v422 + 0, v423);
      const i32 v425 = i32(v412) + 2;
      const u32 v426 = u32(v425) % u32(4);
      const i32 v427 = i32(v426) * 2;
      const u32 v428 = u32(v425) % u32(2);
      const i32 v429 = v427 + i32(v428);
      const i32 v430 = v429 ^ 0;
      const i32 v431 = v430 * 4;
      const i32 v432 = i32(v354) ^ v431;
      const i32 v433 = v413 + v432;
      const i32 v434 = v433 * 4;
      const bool v435 = v425 < M;
      const uint4 raw436 = load_shared<4>(arena + v434 + 256, v435);
      const i32 v437 = i32(v412) + 4;
      // ... 5 more of the last 3 lines: 2539f860
      const bool v453 = v452 < M;
      const uint4 raw454 = load_shared<4>(arena + v434 + 1792, v453);
      const float v455 = bitcast<float>(raw424.x);
      const i64 v456 = i64(i32(v412)) * result_stride0;
      const i32 v457 = v2 + i32(v354);
      const i64 v458 = i64(v457) * result_stride1;
      const i64 v459 = v456 + v458;
      store<2>(result + v459, v423, pack_float16(v455));
      const float v460 = bitcast<float>(raw436.x);
      const i64 v461 = i64(i32(v412)) + i64(2);
      const i64 v462 = v461 * result_stride0;
      // ... 6 more of the last 5 lines: a48ee50a
      const i64 v487 = v486 + v458;
      store<2>(result + v487, v453, pack_float16(v484));
    }
  }
}
