// t0 = exp(x[i0, i1] - max(x[i0, i1] over i1))
// result[i0, i1] = t0 * inverse(sum(t0 over i1))
// Group 0, in the bucket: dense and aligned and N % 8 == 0 and N <= 16
extern "C" __global__ void __launch_bounds__(128)
rows_in_warp_vectors_2x1_k0(const bf16* x, bf16* result, i64 x_stride0, i32 N_div_8, i32 M, i64 result_stride0) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load this thread's part of the row into registers.
  const u32 v1 = u32(thread) % u32(2);
  const bool v2 = i32(v1) < N_div_8;
  const i32 v3 = tile * 64;
  const u32 v4 = u32(thread) / u32(2);
  const i32 v5 = v3 + i32(v4);
  const bool v6 = v5 < M;
  const bool v7 = v2 & v6;
  const i64 v8 = i64(v5) * x_stride0;
  const i32 v9 = i32(v1) * 8;
  const i64 v10 = v8 + i64(v9);
  wait_for_earlier_launches();
  const auto raw11 = load<16>(x + v10, v7);
  // Work out the row's max: within each thread, then across threads.
  const float v12 = low_bfloat16(raw11.x);
  const float v13 = high_bfloat16(raw11.x);
  const float v14 = maximum(v12, v13);
  const float v15 = low_bfloat16(raw11.y);
  const float v16 = high_bfloat16(raw11.y);
  const float v17 = maximum(v15, v16);
  const float v18 = maximum(v14, v17);
  // ... 1 more of the last 7 lines: 0e41ea56
  const float v26 = maximum(v18, v25);
  const float v27 = v7 ? v26 : bitcast<float>(0xff800000u);
  const float v28 = __shfl_xor_sync(~0u, v27, 1);
  // Work out the row's sum: within each thread, then across threads.
  const float v29 = maximum(v27, v28);
  const float v30 = v12 - v29;
  const float v31 = v30 * 0.7213475108146667f;
  const float v32 = fast_exp2(v31);
  const float v33 = v32 * v32;
  // ... 1 more of the last 4 lines: bade7753
  const float v38 = v33 + v37;
  // ... 1 more of the last 9 lines: 988d762e
  const float v48 = v38 + v47;
  // ... 1 more of the last 19 lines: 1d230428
  const float v68 = v48 + v67;
  const float v69 = v7 ? v68 : 0.0f;
  const float v70 = __shfl_xor_sync(~0u, v69, 1);
  // Compute the results and store them.
  const float v71 = v69 + v70;
  const float v72 = v71 + 0.0f;
  const float v73 = fast_reciprocal(v72);
  const float v74 = v33 * v73;
  // ... 7 more of the last 1 lines: b626000f
  const i64 v82 = i64(v5) * result_stride0;
  const i64 v83 = v82 + i64(v9);
  store<16>(result + v83, v7, pack_bfloat16(v74, v75), pack_bfloat16(v76, v77), pack_bfloat16(v78, v79), pack_bfloat16(v80, v81));
}
