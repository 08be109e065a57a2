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
// What users' sources expect of the C library, which NVRTC lacks.
typedef i8 int8_t;
typedef i16 int16_t;
typedef i32 int32_t;
typedef i64 int64_t;
typedef u8 uint8_t;
typedef u16 uint16_t;
typedef u32 uint32_t;
typedef u64 uint64_t;
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
#define FLT_MAX 3.402823466e+38f

// An address that passes for whichever pointer a user's function declares.
struct AnyPointer {
  const void* at;
  template <class T> INLINE operator T*() const { return (T*)at; }
};
// What users' sources expect of the C library, which NVRTC lacks.
typedef i8 int8_t;
typedef i16 int16_t;
typedef i32 int32_t;
typedef i64 int64_t;
typedef u8 uint8_t;
typedef u16 uint16_t;
typedef u32 uint32_t;
typedef u64 uint64_t;
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
#define FLT_MAX 3.402823466e+38f

// An address that passes for whichever pointer a user's function declares.
struct AnyPointer {
  const void* at;
  template <class T> INLINE operator T*() const { return (T*)at; }
};
// The loop of a super kernel. ir/super_kernel.py describes the table, and says why no wait can last.

struct Place { short first, blocks, start, signals; };

template <int WORDS> struct Table {
  u32* counters;
  i64 count;
  Place places[64];
  u64 words[WORDS];
};

// A step may have fewer threads than the block.
INLINE void sync_step(u32 threads) { asm volatile("barrier.sync 1, %0;" :: "r"(threads) : "memory"); }

// How far this block lies past the step's first.
INLINE i32 rank_in(const Place& place) {
  const i32 rank = blockIdx.x - place.first;
  return rank < 0 ? rank + gridDim.x : rank;
}

INLINE void wait_for_blocks(const u32* counter, u32 blocks) {
  u32 done;
  do {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(done) : "l"(counter) : "memory");
  } while (done < blocks);
}

// What one step is to do in this block.
struct Step {
  const u64* arguments;
  i32 first, tiles, stride, threads;

  // Tiles that use shared memory must not overtake each other.
  template <bool USES_SMEM, class Tile> INLINE void each_tile(Tile run) const {
    if (threadIdx.x >= threads) return;
#pragma unroll 1
    for (u32 tile = first; tile < tiles; tile += stride) {
      if (USES_SMEM && tile != first) sync_step(threads);
      run(tile);
    }
  }
};

template <int WORDS, class Run> INLINE void run_steps(const Table<WORDS>& table, Run run) {
  const u32 thread = threadIdx.x;
  u64 own = 0;
  for (int half = 0; half < 64; half += 32) {
    const int step = half + thread % 32;
    const bool has_block = step < table.count && rank_in(table.places[step]) < table.places[step].blocks;
    own |= u64(__ballot_sync(~0u, has_block)) << half;
  }
#if __CUDA_ARCH__ >= 900
  let_next_launch_start();
  wait_for_earlier_launches();
#endif
#pragma unroll 1
  for (; own; own &= own - 1) {
    const int step = __ffsll(own) - 1;
    const Place place = table.places[step];
    const u64* words = table.words + place.start;
    if (const u64 waits = words[0]) {
      if (thread < 64 && waits >> thread & 1) wait_for_blocks(table.counters + 8 * thread, table.places[thread].blocks);
      __syncthreads();
    }
    const u32 kind = words[1] >> 32;
    run(kind >> 4, Step{words + 2, rank_in(place), i32(words[1]), place.blocks, i32(kind % 16 * 32)});
    __syncthreads();
    if (place.signals && thread == 0)
      asm volatile("red.release.gpu.global.add.u32 [%0], 1;" :: "l"(table.counters + 8 * step) : "memory");
  }
}

// What kernels with an arena of shared memory may call. A place in it is a 32-bit shared address.

extern __shared__ __align__(1024) char arena_bytes[];

