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
    i64 size_0,  // (less(1, M)*a.stride0) // 4 - 16*less(1, M) + 16
    i32 M,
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
  for (i32 k = 0; k < 16; k += 32) {
    const u32 v1 = __umulhi(u32(tile), div_magic);
    const u32 v2 = v1 + u32(tile);
    const u32 v3 = v2 >> div_shift;
    const i32 v4 = i32(v3) * 256;
    const i32 v5 = i32(v3) * divisor;
    const i32 v6 = tile - v5;
    const i32 v7 = tiles_down - v4;
    const i32 v8 = minimum(v7, 256);
    const u32 v9 = u32(v6) % u32(v8);
    const i32 v10 = v4 + i32(v9);
    const i32 v11 = v10 * 8;
    const u32 v12 = u32(thread) / u32(4);
    const i32 v13 = v11 + i32(v12);
    const bool v14 = v13 < M;
    const u32 v15 = u32(thread) % u32(4);
    const i32 v16 = i32(v15) * 4;
    const i32 v17 = k + v16;
    const bool v18 = v17 < 16;
    const bool v19 = v14 & v18;
    const i64 v20 = i64(v13) * size_0;
    const i64 v21 = v20 + i64(v17);
    const auto raw22 = load<16>(a + v21, v19);
    const u32 v23 = u32(v6) / u32(v8);
    const i32 v24 = i32(v23) * 16;
    const i32 v25 = v24 + i32(v12);
    const bool v26 = v25 < 32;
    const bool v27 = v26 & v18;
    const i64 v28 = i64(v25) * size_1;
    const i64 v29 = v28 + i64(v17);
    const auto raw30 = load<16>(b + v29, v27);
    const i32 v31 = v25 + 8;
    const bool v32 = v31 < 32;
    const bool v33 = v32 & v18;
    const i64 v34 = i64(v25) + i64(8);
    const i64 v35 = v34 * size_1;
    const i64 v36 = v35 + i64(v17);
    const auto raw37 = load<16>(b + v36, v33);
    const auto raw38 = load<16>(a + v21 + 16, false);
    const auto raw39 = load<16>(b + v29 + 16, false);
    const auto raw40 = load<16>(b + v36 + 16, false);
    const u32 v41 = bitcast<u32>(raw30.x);
    // ... 5 more of the last 1 lines: afe42e13
    uint4 sums47 = {acc_0, acc_1, acc_2, acc_3};
    mma_sync_s8_u8(sums47, v41, v42, v43, v44, v45, v46);
    const u32 v48 = bitcast<u32>(raw30.z);
    // ... 5 more of the last 1 lines: 1ca2c305
    uint4 sums54 = {sums47.x, sums47.y, sums47.z, sums47.w};
    // ... 2 more of the last 8 lines: b4bd9211
    mma_sync_s8_u8(sums68, v62, v63, v64, v65, v66, v67);
    acc_0 = sums68.x;
    acc_1 = sums68.y;
    acc_2 = sums68.z;
    acc_3 = sums68.w;
  }
  // Put each warp's sums into the staging buffer.
  const u32 v69 = u32(thread) % u32(4);
  const i32 v70 = i32(v69) * 2;
  const i32 v71 = v70 * 32;
  const u32 v72 = u32(thread) / u32(4);
  const u32 v73 = u32(v70) % u32(4);
  const i32 v74 = i32(v73) * 2;
  const u32 v75 = u32(v70) % u32(2);
  const i32 v76 = v74 + i32(v75);
  const i32 v77 = v76 ^ 0;
  const i32 v78 = v77 * 4;
  const i32 v79 = i32(v72) ^ v78;
  const i32 v80 = v71 + v79;
  const i32 v81 = v80 * 4;
  store_shared<4>(arena + v81 + 0, true, bitcast<u32>(acc_0));
  const i32 v82 = v70 + 1;
  const u32 v83 = u32(v82) % u32(4);
  const i32 v84 = i32(v83) * 2;
  const u32 v85 = u32(v82) % u32(2);
  const i32 v86 = v84 + i32(v85);
  const i32 v87 = v86 ^ 0;
  const i32 v88 = v87 * 4;
  const i32 v89 = i32(v72) ^ v88;
  const i32 v90 = v71 + v89;
  const i32 v91 = v90 * 4;
  store_shared<4>(arena + v91 + 128, true, bitcast<u32>(acc_1));
  const i32 v92 = i32(v72) + 8;
  const i32 v93 = v92 ^ v78;
  const i32 v94 = v71 + v93;
  const i32 v95 = v94 * 4;
  store_shared<4>(arena + v95 + 0, true, bitcast<u32>(acc_2));
  // ... 1 more of the last 4 lines: a01657b7
  __syncthreads();
  // Epilogue: finish and store the results, 1 at a time.
  #pragma unroll 1
  for (i32 step = 0; step < 1; step += 1) {
    const i32 v99 = step * 128;
    const i32 v100 = v99 + thread;
    const u32 v101 = u32(v100) / u32(16);
    const i32 v102 = i32(v101) * 32;
    const u32 v103 = u32(thread) % u32(16);
    const u32 v104 = u32(i32(v101)) % u32(4);
    const i32 v105 = i32(v104) * 2;
    const u32 v106 = u32(i32(v101)) % u32(2);
    const i32 v107 = v105 + i32(v106);
    const i32 v108 = v107 ^ 0;
    const i32 v109 = v108 * 4;
    const i32 v110 = i32(v103) ^ v109;
    const i32 v111 = v102 + v110;
    const i32 v112 = v111 * 4;
    const u32 v113 = __umulhi(u32(tile), div_magic);
    const u32 v114 = v113 + u32(tile);
    const u32 v115 = v114 >> div_shift;
    const i32 v116 = i32(v115) * 256;
    const i32 v117 = i32(v115) * divisor;
    const i32 v118 = tile - v117;
    const i32 v119 = tiles_down - v116;
    const i32 v120 = minimum(v119, 256);
    const u32 v121 = u32(v118) % u32(v120);
    const i32 v122 = v116 + i32(v121);
    const i32 v123 = v122 * 8;
    const i32 v124 = v123 + i32(v101);
    const bool v125 = v124 < M;
    const u32 v126 = u32(v118) / u32(v120);
    const i32 v127 = i32(v126) * 16;
    const i32 v128 = v127 + i32(v103);
    const bool v129 = v128 < 32;
    const bool v130 = v125 & v129;
    const uint4 raw131 = load_shared<4>(arena + v112 + 0, v130);
    const i32 v132 = i32(v101) + 2;
    const u32 v133 = u32(v132) % u32(4);
    const i32 v134 = i32(v133) * 2;
    const u32 v135 = u32(v132) % u32(2);
    const i32 v136 = v134 + i32(v135);
    const i32 v137 = v136 ^ 0;
    const i32 v138 = v137 * 4;
    const i32 v139 = i32(v103) ^ v138;
    const i32 v140 = v102 + v139;
    const i32 v141 = v140 * 4;
    const i32 v142 = v124 + 2;
    const bool v143 = v142 < M;
    const bool v144 = v143 & v129;
    const uint4 raw145 = load_shared<4>(arena + v141 + 256, v144);
    // ... 2 more of the last 4 lines: a6ce90be
    const u32 v154 = bitcast<u32>(raw131.x);
    const i64 v155 = i64(v124) * result_stride0;
    const i64 v156 = i64(v128) * result_stride1;
    const i64 v157 = v155 + v156;
    store<4>(result + v157, v130, bitcast<u32>(i32(v154)));
    const u32 v158 = bitcast<u32>(raw145.x);
    const i64 v159 = i64(v124) + i64(2);
    const i64 v160 = v159 * result_stride0;
    // ... 2 more of the last 5 lines: 241c0de3
    const i64 v169 = v168 + v156;
    store<4>(result + v169, v152, bitcast<u32>(i32(v166)));
  }
}
