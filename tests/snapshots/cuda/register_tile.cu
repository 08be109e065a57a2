// result[i0, i1] = sum(a[i0, i2] * b[i2, i1] over i2)
// Group 0, in the bucket: K <= 64
extern "C" __global__ void __launch_bounds__(128)
register_tile_strided_2x2_k0(
    const float* a,
    const float* b,
    float* result,
    i32 K,
    i64 a_stride0,
    i64 a_stride1,
    i64 b_stride1,
    i64 b_stride0,
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Go along the rows. Each load serves a whole side of the tile.
  float total_0 = 0.0f;
  float total_1 = 0.0f;
  float total_2 = 0.0f;
  float total_3 = 0.0f;
  wait_for_earlier_launches();
  #pragma unroll 1
  for (i32 at = 0; at < K; at += 1) {
    const i32 v1 = minimum(thread, 3);
    const u32 v2 = u32(v1) / u32(2);
    const u32 v3 = u32(i32(v2)) % u32(2);
    const i32 v4 = i32(v3) * 2;
    const i32 v5 = minimum(v4, 3);
    const i64 v6 = i64(v5) * a_stride0;
    const i64 v7 = i64(at) * a_stride1;
    const i64 v8 = v6 + v7;
    const auto raw9 = load<4>(a + v8, true);
    const u32 v10 = u32(i32(v2)) / u32(2);
    const i32 v11 = i32(v10) * 2;
    const i32 v12 = v11 * 2;
    const u32 v13 = u32(v1) % u32(2);
    const i32 v14 = v12 + i32(v13);
    const i32 v15 = minimum(v14, 3);
    const i64 v16 = i64(v15) * b_stride1;
    const i64 v17 = i64(at) * b_stride0;
    const i64 v18 = v16 + v17;
    const auto raw19 = load<4>(b + v18, true);
    const i32 v20 = v14 + 2;
    const i32 v21 = minimum(v20, 3);
    const i64 v22 = i64(v21) * b_stride1;
    const i64 v23 = v22 + v17;
    const auto raw24 = load<4>(b + v23, true);
    const i32 v25 = v4 + 1;
    const i32 v26 = minimum(v25, 3);
    const i64 v27 = i64(v26) * a_stride0;
    const i64 v28 = v27 + v7;
    const auto raw29 = load<4>(a + v28, true);
    const float v30 = bitcast<float>(raw9.x);
    const float v31 = bitcast<float>(raw19.x);
    const float v32 = fmaf(v30, v31, total_0);
    // ... 2 more of the last 2 lines: da0fe1b0
    const float v37 = fmaf(v35, v33, total_3);
    total_0 = v32;
    total_1 = v34;
    total_2 = v36;
    total_3 = v37;
  }
  // Store each row's results.
  const float v38 = total_0 + 0.0f;
  const bool v39 = thread < 4;
  const i32 v40 = minimum(thread, 3);
  const u32 v41 = u32(v40) / u32(2);
  const u32 v42 = u32(i32(v41)) / u32(2);
  const i32 v43 = i32(v42) * 2;
  const i32 v44 = v43 * 2;
  const u32 v45 = u32(v40) % u32(2);
  const i32 v46 = v44 + i32(v45);
  const bool v47 = v46 <= 3;
  const bool v48 = v39 & v47;
  const u32 v49 = u32(i32(v41)) % u32(2);
  const i32 v50 = i32(v49) * 2;
  const i32 v51 = minimum(v50, 3);
  const i64 v52 = i64(v51) * result_stride0;
  const i32 v53 = minimum(v46, 3);
  const i64 v54 = i64(v53) * result_stride1;
  const i64 v55 = v52 + v54;
  store<4>(result + v55, v48, bitcast<u32>(v38));
  const float v56 = total_1 + 0.0f;
  const i32 v57 = v46 + 2;
  const bool v58 = v57 <= 3;
  const bool v59 = v39 & v58;
  const i32 v60 = minimum(v57, 3);
  const i64 v61 = i64(v60) * result_stride1;
  const i64 v62 = v52 + v61;
  store<4>(result + v62, v59, bitcast<u32>(v56));
  const float v63 = total_2 + 0.0f;
  const i32 v64 = v50 + 1;
  const i32 v65 = minimum(v64, 3);
  const i64 v66 = i64(v65) * result_stride0;
  const i64 v67 = v66 + v54;
  store<4>(result + v67, v48, bitcast<u32>(v63));
  const float v68 = total_3 + 0.0f;
  const i64 v69 = v66 + v61;
  store<4>(result + v69, v59, bitcast<u32>(v68));
}
