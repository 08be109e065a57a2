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

extern "C" __global__ void __launch_bounds__(32)
custom_k0(float* p0, const float* p1, i64 n0) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  wait_for_earlier_launches();
  custom_36e24ba0c7895f93::shift(AnyPointer{p0}, AnyPointer{p1}, n0, 0.5);
}

extern "C" __global__ void __launch_bounds__(256)
copy_k1(const u32* p0, u32* p1, i64 n0, i64 n1) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const bool v1 = i64(thread) < n1;
  const i64 v2 = i64(thread) * n0;
  wait_for_earlier_launches();
  const auto raw3 = load<4>(p0 + v2, v1);
  const u32 v4 = bitcast<u32>(raw3.x);
  store<4>(p1 + i64(thread), v1, bitcast<u32>(v4));
}

extern "C" __global__ void __launch_bounds__(256)
copy_k2(const u32* p0, u32* p1, i64 n0, i64 n1) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  const bool v1 = i64(thread) < n0;
  wait_for_earlier_launches();
  const auto raw2 = load<4>(p0 + i64(thread), v1);
  const u32 v3 = bitcast<u32>(raw2.x);
  const i64 v4 = i64(thread) * n1;
  store<4>(p1 + v4, v1, bitcast<u32>(v3));
}
