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
    i64 size_1,  // (less(1, M)*x.stride0) // 2 - 32*less(1, M) + 32
    i32 M,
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
  for (i32 k = 0; k < 32; k += 32) {
    const u32 v16 = u32(v5) % u32(v8);
    const i32 v17 = v6 + i32(v16);
    const i32 v18 = v17 * 8;
    const u32 v19 = u32(thread) / u32(4);
    const i32 v20 = v18 + i32(v19);
    const bool v21 = v20 < M;
    const u32 v22 = u32(thread) % u32(4);
    const i32 v23 = i32(v22) * 4;
    const i32 v24 = k + v23;
    const bool v25 = v24 < 32;
    const bool v26 = v21 & v25;
    const i64 v27 = i64(v20) * size_1;
    const i64 v28 = v27 + i64(v24);
    const auto raw29 = load<16>(x + v28, v26);
    const i32 v30 = v10 + i32(v19);
    const bool v31 = v30 < 32;
    const bool v32 = v31 & v25;
    const i64 v33 = i64(v30) * size_0;
    const i64 v34 = v33 + i64(v24);
    const auto raw35 = load<16>(a + v34, v32);
    const i32 v36 = v30 + 8;
    const bool v37 = v36 < 32;
    const bool v38 = v37 & v25;
    const i64 v39 = i64(v30) + i64(8);
    const i64 v40 = v39 * size_0;
    const i64 v41 = v40 + i64(v24);
    const auto raw42 = load<16>(a + v41, v38);
    const i32 v43 = v24 + 16;
    const bool v44 = v43 < 32;
    const bool v45 = v21 & v44;
    const auto raw46 = load<16>(x + v28 + 16, v45);
    const bool v47 = v31 & v44;
    const auto raw48 = load<16>(a + v34 + 16, v47);
    const bool v49 = v37 & v44;
    const auto raw50 = load<16>(a + v41 + 16, v49);
    const u32 v51 = bitcast<u32>(raw35.x);
    // ... 5 more of the last 1 lines: 820edbdf
    float4 sums57 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_bf16_bf16(sums57, v51, v52, v53, v54, v55, v56);
    const u32 v58 = bitcast<u32>(raw35.z);
    // ... 5 more of the last 1 lines: d3f9404e
    float4 sums64 = {sums57.x, sums57.y, sums57.z, sums57.w};
    // ... 2 more of the last 8 lines: ab77c065
    mma_sync_bf16_bf16(sums78, v72, v73, v74, v75, v76, v77);
    acc_0 = sums78.x;
    acc_1 = sums78.y;
    acc_2 = sums78.z;
    acc_3 = sums78.w;
  }
  let_next_launch_start();
  // Put each warp's sums into the staging buffer.
  const u32 v79 = u32(thread) % u32(4);
  const i32 v80 = i32(v79) * 2;
  const i32 v81 = v80 * 32;
  const u32 v82 = u32(thread) / u32(4);
  const u32 v83 = u32(v80) % u32(4);
  const i32 v84 = i32(v83) * 2;
  const u32 v85 = u32(v80) % u32(2);
  const i32 v86 = v84 + i32(v85);
  const i32 v87 = v86 ^ 0;
  const i32 v88 = v87 * 4;
  const i32 v89 = i32(v82) ^ v88;
  const i32 v90 = v81 + v89;
  const i32 v91 = v90 * 4;
  store_shared<4>(arena + v91 + 0, true, bitcast<u32>(acc_0));
  const i32 v92 = v80 + 1;
  const u32 v93 = u32(v92) % u32(4);
  const i32 v94 = i32(v93) * 2;
  const u32 v95 = u32(v92) % u32(2);
  const i32 v96 = v94 + i32(v95);
  const i32 v97 = v96 ^ 0;
  const i32 v98 = v97 * 4;
  const i32 v99 = i32(v82) ^ v98;
  const i32 v100 = v81 + v99;
  const i32 v101 = v100 * 4;
  store_shared<4>(arena + v101 + 128, true, bitcast<u32>(acc_1));
  const i32 v102 = i32(v82) + 8;
  const i32 v103 = v102 ^ v88;
  const i32 v104 = v81 + v103;
  const i32 v105 = v104 * 4;
  store_shared<4>(arena + v105 + 0, true, bitcast<u32>(acc_2));
  // ... 1 more of the last 4 lines: 4eea066d
  __syncthreads();
  // Epilogue: finish and store the results, 1 at a time.
  #pragma unroll 1
  for (i32 step = 0; step < 1; step += 1) {
    const i32 v109 = step * 128;
    const i32 v110 = v109 + thread;
    const u32 v111 = u32(v110) / u32(16);
    const i32 v112 = i32(v111) * 32;
    const u32 v113 = u32(thread) % u32(16);
    const u32 v114 = u32(i32(v111)) % u32(4);
    const i32 v115 = i32(v114) * 2;
    const u32 v116 = u32(i32(v111)) % u32(2);
    const i32 v117 = v115 + i32(v116);
    const i32 v118 = v117 ^ 0;
    const i32 v119 = v118 * 4;
    const i32 v120 = i32(v113) ^ v119;
    const i32 v121 = v112 + v120;
    const i32 v122 = v121 * 4;
    const u32 v123 = u32(v5) % u32(v8);
    const i32 v124 = v6 + i32(v123);
    const i32 v125 = v124 * 8;
    const i32 v126 = v125 + i32(v111);
    const bool v127 = v126 < M;
    const i32 v128 = v10 + i32(v113);
    const bool v129 = v128 < 32;
    const bool v130 = v127 & v129;
    const uint4 raw131 = load_shared<4>(arena + v122 + 0, v130);
    const i32 v132 = i32(v111) + 2;
    const u32 v133 = u32(v132) % u32(4);
    const i32 v134 = i32(v133) * 2;
    const u32 v135 = u32(v132) % u32(2);
    const i32 v136 = v134 + i32(v135);
    const i32 v137 = v136 ^ 0;
    const i32 v138 = v137 * 4;
    const i32 v139 = i32(v113) ^ v138;
    const i32 v140 = v112 + v139;
    const i32 v141 = v140 * 4;
    const i32 v142 = v126 + 2;
    const bool v143 = v142 < M;
    const bool v144 = v143 & v129;
    const uint4 raw145 = load_shared<4>(arena + v141 + 256, v144);
    // ... 2 more of the last 4 lines: 6ecfc354
    const float v154 = bitcast<float>(raw131.x);
    const i64 v155 = i64(v126) * result0_stride0;
    const i64 v156 = i64(v128) * result0_stride1;
    const i64 v157 = v155 + v156;
    store<2>(result0 + v157, v130, pack_bfloat16(v154));
    const float v158 = bitcast<float>(raw145.x);
    const i64 v159 = i64(v126) + i64(2);
    const i64 v160 = v159 * result0_stride0;
    // ... 2 more of the last 5 lines: 0f7df1ee
    const i64 v169 = v168 + v156;
    store<2>(result0 + v169, v152, pack_bfloat16(v166));
  }
}
