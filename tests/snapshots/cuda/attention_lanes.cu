// result[...] = attention(q[...], k[...], v[...], causal)
// Group 0, in the bucket: always
// Launch 1 of 2.
extern "C" __global__ void __launch_bounds__(128)
attention_lanes_strided_split_k0(
    const float* k,
    const float* q,
    const float* v,
    float* workspace,
    i64 warps,  // (S + 63) // 64
    i64 keys_per_part,  // 32*((32*((S + 63) // 64) + S - 1) // (32*((S + 63) // 64)))
    i64 S,
    i64 k_stride0,
    i64 k_stride1,
    i64 q_stride1,
    i64 v_stride0,
    i64 v_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const i64 v1 = i64(tile) * i64(4);
  const u32 v2 = u32(thread) / u32(32);
  const i64 v3 = v1 + i64(i32(v2));
  const bool v4 = v3 < warps;
  wait_for_earlier_launches();
  if (v4) {
    const u64 v5 = u64(v3) % u64(warps);
    const i64 v6 = i64(v5) * keys_per_part;
    const i64 v7 = v6 + keys_per_part;
    const i64 v8 = maximum(S, i64(0));
    const i64 v9 = minimum(v8, S);
    const i64 v10 = minimum(v7, v9);
    float row_max = bitcast<float>(0xff800000u);
    float row_sum = 0.0f;
    float acc = 0.0f;
    #pragma unroll 1
    for (i64 key = v6; key < v10; key += i64(32)) {
      // Each lane scores one key: Q times K.
      float dot = 0.0f;
      #pragma unroll 1
      for (i64 depth = i64(0); depth < i64(2); depth += i64(4)) {
        const u32 v11 = u32(thread) % u32(32);
        const i64 v12 = key + i64(i32(v11));
        const bool v13 = v12 < v10;
        const i64 v14 = v12 * k_stride0;
        const i64 v15 = depth * k_stride1;
        const i64 v16 = v14 + v15;
        const auto raw17 = load<4>(k + v16, v13);
        const i64 v18 = depth * q_stride1;
        const auto raw19 = load<4>(q + v18, true);
        const i64 v20 = depth + i64(1);
        const bool v21 = v20 < i64(2);
        const bool v22 = v13 & v21;
        const i64 v23 = v20 * k_stride1;
        const i64 v24 = v14 + v23;
        const auto raw25 = load<4>(k + v24, v22);
        const i64 v26 = v20 * q_stride1;
        const auto raw27 = load<4>(q + v26, v21);
        const i64 v28 = depth + i64(2);
        const i64 v29 = v28 * k_stride1;
        const i64 v30 = v14 + v29;
        const auto raw31 = load<4>(k + v30, false);
        const i64 v32 = v28 * q_stride1;
        const auto raw33 = load<4>(q + v32, false);
        // ... 1 more of the last 6 lines: 35b02b9b
        const float v40 = bitcast<float>(raw39.x);
        // ... 7 more of the last 1 lines: 916d33a3
        const float v48 = fmaf(v46, v47, dot);
        const float v49 = fmaf(v44, v45, v48);
        const float v50 = fmaf(v42, v43, v49);
        const float v51 = fmaf(v40, v41, v50);
        dot = v51;
      }
      // Online softmax: mask the scores, and raise each row's max.
      const u32 v52 = u32(thread) % u32(32);
      const i64 v53 = key + i64(i32(v52));
      const bool v54 = v53 < v10;
      const bool v55 = v53 < v9;
      const bool v56 = v54 & v55;
      const float v57 = dot * 0.7071067690849304f;
      const float v58 = v56 ? v57 : bitcast<float>(0xff800000u);
      const float v59 = __shfl_xor_sync(~0u, v58, 1);
      const float v60 = maximum(v58, v59);
      // ... 4 more of the last 2 lines: 6f6bf7fe
      const float v69 = maximum(row_max, v68);
      const bool v70 = v69 == bitcast<float>(0xff800000u);
      const float v71 = v70 ? 0.0f : v69;
      const float v72 = v58 - v71;
      const float v73 = expf(v72);
      const float v74 = __shfl_sync(~0u, v73, i32(i64(i32(v52))));
      // Add the weights times V.
      const i64 v75 = v10 - key;
      const i64 v76 = minimum(v75, i64(32));
      float block_acc = 0.0f;
      #pragma unroll 1
      for (i64 lane = i64(0); lane < v76; lane += i64(4)) {
        const i64 v77 = key + lane;
        const bool v78 = v77 < v10;
        const bool v79 = i64(i32(v52)) < i64(2);
        const bool v80 = v78 & v79;
        const i64 v81 = v77 * v_stride0;
        const i64 v82 = i64(i32(v52)) * v_stride1;
        const i64 v83 = v81 + v82;
        const auto raw84 = load<4>(v + v83, v80);
        const float v85 = __shfl_sync(~0u, v74, i32(lane));
        const i64 v86 = v77 + i64(1);
        const bool v87 = v86 < v10;
        const bool v88 = v87 & v79;
        const i64 v89 = v86 * v_stride0;
        const i64 v90 = v89 + v82;
        const auto raw91 = load<4>(v + v90, v88);
        const i64 v92 = lane + i64(1);
        const float v93 = __shfl_sync(~0u, v74, i32(v92));
        // ... 2 more of the last 8 lines: fb513422
        const float v110 = bitcast<float>(raw107.x);
        const float v111 = bitcast<float>(raw99.x);
        const float v112 = bitcast<float>(raw91.x);
        const float v113 = bitcast<float>(raw84.x);
        const float v114 = fmaf(v85, v113, block_acc);
        const float v115 = fmaf(v93, v112, v114);
        const float v116 = fmaf(v101, v111, v115);
        const float v117 = fmaf(v109, v110, v116);
        block_acc = v117;
      }
      const float v118 = row_max - v71;
      const float v119 = expf(v118);
      const float v120 = fmaf(row_sum, v119, v73);
      const float v121 = fmaf(acc, v119, block_acc);
      row_max = v69;
      row_sum = v120;
      acc = v121;
    }
    // Write out each row.
    const float v122 = __shfl_xor_sync(~0u, row_sum, 1);
    const float v123 = row_sum + v122;
    const float v124 = __shfl_xor_sync(~0u, v123, 2);
    const float v125 = v123 + v124;
    // ... 2 more of the last 2 lines: 3639a84a
    const float v130 = __shfl_xor_sync(~0u, v129, 16);
    const u32 v131 = u32(thread) % u32(32);
    const bool v132 = i64(i32(v131)) < i64(2);
    const u64 v133 = u64(v3) / u64(warps);
    const i64 v134 = i64(v133) * warps;
    const i64 v135 = v134 + i64(v5);
    const i64 v136 = v135 * i64(8);
    const i64 v137 = v136 + i64(i32(v131));
    store<4>(workspace + v137, v132, bitcast<u32>(acc));
    const float v138 = v129 + v130;
    const bool v139 = i64(i32(v131)) == i64(0);
    store<8>(workspace + v136 + 4, v139, bitcast<u32>(row_max), bitcast<u32>(v138));
  }
}

// result[...] = attention(q[...], k[...], v[...], causal)
// Group 0, in the bucket: always
// Launch 2 of 2.
extern "C" __global__ void __launch_bounds__(128)
attention_join_k1(
    const float* workspace,
    float* result,
    i64 parts,  // (S + 63) // 64
    i64 result_stride1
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
    const auto raw10 = load<4, 8>(workspace + v6, false);
    const auto raw11 = load<4, 12>(workspace + v6, false);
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
  store<4>(result + i64(0), v89, bitcast<u32>(v85));
  const float v90 = v66 + v67;
  const float v91 = v90 * v84;
  store<4>(result + result_stride1, v89, bitcast<u32>(v91));
  const float v92 = v72 + v73;
  const float v93 = v92 * v84;
  const i64 v94 = result_stride1 * i64(2);
  store<4>(result + v94, false, bitcast<u32>(v93));
  // ... 1 more of the last 4 lines: d6fe9fcd
}
