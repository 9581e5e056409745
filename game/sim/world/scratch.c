#include "game/sim/world/scratch.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/level.h"

#include <assert.h>

enum {
    KEEN_HEARING = 16, // few creatures have more, so the widest scans find few ears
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
        grid.corners = 0; // it slips past them
    return ground_create(grid, costs);
}

Scratch *scratch_create(const Level *level)
{
    Scratch *scratch = bt_allocate(1, sizeof *scratch);
    scratch->grid = level_grid(level);
    scratch->sightlines = sightlines_create(scratch->grid);
    for (MoveMode mode = 0; mode < MOVE_MODE_COUNT; mode++)
        scratch->grounds[mode] = ground_for(scratch->grid, mode);
    scratch->occupants = bt_allocate(level_size(level), sizeof *scratch->occupants);
    bitmap_reset(&scratch->bodies, level->width, level->height);
    for (int i = 0; i < EAR_CLASSES; i++)
        bitmap_reset(&scratch->ears[i], level->width, level->height);
    bitmap_reset(&scratch->objects, level->width, level->height);
    bitmap_reset(&scratch->piles, level->width, level->height);
    bitmap_reset(&scratch->doors, level->width, level->height);
    bitmap_reset(&scratch->darkness, level->width, level->height);
    for (int i = 0; i < level_size(level); i++) {
        if (level->tiles[i].is_dark)
            bitmap_put(&scratch->darkness, level_cell(level, i), true);
        if (level->tiles[i].pile.count > 0)
            bitmap_put(&scratch->piles, level_cell(level, i), true);
        if (terrain_info[level->terrain[i]].is_door)
            bitmap_put(&scratch->doors, level_cell(level, i), true);
    }
    return scratch;
}

void scratch_destroy(Scratch *scratch)
{
    if (!scratch)
        return;
    for (MoveMode mode = 0; mode < MOVE_MODE_COUNT; mode++) {
        ground_release(&scratch->grounds[mode]);
        free(scratch->regions[mode]);
    }
    for (int i = 0; i < SHARED_FIELDS; i++)
        distance_field_release(&scratch->fields[i].field);
    for (int i = 0; i < STEP_FLOODS; i++) {
        search_release(&scratch->step_floods[i].search);
        wave_release(&scratch->step_floods[i].wave);
    }

    search_release(&scratch->sound_flood);
    for (Group group = 0; group < GROUP_COUNT; group++)
        free(scratch->groups[group].items);
    bt_text_release(&scratch->label);
    for (int i = 0; i < scratch->slots.count; i++)
        free(scratch->slots.items[i].form);
    free(scratch->slots.items);
    free(scratch->chain.queue.items);
    free(scratch->chain.held_slots.items);
    free(scratch->searched.goals.items);
    free(scratch->free_slots.items);
    free(scratch->turn_order.items);
    side_index_destroy(scratch->sides);
    free(scratch->timers);
    free(scratch->first_objects);
    free(scratch->occupants);
    sightlines_destroy(scratch->sightlines);
    bitmap_release(&scratch->objects);
    bitmap_release(&scratch->bodies);
    for (int i = 0; i < EAR_CLASSES; i++)
        bitmap_release(&scratch->ears[i]);
    bitmap_release(&scratch->piles);
    bitmap_release(&scratch->doors);
    bitmap_release(&scratch->darkness);
    search_release(&scratch->search);
    wave_release(&scratch->wave);
    wave_release(&scratch->rival_wave);
    free(scratch->places.items);
    free(scratch->listeners.items);
    free(scratch);
}

/* A way that closes leaves the regions as they are, since they may err on the side of hope. One
 * that opens keeps them too, unless it joins two. So doors that swing do not have them made again.
 */
static void update_regions(Scratch *scratch, MoveMode mode, Cell cell)
{
    int32_t *regions = scratch->regions[mode];
    if (!regions || grid_kind(&scratch->grid, cell) == TERRAIN_WALL)
        return;
    int32_t *own = &regions[grid_index(&scratch->grid, cell)];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell next = cell_step(cell, direction);
        if (ground_cost(&scratch->grounds[mode], next) == 0)
            continue;
        const int32_t region = regions[grid_index(&scratch->grid, next)];
        if (*own == 0)
            *own = region;
        if (region != *own) {
            scratch_forget_regions(scratch, mode);
            return;
        }
    }
}

void scratch_forget_regions(Scratch *scratch, MoveMode mode)
{
    free(scratch->regions[mode]);
    scratch->regions[mode] = NULL;
}

void scratch_renew_budgets(Scratch *scratch)
{

    scratch->searched.cells = 0;
    scratch->searched.goals.count = 0;
}

void scratch_note_terrain(Scratch *scratch, Cell cell)
{
    const Terrain terrain = (Terrain)grid_kind(&scratch->grid, cell);
    bitmap_put(&scratch->doors, cell, terrain_info[terrain].is_door);
    sightlines_update(scratch->sightlines, cell);
    for (int i = 0; i < SHARED_FIELDS; i++)
        scratch->fields[i].last_use = 0;
    for (int i = 0; i < STEP_FLOODS; i++)
        scratch->step_floods[i].last_use = 0;
    for (MoveMode mode = 0; mode < MOVE_MODE_COUNT; mode++) {
        ground_update(&scratch->grounds[mode], cell);
        update_regions(scratch, mode, cell);
    }
}

SlotNotes *scratch_slot(Scratch *scratch, int slot)
{
    while (scratch->slots.count <= slot)
        *BT_PUSH(scratch->slots) = (SlotNotes){0};
    return &scratch->slots.items[slot];
}

/* A cell's objects are kept in the order of their numbers, whatever their slots. */
static void note_object(Scratch *scratch, const Actor *object, bool is_present)
{
    if (!scratch->first_objects)
        scratch->first_objects =
            bt_allocate(scratch->grid.width * scratch->grid.height, sizeof(int32_t));
    const int32_t own_link = actor_slot(object->id) + 1;
    SlotNotes *notes = scratch_slot(scratch, own_link - 1);
    int32_t *first = &scratch->first_objects[grid_index(&scratch->grid, object->at)];
    int32_t *link = first;
    notes->number = object->number;
    while (*link != 0 && *link != own_link &&
           scratch->slots.items[*link - 1].number <= object->number)
        link = &scratch->slots.items[*link - 1].next_object;
    assert((*link == own_link) != is_present);
    if (is_present)
        notes->next_object = *link;
    *link = is_present ? own_link : notes->next_object;
    bitmap_put(&scratch->objects, object->at, *first != 0);
}

void scratch_note_actor(Scratch *scratch, const Actor *actor, const Species *species, int side,
                        bool is_present)
{
    if (species->kind == KIND_OBJECT)
        note_object(scratch, actor, is_present);
    if (!species->solid)
        return;
    Occupant *occupant = &scratch->occupants[grid_index(&scratch->grid, actor->at)];
    assert(occupant->is_present != is_present);
    *occupant =
        (Occupant){actor->id % (1U << ACTOR_SLOT_BITS), (uint32_t)side % (1U << SPECIES_BITS),
                   actor->status_count > 0, is_present};
    bitmap_put(&scratch->bodies, actor->at, is_present);
    if (scratch->sides)
        side_index_note_actor(scratch->sides, actor, side, is_present);
    int ears = 0;
    for (int i = 0; i < EAR_CLASSES - 1; i++)
        ears += species->senses.hearing > ear_classes[i];
    bitmap_put(&scratch->ears[ears], actor->at, is_present);
}
