// The SHA-256 (FIPS 180-4) of each start's seed: the census's seed, then the start's number in decimal.

struct Seed {
    const unsigned char* prefix;
    int prefix_length, length;
    unsigned char digits[20];  // the last first
};

INLINE int padded_length(const Seed& seed) { return (seed.length + 8) / 64 * 64 + 64; }

INLINE u32 padded_byte(const Seed& seed, int at) {
    if (at < seed.prefix_length) return seed.prefix[at];
    if (at < seed.length) return seed.digits[seed.length - 1 - at];
    if (at == seed.length) return 0x80;
    int from_end = padded_length(seed) - 1 - at;
    return from_end < 4 ? (8 * seed.length >> 8 * from_end) & 0xff : 0;
}

INLINE u32 turned(u32 bits, int by) { return __funnelshift_r(bits, bits, by); }

INLINE void compress(u32 (&digest)[8], u32 (&schedule)[16]) {
    u32 state[8];
    for (int index = 0; index < 8; index++) state[index] = digest[index];
#pragma unroll 16
    for (int round = 0; round < 64; round++) {
        u32 a = state[0], e = state[4], early = schedule[(round + 1) % 16], late = schedule[(round + 14) % 16];
        u32 choice = (e & state[5]) ^ (~e & state[6]), majority = (a & state[1]) | ((a | state[1]) & state[2]);
        u32 common = state[7] + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + choice;
        common += SHA_ROUNDS[round] + schedule[round % 16];
        for (int index = 7; index > 0; index--) state[index] = state[index - 1];
        state[4] += common;
        state[0] = common + (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + majority;
        schedule[round % 16] += (turned(early, 7) ^ turned(early, 18) ^ early >> 3) + schedule[(round + 9) % 16];
        schedule[round % 16] += turned(late, 17) ^ turned(late, 19) ^ late >> 10;
    }
    for (int index = 0; index < 8; index++) digest[index] += state[index];
}

// One lane for each seed. A digest is eight big-endian words.
extern "C" __global__ void hash_seeds(const unsigned char* prefix, u64 prefix_length, u64 first, u64 count, u32* digests) {
    u32 index = blockIdx.x * LANES + lane(), digest[8], schedule[16];
    if (index >= count) return;
    Seed seed = {prefix, int(prefix_length), int(prefix_length), {}};
    for (u64 rest = first + index; rest || seed.length == seed.prefix_length; rest /= 10)
        seed.digits[seed.length++ - seed.prefix_length] = '0' + rest % 10;
    for (int word = 0; word < 8; word++) digest[word] = SHA_START[word];
    for (int at = 0; at < padded_length(seed);) {
#pragma unroll
        for (int word = 0; word < 16; word++) {
            schedule[word] = 0;
            for (int byte = 0; byte < 4; byte++) schedule[word] = schedule[word] << 8 | padded_byte(seed, at++);
        }
        compress(digest, schedule);
    }
    for (int word = 0; word < 8; word++) digests[8 * index + word] = digest[word];
}
