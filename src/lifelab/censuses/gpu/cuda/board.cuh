// A WIDTH x HEIGHT board held by one warp. Each lane has a band of whole rows, packed as in cells/packed.py.
// A small board stays in registers. For a large one the loops are not unrolled, and it lives in local memory.

constexpr int WORDS = (WIDTH + 31) / 32, ROWS = (HEIGHT + LANES - 1) / LANES, LENGTH = HEIGHT * WORDS;
constexpr int BANDS = (HEIGHT + ROWS - 1) / ROWS, LAST_ROWS = HEIGHT - (BANDS - 1) * ROWS;
constexpr int LAST_COLUMN = (WIDTH - 1) % 32;
constexpr int UNROLLED = ROWS * WORDS <= 32 ? 32 : 1, UNROLLED_STEPS = ROWS * WORDS <= 16 ? 3 : 1;

template <typename Visitor>
INLINE void for_each_word(Visitor visit) {
#pragma unroll UNROLLED
    for (int row = 0; row < ROWS; row++)
#pragma unroll UNROLLED
        for (int word = 0; word < WORDS; word++) visit(row, word);
}

// The compiler's own copying would pull the whole of a large board through the registers.
struct Board {
    u32 cells[ROWS][WORDS];

    INLINE Board() {}
    INLINE Board(const Board& other) { *this = other; }
    INLINE void operator=(const Board& other) {
        for_each_word([&](int row, int word) { cells[row][word] = other.cells[row][word]; });
    }
};

INLINE int y_of(int row) { return lane() * ROWS + row; }

// The bits of a word that are cells of the board. The others are kept 0.
INLINE u32 on_board(int row, int word) {
    const u32 columns = word == WORDS - 1 ? lowest_bits(LAST_COLUMN + 1) : ~0u;
    return HEIGHT == LANES * ROWS || y_of(row) < HEIGHT ? columns : 0;
}

INLINE Line line_at(const Board& board, int row, int word) {
    const u32 *cells = board.cells[row], here = cells[word];
    const u32 before = word > 0 ? cells[word - 1] : WRAPS ? cells[WORDS - 1] << (31 - LAST_COLUMN) : 0;
    const u32 after = word < WORDS - 1 ? cells[word + 1] : WRAPS ? cells[0] : 0;
    const bool is_partial = word == WORDS - 1 && LAST_COLUMN < 31;
    const u32 east = is_partial ? here >> 1 | after << LAST_COLUMN : __funnelshift_r(here, after, 1);
    return line_of(__funnelshift_l(before, here, 1), here, east);
}

// `outcome` is `next_cells` or `marked_cells`.
template <u32 (*outcome)(Line, Line, Line)>
INLINE Board applied(const Board& board) {
    const bool is_first = lane() == 0, is_last = lane() == BANDS - 1, is_short = LAST_ROWS < ROWS && is_last;
    Board result;
#pragma unroll UNROLLED
    for (int word = 0; word < WORDS; word++) {
        Line here = line_at(board, 0, word);
        const Line bottom = is_short ? line_at(board, LAST_ROWS - 1, word) : line_at(board, ROWS - 1, word);
        Line above = from_lane(bottom, is_first ? BANDS - 1 : lane() - 1);
        Line under = from_lane(here, is_last ? 0 : (lane() + 1) % LANES);
        if (!WRAPS && is_first) above = {};
        if (!WRAPS && is_last) under = {};
#pragma unroll UNROLLED
        for (int row = 0; row < ROWS; row++) {
            const Line next = line_at(board, min(row + 1, ROWS - 1), word);
            const bool ends_band = row == ROWS - 1 || (is_short && row == LAST_ROWS - 1);
            result.cells[row][word] = outcome(above, here, ends_band ? under : next) & on_board(row, word);
            above = here;
            here = next;
        }
    }
    return result;
}

INLINE Board stepped(const Board& board) { return applied<next_cells>(board); }

INLINE bool operator==(const Board& one, const Board& other) {
    u32 differences = 0;
    for_each_word([&](int row, int word) { differences |= one.cells[row][word] ^ other.cells[row][word]; });
    return !any_lane(differences);
}

INLINE void operator|=(Board& board, const Board& other) {
    for_each_word([&](int row, int word) { board.cells[row][word] |= other.cells[row][word]; });
}

INLINE int population_of(const Board& board) {
    u32 count = 0;
    for_each_word([&](int row, int word) { count += __popc(board.cells[row][word]); });
    return sum_of_lanes(count);
}

INLINE void store(const Board& board, u32* rows) {
    __syncwarp();
    for_each_word([&](int row, int word) {
        if (y_of(row) < HEIGHT) rows[y_of(row) * WORDS + word] = board.cells[row][word];
    });
    __syncwarp();
}

INLINE u64 mixed(u64 bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

// The generator of docs/glossary.md, as in patterns/random_boards.py.
INLINE u64 random_cells(u64 key, u64 threshold, int group) {
    u64 below = -(threshold >> 32), undecided = ~0ull, counter = 32 * group;
    for (u32 digits_left = threshold; undecided && digits_left; digits_left <<= 1) {
        const u64 digits = mixed(++counter * GOLDEN + key);
        if (digits_left >> 31) below |= undecided & ~digits;
        undecided &= digits_left >> 31 ? digits : ~digits;
    }
    return below;
}

INLINE Board random_board(const u32* digest, u64 threshold) {
    auto little_endian = [](u32 word) { return u64(__byte_perm(word, 0, 0x0123)); };
    const u64 key = little_endian(digest[1]) << 32 | little_endian(digest[0]);
    Board board;
    u64 cells = 0;
    for_each_word([&](int row, int word) {
        cells = word % 2 ? cells >> 32 : random_cells(key, threshold, y_of(row) * ((WORDS + 1) / 2) + word / 2);
        board.cells[row][word] = cells & on_board(row, word);
    });
    return board;
}

// Bare stepping, which the benchmark times.
extern "C" __global__ void advance_boards(const u32* digests, u64 threshold, u64 generations, u32* rows) {
    Board board = random_board(digests + 8 * blockIdx.x, threshold);
#pragma unroll UNROLLED_STEPS
    for (u32 generation = 0; generation < u32(generations); generation++) board = stepped(board);
    store(board, rows + blockIdx.x * LENGTH);
}
