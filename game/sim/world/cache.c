#include "game/sim/world/cache.h"

#include <assert.h>

enum {
    INNER_WALL = TERRAIN_COUNT, // a kind of cell: a wall that is not on the map's border
    // The upper limit of the middle class in `ear_classes`. Few creatures hear better, so the top
    // class, which a sound must scan over the widest area, stays small.
    KEEN_HEARING = 16,
};

const int ear_classes[EAR_CLASSES] = {ORDINARY_HEARING, KEEN_HEARING, MAX_HEARING};

static Ground ground_for(Grid grid, MoveMode mode)
{
    StepCosts costs = {0};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        const TerrainInfo *info = &terrain_info[terrain];
        costs.of[terrain] = mode == MOVE_AS_SOUND ? info->sound_cost : info->is_walkable;
    }
    if (mode == MOVE_THROUGH_DOORS)
        costs.of[TERRAIN_CLOSED_DOOR] = 2;
    if (mode == MOVE_AS_SOUND)
        grid.corners = 0; // sound passes corners
    return ground_create(grid, costs);
}

static void note_inner_wall(WorldCache *cache, Cell cell)
{
    const Grid *grid = &cache->grid;
    const bool is_inner = grid_kind(grid, cell) == TERRAIN_WALL && !grid_is_on_border(grid, cell);
    cache->inner_walls[grid_index(grid, cell)] =
        (uint8_t)(is_inner ? INNER_WALL : grid_kind(grid, cell));
}

static Grid grid_with_inner_walls(WorldCache *cache)
{
    Grid grid = cache->grid;
    if (!cache->inner_walls) {
        cache->inner_walls = bt_allocate(grid.width * grid.height, sizeof *cache->inner_walls);
        for (int i = 0; i < grid.width * grid.height; i++)
            note_inner_wall(cache, cell_at(i % grid.width, i / grid.width));
    }
    grid.cells = cache->inner_walls;
    grid.opaque |= 1U << INNER_WALL;
    grid.corners |= 1U << INNER_WALL;
    return grid;
}

void cache_need_ground(WorldCache *cache, MoveMode mode, uint32_t walks_on, bool opens_doors)
{
    if (cache->grounds[mode].exits)
        return;
    StepCosts costs = {.of = {[INNER_WALL] = walks_on >> TERRAIN_WALL & 1}};
    for (Terrain terrain = TERRAIN_WALL + 1; terrain < TERRAIN_COUNT; terrain++)
        costs.of[terrain] = walks_on >> terrain & 1;
    if (opens_doors && costs.of[TERRAIN_OPEN_DOOR] && !costs.of[TERRAIN_CLOSED_DOOR])
        costs.of[TERRAIN_CLOSED_DOOR] = 2;
    cache->grounds[mode] =
        ground_create(costs.of[INNER_WALL] ? grid_with_inner_walls(cache) : cache->grid, costs);
}

static void forget_floods(WorldCache *cache)
{
    for (int i = 0; i < SHARED_FIELDS; i++)
        cache->fields[i].last_use = 0;
    for (int i = 0; i < STEP_FLOODS; i++)
        cache->step_floods[i].last_use = 0;
}

void cache_forget_listed_grounds(WorldCache *cache)
{
    forget_floods(cache);
    for (MoveMode mode = MOVE_AS_LISTED; mode < MOVE_MODE_COUNT; mode++) {
        ground_release(&cache->grounds[mode]);
        cache->grounds[mode] = (Ground){0};
        cache_forget_regions(cache, mode);
    }
}

WorldCache *cache_create(const Level *level)
{
    WorldCache *cache = bt_allocate(1, sizeof *cache);
    cache->grid = level_grid(level);
    cache->sightlines = sightlines_create(cache->grid);
    for (MoveMode mode = 0; mode < MOVE_AS_LISTED; mode++)
        cache->grounds[mode] = ground_for(cache->grid, mode);
    cache->occupants = bt_allocate(level_size(level), sizeof *cache->occupants);
    bitmap_reset(&cache->bodies, level->width, level->height);
    for (int i = 0; i < EAR_CLASSES; i++)
        bitmap_reset(&cache->ears[i], level->width, level->height);
    bitmap_reset(&cache->objects, level->width, level->height);
    bitmap_reset(&cache->dangers, level->width, level->height);
    bitmap_reset(&cache->piles, level->width, level->height);
    bitmap_reset(&cache->doors, level->width, level->height);
    bitmap_reset(&cache->darkness, level->width, level->height);
    for (int i = 0; i < level_size(level); i++) {
        if (level->tiles[i].is_dark)
            bitmap_put(&cache->darkness, level_cell(level, i), true);
        if (level->tiles[i].pile.count > 0)
            bitmap_put(&cache->piles, level_cell(level, i), true);
        if (terrain_info[level->terrain[i]].is_door)
            bitmap_put(&cache->doors, level_cell(level, i), true);
    }
    return cache;
}

