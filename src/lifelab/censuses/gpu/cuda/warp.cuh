// A block is one warp, and works on one start at a time. Every branch round a call in this file must be
// taken by all 32 lanes or by none.

typedef unsigned int u32;
typedef unsigned long long u64;

#define INLINE __device__ __forceinline__

constexpr int LANES = 32;
constexpr u32 EVERY_LANE = 0xffffffff;

INLINE int lane() { return threadIdx.x; }
INLINE int lowest_one(u32 bits) { return __ffs(bits) - 1; }
INLINE int highest_one(u32 bits) { return 31 - __clz(bits); }
INLINE u32 lowest_bits(int count) { return count < 32 ? (1u << count) - 1 : ~0u; }

#ifdef __CUDACC__
// Any gate of three inputs: each bit of the result is bit 4a + 2b + c of the table.
template <int TABLE>
INLINE u32 lookup(u32 a, u32 b, u32 c) {
    u32 result;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(TABLE));
    return result;
}
#endif

INLINE bool any_lane(bool holds) { return __any_sync(EVERY_LANE, holds); }
INLINE u32 lanes_where(bool holds) { return __ballot_sync(EVERY_LANE, holds); }
INLINE u32 from_lane(u32 value, int source) { return __shfl_sync(EVERY_LANE, value, source); }
// The first and the last lane get their own value back.
INLINE u32 from_previous_lane(u32 value) { return __shfl_up_sync(EVERY_LANE, value, 1); }
INLINE u32 from_next_lane(u32 value) { return __shfl_down_sync(EVERY_LANE, value, 1); }

#if __CUDA_ARCH__ >= 800
INLINE u32 sum_of_lanes(u32 value) { return __reduce_add_sync(EVERY_LANE, value); }
INLINE u32 union_of_lanes(u32 value) { return __reduce_or_sync(EVERY_LANE, value); }
#else
INLINE u32 sum_of_lanes(u32 value) {
    for (int distance = 1; distance < LANES; distance *= 2) value += from_lane(value, lane() ^ distance);
    return value;
}
INLINE u32 union_of_lanes(u32 value) {
    for (int distance = 1; distance < LANES; distance *= 2) value |= from_lane(value, lane() ^ distance);
    return value;
}
#endif

// The counter's value before this warp added one.
INLINE u32 take_number(u32* counter) { return from_lane(lane() == 0 ? atomicAdd(counter, 1) : 0, 0); }

// A GPU that drives a display is reset if a launch lasts about two seconds. So a warp gives up its start to the CPU
// when the launch's cycles are spent, and takes a new start only in the first third of them.
struct Deadline {
    long long begun, cycles;
};

INLINE bool has_passed(Deadline deadline, int parts = 1) {
    return any_lane(clock64() - deadline.begun > deadline.cycles / parts);
}

INLINE bool has_time_for_another(Deadline deadline) { return !has_passed(deadline, 3); }
