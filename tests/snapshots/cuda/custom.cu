#ifndef CUSTOM_36E24BA0C7895F93
#define CUSTOM_36E24BA0C7895F93
namespace custom_36e24ba0c7895f93 {
#line 1 "source of shift"

#define IF_ 1
extern "C++" __device__ void  shift(float* __restrict__ out, const float* x, int64_t n, float by) {
  __syncthreads();
  if (threadIdx.x < n) out[threadIdx.x] = __ldg(x + threadIdx.x) + by * IF_;
}

#line 1 "generated code"
}
#undef IF_
#endif

// result[...] = SnapshotShift(x[...])
// Group 0, in the bucket: dense
// Other groups or buckets run this code too.
extern "C" __global__ void __launch_bounds__(32)
custom_k0(float* result, const float* x, i64 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  // Call the operation's own source.
  wait_for_earlier_launches();
  custom_36e24ba0c7895f93::shift(AnyPointer{result}, AnyPointer{x}, N, 0.5);
}

// result[...] = SnapshotShift(x[...])
// Group 0, in the bucket: not dense
// Launch 1 of 3.
extern "C" __global__ void __launch_bounds__(256)
copy_k1(const u32* x, u32* workspace, i64 x_stride0, i64 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Copy to a dense array in scratch memory.
  const bool v1 = i64(thread) < N;
  const i64 v2 = i64(thread) * x_stride0;
  wait_for_earlier_launches();
  const auto raw3 = load<4>(x + v2, v1);
  store<4>(workspace + i64(thread), v1, raw3.x);
}

// result[...] = SnapshotShift(x[...])
// Group 0, in the bucket: not dense
// Launch 3 of 3.
extern "C" __global__ void __launch_bounds__(256)
copy_k2(
    const u32* workspace,  // 256*((4*N + 255) // 256) + workspace
    u32* result,
    i64 N,
    i64 result_stride0
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Copy from a dense array in scratch memory.
  const bool v1 = i64(thread) < N;
  wait_for_earlier_launches();
  const auto raw2 = load<4>(workspace + i64(thread), v1);
  const i64 v3 = i64(thread) * result_stride0;
  store<4>(result + v3, v1, raw2.x);
}
