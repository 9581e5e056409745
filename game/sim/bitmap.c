#include "game/sim/bitmap.h"

#include "ai/core/memory.h"

void bitmap_reset(Bitmap *bitmap, int width, int height)
{
    free(bitmap->words);
    const int stride = (width + 63) / 64;
    *bitmap = (Bitmap){width, height, stride, bt_allocate(stride * height, sizeof(uint64_t))};
}

void bitmap_release(Bitmap *bitmap)
{
    free(bitmap->words);
    *bitmap = (Bitmap){0};
}

void bitmap_put(Bitmap *bitmap, Cell cell, bool is_set)
{
    uint64_t *word = &bitmap->words[cell.y * bitmap->stride + cell.x / 64];
    const uint64_t bit = UINT64_C(1) << cell.x % 64;
    *word = is_set ? *word | bit : *word & ~bit;
}
