#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// t0 = a[i0, i2] * dequantize(codes[i1, i2 // 2], i2, 8, scales[i1, i2 // 64])
// result[i0, i1] = sum(t0 over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(32, 24)
few_rows_kc_8x16x1_1_warps_k0(
    const u32* codes,
    const f16* scales,
    const u32* a,
    f16* result,
    u32 div_magic,  // to divide by max(2*min((M + 7) // 8, 256), 1)
    u32 div_shift,  // to divide by max(2*min((M + 7) // 8, 256), 1)
    i32 divisor,  // 2*min((M + 7) // 8, 256)
    i32 tiles_down,  // (M + 7) // 8
    i32 M,
    i64 size,  // (less(1, M)*a.stride0) // 2 - 64*less(1, M) + 64
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // Prefetch the first weights into L2.
  const u32 v1 = __umulhi(u32(tile), div_magic);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> div_shift;
  const i32 v4 = i32(v3) * divisor;
  const i32 v5 = tile - v4;
  const i32 v6 = i32(v3) * 256;
  const i32 v7 = tiles_down - v6;
  const i32 v8 = minimum(v7, 256);
  const u32 v9 = u32(v5) / u32(v8);
  const i32 v10 = i32(v9) * 16;
  const i32 v11 = v10 + thread;
  const i64 v12 = i64(v11) * i64(64);
  const u64 v13 = u64(v12) / u64(4);
  const bool v14 = thread < 16;
  const bool v15 = v11 < 32;
  const bool v16 = v14 & v15;
  prefetch_run(codes + i64(v13), 64, v16);
  // The main loop: vectors go from global memory straight into mma.sync.
  float acc_0 = 0.0f;
  float acc_1 = 0.0f;
  float acc_2 = 0.0f;
  float acc_3 = 0.0f;
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 k = 0; k < i32(u32(1)); k += 1) {
    const u32 v17 = u32(thread) / u32(4);
    const i32 v18 = v10 + i32(v17);
    const bool v19 = v18 < 32;
    const i32 v20 = k * 128;
    const u32 v21 = u32(thread) % u32(4);
    const i32 v22 = i32(v21) * 16;
    const i32 v23 = v20 + v22;
    const i32 v24 = v23 * 2;
    const bool v25 = v24 < 128;
    const bool v26 = v19 & v25;
    const u32 v27 = u32(i32(i64(v24))) / u32(2);
    const i64 v28 = i64(v18) * i64(64);
    const i64 v29 = i64(i32(v27)) + v28;
    const u64 v30 = u64(v29) / u64(4);
    const auto raw31 = load<16>(codes + i64(v30), v26);
    const u32 v32 = u32(i32(i64(v24))) / u32(64);
    const i64 v33 = i64(v18) * i64(2);
    const i64 v34 = i64(i32(v32)) + v33;
    const auto raw35 = load<2>(scales + v34, v26);
    const i32 v36 = v18 + 8;
    const bool v37 = v36 < 32;
    const bool v38 = v37 & v25;
    const i64 v39 = v29 + i64(512);
    const u64 v40 = u64(v39) / u64(4);
    const auto raw41 = load<16>(codes + i64(v40), v38);
    const auto raw42 = load<2, 32>(scales + v34, v38);
    const i64 v43 = i64(v24) + i64(128);
    const u32 v44 = u32(i32(v43)) / u32(2);
    const i64 v45 = i64(i32(v44)) + v28;
    const u64 v46 = u64(v45) / u64(4);
    const auto raw47 = load<16>(codes + i64(v46), false);
    const u32 v48 = u32(i32(v43)) / u32(64);
    const i64 v49 = i64(i32(v48)) + v33;
    const auto raw50 = load<2>(scales + v49, false);
    const i64 v51 = v45 + i64(512);
    const u64 v52 = u64(v51) / u64(4);
    const auto raw53 = load<16>(codes + i64(v52), false);
    const auto raw54 = load<2, 32>(scales + v49, false);
    const bool v55 = v23 < 64;
    const u32 v56 = u32(v5) % u32(v8);
    const i32 v57 = v6 + i32(v56);
    const i32 v58 = v57 * 8;
    const i32 v59 = v58 + i32(v17);
    const i32 v60 = M + i32(-1);
    const i32 v61 = minimum(v59, v60);
    const i64 v62 = i64(v61) * size;
    const i64 v63 = v62 + i64(v23);
    const auto raw64 = load<16>(a + v63, v55);
    const auto raw65 = load<16>(a + v63 + 4, v55);
    const auto raw66 = load<16>(a + v63 + 8, v55);
    const auto raw67 = load<16>(a + v63 + 12, v55);
    const u32 v68 = bitcast<u32>(raw31.x);
    const u32 v69 = v68 >> u32(4);
    const u32 v70 = __byte_perm(v68, v69, u32(1024));
    const u32 v71 = v70 & u32(983055);
    const u32 v72 = v71 ^ u32(1678730255);
    const float v73 = 1039.0f - 8.0f;
    const u32 v74 = pack_float16(v73, v73);
    const u32 v75 = fma_float16(v72, u32(3154164736ull), v74);
    const float v76 = low_float16(raw35.x);
    const u32 v77 = pack_float16(v76, v76);
    const u32 v78 = fma_float16(v75, v77, u32(2147516416ull));
    const u32 v79 = bitcast<u32>(raw41.x);
    const u32 v80 = v79 >> u32(4);
    const u32 v81 = __byte_perm(v79, v80, u32(1024));
    const u32 v82 = v81 & u32(983055);
    const u32 v83 = v82 ^ u32(1678730255);
    const u32 v84 = fma_float16(v83, u32(3154164736ull), v74);
    const float v85 = low_float16(raw42.x);
    const u32 v86 = pack_float16(v85, v85);
    const u32 v87 = fma_float16(v84, v86, u32(2147516416ull));
    const u32 v88 = __byte_perm(v68, v69, u32(1281));
    const u32 v89 = v88 & u32(983055);
    const u32 v90 = v89 ^ u32(1678730255);
    const u32 v91 = fma_float16(v90, u32(3154164736ull), v74);
    // ... 1 more of the last 5 lines: e6a1d399
    const u32 v97 = fma_float16(v96, v86, u32(2147516416ull));
    const u32 v98 = bitcast<u32>(raw64.x);
    const u32 v99 = bitcast<u32>(raw64.y);
    float4 sums100 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_f16_f16(sums100, v78, v87, v92, v97, v98, v99);
    const u32 v101 = __byte_perm(v68, v69, u32(1538));
    const u32 v102 = v101 & u32(983055);
    const u32 v103 = v102 ^ u32(1678730255);
    const u32 v104 = fma_float16(v103, u32(3154164736ull), v74);
    const u32 v105 = fma_float16(v104, v77, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 663a353b
    const u32 v121 = bitcast<u32>(raw64.z);
    const u32 v122 = bitcast<u32>(raw64.w);
    float4 sums123 = {sums100.x, sums100.y, sums100.z, sums100.w};
    mma_sync_f16_f16(sums123, v105, v110, v115, v120, v121, v122);
    const u32 v124 = bitcast<u32>(raw31.y);
    const u32 v125 = v124 >> u32(4);
    const u32 v126 = __byte_perm(v124, v125, u32(1024));
    const u32 v127 = v126 & u32(983055);
    const u32 v128 = v127 ^ u32(1678730255);
    const u32 v129 = fma_float16(v128, u32(3154164736ull), v74);
    const u32 v130 = fma_float16(v129, v77, u32(2147516416ull));
    // ... 1 more of the last 7 lines: d458bf4d
    const u32 v138 = __byte_perm(v124, v125, u32(1281));
    const u32 v139 = v138 & u32(983055);
    const u32 v140 = v139 ^ u32(1678730255);
    const u32 v141 = fma_float16(v140, u32(3154164736ull), v74);
    const u32 v142 = fma_float16(v141, v77, u32(2147516416ull));
    // ... 1 more of the last 5 lines: 4d6c0b74
    const u32 v148 = bitcast<u32>(raw65.x);
    const u32 v149 = bitcast<u32>(raw65.y);
    float4 sums150 = {sums123.x, sums123.y, sums123.z, sums123.w};
    // ... 2 more of the last 52 lines: 5078ccff
    mma_sync_f16_f16(sums250, v230, v237, v242, v247, v248, v249);
    const u32 v251 = __byte_perm(v224, v225, u32(1538));
    const u32 v252 = v251 & u32(983055);
    const u32 v253 = v252 ^ u32(1678730255);
    const u32 v254 = fma_float16(v253, u32(3154164736ull), v74);
    const u32 v255 = fma_float16(v254, v77, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 2940f73f
    const u32 v271 = bitcast<u32>(raw67.z);
    const u32 v272 = bitcast<u32>(raw67.w);
    float4 sums273 = {sums250.x, sums250.y, sums250.z, sums250.w};
    mma_sync_f16_f16(sums273, v255, v260, v265, v270, v271, v272);
    const auto raw274 = load<16>(a + v63 + 64, false);
    const auto raw275 = load<16>(a + v63 + 68, false);
    const auto raw276 = load<16>(a + v63 + 72, false);
    const auto raw277 = load<16>(a + v63 + 76, false);
    const u32 v278 = bitcast<u32>(raw47.x);
    const u32 v279 = v278 >> u32(4);
    const u32 v280 = __byte_perm(v278, v279, u32(1024));
    const u32 v281 = v280 & u32(983055);
    const u32 v282 = v281 ^ u32(1678730255);
    const u32 v283 = fma_float16(v282, u32(3154164736ull), v74);
    const float v284 = low_float16(raw50.x);
    const u32 v285 = pack_float16(v284, v284);
    const u32 v286 = fma_float16(v283, v285, u32(2147516416ull));
    // ... 1 more of the last 9 lines: 69b459a0
    const u32 v296 = __byte_perm(v278, v279, u32(1281));
    const u32 v297 = v296 & u32(983055);
    const u32 v298 = v297 ^ u32(1678730255);
    const u32 v299 = fma_float16(v298, u32(3154164736ull), v74);
    const u32 v300 = fma_float16(v299, v285, u32(2147516416ull));
    // ... 1 more of the last 5 lines: 6d431847
    const u32 v306 = bitcast<u32>(raw274.x);
    const u32 v307 = bitcast<u32>(raw274.y);
    float4 sums308 = {sums273.x, sums273.y, sums273.z, sums273.w};
    mma_sync_f16_f16(sums308, v286, v295, v300, v305, v306, v307);
    const u32 v309 = __byte_perm(v278, v279, u32(1538));
    const u32 v310 = v309 & u32(983055);
    const u32 v311 = v310 ^ u32(1678730255);
    const u32 v312 = fma_float16(v311, u32(3154164736ull), v74);
    const u32 v313 = fma_float16(v312, v285, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 9f3ba1c6
    const u32 v329 = bitcast<u32>(raw274.z);
    const u32 v330 = bitcast<u32>(raw274.w);
    float4 sums331 = {sums308.x, sums308.y, sums308.z, sums308.w};
    mma_sync_f16_f16(sums331, v313, v318, v323, v328, v329, v330);
    const u32 v332 = bitcast<u32>(raw47.y);
    const u32 v333 = v332 >> u32(4);
    const u32 v334 = __byte_perm(v332, v333, u32(1024));
    const u32 v335 = v334 & u32(983055);
    const u32 v336 = v335 ^ u32(1678730255);
    const u32 v337 = fma_float16(v336, u32(3154164736ull), v74);
    const u32 v338 = fma_float16(v337, v285, u32(2147516416ull));
    // ... 1 more of the last 7 lines: f9f9c3ad
    // ... 2 more of the last 52 lines: 070d15b0
    const u32 v446 = __byte_perm(v432, v433, u32(1281));
    const u32 v447 = v446 & u32(983055);
    const u32 v448 = v447 ^ u32(1678730255);
    const u32 v449 = fma_float16(v448, u32(3154164736ull), v74);
    const u32 v450 = fma_float16(v449, v285, u32(2147516416ull));
    // ... 1 more of the last 5 lines: 6cfbc11e
    const u32 v456 = bitcast<u32>(raw277.x);
    const u32 v457 = bitcast<u32>(raw277.y);
    float4 sums458 = {sums431.x, sums431.y, sums431.z, sums431.w};
    mma_sync_f16_f16(sums458, v438, v445, v450, v455, v456, v457);
    const u32 v459 = __byte_perm(v432, v433, u32(1538));
    const u32 v460 = v459 & u32(983055);
    const u32 v461 = v460 ^ u32(1678730255);
    const u32 v462 = fma_float16(v461, u32(3154164736ull), v74);
    const u32 v463 = fma_float16(v462, v285, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 4bdad2f8
    const u32 v479 = bitcast<u32>(raw277.z);
    const u32 v480 = bitcast<u32>(raw277.w);
    float4 sums481 = {sums458.x, sums458.y, sums458.z, sums458.w};
    mma_sync_f16_f16(sums481, v463, v468, v473, v478, v479, v480);
    acc_0 = sums481.x;
    acc_1 = sums481.y;
    acc_2 = sums481.z;
    acc_3 = sums481.w;
  }
  let_next_launch_start();
  // Put each warp's sums into the staging buffer.
  const u32 v482 = u32(thread) % u32(4);
  const i32 v483 = i32(v482) * 2;
  const i32 v484 = v483 * 32;
  const u32 v485 = u32(thread) / u32(4);
  const u32 v486 = u32(v483) % u32(4);
  const i32 v487 = i32(v486) * 2;
  const u32 v488 = u32(v483) % u32(2);
  const i32 v489 = v487 + i32(v488);
  const i32 v490 = v489 ^ 0;
  const i32 v491 = v490 * 4;
  const i32 v492 = i32(v485) ^ v491;
  const i32 v493 = v484 + v492;
  const i32 v494 = v493 * 4;
  store_shared<4>(arena + v494 + 0, true, bitcast<u32>(acc_0));
  const i32 v495 = v483 + 1;
  const u32 v496 = u32(v495) % u32(4);
  const i32 v497 = i32(v496) * 2;
  const u32 v498 = u32(v495) % u32(2);
  const i32 v499 = v497 + i32(v498);
  const i32 v500 = v499 ^ 0;
  const i32 v501 = v500 * 4;
  const i32 v502 = i32(v485) ^ v501;
  const i32 v503 = v484 + v502;
  const i32 v504 = v503 * 4;
  store_shared<4>(arena + v504 + 128, true, bitcast<u32>(acc_1));
  const i32 v505 = i32(v485) + 8;
  const i32 v506 = v505 ^ v491;
  const i32 v507 = v484 + v506;
  const i32 v508 = v507 * 4;
  store_shared<4>(arena + v508 + 0, true, bitcast<u32>(acc_2));
  // ... 1 more of the last 4 lines: f89b21d3
  __syncthreads();
  // Epilogue: finish and store the results, 1 at a time.
  #pragma unroll 1
  for (i32 step = 0; step < 1; step += 1) {
    const i32 v512 = step * 128;
    const i32 v513 = v512 + thread;
    const u32 v514 = u32(v513) / u32(16);
    const i32 v515 = i32(v514) * 32;
    const u32 v516 = u32(thread) % u32(16);
    const u32 v517 = u32(i32(v514)) % u32(4);
    const i32 v518 = i32(v517) * 2;
    const u32 v519 = u32(i32(v514)) % u32(2);
    const i32 v520 = v518 + i32(v519);
    const i32 v521 = v520 ^ 0;
    const i32 v522 = v521 * 4;
    const i32 v523 = i32(v516) ^ v522;
    const i32 v524 = v515 + v523;
    const i32 v525 = v524 * 4;
    const u32 v526 = u32(v5) % u32(v8);
    const i32 v527 = v6 + i32(v526);
    const i32 v528 = v527 * 8;
    const i32 v529 = v528 + i32(v514);
    const bool v530 = v529 < M;
    const i32 v531 = v10 + i32(v516);
    const bool v532 = v531 < 32;
    const bool v533 = v530 & v532;
    const uint4 raw534 = load_shared<4>(arena + v525 + 0, v533);
    const i32 v535 = i32(v514) + 2;
    const u32 v536 = u32(v535) % u32(4);
    const i32 v537 = i32(v536) * 2;
    const u32 v538 = u32(v535) % u32(2);
    const i32 v539 = v537 + i32(v538);
    const i32 v540 = v539 ^ 0;
    const i32 v541 = v540 * 4;
    const i32 v542 = i32(v516) ^ v541;
    const i32 v543 = v515 + v542;
    const i32 v544 = v543 * 4;
    const i32 v545 = v529 + 2;
    const bool v546 = v545 < M;
    const bool v547 = v546 & v532;
    const uint4 raw548 = load_shared<4>(arena + v544 + 256, v547);
    // ... 2 more of the last 4 lines: 6194e6d6
    const float v557 = bitcast<float>(raw534.x);
    const i64 v558 = i64(v529) * result_stride0;
    const i64 v559 = i64(v531) * result_stride1;
    const i64 v560 = v558 + v559;
    store<2>(result + v560, v533, pack_float16(v557));
    const float v561 = bitcast<float>(raw548.x);
    const i64 v562 = i64(v529) + i64(2);
    const i64 v563 = v562 * result_stride0;
    // ... 2 more of the last 5 lines: 0c9f16e7
    const i64 v572 = v571 + v559;
    store<2>(result + v572, v555, pack_float16(v569));
  }
}
