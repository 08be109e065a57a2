extern "C" __global__ void __launch_bounds__(128)
attention_lanes_strided_split_k0(const float* p0, const float* p1, const float* p2, float* p3, i64 n0, i64 n1, i64 n2, i64 n3, i64 n4, i64 n5, i64 n6, i64 n7) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const i64 v1 = i64(tile) * i64(4);
  const u32 v2 = u32(thread) / u32(32);
  const i64 v3 = v1 + i64(i32(v2));
  const bool v4 = v3 < n0;
  wait_for_earlier_launches();
  if (v4) {
    const u64 v5 = u64(v3) % u64(n0);
    const i64 v6 = i64(v5) * n1;
    const i64 v7 = v6 + n1;
    const i64 v8 = maximum(n2, i64(0));
    const i64 v9 = minimum(v8, n2);
    const i64 v10 = minimum(v7, v9);
    float total11 = bitcast<float>(0xff800000u);
    float total12 = 0.0f;
    float total13 = 0.0f;
#pragma unroll 1
    for (i64 index14 = v6; index14 < v10; index14 += i64(32)) {
      float total15 = 0.0f;
#pragma unroll 1
      for (i64 index16 = i64(0); index16 < i64(2); index16 += i64(4)) {
        const u32 v17 = u32(thread) % u32(32);
        const i64 v18 = index14 + i64(i32(v17));
        const bool v19 = v18 < v10;
        const i64 v20 = v18 * n3;
        const i64 v21 = index16 * n4;
        const i64 v22 = v20 + v21;
        const auto raw23 = load<4>(p0 + v22, v19);
        const i64 v24 = index16 * n5;
        const auto raw25 = load<4>(p1 + v24, true);
        const i64 v26 = index16 + i64(1);
        const bool v27 = v26 < i64(2);
        const bool v28 = v19 & v27;
        const i64 v29 = v26 * n4;
        const i64 v30 = v20 + v29;
        const auto raw31 = load<4>(p0 + v30, v28);
        const i64 v32 = v26 * n5;
        const auto raw33 = load<4>(p1 + v32, v27);
        const i64 v34 = index16 + i64(2);
        const i64 v35 = v34 * n4;
        const i64 v36 = v20 + v35;
        const auto raw37 = load<4>(p0 + v36, false);
        const i64 v38 = v34 * n5;
        const auto raw39 = load<4>(p1 + v38, false);
        // ... 1 more of the last 6 lines: 5d5ed5c3
        const float v46 = bitcast<float>(raw45.x);
        // ... 7 more of the last 1 lines: 532c4442
        const float v54 = fmaf(v52, v53, total15);
        const float v55 = fmaf(v50, v51, v54);
        const float v56 = fmaf(v48, v49, v55);
        const float v57 = fmaf(v46, v47, v56);
        total15 = v57;
      }
      const u32 v58 = u32(thread) % u32(32);
      const i64 v59 = index14 + i64(i32(v58));
      const bool v60 = v59 < v10;
      const bool v61 = v59 < v9;
      const bool v62 = v60 & v61;
      const float v63 = total15 * 0.7071067690849304f;
      const float v64 = v62 ? v63 : bitcast<float>(0xff800000u);
      const float v65 = __shfl_xor_sync(~0u, v64, 1);
      const float v66 = maximum(v64, v65);
      // ... 4 more of the last 2 lines: e4c65cba
      const float v75 = maximum(total11, v74);
      const bool v76 = v75 == bitcast<float>(0xff800000u);
      const float v77 = v76 ? 0.0f : v75;
      const float v78 = v64 - v77;
      const float v79 = expf(v78);
      const float v80 = __shfl_sync(~0u, v79, i32(i64(i32(v58))));
      const i64 v81 = v10 - index14;
      const i64 v82 = minimum(v81, i64(32));
      float total83 = 0.0f;
#pragma unroll 1
      for (i64 index84 = i64(0); index84 < v82; index84 += i64(4)) {
        const i64 v85 = index14 + index84;
        const bool v86 = v85 < v10;
        const bool v87 = i64(i32(v58)) < i64(2);
        const bool v88 = v86 & v87;
        const i64 v89 = v85 * n6;
        const i64 v90 = i64(i32(v58)) * n7;
        const i64 v91 = v89 + v90;
        const auto raw92 = load<4>(p2 + v91, v88);
        const float v93 = __shfl_sync(~0u, v80, i32(index84));
        const i64 v94 = v85 + i64(1);
        const bool v95 = v94 < v10;
        const bool v96 = v95 & v87;
        const i64 v97 = v94 * n6;
        const i64 v98 = v97 + v90;
        const auto raw99 = load<4>(p2 + v98, v96);
        const i64 v100 = index84 + i64(1);
        const float v101 = __shfl_sync(~0u, v80, i32(v100));
        // ... 2 more of the last 8 lines: c4671fee
        const float v118 = bitcast<float>(raw115.x);
        const float v119 = bitcast<float>(raw107.x);
        const float v120 = bitcast<float>(raw99.x);
        const float v121 = bitcast<float>(raw92.x);
        const float v122 = fmaf(v93, v121, total83);
        const float v123 = fmaf(v101, v120, v122);
        const float v124 = fmaf(v109, v119, v123);
        const float v125 = fmaf(v117, v118, v124);
        total83 = v125;
      }
      const float v126 = total11 - v77;
      const float v127 = expf(v126);
      const float v128 = fmaf(total12, v127, v79);
      const float v129 = fmaf(total13, v127, total83);
      total11 = v75;
      total12 = v128;
      total13 = v129;
    }
    const float v130 = __shfl_xor_sync(~0u, total12, 1);
    const float v131 = total12 + v130;
    const float v132 = __shfl_xor_sync(~0u, v131, 2);
    const float v133 = v131 + v132;
    // ... 2 more of the last 2 lines: e4ca59bd
    const float v138 = __shfl_xor_sync(~0u, v137, 16);
    const u32 v139 = u32(thread) % u32(32);
    const bool v140 = i64(i32(v139)) < i64(2);
    const u64 v141 = u64(v3) / u64(n0);
    const i64 v142 = i64(v141) * n0;
    const i64 v143 = v142 + i64(v5);
    const i64 v144 = v143 * i64(8);
    const i64 v145 = v144 + i64(i32(v139));
    store<4>(p3 + v145, v140, bitcast<u32>(total13));
    const float v146 = v137 + v138;
    const bool v147 = i64(i32(v139)) == i64(0);
    store<8>(p3 + v144 + 4, v147, bitcast<u32>(total11), bitcast<u32>(v146));
  }
}

