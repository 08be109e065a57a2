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
