#ifndef HAS_mma_sync_bf16_bf16
#define HAS_mma_sync_bf16_bf16
INLINE void mma_sync_bf16_bf16(float4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// result0[i0, i1] = sum(x[i0, i2] * a[i1, i2] over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
// Other groups or buckets run this code too.
extern "C" __global__ void __launch_bounds__(32, 32)
few_rows_kk_8x16x1_1_warps_k0(
    const __grid_constant__ PerMember<i64, 2> a_by_member,
    const u32* x,
    const __grid_constant__ PerMember<i64, 2> result0_by_member,
    u32 div_magic,  // to divide by max(2*min((M + 7) // 8, 256), 1)
    u32 div_shift,  // to divide by max(2*min((M + 7) // 8, 256), 1)
    i32 divisor,  // 2*min((M + 7) // 8, 256)
    i32 tiles_down,  // (M + 7) // 8
    const __grid_constant__ PerMember<i64, 2> size_by_member,  // (a.stride0) // 2
    i32 M,
    i64 size_1,  // (less(1, M)*x.stride0) // 2 - 32*less(1, M) + 32
    const __grid_constant__ PerMember<i64, 2> result0_stride0_by_member,
    const __grid_constant__ PerMember<i64, 2> result0_stride1_by_member
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const auto a = (const u32*)(a_by_member.of[blockIdx.y]);
  const auto result0 = (bf16*)(result0_by_member.of[blockIdx.y]);
  const auto size_0 = (i64)(size_by_member.of[blockIdx.y]);
  const auto result0_stride0 = (i64)(result0_stride0_by_member.of[blockIdx.y]);
  const auto result0_stride1 = (i64)(result0_stride1_by_member.of[blockIdx.y]);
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
  const i64 v12 = i64(v11) * size_0;
  const bool v13 = thread < 16;
  const bool v14 = v11 < 32;
  const bool v15 = v13 & v14;
  prefetch_run(a + v12, 128, v15);
  // The main loop: vectors go from global memory straight into mma.sync.
  float acc_0 = 0.0f;
  float acc_1 = 0.0f;
  float acc_2 = 0.0f;
  float acc_3 = 0.0f;
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 k = 0; k < 1; k += 1) {
    const i32 v16 = k * 32;
    const u32 v17 = u32(thread) % u32(4);
    const i32 v18 = i32(v17) * 4;
    const i32 v19 = v16 + v18;
    const bool v20 = v19 < 32;
    const u32 v21 = u32(v5) % u32(v8);
    const i32 v22 = v6 + i32(v21);
    const i32 v23 = v22 * 8;
    const u32 v24 = u32(thread) / u32(4);
    const i32 v25 = v23 + i32(v24);
    const i32 v26 = M + i32(-1);
    const i32 v27 = minimum(v25, v26);
    const i64 v28 = i64(v27) * size_1;
    const i64 v29 = v28 + i64(v19);
    const auto raw30 = load<16>(x + v29, v20);
    const i32 v31 = v10 + i32(v24);
    const i32 v32 = minimum(v31, 31);
    const i64 v33 = i64(v32) * size_0;
    const i64 v34 = v33 + i64(v19);
    const auto raw35 = load<16>(a + v34, v20);
    const i32 v36 = v31 + 8;
    // ... 1 more of the last 5 lines: 5a4969a4
    const bool v42 = v41 < 32;
    const auto raw43 = load<16>(x + v29 + 16, v42);
    const auto raw44 = load<16>(a + v34 + 16, v42);
    const auto raw45 = load<16>(a + v39 + 16, v42);
    const u32 v46 = bitcast<u32>(raw35.x);
    // ... 5 more of the last 1 lines: 3420ff59
    float4 sums52 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_bf16_bf16(sums52, v46, v47, v48, v49, v50, v51);
    const u32 v53 = bitcast<u32>(raw35.z);
    // ... 5 more of the last 1 lines: 1d82e195
    float4 sums59 = {sums52.x, sums52.y, sums52.z, sums52.w};
    // ... 2 more of the last 8 lines: 89444ae9
    mma_sync_bf16_bf16(sums73, v67, v68, v69, v70, v71, v72);
    acc_0 = sums73.x;
    acc_1 = sums73.y;
    acc_2 = sums73.z;
    acc_3 = sums73.w;
  }
  let_next_launch_start();
  // Put each warp's sums into the staging buffer.
  const u32 v74 = u32(thread) % u32(4);
  const i32 v75 = i32(v74) * 2;
  const i32 v76 = v75 * 32;
  const u32 v77 = u32(thread) / u32(4);
  const u32 v78 = u32(v75) % u32(4);
  const i32 v79 = i32(v78) * 2;
  const u32 v80 = u32(v75) % u32(2);
  const i32 v81 = v79 + i32(v80);
  const i32 v82 = v81 ^ 0;
  const i32 v83 = v82 * 4;
  const i32 v84 = i32(v77) ^ v83;
  const i32 v85 = v76 + v84;
  const i32 v86 = v85 * 4;
  store_shared<4>(arena + v86 + 0, true, bitcast<u32>(acc_0));
  const i32 v87 = v75 + 1;
  const u32 v88 = u32(v87) % u32(4);
  const i32 v89 = i32(v88) * 2;
  const u32 v90 = u32(v87) % u32(2);
  const i32 v91 = v89 + i32(v90);
  const i32 v92 = v91 ^ 0;
  const i32 v93 = v92 * 4;
  const i32 v94 = i32(v77) ^ v93;
  const i32 v95 = v76 + v94;
  const i32 v96 = v95 * 4;
  store_shared<4>(arena + v96 + 128, true, bitcast<u32>(acc_1));
  const i32 v97 = i32(v77) + 8;
  const i32 v98 = v97 ^ v83;
  const i32 v99 = v76 + v98;
  const i32 v100 = v99 * 4;
  store_shared<4>(arena + v100 + 0, true, bitcast<u32>(acc_2));
  // ... 1 more of the last 4 lines: 0453490e
  __syncthreads();
  // Epilogue: finish and store the results, 1 at a time.
  #pragma unroll 1
  for (i32 step = 0; step < 1; step += 1) {
    const i32 v104 = step * 128;
    const i32 v105 = v104 + thread;
    const u32 v106 = u32(v105) / u32(16);
    const i32 v107 = i32(v106) * 32;
    const u32 v108 = u32(thread) % u32(16);
    const u32 v109 = u32(i32(v106)) % u32(4);
    const i32 v110 = i32(v109) * 2;
    const u32 v111 = u32(i32(v106)) % u32(2);
    const i32 v112 = v110 + i32(v111);
    const i32 v113 = v112 ^ 0;
    const i32 v114 = v113 * 4;
    const i32 v115 = i32(v108) ^ v114;
    const i32 v116 = v107 + v115;
    const i32 v117 = v116 * 4;
    const u32 v118 = u32(v5) % u32(v8);
    const i32 v119 = v6 + i32(v118);
    const i32 v120 = v119 * 8;
    const i32 v121 = v120 + i32(v106);
    const bool v122 = v121 < M;
    const i32 v123 = v10 + i32(v108);
    const bool v124 = v123 < 32;
    const bool v125 = v122 & v124;
    const uint4 raw126 = load_shared<4>(arena + v117 + 0, v125);
    const i32 v127 = i32(v106) + 2;
    const u32 v128 = u32(v127) % u32(4);
    const i32 v129 = i32(v128) * 2;
    const u32 v130 = u32(v127) % u32(2);
    const i32 v131 = v129 + i32(v130);
    const i32 v132 = v131 ^ 0;
    const i32 v133 = v132 * 4;
    const i32 v134 = i32(v108) ^ v133;
    const i32 v135 = v107 + v134;
    const i32 v136 = v135 * 4;
    const i32 v137 = v121 + 2;
    const bool v138 = v137 < M;
    const bool v139 = v138 & v124;
    const uint4 raw140 = load_shared<4>(arena + v136 + 256, v139);
    // ... 2 more of the last 4 lines: 74abb4a6
    const float v149 = bitcast<float>(raw126.x);
    const i64 v150 = i64(v121) * result0_stride0;
    const i64 v151 = i64(v123) * result0_stride1;
    const i64 v152 = v150 + v151;
    store<2>(result0 + v152, v125, pack_bfloat16(v149));
    const float v153 = bitcast<float>(raw140.x);
    const i64 v154 = i64(v121) + i64(2);
    const i64 v155 = v154 * result0_stride0;
    // ... 2 more of the last 5 lines: a3f3553f
    const i64 v164 = v163 + v151;
    store<2>(result0 + v164, v147, pack_bfloat16(v161));
  }
}
