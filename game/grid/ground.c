#include "game/grid/ground.h"

#include "ai/base/memory.h"

/* A word at a time, as a large level is indexed again at each step back in time. */
static void fill_bitmap(BtBitmap *bitmap, const BtGrid *grid, uint32_t kinds)
{
    bt_bitmap_reset(bitmap, grid->width, grid->height);
    for (int y = 0; y < grid->height; y++) {
        const uint8_t *row = grid->cells + y * grid->width;
        for (int left = 0; left < grid->width; left += BT_ROW_BITS) {
            uint64_t word = 0;
            for (int x = bt_min(left + BT_ROW_BITS, grid->width) - 1; x >= left; x--)
                word = word << 1 | (kinds >> row[x] & 1);
            *bt_bitmap_word(bitmap, left, y) = word;
            bitmap->count += __builtin_popcountll(word);
        }
    }
}

BtGround bt_ground_create(BtGrid grid, BtCosts costs)
{
    uint32_t easy_kinds = 0;
    uint32_t slow_kinds = 0;
    for (int kind = 0; kind < BT_CELL_KINDS; kind++) {
        easy_kinds |= (uint32_t)(costs.of[kind] == 1) << kind;
        slow_kinds |= (uint32_t)(costs.of[kind] > 1) << kind;
    }
    BtGround ground = {.grid = grid, .costs = costs};
    ground.exits = bt_allocate(grid.width * grid.height, sizeof *ground.exits);
    fill_bitmap(&ground.easy, &grid, easy_kinds);
    fill_bitmap(&ground.slow, &grid, slow_kinds);
    fill_bitmap(&ground.rounded, &grid, ~grid.corners);
    return ground;
}

void bt_ground_release(BtGround *ground)
{
    bt_bitmap_release(&ground->easy);
    bt_bitmap_release(&ground->slow);
    bt_bitmap_release(&ground->rounded);
    free(ground->exits);
}

void bt_ground_update(BtGround *ground, BtPlace place)
{
    const int cost = bt_ground_cost(ground, place);
    bt_bitmap_put(&ground->easy, place, cost == 1);
    bt_bitmap_put(&ground->slow, place, cost > 1);
    bt_bitmap_put(&ground->rounded, place, !bt_grid_is(&ground->grid, ground->grid.corners, place));
    for (int direction = 0; direction < BT_DIRECTIONS; direction++) {
        const BtPlace neighbour = bt_step(place, direction);
        if (bt_grid_contains(&ground->grid, neighbour))
            ground->exits[bt_grid_index(&ground->grid, neighbour)] = 0;
    }
}

unsigned bt_find_exits(const BtGround *ground, BtPlace place)
{
    unsigned exits = 0;
    unsigned corners = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < BT_DIRECTIONS; direction++) {
        const int kind = bt_grid_kind(&ground->grid, bt_step(place, direction));
        exits |= (unsigned)(ground->costs.of[kind] > 0) << direction;
        corners |= (ground->grid.corners >> kind & 1) << direction;
    }
    // As in bt_are_beside, a corner straight ahead bars the diagonal on either side of it.
    corners &= 0x55;
    exits &= ~(corners << 1 | corners >> 1 | corners << (BT_DIRECTIONS - 1));
    ground->exits[bt_grid_index(&ground->grid, place)] = (uint8_t)exits;
    return exits;
}
