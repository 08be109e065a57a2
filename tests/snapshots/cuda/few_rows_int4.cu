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
    u32 code_mask,  // 983055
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
    const i32 v17 = k * 128;
    const i32 v18 = v17 + 262144;
    const u32 v19 = u32(v18) / u32(4);
    const i64 v20 = i64(v13) + i64(i32(v19));
    const i32 v21 = 64 - v17;
    const i32 v22 = v21 + i32(-262144);
    const i32 v23 = minimum(v22, 128);
    prefetch_run(codes + v20, v23, false);
    const u32 v24 = u32(thread) / u32(4);
    const i32 v25 = v10 + i32(v24);
    const bool v26 = v25 < 32;
    const u32 v27 = u32(thread) % u32(4);
    const i32 v28 = i32(v27) * 16;
    const i32 v29 = v17 + v28;
    const i32 v30 = v29 * 2;
    const bool v31 = v30 < 128;
    const bool v32 = v26 & v31;
    const u32 v33 = u32(i32(i64(v30))) / u32(2);
    const i64 v34 = i64(v25) * i64(64);
    const i64 v35 = i64(i32(v33)) + v34;
    const u64 v36 = u64(v35) / u64(4);
    const auto raw37 = load<16>(codes + i64(v36), v32);
    const u32 v38 = u32(i32(i64(v30))) / u32(64);
    const i64 v39 = i64(v25) * i64(2);
    const i64 v40 = i64(i32(v38)) + v39;
    const auto raw41 = load<2>(scales + v40, v32);
    const i32 v42 = v25 + 8;
    const bool v43 = v42 < 32;
    const bool v44 = v43 & v31;
    const i64 v45 = v35 + i64(512);
    const u64 v46 = u64(v45) / u64(4);
    const auto raw47 = load<16>(codes + i64(v46), v44);
    const auto raw48 = load<2, 32>(scales + v40, v44);
    const i64 v49 = i64(v30) + i64(128);
    const u32 v50 = u32(i32(v49)) / u32(2);
    const i64 v51 = i64(i32(v50)) + v34;
    const u64 v52 = u64(v51) / u64(4);
    const auto raw53 = load<16>(codes + i64(v52), false);
    const u32 v54 = u32(i32(v49)) / u32(64);
    const i64 v55 = i64(i32(v54)) + v39;
    const auto raw56 = load<2>(scales + v55, false);
    const i64 v57 = v51 + i64(512);
    const u64 v58 = u64(v57) / u64(4);
    const auto raw59 = load<16>(codes + i64(v58), false);
    const auto raw60 = load<2, 32>(scales + v55, false);
    const bool v61 = v29 < 64;
    const u32 v62 = u32(v5) % u32(v8);
    const i32 v63 = v6 + i32(v62);
    const i32 v64 = v63 * 8;
    const i32 v65 = v64 + i32(v24);
    const i32 v66 = M + i32(-1);
    const i32 v67 = minimum(v65, v66);
    const i64 v68 = i64(v67) * size;
    const i64 v69 = v68 + i64(v29);
    const auto raw70 = load<16>(a + v69, v61);
    const auto raw71 = load<16>(a + v69 + 4, v61);
    const auto raw72 = load<16>(a + v69 + 8, v61);
    const auto raw73 = load<16>(a + v69 + 12, v61);
    const u32 v74 = bitcast<u32>(raw37.x);
    const u32 v75 = v74 >> u32(4);
    const u32 v76 = __byte_perm(v74, v75, u32(1024));
    const u32 v77 = v76 & code_mask;
    const u32 v78 = v77 ^ u32(1678730255);
    const float v79 = 1039.0f - 8.0f;
    const u32 v80 = pack_float16(v79, v79);
    const u32 v81 = fma_float16(v78, u32(3154164736ull), v80);
    const float v82 = low_float16(raw41.x);
    const u32 v83 = pack_float16(v82, v82);
    const u32 v84 = fma_float16(v81, v83, u32(2147516416ull));
    const u32 v85 = bitcast<u32>(raw47.x);
    const u32 v86 = v85 >> u32(4);
    const u32 v87 = __byte_perm(v85, v86, u32(1024));
    const u32 v88 = v87 & code_mask;
    const u32 v89 = v88 ^ u32(1678730255);
    const u32 v90 = fma_float16(v89, u32(3154164736ull), v80);
    const float v91 = low_float16(raw48.x);
    const u32 v92 = pack_float16(v91, v91);
    const u32 v93 = fma_float16(v90, v92, u32(2147516416ull));
    const u32 v94 = __byte_perm(v74, v75, u32(1281));
    const u32 v95 = v94 & code_mask;
    const u32 v96 = v95 ^ u32(1678730255);
    const u32 v97 = fma_float16(v96, u32(3154164736ull), v80);
    // ... 1 more of the last 5 lines: 0344718c
    const u32 v103 = fma_float16(v102, v92, u32(2147516416ull));
    const u32 v104 = bitcast<u32>(raw70.x);
    const u32 v105 = bitcast<u32>(raw70.y);
    float4 sums106 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_f16_f16(sums106, v84, v93, v98, v103, v104, v105);
    const u32 v107 = __byte_perm(v74, v75, u32(1538));
    const u32 v108 = v107 & code_mask;
    const u32 v109 = v108 ^ u32(1678730255);
    const u32 v110 = fma_float16(v109, u32(3154164736ull), v80);
    const u32 v111 = fma_float16(v110, v83, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 7c3052d3
    const u32 v127 = bitcast<u32>(raw70.z);
    const u32 v128 = bitcast<u32>(raw70.w);
    float4 sums129 = {sums106.x, sums106.y, sums106.z, sums106.w};
    mma_sync_f16_f16(sums129, v111, v116, v121, v126, v127, v128);
    const u32 v130 = bitcast<u32>(raw37.y);
    const u32 v131 = v130 >> u32(4);
    const u32 v132 = __byte_perm(v130, v131, u32(1024));
    const u32 v133 = v132 & code_mask;
    const u32 v134 = v133 ^ u32(1678730255);
    const u32 v135 = fma_float16(v134, u32(3154164736ull), v80);
    const u32 v136 = fma_float16(v135, v83, u32(2147516416ull));
    // ... 1 more of the last 7 lines: 495017a4
    const u32 v144 = __byte_perm(v130, v131, u32(1281));
    const u32 v145 = v144 & code_mask;
    const u32 v146 = v145 ^ u32(1678730255);
    const u32 v147 = fma_float16(v146, u32(3154164736ull), v80);
    const u32 v148 = fma_float16(v147, v83, u32(2147516416ull));
    // ... 1 more of the last 5 lines: becf80ed
    const u32 v154 = bitcast<u32>(raw71.x);
    const u32 v155 = bitcast<u32>(raw71.y);
    float4 sums156 = {sums129.x, sums129.y, sums129.z, sums129.w};
    // ... 2 more of the last 52 lines: 0ea5692f
    mma_sync_f16_f16(sums256, v236, v243, v248, v253, v254, v255);
    const u32 v257 = __byte_perm(v230, v231, u32(1538));
    const u32 v258 = v257 & code_mask;
    const u32 v259 = v258 ^ u32(1678730255);
    const u32 v260 = fma_float16(v259, u32(3154164736ull), v80);
    const u32 v261 = fma_float16(v260, v83, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 4e730035
    const u32 v277 = bitcast<u32>(raw73.z);
    const u32 v278 = bitcast<u32>(raw73.w);
    float4 sums279 = {sums256.x, sums256.y, sums256.z, sums256.w};
    mma_sync_f16_f16(sums279, v261, v266, v271, v276, v277, v278);
    const auto raw280 = load<16>(a + v69 + 64, false);
    const auto raw281 = load<16>(a + v69 + 68, false);
    const auto raw282 = load<16>(a + v69 + 72, false);
    const auto raw283 = load<16>(a + v69 + 76, false);
    const u32 v284 = bitcast<u32>(raw53.x);
    const u32 v285 = v284 >> u32(4);
    const u32 v286 = __byte_perm(v284, v285, u32(1024));
    const u32 v287 = v286 & code_mask;
    const u32 v288 = v287 ^ u32(1678730255);
    const u32 v289 = fma_float16(v288, u32(3154164736ull), v80);
    const float v290 = low_float16(raw56.x);
    const u32 v291 = pack_float16(v290, v290);
    const u32 v292 = fma_float16(v289, v291, u32(2147516416ull));
    // ... 1 more of the last 9 lines: dab74f70
    const u32 v302 = __byte_perm(v284, v285, u32(1281));
    const u32 v303 = v302 & code_mask;
    const u32 v304 = v303 ^ u32(1678730255);
    const u32 v305 = fma_float16(v304, u32(3154164736ull), v80);
    const u32 v306 = fma_float16(v305, v291, u32(2147516416ull));
    // ... 1 more of the last 5 lines: 941ede14
    const u32 v312 = bitcast<u32>(raw280.x);
    const u32 v313 = bitcast<u32>(raw280.y);
    float4 sums314 = {sums279.x, sums279.y, sums279.z, sums279.w};
    mma_sync_f16_f16(sums314, v292, v301, v306, v311, v312, v313);
    const u32 v315 = __byte_perm(v284, v285, u32(1538));
    const u32 v316 = v315 & code_mask;
    const u32 v317 = v316 ^ u32(1678730255);
    const u32 v318 = fma_float16(v317, u32(3154164736ull), v80);
    const u32 v319 = fma_float16(v318, v291, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 33eeaaa0
    const u32 v335 = bitcast<u32>(raw280.z);
    const u32 v336 = bitcast<u32>(raw280.w);
    float4 sums337 = {sums314.x, sums314.y, sums314.z, sums314.w};
    mma_sync_f16_f16(sums337, v319, v324, v329, v334, v335, v336);
    const u32 v338 = bitcast<u32>(raw53.y);
    const u32 v339 = v338 >> u32(4);
    const u32 v340 = __byte_perm(v338, v339, u32(1024));
    const u32 v341 = v340 & code_mask;
    const u32 v342 = v341 ^ u32(1678730255);
    const u32 v343 = fma_float16(v342, u32(3154164736ull), v80);
    const u32 v344 = fma_float16(v343, v291, u32(2147516416ull));
    // ... 1 more of the last 7 lines: 8fd899ad
    // ... 2 more of the last 52 lines: c6deb711
    const u32 v452 = __byte_perm(v438, v439, u32(1281));
    const u32 v453 = v452 & code_mask;
    const u32 v454 = v453 ^ u32(1678730255);
    const u32 v455 = fma_float16(v454, u32(3154164736ull), v80);
    const u32 v456 = fma_float16(v455, v291, u32(2147516416ull));
    // ... 1 more of the last 5 lines: 7af15092
    const u32 v462 = bitcast<u32>(raw283.x);
    const u32 v463 = bitcast<u32>(raw283.y);
    float4 sums464 = {sums437.x, sums437.y, sums437.z, sums437.w};
    mma_sync_f16_f16(sums464, v444, v451, v456, v461, v462, v463);
    const u32 v465 = __byte_perm(v438, v439, u32(1538));
    const u32 v466 = v465 & code_mask;
    const u32 v467 = v466 ^ u32(1678730255);
    const u32 v468 = fma_float16(v467, u32(3154164736ull), v80);
    const u32 v469 = fma_float16(v468, v291, u32(2147516416ull));
    // ... 3 more of the last 5 lines: 5b9c3275
    const u32 v485 = bitcast<u32>(raw283.z);
    const u32 v486 = bitcast<u32>(raw283.w);
    float4 sums487 = {sums464.x, sums464.y, sums464.z, sums464.w};
    mma_sync_f16_f16(sums487, v469, v474, v479, v484, v485, v486);
    acc_0 = sums487.x;
    acc_1 = sums487.y;
    acc_2 = sums487.z;
    acc_3 = sums487.w;
  }
  let_next_launch_start();
  // Put each warp's sums into the staging buffer.
  const u32 v488 = u32(thread) % u32(4);
  const i32 v489 = i32(v488) * 2;
  const i32 v490 = v489 * 32;
  const u32 v491 = u32(thread) / u32(4);
  const u32 v492 = u32(v489) % u32(4);
  const i32 v493 = i32(v492) * 2;
  const u32 v494 = u32(v489) % u32(2);
  const i32 v495 = v493 + i32(v494);
  const i32 v496 = v495 ^ 0;
  const i32 v497 = v496 * 4;
  const i32 v498 = i32(v491) ^ v497;
  const i32 v499 = v490 + v498;
  const i32 v500 = v499 * 4;
  store_shared<4>(arena + v500 + 0, true, bitcast<u32>(acc_0));
  const i32 v501 = v489 + 1;
  const u32 v502 = u32(v501) % u32(4);
  const i32 v503 = i32(v502) * 2;
  const u32 v504 = u32(v501) % u32(2);
  const i32 v505 = v503 + i32(v504);
  const i32 v506 = v505 ^ 0;
  const i32 v507 = v506 * 4;
  const i32 v508 = i32(v491) ^ v507;
  const i32 v509 = v490 + v508;
  const i32 v510 = v509 * 4;
  store_shared<4>(arena + v510 + 128, true, bitcast<u32>(acc_1));
  const i32 v511 = i32(v491) + 8;
  const i32 v512 = v511 ^ v497;
  const i32 v513 = v490 + v512;
  const i32 v514 = v513 * 4;
  store_shared<4>(arena + v514 + 0, true, bitcast<u32>(acc_2));
  // ... 1 more of the last 4 lines: a8931069
  __syncthreads();
  // Epilogue: finish and store the results, 1 at a time.
  #pragma unroll 1
  for (i32 step = 0; step < 1; step += 1) {
    const i32 v518 = step * 128;
    const i32 v519 = v518 + thread;
    const u32 v520 = u32(v519) / u32(16);
    const i32 v521 = i32(v520) * 32;
    const u32 v522 = u32(thread) % u32(16);
    const u32 v523 = u32(i32(v520)) % u32(4);
    const i32 v524 = i32(v523) * 2;
    const u32 v525 = u32(i32(v520)) % u32(2);
    const i32 v526 = v524 + i32(v525);
    const i32 v527 = v526 ^ 0;
    const i32 v528 = v527 * 4;
    const i32 v529 = i32(v522) ^ v528;
    const i32 v530 = v521 + v529;
    const i32 v531 = v530 * 4;
    const u32 v532 = u32(v5) % u32(v8);
    const i32 v533 = v6 + i32(v532);
    const i32 v534 = v533 * 8;
    const i32 v535 = v534 + i32(v520);
    const bool v536 = v535 < M;
    const i32 v537 = v10 + i32(v522);
    const bool v538 = v537 < 32;
    const bool v539 = v536 & v538;
    const uint4 raw540 = load_shared<4>(arena + v531 + 0, v539);
    const i32 v541 = i32(v520) + 2;
    const u32 v542 = u32(v541) % u32(4);
    const i32 v543 = i32(v542) * 2;
    const u32 v544 = u32(v541) % u32(2);
    const i32 v545 = v543 + i32(v544);
    const i32 v546 = v545 ^ 0;
    const i32 v547 = v546 * 4;
    const i32 v548 = i32(v522) ^ v547;
    const i32 v549 = v521 + v548;
    const i32 v550 = v549 * 4;
    const i32 v551 = v535 + 2;
    const bool v552 = v551 < M;
    const bool v553 = v552 & v538;
    const uint4 raw554 = load_shared<4>(arena + v550 + 256, v553);
    // ... 2 more of the last 4 lines: 81b0e08c
    const float v563 = bitcast<float>(raw540.x);
    const i64 v564 = i64(v535) * result_stride0;
    const i64 v565 = i64(v537) * result_stride1;
    const i64 v566 = v564 + v565;
    store<2>(result + v566, v539, pack_float16(v563));
    const float v567 = bitcast<float>(raw554.x);
    const i64 v568 = i64(v535) + i64(2);
    const i64 v569 = v568 * result_stride0;
    // ... 2 more of the last 5 lines: 96f035e9
    const i64 v578 = v577 + v565;
    store<2>(result + v578, v561, pack_float16(v575));
  }
}
