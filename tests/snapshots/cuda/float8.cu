// result[i0] = x[i0] + y[i0]
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const u8* x, const u8* y, u8* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<1>(x + i64(v2), v3);
  const auto raw5 = load<1>(y + i64(v2), v3);
  // Compute and store.
  const u8 v6 = u8(u8(raw4.x >> 0));
  const u32 v7 = u32(v6) & u32(127);
  const bool v8 = v7 < u32(127);
  const u32 v9 = v7 << u32(20);
  const float v10 = bitcast<float>(v9);
  const float v11 = v10 * 1.329227995784916e+36f;
  const bool v12 = v7 == u32(124);
  const float v13 = v12 ? bitcast<float>(0x7f800000u) : bitcast<float>(0x7fc00000u);
  const float v14 = v8 ? v11 : v13;
  const u32 v15 = bitcast<u32>(v14);
  const u32 v16 = u32(v6) & u32(128);
  const u32 v17 = v16 << u32(24);
  const u32 v18 = v15 | v17;
  const float v19 = bitcast<float>(v18);
  // ... 1 more of the last 14 lines: 2d061fc7
  const float v34 = v19 + v33;
  const float v35 = fabsf(v34);
  const float v36 = minimum(v35, 448.0f);
  const float v37 = maximum(v36, 0.015625f);
  const u32 v38 = bitcast<u32>(v37);
  const u32 v39 = v38 & u32(2139095040);
  const float v40 = bitcast<float>(v39);
  const float v41 = v40 * 1048576.0f;
  const float v42 = v36 + v41;
  const float v43 = v42 - v41;
  const float v44 = copysignf(v43, v34);
  const float v45 = fabsf(v44);
  const bool v46 = v45 < bitcast<float>(0x7f800000u);
  const float v47 = v45 * 7.52316384526264e-37f;
  const u32 v48 = bitcast<u32>(v47);
  const u32 v49 = v48 >> u32(20);
  const u32 v50 = v46 ? v49 : u32(127);
  const u32 v51 = bitcast<u32>(v44);
  const u32 v52 = v51 >> u32(24);
  const u32 v53 = v52 & u32(128);
  const u32 v54 = v50 | v53;
  store<1>(result + i64(v2), v3, u32(u8(u8(v54))) << 0);
}
