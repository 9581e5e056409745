#include "game/grid/bitmap.h"

#include "ai/base/memory.h"

void bitmap_reset(Bitmap *bitmap, int width, int height)
{
    const int strips = (width + ROW_BITS - 1) / ROW_BITS + 2;
    free(bitmap->words);
    *bitmap = (Bitmap){width, height, .words = bt_allocate(strips * height, sizeof(uint64_t))};
}

void bitmap_release(Bitmap *bitmap)
{
    free(bitmap->words);
    *bitmap = (Bitmap){0};
}

/* The 64 cells that start `shift` bits into one word, and end in the word to its right. */
static uint64_t joined(uint64_t left, uint64_t right, unsigned shift)
{
    return left >> shift | right << 1 << (ROW_BITS - 1 - shift);
}

void bitmap_rows(const Bitmap *bitmap, Cell corner, int count, uint64_t *rows)
{
    const uint64_t *left = bitmap_word(bitmap, corner.x, corner.y);
    const uint64_t *right = left + bitmap->height;
    for (int i = 0; i < count; i++)
        rows[i] = joined(left[i], right[i], (unsigned)corner.x % ROW_BITS);
}

/* A batch lies within one strip. */
static int gather_batch(Nearby *scan)
{
    const int left = scan->x & -ROW_BITS;
    const int last_column = bt_min(scan->right - left, ROW_BITS - 1);
    const uint64_t wanted =
        (UINT64_MAX << (scan->x - left)) & (UINT64_MAX >> (ROW_BITS - 1 - last_column));
    const uint64_t *strip = bitmap_word(scan->bitmap, left, 0);
    const int end = bt_min(scan->y + NEARBY_BATCH, scan->bottom + 1);
    size_t count = 0;
    for (ptrdiff_t y = scan->y; y < end; y++) {
        const uint64_t bits = strip[y] & wanted;
        scan->bits[count] = bits;
        scan->rows[count] = (int)y;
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
    return nearby_gather(nearby_start(&scan, bitmap, centre, radius));
}