template <int BYTES> INLINE uint4 load_shared(u32 at, bool wanted) {
  uint4 r = {0, 0, 0, 0};
  const u32 p = wanted;
  if (BYTES == 16)
    asm volatile(IF("%5", "ld.shared.v4.b32 {%0, %1, %2, %3}, [%4]")
                 : "+r"(r.x), "+r"(r.y), "+r"(r.z), "+r"(r.w) : "r"(at), "r"(p));
  if (BYTES == 8) asm volatile(IF("%3", "ld.shared.v2.b32 {%0, %1}, [%2]") : "+r"(r.x), "+r"(r.y) : "r"(at), "r"(p));
  if (BYTES == 4) asm volatile(IF("%2", "ld.shared.b32 %0, [%1]") : "+r"(r.x) : "r"(at), "r"(p));
  if (BYTES == 2) asm volatile(IF("%2", "ld.shared.u16 %0, [%1]") : "+r"(r.x) : "r"(at), "r"(p));
  if (BYTES == 1) asm volatile(IF("%2", "ld.shared.u8 %0, [%1]") : "+r"(r.x) : "r"(at), "r"(p));
  return r;
}

template <int BYTES> INLINE void store_shared(u32 at, bool wanted, u32 x, u32 y = 0, u32 z = 0, u32 w = 0) {
  const u32 p = wanted;
  if (BYTES == 16)
    asm volatile(IF("%1", "st.shared.v4.b32 [%0], {%2, %3, %4, %5}")
                 :: "r"(at), "r"(p), "r"(x), "r"(y), "r"(z), "r"(w));
  if (BYTES == 8) asm volatile(IF("%1", "st.shared.v2.b32 [%0], {%2, %3}") :: "r"(at), "r"(p), "r"(x), "r"(y));
  if (BYTES == 4) asm volatile(IF("%1", "st.shared.b32 [%0], %2") :: "r"(at), "r"(p), "r"(x));
  if (BYTES == 2) asm volatile(IF("%1", "st.shared.u16 [%0], %2") :: "r"(at), "r"(p), "r"(x));
  if (BYTES == 1) asm volatile(IF("%1", "st.shared.u8 [%0], %2") :: "r"(at), "r"(p), "r"(x));
}

template <bool TRANSPOSED> INLINE uint4 load_matrices(u32 at) {
  uint4 r;
  if (TRANSPOSED)
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r.x), "=r"(r.y), "=r"(r.z), "=r"(r.w) : "r"(at));
  else
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r.x), "=r"(r.y), "=r"(r.z), "=r"(r.w) : "r"(at));
  return r;
}

// A signal is an mbarrier. It flips each time that all its arrivals have come, and a wait names the side it waits out.
INLINE void open_signals(u32 first, int count, u32 arrivals) {
#pragma unroll
  for (int k = 0; k < count; ++k)
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" :: "r"(first + 8 * k), "r"(arrivals) : "memory");
}

#if __CUDA_ARCH__ >= 900
#define POLL "mbarrier.try_wait"
#else
#define POLL "mbarrier.test_wait"
#endif
INLINE void wait_for(u32 signal, u32 side) {
  asm volatile("{ .reg .pred p; again: " POLL ".parity.shared.b64 p, [%0], %1; @!p bra again; }"
               :: "r"(signal), "r"(side) : "memory");
}

INLINE void arrive(u32 signal, bool wanted = true) {
  asm volatile(IF("%1", "mbarrier.arrive.shared.b64 _, [%0]") :: "r"(signal), "r"((u32)wanted) : "memory");
}

INLINE void copy_vector(u32 to, const void* from, bool wanted) {
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.cg.shared.global [%0], [%1], 16, p; }"
               :: "r"(to), "l"(from), "r"((u32)wanted));
}

template <int BYTES> INLINE void copy_cached(u32 to, const void* from, bool wanted) {
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.ca.shared.global [%0], [%1], %3, p; }"
               :: "r"(to), "l"(from), "r"((u32)wanted), "n"(BYTES));
}

// A size takes some ten instructions more than a flag.
INLINE void copy_vector_part(u32 to, const void* from, u32 size, bool wanted) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" :: "r"(to), "l"(from), "r"(wanted ? size : 0));
}

INLINE void arrive_after_copies(u32 signal) {
  asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" :: "r"(signal) : "memory");
}

// Adds an arrival to wait for, which comes when this thread's copies have landed.
INLINE void count_copies(u32 signal) {
  asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" :: "r"(signal) : "memory");
}

// For a thread that has stored to the stage too.
INLINE void arrive_after_copies_and_stores(u32 signal) {
  count_copies(signal);
  arrive(signal);
}

#if __CUDA_ARCH__ >= 900
struct __align__(64) TensorMap { char bytes[128]; };

