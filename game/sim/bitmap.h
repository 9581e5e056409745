/* A bit for each cell: the spatial index. Finding what is near reads a word or two for each row. */
#ifndef GAME_SIM_BITMAP_H
#define GAME_SIM_BITMAP_H

#include "game/sim/level.h"

typedef struct {
    int width, height;
    int stride; // words in a row
    uint64_t *words;
} Bitmap;

/* Makes it empty and of this size, whatever it was. */
void bitmap_reset(Bitmap *bitmap, int width, int height);
void bitmap_release(Bitmap *bitmap);
void bitmap_put(Bitmap *bitmap, Cell cell, bool is_set);

/* Goes through the set cells within some distance of a centre, row by row. */
typedef struct {
    const Bitmap *bitmap;
    int left, right, bottom;
    int y, word;
    uint64_t bits; // of that word, still to come
} Nearby;

static inline Nearby nearby(const Bitmap *bitmap, Cell centre, int radius)
{
    const int right = centre.x + radius < bitmap->width ? centre.x + radius : bitmap->width - 1;
    if (right < 0 || centre.x - radius > right)
        return (Nearby){.bitmap = bitmap, .bottom = -1};
    return (Nearby){
        .bitmap = bitmap,
        .left = centre.x > radius ? centre.x - radius : 0,
        .right = right,
        .bottom = centre.y + radius < bitmap->height ? centre.y + radius : bitmap->height - 1,
        .y = (centre.y > radius ? centre.y - radius : 0) - 1,
        .word = right / 64,
    };
}

static inline bool nearby_next(Nearby *scan, Cell *cell)
{
    while (!scan->bits) {
        if (++scan->word > scan->right / 64) {
            if (++scan->y > scan->bottom)
                return false;
            scan->word = scan->left / 64;
        }
        scan->bits = scan->bitmap->words[scan->y * scan->bitmap->stride + scan->word];
        if (scan->word == scan->left / 64)
            scan->bits &= UINT64_MAX << scan->left % 64;
        if (scan->word == scan->right / 64)
            scan->bits &= UINT64_MAX >> (63 - scan->right % 64);
    }
    *cell = bt_place_at(scan->word * 64 + __builtin_ctzll(scan->bits), scan->y);
    scan->bits &= scan->bits - 1;
    return true;
}

#endif
