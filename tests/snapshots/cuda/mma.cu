#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
extern "C" __global__ void __launch_bounds__(64, 4)
mma_sk_16x32x2_k0(const u16* p0, const u16* p1, u16* p2, u32 n0, u32 n1, i32 n2, i32 n3, i32 n4, i64 n5, i64 n6, i32 n7, i64 n8, i32 n9, i64 n10, i64 n11) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  if (thread == 0) {
    open_signals(arena + 12288, 2, 64);
    open_signals(arena + 12304, 2, 64);
  }
  __syncthreads();
  const u32 v1 = __umulhi(u32(tile), n0);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> n1;
  const i32 v4 = i32(v3) * 128;
  const i32 v5 = i32(v3) * n2;
  const i32 v6 = tile - v5;
  const i32 v7 = n3 - v4;
  const i32 v8 = minimum(v7, 128);
  const u32 v9 = u32(v6) % u32(v8);
  const i32 v10 = v4 + i32(v9);
  const i32 v11 = v10 * 16;
  i32 v12 = v11; asm volatile("" : "+r"(v12));
  const u32 v13 = u32(v6) / u32(v8);
  const i32 v14 = i32(v13) * 32;
  i32 v15 = v14; asm volatile("" : "+r"(v15));
#pragma unroll 1
  for (i32 index16 = 0; index16 < 1; index16 += 1) {
    wait_for(arena + 12304 + 8 * index16, ~0 & 1);
#pragma unroll 1
    for (i32 index17 = 0; index17 < 16; index17 += 16) {
      const bool v18 = 0 < n4;
      const i32 v19 = index17 * 64;
      const i32 v20 = v19 + thread;
      const u32 v21 = u32(v20) % u32(16);
      const u32 v22 = u32(v20) / u32(64);
      const i32 v23 = v18 ? i32(v21) : i32(v22);
      const i32 v24 = v12 + v23;
      const bool v25 = v24 < n7;
      const i32 v26 = index16 * 64;
      const u32 v27 = u32(v20) / u32(16);
      const u32 v28 = u32(v20) % u32(64);
      const i32 v29 = v18 ? i32(v27) : i32(v28);
      const i32 v30 = v26 + v29;
      const bool v31 = v30 < 64;
      const bool v32 = v25 & v31;
      const i64 v33 = i64(v24) * n5;
      const i64 v34 = i64(v30) * n6;
      const i64 v35 = v33 + v34;
      const auto raw36 = load<2>(p0 + v35, v32);
      const i32 v37 = v20 + 64;
      const u32 v38 = u32(v37) % u32(16);
      const u32 v39 = u32(v37) / u32(64);
      const i32 v40 = v18 ? i32(v38) : i32(v39);
      const i32 v41 = v12 + v40;
      const bool v42 = v41 < n7;
      // ... 14 more of the last 16 lines: 8ee1eb41
      const u32 v267 = u32(v261) / u32(16);
      const u32 v268 = u32(v261) % u32(64);
      const i32 v269 = v18 ? i32(v267) : i32(v268);
      const i32 v270 = v26 + v269;
      const bool v271 = v270 < 64;
      const bool v272 = v266 & v271;
      const i64 v273 = i64(v265) * n5;
      const i64 v274 = i64(v270) * n6;
      const i64 v275 = v273 + v274;
      const auto raw276 = load<2>(p0 + v275, v272);
      const i32 v277 = v23 * 64;
      const u32 v278 = u32(v29) / u32(8);
      const u32 v279 = u32(v23) % u32(8);
      const i32 v280 = i32(v278) ^ i32(v279);
      const i32 v281 = v280 * 8;
      const u32 v282 = u32(v29) % u32(8);
      const i32 v283 = v281 + i32(v282);
      const i32 v284 = v277 + v283;
      const i32 v285 = index16 * 6144;
      const u32 v286 = u32(v285) / u32(2);
      const i32 v287 = v284 + i32(v286);
      const i32 v288 = v287 * 2;
      const u16 v289 = u16(u16(raw36.x >> 0));
      store_shared<2>(arena + v288 + 0, true, u32(u16(v289)) << 0);
      const i32 v290 = v40 * 64;
      const u32 v291 = u32(v45) / u32(8);
      const u32 v292 = u32(v40) % u32(8);
      const i32 v293 = i32(v291) ^ i32(v292);
      const i32 v294 = v293 * 8;
      const u32 v295 = u32(v45) % u32(8);
      const i32 v296 = v294 + i32(v295);
      const i32 v297 = v290 + v296;
      // ... 14 more of the last 12 lines: 30b60cb9
      const i32 v452 = v451 + i32(v286);
      const i32 v453 = v452 * 2;
      const u16 v454 = u16(u16(raw276.x >> 0));
      store_shared<2>(arena + v453 + 0, true, u32(u16(v454)) << 0);
    }
    const i32 v455 = index16 * 6144;
    const u32 v456 = u32(thread) / u32(8);
    const i32 v457 = i32(v456) * 128;
    const u32 v458 = u32(thread) % u32(8);
    const i32 v459 = i32(v458) ^ i32(v456);
    const i32 v460 = v459 * 16;
    const i32 v461 = v457 + v460;
    const i32 v462 = v455 + v461;
    const i32 v463 = v15 + i32(v456);
    const i64 v464 = i64(v463) * n8;
    const i32 v465 = index16 * 64;
    const i32 v466 = i32(v458) * 8;
    const i32 v467 = v465 + v466;
    const i64 v468 = v464 + i64(v467);
    const bool v469 = v463 < 32;
    const i32 v470 = 64 - v467;
    const i32 v471 = maximum(v470, 0);
    const bool v472 = 0 < v471;
    const bool v473 = v469 & v472;
    copy_vector(arena + v462 + 2048, p1 + v468 + 0, v473);
    const i64 v474 = n8 * i64(8);
    const i64 v475 = v468 + v474;
    const i32 v476 = v463 + 8;
    const bool v477 = v476 < 32;
    // ... 2 more of the last 6 lines: 4cd65344
    const bool v488 = v487 & v472;
    copy_vector(arena + v462 + 5120, p1 + v485 + 0, v488);
    arrive_after_copies_and_stores(arena + 12288 + 8 * index16);
  }
  float total489 = 0.0f;
  // ... 7 more of the last 1 lines: 93c63545
