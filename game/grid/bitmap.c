#include "game/grid/bitmap.h"

#include "ai/base/memory.h"

void bitmap_reset(Bitmap *bitmap, int width, int height)
{
    const int strips = (width + ROW_BITS - 1) / ROW_BITS + 2;
    bitmap_release(bitmap);
    *bitmap = (Bitmap){width, height, .words = bt_allocate(strips * height, sizeof(uint64_t)),
                       .filled = bt_allocate(strips * height / ROW_BITS + 2, sizeof(uint64_t))};
}

void bitmap_release(Bitmap *bitmap)
{
    free(bitmap->words);
    free(bitmap->filled);
    *bitmap = (Bitmap){0};
}

/* Transposes a 64 by 64 block by swapping two quarters, then two within each quarter, and so on. */
static void transpose_block(uint64_t rows[ROW_BITS])
{
    uint64_t left_halves = UINT32_MAX;
    for (int half = ROW_BITS / 2; half > 0; half /= 2, left_halves ^= left_halves << half) {
        for (int row = 0; row < ROW_BITS; row++) {
            if (row & half)
                continue;
            const uint64_t differing = (rows[row] >> half ^ rows[row + half]) & left_halves;
            rows[row] ^= differing << half;
            rows[row + half] ^= differing;
        }
    }
}

Bitmap bitmap_transposed(const Bitmap *bitmap)
{
    Bitmap turned = {0};
    bitmap_reset(&turned, bitmap->height, bitmap->width);
    turned.count = bitmap->count;
    for (int left = 0; left < bitmap->width; left += ROW_BITS) {
        for (int top = 0; top < bitmap->height; top += ROW_BITS) {
            uint64_t block[ROW_BITS] = {0};
            bitmap_rows(bitmap, cell_at(left, top), bt_min(ROW_BITS, bitmap->height - top), block);
            transpose_block(block);
            for (int x = left; x < bt_min(left + ROW_BITS, bitmap->width); x++)
                bitmap_set_word(&turned, bitmap_index(&turned, top, x), block[x - left]);
        }
    }
    return turned;
}

void bitmap_rows(const Bitmap *bitmap, Cell corner, int count, uint64_t *rows)
{
    const uint64_t *left = &bitmap->words[bitmap_index(bitmap, corner.x, corner.y)];
    const uint64_t *right = left + bitmap->height;
    for (int i = 0; i < count; i++)
        rows[i] = joined_words(left[i], right[i], (unsigned)corner.x % ROW_BITS);
}

/* Collects the next batch of non-empty rows, all from one 64-cell column of the bitmap. */
static int gather_batch(Nearby *scan)
{
    const int left = scan->x & -ROW_BITS;
    const int last_column = bt_min(scan->right - left, ROW_BITS - 1);
    const uint64_t wanted =
        (UINT64_MAX << (scan->x - left)) & (UINT64_MAX >> (ROW_BITS - 1 - last_column));
    const unsigned first = bitmap_index(scan->bitmap, left, scan->y);
    const uint64_t *words = &scan->bitmap->words[first];
    const uint64_t *filled = &scan->bitmap->filled[first / ROW_BITS];
    const int end = bt_min(scan->y + NEARBY_BATCH, scan->bottom + 1);
    const int top = scan->y;
    assert(top < end);
    size_t count = 0;
    for (uint64_t rows = joined_words(filled[0], filled[1], first % ROW_BITS) &
                         UINT64_MAX >> (ROW_BITS - (end - top));
         rows; rows &= rows - 1) {
        const int row = __builtin_ctzll(rows);
        const uint64_t bits = words[row] & wanted;
        scan->bits[count] = bits;
        scan->rows[count] = top + row;
        count += bits != 0;
    }
    scan->batch_left = left;
    scan->y = end > scan->bottom ? scan->top : end;
    scan->x = end > scan->bottom ? left + ROW_BITS : scan->x;
    return (int)count;
}

bool nearby_gather(Nearby *scan)
{
    scan->next = scan->count = 0;
    while (scan->count == 0 && scan->x <= scan->right)
        scan->count = gather_batch(scan);
    return scan->count > 0;
}

bool bitmap_has_any_near(const Bitmap *bitmap, Cell centre, int radius)
{
    Nearby scan;
    return nearby_start(&scan, bitmap, centre, radius) && nearby_gather(&scan);
}
