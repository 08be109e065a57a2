// result[i0, i1] = negative(x[i1, i0])
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(32)
tiled_scalars_4x8_k0(
    const float* x,
    float* result,
    u32 div_magic,  // to divide by max((M + 7) // 8, 1)
    u32 div_shift,  // to divide by max((M + 7) // 8, 1)
    i32 divisor,  // (M + 7) // 8
    i64 x_stride0,
    i32 M,
    i32 N,
    i64 result_stride0
) {
  __shared__ float smem19[40];
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the transposed operands down the tile, into shared memory.
  const u32 v1 = __umulhi(u32(tile), div_magic);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> div_shift;
  const i32 v4 = i32(v3) * divisor;
  const i32 v5 = tile - v4;
  const i32 v6 = v5 * 8;
  const u32 v7 = u32(thread) / u32(4);
  const i32 v8 = v6 + i32(v7);
  const bool v9 = v8 < M;
  const i32 v10 = i32(v3) * 4;
  const u32 v11 = u32(thread) % u32(4);
  const i32 v12 = v10 + i32(v11);
  const bool v13 = v12 < N;
  const bool v14 = v9 & v13;
  const i64 v15 = i64(v8) * x_stride0;
  const i64 v16 = i64(v12) + v15;
  wait_for_earlier_launches();
  const auto raw17 = load<4>(x + v16, v14);
  const float v18 = bitcast<float>(raw17.x);
  const i32 v20 = i32(v7) * 5;
  const i32 v21 = v20 + i32(v11);
  smem19[v21] = v18;
  __syncthreads();
  // Read them back across the tile, compute and store.
  const u32 v22 = u32(thread) % u32(8);
  const i32 v23 = i32(v22) * 5;
  const u32 v24 = u32(thread) / u32(8);
  const i32 v25 = v23 + i32(v24);
  const float v26 = smem19[v25];
  const float v27 = -v26;
  const i32 v28 = v6 + i32(v22);
  const bool v29 = v28 < M;
  const i32 v30 = v10 + i32(v24);
  const bool v31 = v30 < N;
  const bool v32 = v29 & v31;
  const i64 v33 = i64(v30) * result_stride0;
  const i64 v34 = v33 + i64(v28);
  store<4>(result + v34, v32, bitcast<u32>(v27));
}
