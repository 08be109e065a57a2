// temporary0[...] = attention(temporary1[...], temporary2[...], temporary3[...], causal)
// Group 5, in the bucket: always
// Launch 1 of 2.
extern "C" __global__ void __launch_bounds__(128)
attention_lanes_strided_split_k0(
    const float* temporary2,
    const float* temporary1,
    const float* temporary3,
    float* workspace,
    i64 warps,  // (S + 63) // 64
    i64 S
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const i64 v1 = i64(tile) * i64(4);
  const u32 v2 = u32(thread) / u32(32);
  const i64 v3 = v1 + i64(i32(v2));
  const bool v4 = v3 < warps;
  wait_for_earlier_launches();
  if (v4) {
    const u64 v5 = u64(v3) % u64(warps);
    const i64 v6 = maximum(S, i64(0));
    const i64 v7 = minimum(v6, S);
    const i64 v8 = maximum(v7, i64(0));
    const i64 v9 = v8 + i64(31);
    const u64 v10 = u64(v9) / u64(32);
    const i64 v11 = i64(v10) + warps;
    const i64 v12 = v11 + i64(-1);
    const u64 v13 = u64(v12) / u64(warps);
    const i64 v14 = i64(v5) * i64(v13);
    const i64 v15 = minimum(v14, i64(v10));
    const i64 v16 = v15 * i64(32);
    const i64 v17 = i64(v5) + i64(1);
    const i64 v18 = v17 * i64(v13);
    const i64 v19 = minimum(v18, i64(v10));
    const i64 v20 = v19 * i64(32);
    const i64 v21 = minimum(v20, v7);
    float row_max = bitcast<float>(0xff800000u);
    float row_sum = 0.0f;
    float acc = 0.0f;
    #pragma unroll 1
    for (i64 key = v16; key < v21; key += i64(32)) {
      // Each lane scores one key: Q times K.
      float dot = 0.0f;
      #pragma unroll 1
      for (i64 depth = i64(0); depth < i64(4); depth += i64(4)) {
        const u32 v22 = u32(thread) % u32(32);
        const i64 v23 = key + i64(i32(v22));
        const bool v24 = v23 < v21;
        const i64 v25 = v23 * i64(4);
        const i64 v26 = v25 + depth;
        const auto raw27 = load<4>(temporary2 + v26, v24);
        const auto raw28 = load<4>(temporary1 + depth, true);
        const auto raw29 = load<4, 4>(temporary2 + v26, v24);
        const auto raw30 = load<4, 4>(temporary1 + depth, true);
        // ... 2 more of the last 2 lines: 6dc0964f
        const float v35 = bitcast<float>(raw34.x);
        // ... 7 more of the last 1 lines: 01cb8f3b
        const float v43 = fmaf(v41, v42, dot);
        const float v44 = fmaf(v39, v40, v43);
        const float v45 = fmaf(v37, v38, v44);
        const float v46 = fmaf(v35, v36, v45);
        dot = v46;
      }
      // Online softmax: mask the scores, and raise each row's max.
      const u32 v47 = u32(thread) % u32(32);
      const i64 v48 = key + i64(i32(v47));
      const bool v49 = v48 < v21;
      const bool v50 = v48 < v7;
      const bool v51 = v49 & v50;
      const float v52 = dot * 0.7071067690849304f;
      const float v53 = v51 ? v52 : bitcast<float>(0xff800000u);
      const float v54 = __shfl_xor_sync(~0u, v53, 1);
      const float v55 = maximum(v53, v54);
      // ... 4 more of the last 2 lines: f727ab68
      const float v64 = maximum(row_max, v63);
      const bool v65 = v64 == bitcast<float>(0xff800000u);
      const float v66 = v65 ? 0.0f : v64;
      const float v67 = v53 - v66;
      const float v68 = expf(v67);
      const float v69 = __shfl_sync(~0u, v68, i32(i64(i32(v47))));
      // Add the weights times V.
      const i64 v70 = v21 - key;
      const i64 v71 = minimum(v70, i64(32));
      float block_acc = 0.0f;
      #pragma unroll 1
      for (i64 lane = i64(0); lane < v71; lane += i64(4)) {
        const i64 v72 = key + lane;
        const bool v73 = v72 < v21;
        const bool v74 = i64(i32(v47)) < i64(4);
        const bool v75 = v73 & v74;
        const i64 v76 = v72 * i64(4);
        const i64 v77 = v76 + i64(i32(v47));
        const auto raw78 = load<4>(temporary3 + v77, v75);
        const float v79 = __shfl_sync(~0u, v69, i32(lane));
        const i64 v80 = v72 + i64(1);
        const bool v81 = v80 < v21;
        const bool v82 = v81 & v74;
        const auto raw83 = load<4, 16>(temporary3 + v77, v82);
        const i64 v84 = lane + i64(1);
        const float v85 = __shfl_sync(~0u, v69, i32(v84));
        // ... 2 more of the last 6 lines: eb478229
        const float v98 = bitcast<float>(raw95.x);
        const float v99 = bitcast<float>(raw89.x);
        const float v100 = bitcast<float>(raw83.x);
        const float v101 = bitcast<float>(raw78.x);
        const float v102 = fmaf(v79, v101, block_acc);
        const float v103 = fmaf(v85, v100, v102);
        const float v104 = fmaf(v91, v99, v103);
        const float v105 = fmaf(v97, v98, v104);
        block_acc = v105;
      }
      const float v106 = row_max - v66;
      const float v107 = expf(v106);
      const float v108 = fmaf(row_sum, v107, v68);
      const float v109 = fmaf(acc, v107, block_acc);
      row_max = v64;
      row_sum = v108;
      acc = v109;
    }
    // Write out each row.
    const float v110 = __shfl_xor_sync(~0u, row_sum, 1);
    const float v111 = row_sum + v110;
    const float v112 = __shfl_xor_sync(~0u, v111, 2);
    const float v113 = v111 + v112;
    // ... 2 more of the last 2 lines: b305b6c9
    const float v118 = __shfl_xor_sync(~0u, v117, 16);
    const u32 v119 = u32(thread) % u32(32);
    const bool v120 = i64(i32(v119)) < i64(4);
    const u64 v121 = u64(v3) / u64(warps);
    const i64 v122 = i64(v121) * warps;
    const i64 v123 = v122 + i64(v5);
    const i64 v124 = v123 * i64(8);
    const i64 v125 = v124 + i64(i32(v119));
    store<4>(workspace + v125, v120, bitcast<u32>(acc));
    const float v126 = v117 + v118;
    const bool v127 = i64(i32(v119)) == i64(0);
    store<8>(workspace + v124 + 4, v127, bitcast<u32>(row_max), bitcast<u32>(v126));
  }
}

