/* One bit for each cell of a grid. It serves as a spatial index, and as the terrain for wave.h. */
#ifndef GAME_GRID_BITMAP_H
#define GAME_GRID_BITMAP_H

#include "game/grid/grid.h"
#include <assert.h>

enum {
    ROW_BITS = 64,
    NEARBY_BATCH = 64,
};

/* Zero-initialize a Bitmap before its first use. */
typedef struct {
    int width, height;
    int count; // how many bits are set
    // The bits are stored in vertical strips, one word wide, from top to bottom. So a neighbourhood
    // fits in a few cache lines. An empty strip on each side saves readers a bounds check.
    uint64_t *words;
    uint64_t *filled; // a bit for each word that is not 0, so that a scan can skip the others
} Bitmap;

/* Clears and resizes the bitmap. */
void bitmap_reset(Bitmap *bitmap, int width, int height);
void bitmap_release(Bitmap *bitmap);
Bitmap bitmap_transposed(const Bitmap *bitmap);

/* The index of the word that holds a cell. `x` may be up to a word beyond either edge. */
static inline unsigned bitmap_index(const Bitmap *bitmap, int x, int y)
{
    return (unsigned)(x + ROW_BITS) / ROW_BITS * (unsigned)bitmap->height + (unsigned)y;
}

/* The caller must update `count`. */
static inline void bitmap_set_word(Bitmap *bitmap, unsigned index, uint64_t word)
{
    const bool flips = (word == 0) != (bitmap->words[index] == 0);
    bitmap->filled[index / ROW_BITS] ^= (uint64_t)flips << index % ROW_BITS;
    bitmap->words[index] = word;
}

/* `place` must be on the grid. */
static inline void bitmap_put(Bitmap *bitmap, Cell place, bool is_set)
{
    assert(place.x >= 0 && place.x < bitmap->width && place.y >= 0 && place.y < bitmap->height);
    const unsigned index = bitmap_index(bitmap, place.x, place.y);
    const uint64_t word = bitmap->words[index];
    const unsigned column = (unsigned)place.x % ROW_BITS;
    const int was_set = (int)(word >> column & 1);
    bitmap_set_word(bitmap, index, word ^ (uint64_t)(was_set ^ is_set) << column);
    bitmap->count += is_set - was_set;
}

/* Many bitmaps are empty, and testing `count` first avoids a cache miss on those. */
static inline bool bitmap_has(const Bitmap *bitmap, Cell place)
{
    const unsigned column = (unsigned)place.x % ROW_BITS;
    return bitmap->count > 0 &&
           (bitmap->words[bitmap_index(bitmap, place.x, place.y)] >> column & 1);
}

/* Returns the 64 bits that start `shift` bits into `low` and continue in `high`. */
static inline uint64_t joined_words(uint64_t low, uint64_t high, unsigned shift)
{
    return low >> shift | high << 1 << (ROW_BITS - 1 - shift);
}

/* Returns 64 cells of a row, with `first` as the lowest bit. At least one must be on the grid. */
static inline uint64_t bitmap_row(const Bitmap *bitmap, Cell first)
{
    const uint64_t *left = &bitmap->words[bitmap_index(bitmap, first.x, first.y)];
    return joined_words(left[0], left[bitmap->height], (unsigned)first.x % ROW_BITS);
}

/* Copies `count` rows of 64 cells, from `corner` down. */
void bitmap_rows(const Bitmap *bitmap, Cell corner, int count, uint64_t *rows);

/* An iterator over the set cells in a square. It collects non-empty rows in batches, because a
 * branch on each row would often be mispredicted. */
typedef struct {
    const Bitmap *bitmap;
    int right, top, bottom;
    int x, y;        // where the next batch starts
    int batch_left;  // the x coordinate of bit 0 in each of `bits`
    int next, count; // the next index to read in `bits` and `rows`, and how many are filled
    uint64_t bits[NEARBY_BATCH];
    int rows[NEARBY_BATCH];
} Nearby;

/* Loops over the set cells within `radius` steps of `centre`, in a new variable `place`. */
#define EACH_NEAR(place, bitmap, centre, radius)                                       \
    for (Nearby place##_scan,                                                          \
         *scan_of_##place = nearby_start(&place##_scan, (bitmap), (centre), (radius)); \
         scan_of_##place; scan_of_##place = NULL)                                      \
        for (Cell place; nearby_next(&place##_scan, &place);)

/* Returns NULL if the square has no row on the grid. */
static inline Nearby *nearby_start(Nearby *scan, const Bitmap *bitmap, Cell centre, int radius)
{
    scan->bitmap = bitmap;
    scan->x = bt_max(centre.x - radius, 0);
    scan->y = scan->top = bt_max(centre.y - radius, 0);
    scan->right = bitmap->count > 0 ? bt_min(centre.x + radius, bitmap->width - 1) : -1;
    scan->bottom = bt_min(centre.y + radius, bitmap->height - 1);
    scan->next = scan->count = 0;
    return scan->y <= scan->bottom ? scan : NULL;
}

/* Collects the next batch of rows. Returns false at the end of the square. */
bool nearby_gather(Nearby *scan);

static inline bool nearby_next(Nearby *scan, Cell *place)
{
    if (scan->next == scan->count && (scan->x > scan->right || !nearby_gather(scan)))
        return false;
    uint64_t *bits = &scan->bits[scan->next];
    *place = cell_at(scan->batch_left + __builtin_ctzll(*bits), scan->rows[scan->next]);
    *bits &= *bits - 1;
    scan->next += *bits == 0;
    return true;
}

bool bitmap_has_any_near(const Bitmap *bitmap, Cell centre, int radius);

#endif
