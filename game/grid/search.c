#include "game/grid/search.h"

#include <string.h>

void bt_search_release(BtSearch *search)
{
    free(search->memory);
    for (int i = 0; i < BT_BUCKETS; i++)
        free(search->buckets[i].items);
    free(search->settled.items);
    *search = (BtSearch){0};
}

static BtSearchCell *cell_at(const BtSearch *search, BtPlace place)
{
    return &search->cells[bt_grid_index(&search->grid, place)];
}

void bt_search_clear(BtSearch *search, const BtGround *ground, int priority)
{
    const int margin = ground->grid.width + 1;
    const int size = ground->grid.width * ground->grid.height + 2 * margin;
    if (size > search->capacity || search->number == UINT32_MAX) {
        free(search->memory);
        search->memory = bt_allocate(size, sizeof *search->memory);
        search->capacity = size;
        search->number = 0;
    }
    for (int i = search->priority; search->waiting > 0; i++) {
        search->waiting -= search->buckets[i % BT_BUCKETS].count;
        search->buckets[i % BT_BUCKETS].count = 0;
    }
    search->cells = search->memory + margin;
    search->ground = ground;
    search->grid = ground->grid;
    search->number++;
    search->priority = priority;
    search->settled.count = 0;
}

void bt_search_start(BtSearch *search, const BtGround *ground, BtPlace from, int priority)
{
    bt_search_clear(search, ground, priority);
    if (bt_grid_contains(&ground->grid, from))
        bt_search_offer(search, from, 0, 0, priority);
}

static BtPlace step_back(const BtSearch *search, BtPlace place)
{
    return bt_step(place, bt_reversed((int)cell_at(search, place)->came_by));
}

int bt_search_trace(const BtSearch *search, BtPlace end, uint8_t *directions, int room)
{
    int length = 0;
    for (BtPlace at = end; cell_at(search, at)->cost > 0; at = step_back(search, at))
        length++;
    BtPlace at = end;
    for (int step = length - 1; step >= 0; step--) {
        if (step < room)
            directions[step] = (uint8_t)cell_at(search, at)->came_by;
        at = step_back(search, at);
    }
    return length;
}
