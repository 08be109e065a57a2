// What every generated kernel may call. It needs no headers, which would cost NVRTC most of its time.

typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef u16 f16, bf16;  // Only their bits.

#define INLINE __device__ __forceinline__

// An argument that differs between the members of a horizontal fusion.
template <class T, int COUNT> struct PerMember { T of[COUNT]; };

// Global accesses are predicated, not branched around, so that a thread's loads all overlap.
#define IF(operand, instruction) "{ .reg .pred p; setp.ne.u32 p, " operand ", 0; @p " instruction "; }"

// It reads PAST bytes after `at`. Left to itself, NVVM gives each such address in a loop registers of its own.
template <int BYTES, int PAST = 0> INLINE uint4 load(const void* at, bool wanted) {
  uint4 r = {0, 0, 0, 0};
  const u32 p = wanted;
  if (BYTES == 16)
    asm volatile(IF("%5", "ld.global.v4.b32 {%0, %1, %2, %3}, [%4+%6]")
                 : "+r"(r.x), "+r"(r.y), "+r"(r.z), "+r"(r.w) : "l"(at), "r"(p), "n"(PAST));
  if (BYTES == 8)
    asm volatile(IF("%3", "ld.global.v2.b32 {%0, %1}, [%2+%4]") : "+r"(r.x), "+r"(r.y) : "l"(at), "r"(p), "n"(PAST));
  if (BYTES == 4) asm volatile(IF("%2", "ld.global.b32 %0, [%1+%3]") : "+r"(r.x) : "l"(at), "r"(p), "n"(PAST));
  if (BYTES == 2) asm volatile(IF("%2", "ld.global.u16 %0, [%1+%3]") : "+r"(r.x) : "l"(at), "r"(p), "n"(PAST));
  if (BYTES == 1) asm volatile(IF("%2", "ld.global.u8 %0, [%1+%3]") : "+r"(r.x) : "l"(at), "r"(p), "n"(PAST));
  return r;
}

// A vector of which only `left` elements may exist. That happens once, at the very end of an array.
template <int BYTES, class T> INLINE uint4 load_until(const T* at, bool wanted, i64 left) {
  const bool cut = left < BYTES / (int)sizeof(T);
  uint4 r = load<BYTES>(at, wanted && !cut);
  if (wanted && cut) {
    const int size = sizeof(T) < 4 ? sizeof(T) : 4, bytes = (int)left * (int)sizeof(T);
    u32 words[4] = {0, 0, 0, 0};
#pragma unroll
    for (int k = 0; k < BYTES - (int)sizeof(T); k += size)
      words[k / 4] |= load<size>((const char*)at + k, k < bytes).x << k % 4 * 8;
    r = {words[0], words[1], words[2], words[3]};
  }
  return r;
}

// A vector that starts `skip` elements past an aligned address is part of two aligned ones.
struct Loose { uint4 low, high; u32 bytes; };

template <int BYTES, class T> INLINE Loose load_loose(const T* at, bool wanted, u32 skip) {
  return {load<BYTES>(at - skip, wanted), load<BYTES>(at - skip + BYTES / sizeof(T), wanted && skip),
          skip * (u32)sizeof(T)};
}

// The same at element `offset` of an array of `end` elements, outside of which nothing is read.
template <int BYTES, class T> INLINE Loose load_loose(const T* at, bool wanted, u32 skip, i64 offset, i64 end) {
  const int width = BYTES / sizeof(T);
  const bool cut = (offset + width - 1 | width - 1) >= end, whole = wanted && !cut;
  Loose v = {load<BYTES>(at - skip, whole && offset >= 0), load<BYTES, BYTES>(at - skip, whole && skip),
             skip * (u32)sizeof(T)};
  if (wanted && cut) {
    const int first = offset < 0 ? (int)-offset : 0, left = (int)(end - offset);
    u32 words[4] = {0, 0, 0, 0};
#pragma unroll
    for (int k = 0; k < width; ++k)
      words[k * sizeof(T) / 4] |= load<sizeof(T)>(at + k, first <= k && k < left).x << k * sizeof(T) % 4 * 8;
    v.low = {words[0], words[1], words[2], words[3]}, v.bytes = 0;
  }
  return v;
}

template <int BYTES> INLINE uint4 shifted(const Loose& v) {
  u32 a = v.low.x, b = v.low.y, c = BYTES == 16 ? v.low.z : v.high.x, d = BYTES == 16 ? v.low.w : v.high.y;
  u32 e = v.high.x, f = v.high.y;
  if (BYTES == 16 && v.bytes & 8) a = c, b = d, c = e, d = f, e = v.high.z, f = v.high.w;
  if (v.bytes & 4) a = b, b = c, c = d, d = e, e = f;
  const u32 bits = 8 * (v.bytes & 3);
  return {__funnelshift_r(a, b, bits), __funnelshift_r(b, c, bits), __funnelshift_r(c, d, bits),
          __funnelshift_r(d, e, bits)};
}

