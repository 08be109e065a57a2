extern "C" __global__ void __launch_bounds__(32)
rows_scanned_scalars_16x2_k0(const float* p0, float* p1, i32 n0, i64 n1, i32 n2, i32 n3, i64 n4) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  float total1 = (-0.0f);
  float total2 = (-0.0f);
  wait_for_earlier_launches();
#pragma unroll 1
  for (i32 index3 = 0; index3 < n0; index3 += 2) {
    const u32 v4 = u32(thread) % u32(2);
    const i32 v5 = index3 + i32(v4);
    const bool v6 = v5 < n2;
    const i32 v7 = tile * 16;
    const u32 v8 = u32(thread) / u32(2);
    const i32 v9 = v7 + i32(v8);
    const bool v10 = v9 < n3;
    const bool v11 = v6 & v10;
    const i64 v12 = i64(v9) * n1;
    const i64 v13 = v12 + i64(v5);
    const auto raw14 = load<4>(p0 + v13, v11);
    const float v15 = bitcast<float>(raw14.x);
    const float v16 = v11 ? v15 : (-0.0f);
    const float v17 = __shfl_xor_sync(~0u, v16, 1);
    const i32 v18 = thread & 1;
    const bool v19 = v18 == 0;
    const bool v20 = !v19;
    const float v21 = v17 + (-0.0f);
    const float v22 = v20 ? v21 : (-0.0f);
    const float v23 = total1 + v22;
    const float v24 = v23 + v16;
    const float v25 = v24 + (-0.0f);
    const i64 v26 = i64(v9) * n4;
    const i64 v27 = v26 + i64(v5);
    store<4>(p1 + v27, v11, bitcast<u32>(v25));
    const float v28 = v16 + v17;
    const float v29 = v28 + total2;
    const float v30 = total1 + v29;
    const float v31 = v30 - total1;
    const float v32 = v29 - v31;
    const float v33 = fabsf(v32);
    const bool v34 = v33 < bitcast<float>(0x7f800000u);
    const float v35 = v34 ? v32 : 0.0f;
    total1 = v30;
    total2 = v35;
  }
}