// temporary0[...] = attention(temporary1[...], temporary2[...], temporary3[...], causal)
// Group 5, in the bucket: always
// Launch 2 of 2.
extern "C" __global__ void __launch_bounds__(128)
attention_join_k1(
    const float* workspace,
    float* temporary0,
    i64 joiners,  // exp2(ceil_log2(((S + 63) // 64 + 3) // 4))
    i32 rounds,  // ceil_log2(((S + 63) // 64 + 3) // 4)
    i64 parts  // (S + 63) // 64
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Each lane joins some of the parts of the keys.
  const i64 v1 = joiners + i64(-1);
  const i64 v2 = i64(thread) & v1;
  const i64 v3 = i64(thread) >> i64(rounds);
  const bool v4 = v3 < i64(1);
  const i64 v5 = v4 ? parts : i64(0);
  const i64 v6 = joiners * i64(4);
  float row_max_0 = bitcast<float>(0xff800000u);
  float row_sum_0 = 0.0f;
  float acc_0 = 0.0f;
  float acc_1 = 0.0f;
  float acc_2 = 0.0f;
  float acc_3 = 0.0f;
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i64 part = v2; part < v5; part += v6) {
    const bool v7 = part < v5;
    const i64 v8 = v3 * parts;
    const i64 v9 = v8 + part;
    const i64 v10 = v9 * i64(8);
    const auto raw11 = load<8>(workspace + v10 + 4, v7);
    const auto raw12 = load<16>(workspace + v10, v7);
    const i64 v13 = part + joiners;
    const bool v14 = v13 < v5;
    const i64 v15 = v8 + v13;
    const i64 v16 = v15 * i64(8);
    const auto raw17 = load<8>(workspace + v16 + 4, v14);
    const auto raw18 = load<16>(workspace + v16, v14);
    const i64 v19 = joiners * i64(2);
    const i64 v20 = part + v19;
    // ... 1 more of the last 7 lines: ab926870
    const bool v28 = v27 < v5;
    const i64 v29 = v8 + v27;
    const i64 v30 = v29 * i64(8);
    const auto raw31 = load<8>(workspace + v30 + 4, v28);
    const auto raw32 = load<16>(workspace + v30, v28);
    const float v33 = bitcast<float>(raw11.x);
    const float v34 = v7 ? v33 : bitcast<float>(0xff800000u);
    const float v35 = maximum(row_max_0, v34);
    const float v36 = bitcast<float>(raw17.x);
    const float v37 = v14 ? v36 : bitcast<float>(0xff800000u);
    const float v38 = maximum(v35, v37);
    // ... 2 more of the last 3 lines: 5d9de4f8
    const bool v45 = v44 == bitcast<float>(0xff800000u);
    const float v46 = v45 ? 0.0f : v44;
    const float v47 = row_max_0 - v46;
    const float v48 = expf(v47);
    const float v49 = row_sum_0 * v48;
    const float v50 = bitcast<float>(raw11.y);
    const float v51 = v34 - v46;
    const float v52 = expf(v51);
    const float v53 = v50 * v52;
    const float v54 = v49 + v53;
    // ... 3 more of the last 5 lines: aeb58ef7
    const float v70 = acc_0 * v48;
    const float v71 = bitcast<float>(raw12.x);
    const float v72 = v71 * v52;
    const float v73 = v70 + v72;
    // ... 3 more of the last 3 lines: 85d4121e
    // ... 3 more of the last 13 lines: c4d36cce
    row_max_0 = v44;
    row_sum_0 = v69;
    acc_0 = v82;
    acc_1 = v95;
    acc_2 = v108;
    acc_3 = v121;
  }
  // Join the lanes.
  float row_max_1 = row_max_0;
  float row_sum_1 = row_sum_0;
  float acc_4 = acc_0;
  float acc_5 = acc_1;
  float acc_6 = acc_2;
  float acc_7 = acc_3;
  #pragma unroll 1
  for (i32 round = 0; round < rounds; round += 1) {
    const u32 v122 = u32(thread) % u32(32);
    const i32 v123 = 1 << round;
    const i32 v124 = i32(v122) ^ v123;
    const float v125 = __shfl_sync(~0u, row_max_1, v124);
    const float v126 = __shfl_sync(~0u, row_sum_1, v124);
    const float v127 = __shfl_sync(~0u, acc_4, v124);
    const float v128 = __shfl_sync(~0u, acc_5, v124);
    const float v129 = __shfl_sync(~0u, acc_6, v124);
    const float v130 = __shfl_sync(~0u, acc_7, v124);
    const float v131 = maximum(row_max_1, v125);
    const bool v132 = v131 == bitcast<float>(0xff800000u);
    const float v133 = v132 ? 0.0f : v131;
    const float v134 = row_max_1 - v133;
    const float v135 = expf(v134);
    const float v136 = row_sum_1 * v135;
    const float v137 = v125 - v133;
    const float v138 = expf(v137);
    const float v139 = v126 * v138;
    const float v140 = v136 + v139;
    const float v141 = acc_4 * v135;
    // ... 3 more of the last 3 lines: be524d3d
    const float v151 = v130 * v138;
    const float v152 = v150 + v151;
    row_max_1 = v131;
    row_sum_1 = v140;
    acc_4 = v143;
    acc_5 = v146;
    acc_6 = v149;
    acc_7 = v152;
  }
  // Normalise and store the result.
  const bool v153 = row_sum_1 == 0.0f;
  const float v154 = 1.0f / row_sum_1;
  const float v155 = v153 ? row_sum_1 : v154;
  const float v156 = acc_4 * v155;
  const bool v157 = i64(0) < v5;
  const bool v158 = v2 == i64(0);
  const bool v159 = v157 & v158;
  store<4>(temporary0 + i64(0), v159, bitcast<u32>(v156));
  const float v160 = acc_5 * v155;
  // ... 2 more of the last 2 lines: 6e7229ca
  store<4>(temporary0 + i64(3), v159, bitcast<u32>(v162));
}