INLINE void prefetch(const TensorMap& map) { asm volatile("prefetch.tensormap [%0];" :: "l"(&map)); }

// TMA and wgmma do not see ordinary accesses to shared memory in order without it. A cp.async that has arrived on an
// mbarrier needs none, and in a consumer it would wait for all of that thread's stores.
INLINE void fence_proxy_async() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

INLINE bool is_elected() {
  u32 r;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }" : "=r"(r));
  return r;
}

INLINE void publish_signals() { asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory"); }

INLINE void cluster_barrier() { asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory"); }

INLINE u32 in_block(u32 at, u32 rank) {
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(at) : "r"(rank));
  return at;
}

INLINE void arrive_in_block(u32 signal, u32 rank, bool wanted) {
  asm volatile(IF("%1", "mbarrier.arrive.shared::cluster.b64 _, [%0]")
               :: "r"(in_block(signal, wanted ? rank : 0)), "r"((u32)wanted) : "memory");
}

INLINE void arrive_expecting(u32 signal, u32 bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" :: "r"(signal), "r"(bytes) : "memory");
}

// On sm_120 a copy that might reach another block calls into the driver. Older NVRTC has no other form.
#if __CUDA_ARCH__ >= 1000
#define OWN_BLOCK "shared::cta"
#else
#define OWN_BLOCK "shared::cluster"
#endif
INLINE void copy_run(u32 to, const void* from, u32 size, u32 signal) {
  asm volatile("cp.async.bulk." OWN_BLOCK ".global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
               :: "r"(to), "l"(from), "r"(size), "r"(signal) : "memory");
}

INLINE void prefetch_run(const void* from, u32 size, bool wanted) {
  if (wanted) asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" :: "l"(from), "r"(size));
}

template <int BYTES> INLINE uint4 load_from_block(u32 at, bool wanted, u32 rank) {
  static_assert(BYTES == 4 || BYTES == 8 || BYTES == 16);
  uint4 r = {0, 0, 0, 0};
  const u32 p = wanted, there = in_block(at, rank);
  if (BYTES == 16)
    asm volatile(IF("%5", "ld.shared::cluster.v4.b32 {%0, %1, %2, %3}, [%4]")
                 : "+r"(r.x), "+r"(r.y), "+r"(r.z), "+r"(r.w) : "r"(there), "r"(p));
  if (BYTES == 8)
    asm volatile(IF("%3", "ld.shared::cluster.v2.b32 {%0, %1}, [%2]") : "+r"(r.x), "+r"(r.y) : "r"(there), "r"(p));
  if (BYTES == 4) asm volatile(IF("%2", "ld.shared::cluster.b32 %0, [%1]") : "+r"(r.x) : "r"(there), "r"(p));
  return r;
}

// An operand of wgmma, with the 128-byte swizzle. Each 8 lines take 1024 bytes, and lengths count 16 bytes.
INLINE u64 describe(u32 start, u32 pitch) {
  return u64(1u << 30 | 1024 / 16) << 32 | (((pitch ? pitch / 16 : 1) << 16) + start);
}

// The compiler must not move a read of the sums above the wait for them.
template <int COUNT> INLINE void pin(float (&sums)[COUNT]) {
#pragma unroll
  for (int k = 0; k < COUNT; ++k) asm volatile("" : "+f"(sums[k]) :: "memory");
}
INLINE void pin(u32& word) { asm volatile("" : "+r"(word) :: "memory"); }
template <int COUNT> INLINE void pin(u32 (&sums)[COUNT]) {
#pragma unroll
  for (int k = 0; k < COUNT; ++k) pin(sums[k]);
}
INLINE void need_now(float value) { asm volatile("" :: "f"(value) : "memory"); }

// Of each four sums, two are in the upper row and two in the lower.
template <int COUNT> INLINE void rescale_rows(float (&sums)[COUNT], float upper, float lower) {
  pin(sums);
#pragma unroll
  for (int k = 0; k < COUNT; ++k) sums[k] *= k & 2 ? lower : upper;
  pin(sums);
}

// Nor put off an addition until the next sums are under way, for which there are no registers.
INLINE float add_now(float total, float part) {
  asm volatile("add.rn.f32 %0, %0, %1;" : "+f"(total) : "f"(part));
  return total;
}
#endif
