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
      const i32 v275 = v21 * 64;
      const u32 v276 = u32(v27) / u32(8);
      const u32 v277 = u32(v21) % u32(8);
      const i32 v278 = i32(v276) ^ i32(v277);
      const i32 v279 = v278 * 8;
      const u32 v280 = u32(v27) % u32(8);
      const i32 v281 = v279 + i32(v280);
      const i32 v282 = v275 + v281;
      const i32 v283 = early * 6144;
      const u32 v284 = u32(v283) / u32(2);
      const i32 v285 = v282 + i32(v284);
      const i32 v286 = v285 * 2;
      const u16 v287 = u16(u16(raw34.x >> 0));
      store_shared<2>(arena + v286 + 0, true, u32(u16(v287)) << 0);
      const i32 v288 = v38 * 64;
      const u32 v289 = u32(v43) / u32(8);
      const u32 v290 = u32(v38) % u32(8);
      const i32 v291 = i32(v289) ^ i32(v290);
      const i32 v292 = v291 * 8;
      const u32 v293 = u32(v43) % u32(8);
      const i32 v294 = v292 + i32(v293);
      const i32 v295 = v288 + v294;
      // ... 14 more of the last 12 lines: b4f9a550
      const i32 v450 = v449 + i32(v284);
      const i32 v451 = v450 * 2;
      const u16 v452 = u16(u16(raw274.x >> 0));
      store_shared<2>(arena + v451 + 0, true, u32(u16(v452)) << 0);
    }
    const i32 v453 = early * 6144;
    const u32 v454 = u32(thread) / u32(8);
    const i32 v455 = i32(v454) * 128;
    const u32 v456 = u32(thread) % u32(8);
    const i32 v457 = i32(v456) ^ i32(v454);
    const i32 v458 = v457 * 16;
    const i32 v459 = v455 + v458;
    const i32 v460 = v453 + v459;
    const i32 v461 = v15 + i32(v454);
    const i64 v462 = i64(v461) * w_stride0;
    const i32 v463 = early * 64;
    const i32 v464 = i32(v456) * 8;
    const i32 v465 = v463 + v464;
    const i64 v466 = v462 + i64(v465);
    const bool v467 = v461 < 32;
    const i32 v468 = 64 - v465;
    const i32 v469 = maximum(v468, 0);
    const bool v470 = 0 < v469;
    const bool v471 = v467 & v470;
    copy_vector(arena + v460 + 2048, w + v466 + 0, v471);
    const i64 v472 = w_stride0 * i64(8);
    const i64 v473 = v466 + v472;
    const i32 v474 = v461 + 8;
    const bool v475 = v474 < 32;
    // ... 2 more of the last 6 lines: dd487e87
    const bool v486 = v485 & v470;
    copy_vector(arena + v460 + 5120, w + v483 + 0, v486);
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
    const i32 v487 = iteration * 6144;
    const u32 v488 = u32(thread) % u32(8);
    const u32 v489 = u32(thread) / u32(8);
    const u32 v490 = u32(i32(v489)) % u32(2);
    const i32 v491 = i32(v490) * 8;
    const i32 v492 = i32(v488) + v491;
    const i32 v493 = v492 * 128;
    const u32 v494 = u32(thread) / u32(16);
    const u32 v495 = u32(i32(v494)) % u32(2);
    const u32 v496 = u32(v492) % u32(8);
    const i32 v497 = i32(v495) ^ i32(v496);
    const i32 v498 = v497 * 16;
    const i32 v499 = v493 + v498;
    const i32 v500 = v487 + v499;
    const uint4 raw501 = load_matrices<false>(arena + v500 + 0);
    const i32 v502 = i32(v495) * 8;
    const i32 v503 = i32(v488) + v502;
    const u32 v504 = u32(thread) / u32(32);
    const i32 v505 = i32(v504) * 16;
    const i32 v506 = v503 + v505;
    const i32 v507 = v506 * 128;
    const u32 v508 = u32(v506) % u32(8);
    const i32 v509 = i32(v490) ^ i32(v508);
    const i32 v510 = v509 * 16;
    const i32 v511 = v507 + v510;
    const i32 v512 = v487 + v511;
    const uint4 raw513 = load_matrices<false>(arena + v512 + 2048);
    const u32 v514 = bitcast<u32>(raw501.x);
    // ... 5 more of the last 1 lines: e28d8a1f
    float4 sums520 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_f16_f16(sums520, v514, v515, v516, v517, v518, v519);
    const u32 v521 = bitcast<u32>(raw513.z);
    const u32 v522 = bitcast<u32>(raw513.w);
    float4 sums523 = {acc_4, acc_5, acc_6, acc_7};
    mma_sync_f16_f16(sums523, v514, v515, v516, v517, v521, v522);
    const i32 v524 = i32(v495) + 2;
    const i32 v525 = v524 ^ i32(v496);
    const i32 v526 = v525 * 16;
    const i32 v527 = v493 + v526;
    const i32 v528 = v487 + v527;
    const uint4 raw529 = load_matrices<false>(arena + v528 + 0);
    // ... 1 more of the last 6 lines: f8d2dd37
    const u32 v536 = bitcast<u32>(raw529.x);
    // ... 5 more of the last 1 lines: cfe6f408
    float4 sums542 = {sums520.x, sums520.y, sums520.z, sums520.w};
    mma_sync_f16_f16(sums542, v536, v537, v538, v539, v540, v541);
    const u32 v543 = bitcast<u32>(raw535.z);
    const u32 v544 = bitcast<u32>(raw535.w);
    float4 sums545 = {sums523.x, sums523.y, sums523.z, sums523.w};
    // ... 2 more of the last 24 lines: e7ed0803
    mma_sync_f16_f16(sums589, v580, v581, v582, v583, v587, v588);
    // Hand the stage back.
    arrive(arena + 12304 + 8 * iteration);
    acc_0 = sums586.x;
    // ... 7 more of the last 1 lines: c726055e
  }
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v590 = u32(thread) % u32(32);
  const u32 v591 = u32(i32(v590)) / u32(4);
  const i32 v592 = i32(v591) * 32;
  const u32 v593 = u32(thread) / u32(32);
  const i32 v594 = i32(v593) * 16;
  const u32 v595 = u32(thread) % u32(4);
  const i32 v596 = i32(v595) * 2;
  const i32 v597 = v594 + v596;
  const u32 v598 = u32(i32(v591)) % u32(4);
  const i32 v599 = i32(v598) * 2;
  const u32 v600 = u32(i32(v591)) % u32(2);
  const i32 v601 = v599 + i32(v600);
  const i32 v602 = v601 ^ 0;
  const i32 v603 = v602 * 4;
  const i32 v604 = v597 ^ v603;
  const i32 v605 = v592 + v604;
  const i32 v606 = v605 * 4;
  store_shared<8>(arena + v606 + 0, true, bitcast<u32>(acc_0), bitcast<u32>(acc_1));
  store_shared<8>(arena + v606 + 1024, true, bitcast<u32>(acc_2), bitcast<u32>(acc_3));
  const i32 v607 = v597 + 8;
  const i32 v608 = v607 ^ v603;
  const i32 v609 = v592 + v608;
  const i32 v610 = v609 * 4;
  store_shared<8>(arena + v610 + 0, true, bitcast<u32>(acc_4), bitcast<u32>(acc_5));
  store_shared<8>(arena + v610 + 1024, true, bitcast<u32>(acc_6), bitcast<u32>(acc_7));
  __syncthreads();
  const bool v611 = 0 < in_vectors;
  if (v611) {
    // Epilogue: finish and store the results, 8 at a time.
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < 1; step_0 += 1) {
      const i32 v612 = step_0 * 64;
      const i32 v613 = v612 + thread;
      const u32 v614 = u32(v613) / u32(4);
      const i32 v615 = i32(v614) * 32;
      const i32 v616 = i32(v595) * 8;
      const u32 v617 = u32(i32(v614)) % u32(4);
      const i32 v618 = i32(v617) * 2;
      const u32 v619 = u32(i32(v614)) % u32(2);
      const i32 v620 = v618 + i32(v619);
      const i32 v621 = v620 ^ 0;
      const i32 v622 = v621 * 4;
      const i32 v623 = v616 ^ v622;
      const i32 v624 = v615 + v623;
      const i32 v625 = v624 * 4;
      const i32 v626 = v12 + i32(v614);
      const bool v627 = v626 < M;
      const i32 v628 = v15 + v616;
      const bool v629 = v628 < 32;
      const bool v630 = v627 & v629;
      const uint4 raw631 = load_shared<16>(arena + v625 + 0, v630);
      const i32 v632 = v616 + 4;
      const i32 v633 = v632 ^ v622;
      const i32 v634 = v615 + v633;
      const i32 v635 = v634 * 4;
      const uint4 raw636 = load_shared<16>(arena + v635 + 0, v630);
      const float v637 = bitcast<float>(raw631.x);
      // ... 7 more of the last 1 lines: 02a5db28
      const i64 v645 = i64(v626) * result_stride0;
      const i64 v646 = i64(v628) * result_stride1;
      const i64 v647 = v645 + v646;
      store<16>(result + v647, v630, pack_float16(v637, v638), pack_float16(v639, v640), pack_float16(v641, v642), pack_float16(v643, v644));
    }
  }
  const bool v648 = !v611;
  if (v648) {
    // Epilogue: finish and store the results, 1 at a time.
    const i32 v649 = M - v12;
    const i32 v650 = minimum(v649, 16);
    const i32 v651 = maximum(v650, 0);
    const i32 v652 = v651 * 32;
    const i32 v653 = v652 + 255;
    const u32 v654 = u32(v653) / u32(256);
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < i32(v654); step_1 += 1) {
      const i32 v655 = step_1 * 256;
      const i32 v656 = v655 + thread;
      const u32 v657 = u32(v656) / u32(32);
      const i32 v658 = i32(v657) * 32;
      const u32 v659 = u32(i32(v657)) % u32(4);
      const i32 v660 = i32(v659) * 2;
      const u32 v661 = u32(i32(v657)) % u32(2);
      const i32 v662 = v660 + i32(v661);
      const i32 v663 = v662 ^ 0;
      const i32 v664 = v663 * 4;
      const i32 v665 = i32(v590) ^ v664;
      const i32 v666 = v658 + v665;
      const i32 v667 = v666 * 4;
      const i32 v668 = v12 + i32(v657);
      const bool v669 = v668 < M;
      const i32 v670 = v15 + i32(v590);
      const bool v671 = v670 < 32;
      const bool v672 = v669 & v671;
      const uint4 raw673 = load_shared<4>(arena + v667 + 0, v672);
      const i32 v674 = i32(v657) + 2;
      const u32 v675 = u32(v674) % u32(4);
      const i32 v676 = i32(v675) * 2;
      const u32 v677 = u32(v674) % u32(2);
      const i32 v678 = v676 + i32(v677);
      const i32 v679 = v678 ^ 0;
      const i32 v680 = v679 * 4;
      const i32 v681 = i32(v590) ^ v680;
      const i32 v682 = v658 + v681;
      const i32 v683 = v682 * 4;
      const i32 v684 = v668 + 2;
      const bool v685 = v684 < M;
      const bool v686 = v685 & v671;
      const uint4 raw687 = load_shared<4>(arena + v683 + 256, v686);
      // ... 2 more of the last 4 lines: 9cb177a5
      const float v696 = bitcast<float>(raw673.x);
      const i64 v697 = i64(v668) * result_stride0;
      const i64 v698 = i64(v670) * result_stride1;
      const i64 v699 = v697 + v698;
      store<2>(result + v699, v672, pack_float16(v696));
      const float v700 = bitcast<float>(raw687.x);
      const i64 v701 = i64(v668) + i64(2);
      const i64 v702 = v701 * result_stride0;
      // ... 2 more of the last 5 lines: eb75828b
      const i64 v711 = v710 + v698;
      store<2>(result + v711, v694, pack_float16(v708));
    }
  }
}
