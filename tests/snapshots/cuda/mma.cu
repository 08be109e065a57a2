#ifndef HAS_mma_sync_f16_f16
#define HAS_mma_sync_f16_f16
INLINE void mma_sync_f16_f16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// result[i0, i1] = sum(a[i0, i2] * w[i1, i2] over i2)
// Group 0, in the bucket: columns_along_k
extern "C" __global__ void __launch_bounds__(64, 4)
mma_sk_16x32x2_k0(
    const u16* a,
    const u16* w,
    f16* result,
    u32 div_magic,  // to divide by max(min((M + 15) // 16, 128), 1)
    u32 div_shift,  // to divide by max(min((M + 15) // 16, 128), 1)
    i32 divisor,  // min((M + 15) // 16, 128)
    i32 tiles_down,  // (M + 15) // 16
    i32 size,  // less(max(-a.stride0, a.stride0), max(-a.stride1, a.stride1))
    i64 a_stride0,
    i64 a_stride1,
    i32 M,
    i64 w_stride0,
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
    #pragma unroll 1
    for (i32 element = 0; element < 16; element += 16) {
      const bool v16 = 0 < size;
      const i32 v17 = element * 64;
      const i32 v18 = v17 + thread;
      const u32 v19 = u32(v18) % u32(16);
      const u32 v20 = u32(v18) / u32(64);
      const i32 v21 = v16 ? i32(v19) : i32(v20);
      const i32 v22 = v12 + v21;
      const bool v23 = v22 < M;
      const i32 v24 = early * 64;
      const u32 v25 = u32(v18) / u32(16);
      const u32 v26 = u32(v18) % u32(64);
      const i32 v27 = v16 ? i32(v25) : i32(v26);
      const i32 v28 = v24 + v27;
      const bool v29 = v28 < 64;
      const bool v30 = v23 & v29;
      const i64 v31 = i64(v22) * a_stride0;
      const i64 v32 = i64(v28) * a_stride1;
      const i64 v33 = v31 + v32;
      const auto raw34 = load<2>(a + v33, v30);
      const i32 v35 = v18 + 64;
      const u32 v36 = u32(v35) % u32(16);
      const u32 v37 = u32(v35) / u32(64);
      const i32 v38 = v16 ? i32(v36) : i32(v37);
      const i32 v39 = v12 + v38;
      const bool v40 = v39 < M;
      // ... 14 more of the last 16 lines: 0266f547
      const u32 v265 = u32(v259) / u32(16);
      const u32 v266 = u32(v259) % u32(64);
      const i32 v267 = v16 ? i32(v265) : i32(v266);
      const i32 v268 = v24 + v267;
      const bool v269 = v268 < 64;
      const bool v270 = v264 & v269;
      const i64 v271 = i64(v263) * a_stride0;
      const i64 v272 = i64(v268) * a_stride1;
      const i64 v273 = v271 + v272;
      const auto raw274 = load<2>(a + v273, v270);
      const i32 v275 = early * 6144;
      const u32 v276 = u32(v27) / u32(8);
      const u32 v277 = u32(i32(v276)) / u32(8);
      const i32 v278 = i32(v277) * 2048;
      const i32 v279 = v21 * 128;
      const i32 v280 = v278 + v279;
      const u32 v281 = u32(i32(v276)) % u32(8);
      const u32 v282 = u32(v21) % u32(8);
      const i32 v283 = i32(v281) ^ i32(v282);
      const i32 v284 = v283 * 16;
      const i32 v285 = v280 + v284;
      const i32 v286 = v275 + v285;
      const u32 v287 = u32(v286) / u32(2);
      const u32 v288 = u32(v27) % u32(8);
      const i32 v289 = i32(v287) + i32(v288);
      const i32 v290 = v289 * 2;
      const u16 v291 = u16(u16(raw34.x >> 0));
      store_shared<2>(arena + v290 + 0, true, u32(u16(v291)) << 0);
      // ... 15 more of the last 17 lines: 37d5ef41
    }
    const i32 v532 = early * 6144;
    const u32 v533 = u32(thread) / u32(8);
    const i32 v534 = i32(v533) * 128;
    const u32 v535 = u32(thread) % u32(8);
    const i32 v536 = i32(v535) ^ i32(v533);
    const i32 v537 = v536 * 16;
    const i32 v538 = v534 + v537;
    const i32 v539 = v532 + v538;
    const i32 v540 = v15 + i32(v533);
    const i64 v541 = i64(v540) * w_stride0;
    const i32 v542 = early * 64;
    const i32 v543 = i32(v535) * 8;
    const i32 v544 = v542 + v543;
    const i64 v545 = v541 + i64(v544);
    const bool v546 = v540 < 32;
    const i32 v547 = 64 - v544;
    const i32 v548 = maximum(v547, 0);
    const bool v549 = 0 < v548;
    const bool v550 = v546 & v549;
    copy_vector(arena + v539 + 2048, w + v545 + 0, v550);
    const i64 v551 = w_stride0 * i64(8);
    const i64 v552 = v545 + v551;
    const i32 v553 = v540 + 8;
    const bool v554 = v553 < 32;
    // ... 2 more of the last 6 lines: 84140bd2
    const bool v565 = v564 & v549;
    copy_vector(arena + v539 + 5120, w + v562 + 0, v565);
    arrive_after_copies_and_stores(arena + 12288 + 8 * early);
  }
  // The main loop.
  float acc_0 = 0.0f;
  // ... 7 more of the last 1 lines: e75c8202
  #pragma unroll 1
  for (i32 iteration = 0; iteration < 1; iteration += 1) {
    // Wait for this stage.
    wait_for(arena + 12288 + 8 * iteration, 0 & 1);
    // Multiply its tiles.
    const i32 v566 = iteration * 6144;
    const u32 v567 = u32(thread) % u32(8);
    const u32 v568 = u32(thread) / u32(8);
    const u32 v569 = u32(i32(v568)) % u32(2);
    const i32 v570 = i32(v569) * 8;
    const i32 v571 = i32(v567) + v570;
    const i32 v572 = v571 * 128;
    const u32 v573 = u32(thread) / u32(16);
    const u32 v574 = u32(i32(v573)) % u32(2);
    const u32 v575 = u32(v571) % u32(8);
    const i32 v576 = i32(v574) ^ i32(v575);
    const i32 v577 = v576 * 16;
    const i32 v578 = v572 + v577;
    const i32 v579 = v566 + v578;
    const uint4 raw580 = load_matrices<false>(arena + v579 + 0);
    const i32 v581 = i32(v574) * 8;
    const i32 v582 = i32(v567) + v581;
    const u32 v583 = u32(thread) / u32(32);
    const i32 v584 = i32(v583) * 16;
    const i32 v585 = v582 + v584;
    const i32 v586 = v585 * 128;
    const u32 v587 = u32(v585) % u32(8);
    const i32 v588 = i32(v569) ^ i32(v587);
    const i32 v589 = v588 * 16;
    const i32 v590 = v586 + v589;
    const i32 v591 = v566 + v590;
    const uint4 raw592 = load_matrices<false>(arena + v591 + 2048);
    const u32 v593 = bitcast<u32>(raw580.x);
    // ... 5 more of the last 1 lines: 9f8745ce
    float4 sums599 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_f16_f16(sums599, v593, v594, v595, v596, v597, v598);
    const u32 v600 = bitcast<u32>(raw592.z);
    const u32 v601 = bitcast<u32>(raw592.w);
    float4 sums602 = {acc_4, acc_5, acc_6, acc_7};
    mma_sync_f16_f16(sums602, v593, v594, v595, v596, v600, v601);
    const i32 v603 = i32(v574) + 2;
    const i32 v604 = v603 ^ i32(v575);
    const i32 v605 = v604 * 16;
    const i32 v606 = v572 + v605;
    const i32 v607 = v566 + v606;
    const uint4 raw608 = load_matrices<false>(arena + v607 + 0);
    // ... 1 more of the last 6 lines: b40c01f6
    const u32 v615 = bitcast<u32>(raw608.x);
    // ... 5 more of the last 1 lines: 5844b5db
    float4 sums621 = {sums599.x, sums599.y, sums599.z, sums599.w};
    mma_sync_f16_f16(sums621, v615, v616, v617, v618, v619, v620);
    const u32 v622 = bitcast<u32>(raw614.z);
    const u32 v623 = bitcast<u32>(raw614.w);
    float4 sums624 = {sums602.x, sums602.y, sums602.z, sums602.w};
    // ... 2 more of the last 24 lines: 922c81fa
    mma_sync_f16_f16(sums668, v659, v660, v661, v662, v666, v667);
    // Hand the stage back.
    arrive(arena + 12304 + 8 * iteration);
    acc_0 = sums665.x;
    // ... 7 more of the last 1 lines: 0d13634f
  }
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v669 = u32(thread) % u32(32);
  const u32 v670 = u32(i32(v669)) / u32(4);
  const i32 v671 = i32(v670) * 32;
  const u32 v672 = u32(thread) / u32(32);
  const i32 v673 = i32(v672) * 16;
  const u32 v674 = u32(thread) % u32(4);
  const i32 v675 = i32(v674) * 2;
  const i32 v676 = v673 + v675;
  const u32 v677 = u32(i32(v670)) % u32(4);
  const i32 v678 = i32(v677) * 2;
  const u32 v679 = u32(i32(v670)) % u32(2);
  const i32 v680 = v678 + i32(v679);
  const i32 v681 = v680 ^ 0;
  const i32 v682 = v681 * 4;
  const i32 v683 = v676 ^ v682;
  const i32 v684 = v671 + v683;
  const i32 v685 = v684 * 4;
  store_shared<8>(arena + v685 + 0, true, bitcast<u32>(acc_0), bitcast<u32>(acc_1));
  store_shared<8>(arena + v685 + 1024, true, bitcast<u32>(acc_2), bitcast<u32>(acc_3));
  const i32 v686 = v676 + 8;
  const i32 v687 = v686 ^ v682;
  const i32 v688 = v671 + v687;
  const i32 v689 = v688 * 4;
  store_shared<8>(arena + v689 + 0, true, bitcast<u32>(acc_4), bitcast<u32>(acc_5));
  store_shared<8>(arena + v689 + 1024, true, bitcast<u32>(acc_6), bitcast<u32>(acc_7));
  __syncthreads();
  const bool v690 = 0 < in_vectors;
  if (v690) {
    // Epilogue: finish and store the results, 8 at a time.
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
      const i32 v691 = step_0 * 64;
      const i32 v692 = v691 + thread;
      const u32 v693 = u32(v692) / u32(4);
      const i32 v694 = i32(v693) * 32;
      const i32 v695 = i32(v674) * 8;
      const u32 v696 = u32(i32(v693)) % u32(4);
      const i32 v697 = i32(v696) * 2;
      const u32 v698 = u32(i32(v693)) % u32(2);
      const i32 v699 = v697 + i32(v698);
      const i32 v700 = v699 ^ 0;
      const i32 v701 = v700 * 4;
      const i32 v702 = v695 ^ v701;
      const i32 v703 = v694 + v702;
      const i32 v704 = v703 * 4;
      const i32 v705 = v12 + i32(v693);
      const bool v706 = v705 < M;
      const i32 v707 = v15 + v695;
      const bool v708 = v707 < 32;
      const bool v709 = v706 & v708;
      const uint4 raw710 = load_shared<16>(arena + v704 + 0, v709);
      const i32 v711 = v695 + 4;
      const i32 v712 = v711 ^ v701;
      const i32 v713 = v694 + v712;
      const i32 v714 = v713 * 4;
      const uint4 raw715 = load_shared<16>(arena + v714 + 0, v709);
      const float v716 = bitcast<float>(raw710.x);
      // ... 7 more of the last 1 lines: 4804be15
      const i64 v724 = i64(v705) * result_stride0;
      const i64 v725 = i64(v707) * result_stride1;
      const i64 v726 = v724 + v725;
      store<16>(result + v726, v709, pack_float16(v716, v717), pack_float16(v718, v719), pack_float16(v720, v721), pack_float16(v722, v723));
    }
  }
  const bool v727 = !v690;
  if (v727) {
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
      const i32 v728 = step_1 * 512;
      const i32 v729 = v728 + thread;
      const u32 v730 = u32(v729) / u32(32);
      const i32 v731 = i32(v730) * 32;
      const u32 v732 = u32(i32(v730)) % u32(4);
      const i32 v733 = i32(v732) * 2;
      const u32 v734 = u32(i32(v730)) % u32(2);
      const i32 v735 = v733 + i32(v734);
      const i32 v736 = v735 ^ 0;
      const i32 v737 = v736 * 4;
      const i32 v738 = i32(v669) ^ v737;
      const i32 v739 = v731 + v738;
      const i32 v740 = v739 * 4;
      const i32 v741 = v12 + i32(v730);
      const bool v742 = v741 < M;
      const i32 v743 = v15 + i32(v669);
      const bool v744 = v743 < 32;
      const bool v745 = v742 & v744;
      const uint4 raw746 = load_shared<4>(arena + v740 + 0, v745);
      const i32 v747 = i32(v730) + 2;
      const u32 v748 = u32(v747) % u32(4);
      const i32 v749 = i32(v748) * 2;
      const u32 v750 = u32(v747) % u32(2);
      const i32 v751 = v749 + i32(v750);
      const i32 v752 = v751 ^ 0;
      const i32 v753 = v752 * 4;
      const i32 v754 = i32(v669) ^ v753;
      const i32 v755 = v731 + v754;
      const i32 v756 = v755 * 4;
      const i32 v757 = v741 + 2;
      const bool v758 = v757 < M;
      const bool v759 = v758 & v744;
      const uint4 raw760 = load_shared<4>(arena + v756 + 256, v759);
      // ... 6 more of the last 4 lines: 1e007af2
      const float v785 = bitcast<float>(raw746.x);
      const i64 v786 = i64(v741) * result_stride0;
      const i64 v787 = i64(v743) * result_stride1;
      const i64 v788 = v786 + v787;
      store<2>(result + v788, v745, pack_float16(v785));
      const float v789 = bitcast<float>(raw760.x);
      const i64 v790 = i64(v741) + i64(2);
      const i64 v791 = v790 * result_stride0;
      // ... 6 more of the last 5 lines: 65b5656c
      const i64 v816 = v815 + v787;
      store<2>(result + v816, v783, pack_float16(v813));
    }
  }
}
