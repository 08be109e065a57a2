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
    i64 parts  // (S + 63) // 64
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Each lane joins some of the parts of the keys.
  const u32 v1 = u32(thread) % u32(8);
  float row_max = bitcast<float>(0xff800000u);
  float row_sum = 0.0f;
  float acc_0 = 0.0f;
  float acc_1 = 0.0f;
  float acc_2 = 0.0f;
  float acc_3 = 0.0f;
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i64 part = i64(i32(v1)); part < parts; part += i64(8)) {
    const u32 v2 = u32(thread) / u32(8);
    const bool v3 = i64(i32(v2)) < i64(1);
    const i64 v4 = i64(i32(v2)) * parts;
    const i64 v5 = v4 + part;
    const i64 v6 = v5 * i64(8);
    const auto raw7 = load<8>(workspace + v6 + 4, v3);
    const auto raw8 = load<4>(workspace + v6, v3);
    const auto raw9 = load<4, 4>(workspace + v6, v3);
    const auto raw10 = load<4, 8>(workspace + v6, v3);
    const auto raw11 = load<4, 12>(workspace + v6, v3);
    const float v12 = bitcast<float>(raw7.x);
    const float v13 = maximum(row_max, v12);
    const bool v14 = v13 == bitcast<float>(0xff800000u);
    const float v15 = v14 ? 0.0f : v13;
    const float v16 = row_max - v15;
    const float v17 = expf(v16);
    const float v18 = row_sum * v17;
    const float v19 = bitcast<float>(raw7.y);
    const float v20 = v12 - v15;
    const float v21 = expf(v20);
    const float v22 = v19 * v21;
    const float v23 = v18 + v22;
    const float v24 = acc_0 * v17;
    const float v25 = bitcast<float>(raw8.x);
    // ... 3 more of the last 4 lines: 4e5630b9
    const float v38 = v37 * v21;
    const float v39 = v36 + v38;
    row_max = v13;
    row_sum = v23;
    acc_0 = v27;
    acc_1 = v31;
    acc_2 = v35;
    acc_3 = v39;
  }
  // Join the lanes.
  const float v40 = __shfl_xor_sync(~0u, row_max, 1);
  const float v41 = maximum(row_max, v40);
  const float v42 = __shfl_xor_sync(~0u, v41, 2);
  const float v43 = maximum(v41, v42);
  const float v44 = __shfl_xor_sync(~0u, v43, 4);
  const float v45 = maximum(v43, v44);
  const bool v46 = v45 == bitcast<float>(0xff800000u);
  const float v47 = v46 ? 0.0f : v45;
  const float v48 = row_max - v47;
  const float v49 = expf(v48);
  const float v50 = row_sum * v49;
  const float v51 = __shfl_xor_sync(~0u, v50, 1);
  const float v52 = v50 + v51;
  const float v53 = __shfl_xor_sync(~0u, v52, 2);
  const float v54 = v52 + v53;
  const float v55 = __shfl_xor_sync(~0u, v54, 4);
  const float v56 = acc_0 * v49;
  // ... 3 more of the last 6 lines: 67121f38
  const float v75 = __shfl_xor_sync(~0u, v74, 1);
  const float v76 = v74 + v75;
  const float v77 = __shfl_xor_sync(~0u, v76, 2);
  const float v78 = v76 + v77;
  const float v79 = __shfl_xor_sync(~0u, v78, 4);
  // Normalise and store the result.
  const float v80 = v60 + v61;
  const float v81 = v54 + v55;
  const bool v82 = v81 == 0.0f;
  const float v83 = 1.0f / v81;
  const float v84 = v82 ? v81 : v83;
  const float v85 = v80 * v84;
  const u32 v86 = u32(thread) / u32(8);
  const bool v87 = i64(i32(v86)) < i64(1);
  const bool v88 = i32(v1) == 0;
  const bool v89 = v87 & v88;
  store<4>(temporary0 + i64(0), v89, bitcast<u32>(v85));
  const float v90 = v66 + v67;
  const float v91 = v90 * v84;
  // ... 2 more of the last 3 lines: 45dea2e2
  store<4>(temporary0 + i64(3), v89, bitcast<u32>(v95));
}
