#include "game/grid/ground.h"

#include "ai/base/memory.h"

/* Fills a word at a time for speed, because each rewind rebuilds the bitmaps of a whole level. */
static void fill_bitmap(Bitmap *bitmap, const Grid *grid, uint32_t kinds)
{
    bitmap_reset(bitmap, grid->width, grid->height);
    for (int y = 0; y < grid->height; y++) {
        const uint8_t *row = grid->cells + y * grid->width;
        for (int left = 0; left < grid->width; left += ROW_BITS) {
            uint64_t word = 0;
            for (int x = bt_min(left + ROW_BITS, grid->width) - 1; x >= left; x--)
                word = word << 1 | (kinds >> row[x] & 1);
            bitmap_set_word(bitmap, bitmap_index(bitmap, left, y), word);
            bitmap->count += __builtin_popcountll(word);
        }
    }
}

Ground ground_create(Grid grid, StepCosts costs)
{
    uint32_t easy_kinds = 0;
    uint32_t slow_kinds = 0;
    for (int kind = 0; kind < CELL_KINDS; kind++) {
        easy_kinds |= (uint32_t)(costs.of[kind] == 1) << kind;
        slow_kinds |= (uint32_t)(costs.of[kind] > 1) << kind;
    }
    Ground ground = {.grid = grid, .costs = costs};
    ground.exits = bt_allocate(grid.width * grid.height, sizeof *ground.exits);
    fill_bitmap(&ground.easy, &grid, easy_kinds);
    fill_bitmap(&ground.slow, &grid, slow_kinds);
    fill_bitmap(&ground.rounded, &grid, ~grid.corners);
    ground.easy_transposed = bitmap_transposed(&ground.easy);
    return ground;
}

void ground_release(Ground *ground)
{
    bitmap_release(&ground->easy);
    bitmap_release(&ground->easy_transposed);
    bitmap_release(&ground->slow);
    bitmap_release(&ground->rounded);
    free(ground->exits);
}

void ground_update(Ground *ground, Cell place)
{
    assert(grid_contains(&ground->grid, place));
    const int cost = ground_cost(ground, place);
    bitmap_put(&ground->easy, place, cost == 1);
    bitmap_put(&ground->easy_transposed, cell_at(place.y, place.x), cost == 1);
    bitmap_put(&ground->slow, place, cost > 1);
    bitmap_put(&ground->rounded, place, !grid_is(&ground->grid, ground->grid.corners, place));
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell neighbour = cell_step(place, direction);
        if (grid_contains(&ground->grid, neighbour))
            ground->exits[grid_index(&ground->grid, neighbour)] = 0;
    }
}

unsigned ground_find_exits(const Ground *ground, Cell place)
{
    unsigned exits = 0;
    unsigned corners = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const int kind = grid_kind(&ground->grid, cell_step(place, direction));
        exits |= (unsigned)(ground->costs.of[kind] > 0) << direction;
        corners |= (ground->grid.corners >> kind & 1) << direction;
    }
    // As in cells_are_beside, a corner to the N, E, S or W blocks the two diagonals beside it.
    corners &= 0x55;
    exits &= ~(corners << 1 | corners >> 1 | corners << (DIRECTION_COUNT - 1));
    ground->exits[grid_index(&ground->grid, place)] = (uint8_t)exits;
    return exits;
}
