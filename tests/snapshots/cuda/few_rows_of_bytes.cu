#ifndef HAS_mma_sync_s8_u8
#define HAS_mma_sync_s8_u8
INLINE void mma_sync_s8_u8(uint4& d, u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1) {
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32"
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}
#endif
// result[i0, i1] = sum(int32(a[i0, i2]) * int32(b[i1, i2]) over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(32, 32)
few_rows_kk_8x16x1_1_warps_k0(
    const u32* a,
    const u32* b,
    i32* result,
    u32 div_magic,  // to divide by max(2*min((M + 7) // 8, 256), 1)
    u32 div_shift,  // to divide by max(2*min((M + 7) // 8, 256), 1)
    i32 divisor,  // 2*min((M + 7) // 8, 256)
    i32 tiles_down,  // (M + 7) // 8
    i32 M,
    i64 size_0,  // (less(1, M)*a.stride0) // 4 - 16*less(1, M) + 16
    i64 size_1,  // (b.stride0) // 4
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // The main loop: vectors go from global memory straight into mma.sync.
  u32 acc_0 = u32(0);
  u32 acc_1 = u32(0);
  u32 acc_2 = u32(0);
  u32 acc_3 = u32(0);
  #pragma unroll 1
  for (i32 k = 0; k < i32(u32(1)); k += 1) {
    const i32 v1 = k * 32;
    const u32 v2 = u32(thread) % u32(4);
    const i32 v3 = i32(v2) * 4;
    const i32 v4 = v1 + v3;
    const bool v5 = v4 < 16;
    const u32 v6 = __umulhi(u32(tile), div_magic);
    const u32 v7 = v6 + u32(tile);
    const u32 v8 = v7 >> div_shift;
    const i32 v9 = i32(v8) * 256;
    const i32 v10 = i32(v8) * divisor;
    const i32 v11 = tile - v10;
    const i32 v12 = tiles_down - v9;
    const i32 v13 = minimum(v12, 256);
    const u32 v14 = u32(v11) % u32(v13);
    const i32 v15 = v9 + i32(v14);
    const i32 v16 = v15 * 8;
    const u32 v17 = u32(thread) / u32(4);
    const i32 v18 = v16 + i32(v17);
    const i32 v19 = M + i32(-1);
    const i32 v20 = minimum(v18, v19);
    const i64 v21 = i64(v20) * size_0;
    const i64 v22 = v21 + i64(v4);
    const auto raw23 = load<16>(a + v22, v5);
    const u32 v24 = u32(v11) / u32(v13);
    const i32 v25 = i32(v24) * 16;
    const i32 v26 = v25 + i32(v17);
    const i32 v27 = minimum(v26, 31);
    const i64 v28 = i64(v27) * size_1;
    const i64 v29 = v28 + i64(v4);
    const auto raw30 = load<16>(b + v29, v5);
    const i32 v31 = v26 + 8;
    const i32 v32 = minimum(v31, 31);
    const i64 v33 = i64(v32) * size_1;
    const i64 v34 = v33 + i64(v4);
    const auto raw35 = load<16>(b + v34, v5);
    const auto raw36 = load<16>(a + v22 + 16, false);
    const auto raw37 = load<16>(b + v29 + 16, false);
    const auto raw38 = load<16>(b + v34 + 16, false);
    const u32 v39 = bitcast<u32>(raw30.x);
    // ... 5 more of the last 1 lines: 3493224a
    uint4 sums45 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_s8_u8(sums45, v39, v40, v41, v42, v43, v44);
    const u32 v46 = bitcast<u32>(raw30.z);
    // ... 5 more of the last 1 lines: f5e58344
    uint4 sums52 = {sums45.x, sums45.y, sums45.z, sums45.w};
    // ... 2 more of the last 8 lines: 9df91976
    mma_sync_s8_u8(sums66, v60, v61, v62, v63, v64, v65);
    acc_0 = sums66.x;
    acc_1 = sums66.y;
    acc_2 = sums66.z;
    acc_3 = sums66.w;
  }
  // Put each warp's sums into the staging buffer.
  const u32 v67 = u32(thread) % u32(4);
  const i32 v68 = i32(v67) * 2;
  const i32 v69 = v68 * 32;
  const u32 v70 = u32(thread) / u32(4);
  const u32 v71 = u32(v68) % u32(4);
  const i32 v72 = i32(v71) * 2;
  const u32 v73 = u32(v68) % u32(2);
  const i32 v74 = v72 + i32(v73);
  const i32 v75 = v74 ^ 0;
  const i32 v76 = v75 * 4;
  const i32 v77 = i32(v70) ^ v76;
  const i32 v78 = v69 + v77;
  const i32 v79 = v78 * 4;
  store_shared<4>(arena + v79 + 0, true, bitcast<u32>(acc_0));
  const i32 v80 = v68 + 1;
  const u32 v81 = u32(v80) % u32(4);
  const i32 v82 = i32(v81) * 2;
  const u32 v83 = u32(v80) % u32(2);
  const i32 v84 = v82 + i32(v83);
  const i32 v85 = v84 ^ 0;
  const i32 v86 = v85 * 4;
  const i32 v87 = i32(v70) ^ v86;
  const i32 v88 = v69 + v87;
  const i32 v89 = v88 * 4;
  store_shared<4>(arena + v89 + 128, true, bitcast<u32>(acc_1));
  const i32 v90 = i32(v70) + 8;
  const i32 v91 = v90 ^ v76;
  const i32 v92 = v69 + v91;
  const i32 v93 = v92 * 4;
  store_shared<4>(arena + v93 + 0, true, bitcast<u32>(acc_2));
  // ... 1 more of the last 4 lines: b11fb79c
  __syncthreads();
  // Epilogue: finish and store the results, 1 at a time.
  #pragma unroll 1
  for (i32 step = 0; step < 1; step += 1) {
    const i32 v97 = step * 128;
    const i32 v98 = v97 + thread;
    const u32 v99 = u32(v98) / u32(16);
    const i32 v100 = i32(v99) * 32;
    const u32 v101 = u32(thread) % u32(16);
    const u32 v102 = u32(i32(v99)) % u32(4);
    const i32 v103 = i32(v102) * 2;
    const u32 v104 = u32(i32(v99)) % u32(2);
    const i32 v105 = v103 + i32(v104);
    const i32 v106 = v105 ^ 0;
    const i32 v107 = v106 * 4;
    const i32 v108 = i32(v101) ^ v107;
    const i32 v109 = v100 + v108;
    const i32 v110 = v109 * 4;
    const u32 v111 = __umulhi(u32(tile), div_magic);
    const u32 v112 = v111 + u32(tile);
    const u32 v113 = v112 >> div_shift;
    const i32 v114 = i32(v113) * 256;
    const i32 v115 = i32(v113) * divisor;
    const i32 v116 = tile - v115;
    const i32 v117 = tiles_down - v114;
    const i32 v118 = minimum(v117, 256);
    const u32 v119 = u32(v116) % u32(v118);
    const i32 v120 = v114 + i32(v119);
    const i32 v121 = v120 * 8;
    const i32 v122 = v121 + i32(v99);
    const bool v123 = v122 < M;
    const u32 v124 = u32(v116) / u32(v118);
    const i32 v125 = i32(v124) * 16;
    const i32 v126 = v125 + i32(v101);
    const bool v127 = v126 < 32;
    const bool v128 = v123 & v127;
    const uint4 raw129 = load_shared<4>(arena + v110 + 0, v128);
    const i32 v130 = i32(v99) + 2;
    const u32 v131 = u32(v130) % u32(4);
    const i32 v132 = i32(v131) * 2;
    const u32 v133 = u32(v130) % u32(2);
    const i32 v134 = v132 + i32(v133);
    const i32 v135 = v134 ^ 0;
    const i32 v136 = v135 * 4;
    const i32 v137 = i32(v101) ^ v136;
    const i32 v138 = v100 + v137;
    const i32 v139 = v138 * 4;
    const i32 v140 = v122 + 2;
    const bool v141 = v140 < M;
    const bool v142 = v141 & v127;
    const uint4 raw143 = load_shared<4>(arena + v139 + 256, v142);
    // ... 2 more of the last 4 lines: 7ecf0599
    const u32 v152 = bitcast<u32>(raw129.x);
    const i64 v153 = i64(v122) * result_stride0;
    const i64 v154 = i64(v126) * result_stride1;
    const i64 v155 = v153 + v154;
    store<4>(result + v155, v128, bitcast<u32>(i32(v152)));
    const u32 v156 = bitcast<u32>(raw143.x);
    const i64 v157 = i64(v122) + i64(2);
    const i64 v158 = v157 * result_stride0;
    // ... 2 more of the last 5 lines: cf636076
    const i64 v167 = v166 + v154;
    store<4>(result + v167, v150, bitcast<u32>(i32(v164)));
  }
}
