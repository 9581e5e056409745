#include "game/grid/search.h"

#include <string.h>

void search_release(Search *search)
{
    free(search->memory);
    for (int i = 0; i < SEARCH_BUCKETS; i++)
        free(search->buckets[i].items);
    free(search->settled.items);
    *search = (Search){0};
}

static SearchCell *record_of(const Search *search, Cell place)
{
    return &search->cells[grid_index(&search->grid, place)];
}

void search_clear(Search *search, const Ground *ground, int priority)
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
        search->waiting -= search->buckets[i % SEARCH_BUCKETS].count;
        search->buckets[i % SEARCH_BUCKETS].count = 0;
    }
    search->cells = search->memory + margin;
    search->ground = ground;
    search->grid = ground->grid;
    search->number++;
    search->priority = priority;
    search->settled.count = 0;
}

void search_start(Search *search, const Ground *ground, Cell from, int priority)
{
    search_clear(search, ground, priority);
    if (grid_contains(&ground->grid, from))
        search_offer(search, from, 0, 0, priority);
}

static Cell step_back(const Search *search, Cell place)
{
    return cell_step(place, direction_reversed((int)record_of(search, place)->came_by));
}

int search_trace(const Search *search, Cell end, uint8_t *directions, int room)
{
    int length = 0;
    for (Cell at = end; record_of(search, at)->cost > 0; at = step_back(search, at))
        length++;
    Cell at = end;
    for (int step = length - 1; step >= 0; step--) {
        if (step < room)
            directions[step] = (uint8_t)record_of(search, at)->came_by;
        at = step_back(search, at);
    }
    return length;
}