#pragma unroll 1
  for (i32 index497 = 0; index497 < 1; index497 += 1) {
    wait_for(arena + 12288 + 8 * index497, 0 & 1);
    const i32 v498 = index497 * 6144;
    const u32 v499 = u32(thread) % u32(8);
    const u32 v500 = u32(thread) / u32(8);
    const u32 v501 = u32(i32(v500)) % u32(2);
    const i32 v502 = i32(v501) * 8;
    const i32 v503 = i32(v499) + v502;
    const i32 v504 = v503 * 128;
    const u32 v505 = u32(thread) / u32(16);
    const u32 v506 = u32(i32(v505)) % u32(2);
    const u32 v507 = u32(v503) % u32(8);
    const i32 v508 = i32(v506) ^ i32(v507);
    const i32 v509 = v508 * 16;
    const i32 v510 = v504 + v509;
    const i32 v511 = v498 + v510;
    const uint4 raw512 = load_matrices<false>(arena + v511 + 0);
    const i32 v513 = i32(v506) * 8;
    const i32 v514 = i32(v499) + v513;
    const u32 v515 = u32(thread) / u32(32);
    const i32 v516 = i32(v515) * 16;
    const i32 v517 = v514 + v516;
    const i32 v518 = v517 * 128;
    const u32 v519 = u32(v517) % u32(8);
    const i32 v520 = i32(v501) ^ i32(v519);
    const i32 v521 = v520 * 16;
    const i32 v522 = v518 + v521;
    const i32 v523 = v498 + v522;
    const uint4 raw524 = load_matrices<false>(arena + v523 + 2048);
    const u32 v525 = bitcast<u32>(raw512.x);
    // ... 5 more of the last 1 lines: c1a60989
    float4 sums531 = {total489, total490, total491, total492};
    mma_sync_f16_f16(sums531, v525, v526, v527, v528, v529, v530);
    const u32 v532 = bitcast<u32>(raw524.z);
    const u32 v533 = bitcast<u32>(raw524.w);
    float4 sums534 = {total493, total494, total495, total496};
    mma_sync_f16_f16(sums534, v525, v526, v527, v528, v532, v533);
    const i32 v535 = i32(v506) + 2;
    const i32 v536 = v535 ^ i32(v507);
    const i32 v537 = v536 * 16;
    const i32 v538 = v504 + v537;
    const i32 v539 = v498 + v538;
    const uint4 raw540 = load_matrices<false>(arena + v539 + 0);
    // ... 1 more of the last 6 lines: d66522b8
    const u32 v547 = bitcast<u32>(raw540.x);
    // ... 5 more of the last 1 lines: d8a537c9
    float4 sums553 = {sums531.x, sums531.y, sums531.z, sums531.w};
    mma_sync_f16_f16(sums553, v547, v548, v549, v550, v551, v552);
    const u32 v554 = bitcast<u32>(raw546.z);
    const u32 v555 = bitcast<u32>(raw546.w);
    float4 sums556 = {sums534.x, sums534.y, sums534.z, sums534.w};
    // ... 2 more of the last 24 lines: 5f5decdb
    mma_sync_f16_f16(sums600, v591, v592, v593, v594, v598, v599);
    arrive(arena + 12304 + 8 * index497);
    total489 = sums597.x;
    // ... 7 more of the last 1 lines: 80ae74b4
  }
  __syncthreads();
  const u32 v601 = u32(thread) % u32(32);
  const u32 v602 = u32(i32(v601)) / u32(4);
  const i32 v603 = i32(v602) * 32;
  const u32 v604 = u32(thread) / u32(32);
  const i32 v605 = i32(v604) * 16;
  const u32 v606 = u32(thread) % u32(4);
  const i32 v607 = i32(v606) * 2;
  const i32 v608 = v605 + v607;
  const u32 v609 = u32(i32(v602)) % u32(4);
  const i32 v610 = i32(v609) * 2;
  const u32 v611 = u32(i32(v602)) % u32(2);
  const i32 v612 = v610 + i32(v611);
  const i32 v613 = v612 ^ 0;
  const i32 v614 = v613 * 4;
  const i32 v615 = v608 ^ v614;
  const i32 v616 = v603 + v615;
  const i32 v617 = v616 * 4;
  store_shared<8>(arena + v617 + 0, true, bitcast<u32>(total489), bitcast<u32>(total490));
  store_shared<8>(arena + v617 + 1024, true, bitcast<u32>(total491), bitcast<u32>(total492));
  const i32 v618 = v608 + 8;
  const i32 v619 = v618 ^ v614;
  const i32 v620 = v603 + v619;
  const i32 v621 = v620 * 4;
  store_shared<8>(arena + v621 + 0, true, bitcast<u32>(total493), bitcast<u32>(total494));
  store_shared<8>(arena + v621 + 1024, true, bitcast<u32>(total495), bitcast<u32>(total496));
  __syncthreads();
  const bool v622 = 0 < n9;
  if (v622) {
#pragma unroll 1
    for (i32 index623 = 0; index623 < 1; index623 += 1) {
      const i32 v624 = index623 * 64;
      const i32 v625 = v624 + thread;
      const u32 v626 = u32(v625) / u32(4);
      const i32 v627 = i32(v626) * 32;
      const i32 v628 = i32(v606) * 8;
      const u32 v629 = u32(i32(v626)) % u32(4);
      const i32 v630 = i32(v629) * 2;
      const u32 v631 = u32(i32(v626)) % u32(2);
      const i32 v632 = v630 + i32(v631);
      const i32 v633 = v632 ^ 0;
      const i32 v634 = v633 * 4;
      const i32 v635 = v628 ^ v634;
      const i32 v636 = v627 + v635;
      const i32 v637 = v636 * 4;
      const i32 v638 = v12 + i32(v626);
      const bool v639 = v638 < n7;
      const i32 v640 = v15 + v628;
      const bool v641 = v640 < 32;
      const bool v642 = v639 & v641;
      const uint4 raw643 = load_shared<16>(arena + v637 + 0, v642);
      const i32 v644 = v628 + 4;
      const i32 v645 = v644 ^ v634;
      const i32 v646 = v627 + v645;
      const i32 v647 = v646 * 4;
      const uint4 raw648 = load_shared<16>(arena + v647 + 0, v642);
      const float v649 = bitcast<float>(raw643.x);
      // ... 7 more of the last 1 lines: 67b1f0ec
      const i64 v657 = i64(v638) * n10;
      const i64 v658 = i64(v640) * n11;
      const i64 v659 = v657 + v658;
      store<16>(p2 + v659, v642, pack_float16(v649, v650), pack_float16(v651, v652), pack_float16(v653, v654), pack_float16(v655, v656));
    }
  }
  const bool v660 = !v622;
  if (v660) {
    const i32 v661 = n7 - v12;
    const i32 v662 = minimum(v661, 16);
    const i32 v663 = maximum(v662, 0);
    const i32 v664 = v663 * 32;
    const i32 v665 = v664 + 255;
    const u32 v666 = u32(v665) / u32(256);
#pragma unroll 1
    for (i32 index667 = 0; index667 < i32(v666); index667 += 1) {
      const i32 v668 = index667 * 256;
      const i32 v669 = v668 + thread;
      const u32 v670 = u32(v669) / u32(32);
      const i32 v671 = i32(v670) * 32;
      const u32 v672 = u32(i32(v670)) % u32(4);
      const i32 v673 = i32(v672) * 2;
      const u32 v674 = u32(i32(v670)) % u32(2);
      const i32 v675 = v673 + i32(v674);
      const i32 v676 = v675 ^ 0;
      const i32 v677 = v676 * 4;
      const i32 v678 = i32(v601) ^ v677;
      const i32 v679 = v671 + v678;
      const i32 v680 = v679 * 4;
      const i32 v681 = v12 + i32(v670);
      const bool v682 = v681 < n7;
      const i32 v683 = v15 + i32(v601);
      const bool v684 = v683 < 32;
      const bool v685 = v682 & v684;
      const uint4 raw686 = load_shared<4>(arena + v680 + 0, v685);
      const i32 v687 = i32(v670) + 2;
      const u32 v688 = u32(v687) % u32(4);
      const i32 v689 = i32(v688) * 2;
      const u32 v690 = u32(v687) % u32(2);
      const i32 v691 = v689 + i32(v690);
      const i32 v692 = v691 ^ 0;
      const i32 v693 = v692 * 4;
      const i32 v694 = i32(v601) ^ v693;
      const i32 v695 = v671 + v694;
      const i32 v696 = v695 * 4;
      const i32 v697 = v681 + 2;
      const bool v698 = v697 < n7;
      const bool v699 = v698 & v684;
      const uint4 raw700 = load_shared<4>(arena + v696 + 256, v699);
      // ... 2 more of the last 4 lines: e4fc0961
      const float v709 = bitcast<float>(raw686.x);
      const i64 v710 = i64(v681) * n10;
      const i64 v711 = i64(v683) * n11;
      const i64 v712 = v710 + v711;
      store<2>(p2 + v712, v685, pack_float16(v709));
      const float v713 = bitcast<float>(raw700.x);
      const i64 v714 = i64(v681) + i64(2);
      const i64 v715 = v714 * n10;
      // ... 2 more of the last 5 lines: 32d7bfc2
      const i64 v724 = v723 + v711;
      store<2>(p2 + v724, v707, pack_float16(v721));
    }
  }
}