void cache_destroy(WorldCache *cache)
{
    if (!cache)
        return;
    for (MoveMode mode = 0; mode < MOVE_MODE_COUNT; mode++) {
        ground_release(&cache->grounds[mode]);
        free(cache->regions[mode]);
    }
    for (int i = 0; i < SHARED_FIELDS; i++)
        distance_field_release(&cache->fields[i].field);
    for (int i = 0; i < STEP_FLOODS; i++) {
        search_release(&cache->step_floods[i].search);
        wave_release(&cache->step_floods[i].wave);
    }

    search_release(&cache->sound_flood);
    for (int depth = 0; depth <= MAX_FORMULA_DEPTH; depth++) {
        for (Group group = 0; group < GROUP_COUNT; group++)
            free(cache->groups[depth][group].items);
    }
    bt_text_release(&cache->label);
    table_release(&cache->spare_table);
    free(cache->numbers.items);
    for (int i = 0; i < cache->slots.count; i++)
        free(cache->slots.items[i].stats);
    free(cache->slots.items);
    free(cache->chain.queue.items);
    free(cache->chain.held_slots.items);
    free(cache->searched.goals.items);
    free(cache->free_slots.items);
    free(cache->turn_order.items);
    side_index_destroy(cache->sides);
    free(cache->timers);
    free(cache->first_objects);
    free(cache->occupants);
    sightlines_destroy(cache->sightlines);
    bitmap_release(&cache->objects);
    bitmap_release(&cache->bodies);
    for (int i = 0; i < EAR_CLASSES; i++)
        bitmap_release(&cache->ears[i]);
    bitmap_release(&cache->piles);
    bitmap_release(&cache->dangers);
    free(cache->inner_walls);
    weighted_search_release(&cache->weighted_search);
    bitmap_release(&cache->doors);
    bitmap_release(&cache->darkness);
    search_release(&cache->search);
    wave_release(&cache->wave);
    wave_release(&cache->rival_wave);
    free(cache->places.items);
    free(cache->listeners.items);
    free(cache);
}

/* Updates the map of connected regions after a cell has changed. The map may join two separate
 * areas, but must never split a connected one. So it is discarded only when a newly opened cell
 * joins two regions, and not each time that a door moves. */
static void update_regions(WorldCache *cache, MoveMode mode, Cell cell)
{
    int32_t *regions = cache->regions[mode];
    if (!regions || grid_kind(&cache->grounds[mode].grid, cell) == TERRAIN_WALL)
        return;
    int32_t *own = &regions[grid_index(&cache->grid, cell)];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell next = cell_step(cell, direction);
        if (ground_cost(&cache->grounds[mode], next) == 0)
            continue;
        const int32_t region = regions[grid_index(&cache->grid, next)];
        if (*own == 0)
            *own = region;
        if (region != *own) {
            cache_forget_regions(cache, mode);
            return;
        }
    }
}

void cache_forget_regions(WorldCache *cache, MoveMode mode)
{
    free(cache->regions[mode]);
    cache->regions[mode] = NULL;
}

void cache_renew_budgets(WorldCache *cache)
{

    cache->work = 0;
    cache->searched.cells = 0;
    cache->searched.goals.count = 0;
}

void cache_note_terrain(WorldCache *cache, Cell cell)
{
    const Terrain terrain = (Terrain)grid_kind(&cache->grid, cell);
    bitmap_put(&cache->doors, cell, terrain_info[terrain].is_door);
    sightlines_update(cache->sightlines, cell);
    if (cache->inner_walls)
        note_inner_wall(cache, cell);
    forget_floods(cache);
    for (MoveMode mode = 0; mode < MOVE_MODE_COUNT; mode++) {
        if (!cache->grounds[mode].exits)
            continue;
        ground_update(&cache->grounds[mode], cell);
        update_regions(cache, mode, cell);
    }
}

SlotNotes *cache_slot(WorldCache *cache, int slot)
{
    while (cache->slots.count <= slot)
        *BT_PUSH(cache->slots) = (SlotNotes){0};
    return &cache->slots.items[slot];
}

/* Adds the object to its cell's list, or removes it. The list is sorted by spawn order, not by
 * position in the actor array. */
static void note_object(WorldCache *cache, const Actor *object, bool is_present)
{
    if (!cache->first_objects)
        cache->first_objects = bt_allocate(cache->grid.width * cache->grid.height, sizeof(int32_t));
    const int32_t own_link = actor_slot(object->id) + 1;
    SlotNotes *notes = cache_slot(cache, own_link - 1);
    int32_t *first = &cache->first_objects[grid_index(&cache->grid, object->at)];
    int32_t *link = first;
    notes->number = object->number;
    while (*link != 0 && *link != own_link &&
           cache->slots.items[*link - 1].number <= object->number)
        link = &cache->slots.items[*link - 1].next_object;
    assert((*link == own_link) != is_present);
    if (is_present)
        notes->next_object = *link;
    *link = is_present ? own_link : notes->next_object;
    bitmap_put(&cache->objects, object->at, *first != 0);
}

void cache_note_actor(WorldCache *cache, const Actor *actor, const Species *species, int hearing,
                      int side, bool is_present)
{
    if (species->kind == KIND_OBJECT) {
        note_object(cache, actor, is_present);
        // A cell stays marked in `dangers` until its last object is gone, even if the dangerous
        // object left earlier.
        if (species->body.object.danger.json || !bitmap_has(&cache->objects, actor->at))
            bitmap_put(&cache->dangers, actor->at, bitmap_has(&cache->objects, actor->at));
    }
    if (!species->body.solid)
        return;
    Occupant *occupant = &cache->occupants[grid_index(&cache->grid, actor->at)];
    assert(occupant->is_present != is_present);
    *occupant =
        (Occupant){actor->id % (1U << ACTOR_SLOT_BITS), (uint32_t)side % (1U << SPECIES_BITS),
                   actor->status_count > 0, is_present};
    bitmap_put(&cache->bodies, actor->at, is_present);
    if (cache->sides)
        side_index_note_actor(cache->sides, actor, side, is_present);
    int ears = 0;
    for (int i = 0; i < EAR_CLASSES - 1; i++)
        ears += hearing > ear_classes[i];
    bitmap_put(&cache->ears[ears], actor->at, is_present);
}
