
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
