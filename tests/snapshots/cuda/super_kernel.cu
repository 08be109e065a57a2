extern "C" __global__ void __launch_bounds__(64)
clear_counters_k0(i32* counters) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const i32 v1 = thread * 8;
  wait_for_earlier_launches();
  store<4>(counters + v1, true, bitcast<u32>(0));
}

__shared__ __align__(16) char step_smem[16];

#ifndef CUSTOM_C4065B2B309F1026
#define CUSTOM_C4065B2B309F1026
#define __syncthreads() sync_step(32)
#define __ldg(at) (*(at))
namespace custom_c4065b2b309f1026 {
#line 1 "source of shift"
__device__ void shift(int tile, int thread, float*  out, const float* x) {
  __syncthreads();
  out[thread] = __ldg(x + thread) + 1;
}

#line 1 "generated code"
}
#undef __syncthreads
#undef __ldg
#endif

// temporary1[i0] = sum(x[i0, i1] over i1)
// Group 0, in the bucket: dense and N <= 64
INLINE void row_in_block_scalars_x1_t0(
    const i32 tile,
    const i32 thread,
    const i32 threads,
    const float* x,
    float* temporary1,
    i64 x_stride0,
    i32 N,
    i32 warps  // (N + 31) // 32
) {
  float* const smem22 = (float*)(step_smem + 0);
  // Load this thread's part of the row into registers.
  const u32 v1 = u32(thread) / u32(32);
  const i32 v2 = i32(v1) * 32;
  const u32 v3 = u32(thread) % u32(32);
  const i32 v4 = v2 + i32(v3);
  const bool v5 = v4 < N;
  const i64 v6 = i64(tile) * x_stride0;
  const i64 v7 = v6 + i64(v4);
  const auto raw8 = load<4>(x + v7, v5);
  // Work out the row's sum: within each thread, then across threads.
  const float v9 = bitcast<float>(raw8.x);
  const float v10 = v5 ? v9 : 0.0f;
  const float v11 = __shfl_xor_sync(~0u, v10, 1);
  const float v12 = v10 + v11;
  // ... 3 more of the last 2 lines: da5e79e2
  const float v19 = __shfl_xor_sync(~0u, v18, 16);
  // Combine the totals of the block's warps, through shared memory.
  const float v20 = v18 + v19;
  const bool v21 = i32(v3) == 0;
  if (v21) smem22[i32(v1)] = v20;
  sync_step(threads);
  const u32 v23 = u32(i32(v3)) % u32(2);
  const bool v24 = i32(v23) < warps;
  const float v25 = v24 ? smem22[i32(v23)] : 0;
  const float v26 = v24 ? v25 : 0.0f;
  const float v27 = __shfl_xor_sync(~0u, v26, 1);
  // Compute the results and store them.
  const float v28 = v26 + v27;
  const float v29 = v28 + 0.0f;
  const bool v30 = v4 == 0;
  store<4>(temporary1 + i64(tile), v30, bitcast<u32>(v29));
}

// temporary0[...] = SnapshotShiftTile(temporary1[...])
// Group 1, in the bucket: always
INLINE void custom_t1(
    const i32 tile,
    const i32 thread,
    const i32 threads,
    float* temporary0,
    const float* temporary1
) {
  // Call the operation's own source.
  custom_c4065b2b309f1026::shift(tile, thread, AnyPointer{temporary0}, AnyPointer{temporary1});
}

// result[i0] = temporary0[i0] + 1
// Group 2, in the bucket: dense and aligned
INLINE void flat_vectors_x4_t2(
    const i32 tile,
    const i32 thread,
    const i32 threads,
    const float* temporary0,
    float* result
) {
  // Load the operands.
  const bool v1 = thread < 8;
  const i32 v2 = thread * 4;
  const auto raw3 = load<16>(temporary0 + i64(v2), v1);
  const auto raw4 = load<16>(temporary0 + i64(v2) + 1024, false);
  const auto raw5 = load<16>(temporary0 + i64(v2) + 2048, false);
  const auto raw6 = load<16>(temporary0 + i64(v2) + 3072, false);
  // Compute and store.
  const float v7 = bitcast<float>(raw3.x);
  const float v8 = v7 + 1.0f;
  // ... 3 more of the last 2 lines: 43b46ee7
  store<16>(result + i64(v2), v1, bitcast<u32>(v8), bitcast<u32>(v10), bitcast<u32>(v12), bitcast<u32>(v14));
  const float v15 = bitcast<float>(raw4.x);
  const float v16 = v15 + 1.0f;
  // ... 3 more of the last 2 lines: 0f1c5558
  store<16>(result + i64(v2) + 1024, false, bitcast<u32>(v16), bitcast<u32>(v18), bitcast<u32>(v20), bitcast<u32>(v22));
  // ... 2 more of the last 9 lines: 1ef81f49
}

// result[i0] = temporary0[i0] + 1
// Group 2, in the bucket: dense and not aligned
INLINE void row_in_block_scalars_x1_t3(
    const i32 tile,
    const i32 thread,
    const i32 threads,
    const float* temporary0,
    float* result
) {
  // Compute the results and store them.
  const auto raw1 = load<4>(temporary0 + i64(tile), true);
  const float v2 = bitcast<float>(raw1.x);
  const float v3 = v2 + 1.0f;
  const bool v4 = thread == 0;
  store<4>(result + i64(tile), v4, bitcast<u32>(v3));
}

extern "C" __global__ void __launch_bounds__(256, 2)
super_kernel(const __grid_constant__ Table<15> table) {
  run_steps(table, [](u32 launch, const Step& step) {
    switch (launch) {
    case 0:
      return step.each_tile<true>([&](i32 tile) { row_in_block_scalars_x1_t0(tile, threadIdx.x, step.threads, (const float*)step.arguments[0], (float*)step.arguments[1], (i64)step.arguments[2], (i32)step.arguments[3], (i32)step.arguments[4]); });
    case 1:
      return step.each_tile<true>([&](i32 tile) { custom_t1(tile, threadIdx.x, step.threads, (float*)step.arguments[0], (const float*)step.arguments[1]); });
    case 2:
      return step.each_tile<false>([&](i32 tile) { flat_vectors_x4_t2(tile, threadIdx.x, step.threads, (const float*)step.arguments[0], (float*)step.arguments[1]); });
    case 3:
      return step.each_tile<false>([&](i32 tile) { row_in_block_scalars_x1_t3(tile, threadIdx.x, step.threads, (const float*)step.arguments[0], (float*)step.arguments[1]); });
    }
  });
}
