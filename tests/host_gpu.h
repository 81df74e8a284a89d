// Stand-ins for CUDA, so that the kernels' logic runs on the host. A warp is 32 coroutines that take turns,
// each running until its next warp call. A launch runs its warps one after another.

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <ucontext.h>
#include <utility>
#include <vector>

#define __device__
#define __global__
#define __constant__ const
#define __shared__ static
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __CUDA_ARCH__ 750  // the oldest, whose reductions are made of shuffles

using std::max;
using std::min;

static struct { unsigned x; } threadIdx, blockIdx;

namespace warp {
constexpr int LANES = 32;
static jmp_buf paused[LANES], launcher;
static ucontext_t fresh[LANES];
static bool has_begun[LANES];
static unsigned offers[2][LANES], calls[LANES];
static std::function<void()> body;

[[noreturn]] __attribute__((noinline)) static void resume(int lane) {
    threadIdx.x = lane;
    if (has_begun[lane]) _longjmp(paused[lane], 1);
    has_begun[lane] = true;
    setcontext(&fresh[lane]);
    abort();
}

// Every lane's value. There are two sets, as the first lanes offer again before the last have read.
__attribute__((noinline)) static const unsigned* exchange(unsigned value) {
    const int lane = threadIdx.x;
    offers[++calls[lane] % 2][lane] = value;
    if (!_setjmp(paused[lane])) resume((lane + 1) % LANES);
    return offers[calls[threadIdx.x] % 2];
}

static void run_lane() {
    body();
    if (calls[threadIdx.x] != calls[0]) fputs("the lanes made different numbers of warp calls\n", stderr), abort();
    if (threadIdx.x + 1 < LANES) resume(threadIdx.x + 1);
    _longjmp(launcher, 1);
}

static void run(int warps) {
    constexpr int STACK = 1 << 17;
    static std::vector<char> stacks(LANES * (STACK + 320));  // staggered, or they would share cache sets
    for (blockIdx.x = 0; int(blockIdx.x) < warps; blockIdx.x++) {
        for (int lane = 0; lane < LANES; lane++) {
            getcontext(&fresh[lane]);
            fresh[lane].uc_stack = {&stacks[lane * (STACK + 320)], 0, STACK};
            makecontext(&fresh[lane], run_lane, 0);
            has_begun[lane] = false, calls[lane] = 0;
        }
        if (!_setjmp(launcher)) resume(0);
    }
}

template <typename... Types, size_t... INDEXES>
void launch(void (*kernel)(Types...), int warps, const unsigned long long* arguments, std::index_sequence<INDEXES...>) {
    body = [=] { kernel(Types(arguments[INDEXES])...); };
    run(warps);
}

template <typename... Types>
void launch(void (*kernel)(Types...), int warps, const unsigned long long* arguments) {
    launch(kernel, warps, arguments, std::index_sequence_for<Types...>());
}
}  // namespace warp

#define LAUNCHER(kernel) \
    extern "C" void launch_##kernel(int warps, const unsigned long long* arguments) { warp::launch(kernel, warps, arguments); }

inline void __syncwarp() { warp::exchange(0); }
inline void __threadfence() {}
inline unsigned __shfl_sync(unsigned, unsigned value, int source) { return warp::exchange(value)[source & 31]; }
inline unsigned __shfl_up_sync(unsigned mask, unsigned value, int by) {
    return __shfl_sync(mask, value, int(threadIdx.x) >= by ? threadIdx.x - by : threadIdx.x);
}
inline unsigned __shfl_down_sync(unsigned mask, unsigned value, int by) {
    return __shfl_sync(mask, value, threadIdx.x + by < 32 ? threadIdx.x + by : threadIdx.x);
}
inline unsigned __ballot_sync(unsigned, bool holds) {
    unsigned lanes = 0;
    const unsigned* votes = warp::exchange(unsigned(holds) << threadIdx.x);
    for (int lane = 0; lane < 32; lane++) lanes |= votes[lane];
    return lanes;
}
inline bool __any_sync(unsigned mask, bool holds) { return __ballot_sync(mask, holds); }

inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(unsigned bits) { return __builtin_ffs(bits); }
inline int __clz(unsigned bits) { return bits ? __builtin_clz(bits) : 32; }
inline unsigned __funnelshift_l(unsigned low, unsigned high, int by) { return (high * (1ull << 32) | low) << (by & 31) >> 32; }
inline unsigned __funnelshift_r(unsigned low, unsigned high, int by) { return (high * (1ull << 32) | low) >> (by & 31); }
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choice) {
    unsigned result = 0;
    for (int byte = 0; byte < 4; byte++)
        result |= ((high * (1ull << 32) | low) >> 8 * (choice >> 4 * byte & 7) & 0xff) << 8 * byte;
    return result;
}

template <int TABLE>
unsigned lookup(unsigned a, unsigned b, unsigned c) {
    auto row = [=](int bits) { return TABLE >> bits & 1 ? (bits & 4 ? a : ~a) & (bits & 2 ? b : ~b) & (bits & 1 ? c : ~c) : 0; };
    return row(0) | row(1) | row(2) | row(3) | row(4) | row(5) | row(6) | row(7);
}

// A cycle passes each time that a lane looks.
inline long long clock64() {
    static long long cycles;
    return ++cycles;
}

inline unsigned atomicAdd(unsigned* at, unsigned value) { return std::exchange(*at, *at + value); }
inline unsigned atomicOr(unsigned* at, unsigned value) { return std::exchange(*at, *at | value); }
inline unsigned atomicMax(unsigned* at, unsigned value) { return std::exchange(*at, max(*at, value)); }
inline unsigned atomicExch(unsigned* at, unsigned value) { return std::exchange(*at, value); }
template <typename Word>
Word atomicCAS(Word* at, int expected, unsigned long long value) {
    return std::exchange(*at, *at == Word(expected) ? Word(value) : *at);
}