template <int BYTES, int PAST = 0> INLINE void store(void* at, bool wanted, u32 x, u32 y = 0, u32 z = 0, u32 w = 0) {
  const u32 p = wanted;
  if (BYTES == 16)
    asm volatile(IF("%1", "st.global.v4.b32 [%0+%6], {%2, %3, %4, %5}")
                 :: "l"(at), "r"(p), "r"(x), "r"(y), "r"(z), "r"(w), "n"(PAST));
  if (BYTES == 8)
    asm volatile(IF("%1", "st.global.v2.b32 [%0+%4], {%2, %3}") :: "l"(at), "r"(p), "r"(x), "r"(y), "n"(PAST));
  if (BYTES == 4) asm volatile(IF("%1", "st.global.b32 [%0+%3], %2") :: "l"(at), "r"(p), "r"(x), "n"(PAST));
  if (BYTES == 2) asm volatile(IF("%1", "st.global.u16 [%0+%3], %2") :: "l"(at), "r"(p), "r"(x), "n"(PAST));
  if (BYTES == 1) asm volatile(IF("%1", "st.global.u8 [%0+%3], %2") :: "l"(at), "r"(p), "r"(x), "n"(PAST));
}

INLINE void store_maximum(i64* at, bool wanted, i64 x) {
  asm volatile(IF("%1", "red.global.max.s64 [%0], %2") :: "l"(at), "r"((u32)wanted), "l"(x));
}

// 16-bit floats travel in pairs in a word, and are computed on as floats.
INLINE float low_bfloat16(u32 pair) { return __uint_as_float(pair << 16); }
INLINE float high_bfloat16(u32 pair) { return __uint_as_float(pair & 0xffff0000u); }
INLINE float low_float16(u32 pair) {
  float r;
  asm("cvt.f32.f16 %0, %1;" : "=f"(r) : "h"((u16)pair));
  return r;
}
INLINE float high_float16(u32 pair) { return low_float16(pair >> 16); }
INLINE u32 pack_bfloat16(float low, float high = 0) {
  u32 r;
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(high), "f"(low));
  return r;
}
INLINE u32 pack_float16(float low, float high = 0) {
  u32 r;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(high), "f"(low));
  return r;
}
INLINE u32 fma_bfloat16(u32 a, u32 b, u32 c) {
  asm("fma.rn.bf16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c));
  return a;
}
INLINE u32 fma_float16(u32 a, u32 b, u32 c) {
  asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c));
  return a;
}
INLINE float round_bfloat16(float x) { return __uint_as_float(pack_bfloat16(0, x)); }
INLINE float round_float16(float x) { return low_float16(pack_float16(x)); }

// The conversion instruction runs at an eighth of the rate of these two additions.
INLINE float small_to_float(i32 x) { return __int_as_float(0x4b400000 + x) - 12582912.0f; }

// Unlike fmax and fmin, these keep a NaN.
template <class T> INLINE T maximum(T a, T b) { return a > b || a != a ? a : b; }
template <class T> INLINE T minimum(T a, T b) { return a < b || a != a ? a : b; }
INLINE float maximum(float a, float b) {
  asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}
INLINE float minimum(float a, float b) {
  asm("min.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}
INLINE float fast_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}
INLINE float fast_reciprocal(float x) {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

template <class To, class From> INLINE To bitcast(From x) {
  union { From from; To to; } both = {x};
  return both.to;
}

INLINE u32 shared_address(const void* at) { return (u32)__cvta_generic_to_shared(at); }

#if __CUDA_ARCH__ >= 900
// A launch may start while the one before it still runs, and waits before it touches memory.
INLINE void let_next_launch_start() { asm volatile("griddepcontrol.launch_dependents;"); }
INLINE void wait_for_earlier_launches() { asm volatile("griddepcontrol.wait;" ::: "memory"); }

INLINE u32 remote_address(const void* at, u32 rank) {
  u32 r;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(r) : "r"(shared_address(at)), "r"(rank));
  return r;
}
INLINE void expect(u64* signal, u32 bytes) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;"
               "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
               "fence.mbarrier_init.release.cluster;"
               :: "r"(shared_address(signal)), "r"(bytes) : "memory");
}
INLINE void cluster_arrive() { asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory"); }
INLINE void cluster_wait() { asm volatile("barrier.cluster.wait;" ::: "memory"); }
#define SEND "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes"
INLINE void send(u32 value, const void* at, u32 rank, u64* signal) {
  asm volatile(SEND ".b32 [%0], %1, [%2];"
               :: "r"(remote_address(at, rank)), "r"(value), "r"(remote_address(signal, rank)) : "memory");
}
INLINE void send(u64 value, const void* at, u32 rank, u64* signal) {
  asm volatile(SEND ".b64 [%0], %1, [%2];"
               :: "r"(remote_address(at, rank)), "l"(value), "r"(remote_address(signal, rank)) : "memory");
}
INLINE void receive(u64* signal) {
  u32 done;
  do {
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                 : "=r"(done) : "r"(shared_address(signal)) : "memory");
  } while (!done);
}
#endif