extern "C" __global__ void __launch_bounds__(128)
attention_join_k1(const float* p0, float* p1, i64 n0, i64 n1) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 v1 = u32(thread) % u32(8);
  float total2 = bitcast<float>(0xff800000u);
  float total3 = 0.0f;
  // ... 4 more of the last 1 lines: 2cdc30f5
  wait_for_earlier_launches();
#pragma unroll 1
  for (i64 index8 = i64(i32(v1)); index8 < n0; index8 += i64(8)) {
    const u32 v9 = u32(thread) / u32(8);
    const bool v10 = i64(i32(v9)) < i64(1);
    const i64 v11 = i64(i32(v9)) * n0;
    const i64 v12 = v11 + index8;
    const i64 v13 = v12 * i64(8);
    const auto raw14 = load<8>(p0 + v13 + 4, v10);
    const auto raw15 = load<4>(p0 + v13, v10);
    const auto raw16 = load<4>(p0 + v13 + 1, v10);
    const auto raw17 = load<4>(p0 + v13 + 2, false);
    const auto raw18 = load<4>(p0 + v13 + 3, false);
    const float v19 = bitcast<float>(raw14.x);
    const float v20 = maximum(total2, v19);
    const bool v21 = v20 == bitcast<float>(0xff800000u);
    const float v22 = v21 ? 0.0f : v20;
    const float v23 = total2 - v22;
    const float v24 = expf(v23);
    const float v25 = total3 * v24;
    const float v26 = bitcast<float>(raw14.y);
    const float v27 = v19 - v22;
    const float v28 = expf(v27);
    const float v29 = v26 * v28;
    const float v30 = v25 + v29;
    const float v31 = total4 * v24;
    const float v32 = bitcast<float>(raw15.x);
    // ... 3 more of the last 4 lines: 139fc429
    const float v45 = v44 * v28;
    const float v46 = v43 + v45;
    total2 = v20;
    // ... 5 more of the last 1 lines: ef1cc2f6
  }
  const float v47 = __shfl_xor_sync(~0u, total2, 1);
  const float v48 = maximum(total2, v47);
  const float v49 = __shfl_xor_sync(~0u, v48, 2);
  const float v50 = maximum(v48, v49);
  const float v51 = __shfl_xor_sync(~0u, v50, 4);
  const float v52 = maximum(v50, v51);
  const bool v53 = v52 == bitcast<float>(0xff800000u);
  const float v54 = v53 ? 0.0f : v52;
  const float v55 = total2 - v54;
  const float v56 = expf(v55);
  const float v57 = total3 * v56;
  const float v58 = __shfl_xor_sync(~0u, v57, 1);
  const float v59 = v57 + v58;
  const float v60 = __shfl_xor_sync(~0u, v59, 2);
  const float v61 = v59 + v60;
  const float v62 = __shfl_xor_sync(~0u, v61, 4);
  // ... 4 more of the last 6 lines: 0b1128bb
  const float v87 = v67 + v68;
  const float v88 = v61 + v62;
  const bool v89 = v88 == 0.0f;
  const float v90 = 1.0f / v88;
  const float v91 = v89 ? v88 : v90;
  const float v92 = v87 * v91;
  const u32 v93 = u32(thread) / u32(8);
  const bool v94 = i64(i32(v93)) < i64(1);
  const bool v95 = i32(v1) == 0;
  const bool v96 = v94 & v95;
  store<4>(p1 + i64(0), v96, bitcast<u32>(v92));
  const float v97 = v73 + v74;
  const float v98 = v97 * v91;
  store<4>(p1 + n1, v96, bitcast<u32>(v98));
  const float v99 = v79 + v80;
  const float v100 = v99 * v91;
  const i64 v101 = n1 * i64(2);
  store<4>(p1 + v101, false, bitcast<u32>(v100));
  // ... 1 more of the last 4 lines: b8443eed
}
