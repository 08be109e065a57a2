// result[i0, 0] = x[i0, 1] * 3
// result[i0, 1] = x[N - i0 - 1, 0]
// Group 1, in the bucket: dense and aligned and N % 2 == 0
extern "C" __global__ void __launch_bounds__(128, 1)
flat_vectors_x1_k0(
    const double* x,
    double* result,
    i32 N_div_2,
    i64 offset  // 2*N - 2
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const u32 arena = shared_address(arena_bytes);
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N_div_2;
  const i32 v4 = v2 * 2;
  const i64 v5 = i64(v4) * i64(2);
  wait_for_earlier_launches();
  const auto raw6 = load<16>(x + v5, v3);
  const auto raw7 = load<16>(x + v5 + 2, v3);
  const i64 v8 = i64(v4) * i64(-2);
  const i64 v9 = offset + v8;
  const auto raw10 = load<8>(x + v9, v3);
  const auto raw11 = load<8>(x + v9 + -2, v3);
  // Trade vectors within the warp, so that neighbouring lanes store neighbouring ones.
  const u32 v12 = u32(thread) % u32(32);
  const i32 v13 = thread - i32(v12);
  const i32 v14 = v13 * 2;
  const i32 v15 = i32(v12) * 2;
  const u32 v16 = u32(v15) / u32(8);
  const u32 v17 = u32(i32(v16)) % u32(2);
  const i32 v18 = v15 ^ i32(v17);
  const i32 v19 = v14 + v18;
  const i32 v20 = v19 * 2;
  const i32 v21 = v20 * 8;
  const double v22 = bitcast<double>(u64(raw6.w) << 32 | raw6.z);
  const double v23 = v22 * 3.0;
  const double v24 = bitcast<double>(u64(raw10.y) << 32 | raw10.x);
  store_shared<16>(arena + v21 + 0, true, u32(bitcast<u64>(v23) >> 0), u32(bitcast<u64>(v23) >> 32), u32(bitcast<u64>(v24) >> 0), u32(bitcast<u64>(v24) >> 32));
  const i32 v25 = v15 + 1;
  const u32 v26 = u32(v25) / u32(8);
  const u32 v27 = u32(i32(v26)) % u32(2);
  const i32 v28 = v25 ^ i32(v27);
  const i32 v29 = v14 + v28;
  const i32 v30 = v29 * 2;
  const i32 v31 = v30 * 8;
  const double v32 = bitcast<double>(u64(raw7.w) << 32 | raw7.z);
  const double v33 = v32 * 3.0;
  const double v34 = bitcast<double>(u64(raw11.y) << 32 | raw11.x);
  store_shared<16>(arena + v31 + 0, true, u32(bitcast<u64>(v33) >> 0), u32(bitcast<u64>(v33) >> 32), u32(bitcast<u64>(v34) >> 0), u32(bitcast<u64>(v34) >> 32));
  __syncwarp();
  const i64 v35 = v3 ? v5 : i64(-1);
  const u32 v36 = u32(i32(v12)) / u32(2);
  const i64 v37 = __shfl_sync(~0u, v35, i32(v36));
  const u32 v38 = u32(i32(v12)) / u32(8);
  const u32 v39 = u32(i32(v38)) % u32(2);
  const i32 v40 = i32(v12) ^ i32(v39);
  const i32 v41 = v14 + v40;
  const i32 v42 = v41 * 2;
  const i32 v43 = v42 * 8;
  const uint4 raw44 = load_shared<16>(arena + v43 + 0, true);
  const bool v45 = i64(0) <= v37;
  const u32 v46 = u32(i32(v12)) % u32(2);
  const i32 v47 = i32(v46) * 2;
  const i64 v48 = v37 + i64(v47);
  store<16>(result + v48, v45, raw44.x, raw44.y, raw44.z, raw44.w);
  const i32 v49 = i32(v12) + 32;
  const u32 v50 = u32(v49) / u32(2);
  const i64 v51 = __shfl_sync(~0u, v35, i32(v50));
  const u32 v52 = u32(v49) / u32(8);
  const u32 v53 = u32(i32(v52)) % u32(2);
  const i32 v54 = v49 ^ i32(v53);
  const i32 v55 = v14 + v54;
  const i32 v56 = v55 * 2;
  const i32 v57 = v56 * 8;
  const uint4 raw58 = load_shared<16>(arena + v57 + 0, true);
  const bool v59 = i64(0) <= v51;
  const u32 v60 = u32(v49) % u32(2);
  const i32 v61 = i32(v60) * 2;
  const i64 v62 = v51 + i64(v61);
  store<16>(result + v62, v59, raw58.x, raw58.y, raw58.z, raw58.w);
}
