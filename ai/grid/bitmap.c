#include "ai/grid/bitmap.h"

#include "ai/core/memory.h"

void bt_bitmap_reset(BtBitmap *bitmap, int width, int height)
{
    const int strips = (width + BT_ROW_BITS - 1) / BT_ROW_BITS + 2;
    free(bitmap->words);
    *bitmap = (BtBitmap){width, height, .words = bt_allocate(strips * height, sizeof(uint64_t))};
}

void bt_bitmap_release(BtBitmap *bitmap)
{
    free(bitmap->words);
    *bitmap = (BtBitmap){0};
}

BtNearby *bt_nearby_start(BtNearby *scan, const BtBitmap *bitmap, BtPlace centre, int radius)
{
    scan->bitmap = bitmap;
    scan->x = scan->left = bt_max(centre.x - radius, 0);
    scan->y = scan->top = bt_max(centre.y - radius, 0);
    scan->right = bitmap->count > 0 ? bt_min(centre.x + radius, bitmap->width - 1) : -1;
    scan->bottom = bt_min(centre.y + radius, bitmap->height - 1);
    scan->next = scan->count = 0;
    return scan;
}

static int gather_batch(BtNearby *scan)
{
    const BtBitmap bitmap = *scan->bitmap;
    const int left = scan->x;
    const int columns = bt_min(scan->right - left + 1, BT_ROW_BITS);
    const uint64_t wanted = UINT64_MAX >> (BT_ROW_BITS - columns);
    const int end = bt_min(scan->y + BT_NEARBY_BATCH, scan->bottom + 1);
    int count = 0;
    for (int y = scan->y; y < end; y++) {
        const uint64_t bits = bt_bitmap_row(&bitmap, left, y) & wanted;
        scan->bits[count] = bits;
        scan->rows[count] = y;
        count += bits != 0;
    }
    scan->batch_left = left;
    scan->y = end > scan->bottom ? scan->top : end;
    scan->x = end > scan->bottom ? left + BT_ROW_BITS : left;
    return count;
}

bool bt_nearby_gather(BtNearby *scan)
{
    scan->next = scan->count = 0;
    while (scan->count == 0 && scan->x <= scan->right)
        scan->count = gather_batch(scan);
    return scan->count > 0;
}

bool bt_bitmap_has_any_near(const BtBitmap *bitmap, BtPlace centre, int radius)
{
    BtNearby scan;
    return bt_nearby_gather(bt_nearby_start(&scan, bitmap, centre, radius));
}
