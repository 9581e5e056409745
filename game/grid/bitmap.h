/* A bit for each cell of a grid. It serves as a spatial index, and as the ground under a wave. */
#ifndef GAME_GRID_BITMAP_H
#define GAME_GRID_BITMAP_H

#include "game/grid/grid.h"

enum {
    BT_ROW_BITS = 64,
    BT_NEARBY_BATCH = 64,
};

/* It starts as {0}. */
typedef struct {
    int width, height;
    int count; // of the bits that are set
    // In strips one word wide, each from top to bottom, so that a neighbourhood lies in a few cache
    // lines. An empty strip on either side spares the readers a check.
    uint64_t *words;
} BtBitmap;

/* Makes it empty and of this size, whatever it was. */
void bt_bitmap_reset(BtBitmap *bitmap, int width, int height);
void bt_bitmap_release(BtBitmap *bitmap);

/* The word that holds a cell. `x` may be up to a word beyond either edge. */
static inline uint64_t *bt_bitmap_word(const BtBitmap *bitmap, int x, int y)
{
    return &bitmap->words[(unsigned)(x + BT_ROW_BITS) / BT_ROW_BITS * (unsigned)bitmap->height +
                          (unsigned)y];
}

/* `place` must be on the grid. */
static inline void bt_bitmap_put(BtBitmap *bitmap, BtPlace place, bool is_set)
{
    uint64_t *word = bt_bitmap_word(bitmap, place.x, place.y);
    const unsigned column = (unsigned)place.x % BT_ROW_BITS;
    const int was_set = (int)(*word >> column & 1);
    *word ^= (uint64_t)(was_set ^ is_set) << column;
    bitmap->count += is_set - was_set;
}

static inline bool bt_bitmap_has(const BtBitmap *bitmap, BtPlace place)
{
    return *bt_bitmap_word(bitmap, place.x, place.y) >> (unsigned)place.x % BT_ROW_BITS & 1;
}

/* Copies out rows of 64 cells, from `corner` rightwards and down, the first in the lowest bit. Each
 * row must be partly on the grid. */
void bt_bitmap_rows(const BtBitmap *bitmap, BtPlace corner, int count, uint64_t *rows);

/* A scan of the set cells in a square. It gathers the rows that are not empty a batch at a time,
 * since a branch on each row would be guessed wrong half of the time. */
typedef struct {
    const BtBitmap *bitmap;
    int right, top, bottom;
    int x, y;        // where the next batch starts
    int batch_left;  // the column of this batch's lowest bits
    int next, count; // among this batch's rows
    uint64_t bits[BT_NEARBY_BATCH];
    int rows[BT_NEARBY_BATCH];
} BtNearby;

/* Declares `place`, and runs for each set cell within `radius` steps of `centre`. */
#define BT_EACH_NEAR(place, bitmap, centre, radius)                                       \
    for (BtNearby place##_scan,                                                           \
         *scan_of_##place = bt_nearby_start(&place##_scan, (bitmap), (centre), (radius)); \
         scan_of_##place; scan_of_##place = NULL)                                         \
        for (BtPlace place; bt_nearby_next(&place##_scan, &place);)

static inline BtNearby *bt_nearby_start(BtNearby *scan, const BtBitmap *bitmap, BtPlace centre,
                                        int radius)
{
    scan->bitmap = bitmap;
    scan->x = bt_max(centre.x - radius, 0);
    scan->y = scan->top = bt_max(centre.y - radius, 0);
    scan->right = bitmap->count > 0 ? bt_min(centre.x + radius, bitmap->width - 1) : -1;
    scan->bottom = bt_min(centre.y + radius, bitmap->height - 1);
    scan->next = scan->count = 0;
    return scan;
}

/* Gives false at the end of the square. */
bool bt_nearby_gather(BtNearby *scan);

static inline bool bt_nearby_next(BtNearby *scan, BtPlace *place)
{
    if (scan->next == scan->count && (scan->x > scan->right || !bt_nearby_gather(scan)))
        return false;
    uint64_t *bits = &scan->bits[scan->next];
    *place = bt_place_at(scan->batch_left + __builtin_ctzll(*bits), scan->rows[scan->next]);
    *bits &= *bits - 1;
    scan->next += *bits == 0;
    return true;
}

bool bt_bitmap_has_any_near(const BtBitmap *bitmap, BtPlace centre, int radius);

#endif
