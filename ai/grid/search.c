#include "ai/grid/search.h"

#include <string.h>

void bt_search_release(BtSearch *search)
{
    free(search->cells);
    for (int i = 0; i < BT_BUCKETS; i++)
        free(search->buckets[i].items);
    free(search->settled.items);
    *search = (BtSearch){0};
}

static BtSearchCell *cell_at(const BtSearch *search, BtPlace place)
{
    return &search->cells[bt_grid_index(&search->grid, place)];
}

static void add_place(BtPlaces *places, BtPlace place)
{
    if (places->count < places->capacity)
        places->items[places->count++] = place;
    else
        *BT_PUSH(*places) = place;
}

void bt_search_start(BtSearch *search, const BtGrid *grid, BtPlace from, int priority)
{
    const int size = grid->width * grid->height;
    if (size > search->capacity || search->number == UINT32_MAX) {
        free(search->cells);
        search->cells = bt_allocate(size, sizeof *search->cells);
        search->capacity = size;
        search->number = 0;
    }
    for (int i = search->priority; search->waiting > 0; i++) {
        search->waiting -= search->buckets[i % BT_BUCKETS].count;
        search->buckets[i % BT_BUCKETS].count = 0;
    }
    search->grid = *grid;
    search->number++;
    search->priority = priority;
    search->settled.count = 0;
    if (bt_grid_contains(grid, from))
        bt_search_offer(search, from, 0, 0, priority);
}

void bt_search_offer(BtSearch *search, BtPlace place, int cost, int direction, int priority)
{
    BtSearchCell *cell = cell_at(search, place);
    if (cell->search == search->number && (int)cell->cost <= cost)
        return;
    *cell = (BtSearchCell){
        .search = search->number,
        .cost = (uint32_t)cost & 0xfffffff,
        .came_by = (uint32_t)direction & 7,
    };
    add_place(&search->buckets[priority % BT_BUCKETS], place);
    search->waiting++;
}

bool bt_search_settle_next(BtSearch *search, BtPlace *place)
{
    while (search->waiting > 0) {
        BtPlaces *bucket = &search->buckets[search->priority % BT_BUCKETS];
        if (bucket->count == 0) {
            search->priority++;
            continue;
        }
        *place = bucket->items[--bucket->count];
        search->waiting--;
        BtSearchCell *cell = cell_at(search, *place);
        if (!cell->is_settled) {
            cell->is_settled = true;
            add_place(&search->settled, *place);
            return true;
        }
    }
    return false;
}

int bt_search_cost(const BtSearch *search, BtPlace place)
{
    if (!bt_grid_contains(&search->grid, place) || cell_at(search, place)->search != search->number)
        return BT_UNREACHED;
    return (int)cell_at(search, place)->cost;
}

static BtPlace step_back(const BtSearch *search, BtPlace place)
{
    return bt_step(place, bt_turned((int)cell_at(search, place)->came_by, BT_DIRECTIONS / 2));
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
