/* How tables change by themselves at the start of each turn: entries expire, spread and fade, and
 * the cells in sight take the table's `seen` value. */

#include "game/sim/rules/turn.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/tables.h"

#include <math.h>
#include <string.h>

static const double least_faded = 0.001;

/* A rectangle of cells. `right` and `bottom` are just outside it. */
typedef struct {
    int left, top, right, bottom;
} Area;

static Area area_around(const Level *level, Area inner, int margin)
{
    return (Area){bt_max(inner.left - margin, 0), bt_max(inner.top - margin, 0),
                  bt_min(inner.right + margin, level->width),
                  bt_min(inner.bottom + margin, level->height)};
}

static int area_size(Area area)
{
    return bt_max(area.right - area.left, 0) * bt_max(area.bottom - area.top, 0);
}

/* Builds a table's new entries in one pass over its old ones, in order. */
typedef struct {
    World *world;
    Table *table;
    Table *fresh;
    int next; // the index of the next old entry to copy or replace
    int room; // how many entries may still be added
} Rewrite;

static Rewrite begin_rewrite(World *world, Table *table, Area area)
{
    const int room = bt_clamp(MAX_TABLE_ENTRIES - world->table_entries, 0, area_size(area));
    Table *fresh = &world->cache->spare_table;
    fresh->count = 0;
    table_reserve(fresh, table->count + room);
    return (Rewrite){world, table, fresh, .room = room};
}

static inline bool comes_before(const BtValue *index, Cell cell)
{
    if (index->kind != BT_PLACE)
        return index->kind < BT_PLACE;
    return index->place.y != cell.y ? index->place.y < cell.y : index->place.x < cell.x;
}

static inline void keep_next(Rewrite *rewrite)
{
    table_append(rewrite->fresh, rewrite->table->indexes[rewrite->next],
                 &rewrite->table->beliefs[rewrite->next]);
    rewrite->next++;
}

/* Replaces a cell's entry, or with NULL removes it. Cells must be given in reading order. */
static inline void rewrite_cell(Rewrite *rewrite, Cell cell, const BtBelief *belief)
{
    const Table *table = rewrite->table;
    while (rewrite->next < table->count && comes_before(&table->indexes[rewrite->next], cell))
        keep_next(rewrite);
    const bool exists = rewrite->next < table->count &&
                        table->indexes[rewrite->next].kind == BT_PLACE &&
                        same_cell(table->indexes[rewrite->next].place, cell);
    rewrite->next += exists;
    if (belief && !exists && rewrite->room-- <= 0)
        world_note_limit(rewrite->world, LIMIT_ENTRIES);
    else if (belief)
        table_append(rewrite->fresh, (BtValue){.kind = BT_PLACE, .place = cell}, belief);
}

static void finish_rewrite(Rewrite *rewrite)
{
    Table *table = rewrite->table;
    while (rewrite->next < table->count)
        keep_next(rewrite);
    const Table *fresh = rewrite->fresh;
    rewrite->world->table_entries += fresh->count - table->count;
    table_reserve(table, fresh->count);
    table->count = fresh->count;
    if (fresh->count == 0)
        return;
    memcpy(table->indexes, fresh->indexes, (size_t)fresh->count * sizeof(BtValue));
    memcpy(table->beliefs, fresh->beliefs, (size_t)fresh->count * sizeof(BtBelief));
}

static inline bool conducts(const Level *level, Cell cell)
{
    const TerrainInfo *terrain = &terrain_info[level_terrain(level, cell)];
    return terrain->is_walkable || terrain->is_door;
}

/* The smallest area that holds all the table's cells. */
static Area area_of_entries(const Table *table)
{
    Area area = {INT16_MAX, INT16_MAX, 0, 0};
    for (int i = 0; i < table->count; i++) {
        const Cell cell = table->indexes[i].place;
        if (table->indexes[i].kind == BT_PLACE)
            area = (Area){bt_min(area.left, cell.x), bt_min(area.top, cell.y),
                          bt_max(area.right, cell.x + 1), bt_max(area.bottom, cell.y + 1)};
    }
    return area;
}

/* A number for each cell of an area, with a margin of one cell around it. */
typedef struct {
    double *numbers;
    Area area;
    int width;
} Field;

static inline double *field_at(const Field *field, int x, int y)
{
    return &field->numbers[(y - field->area.top + 1) * field->width + (x - field->area.left + 1)];
}

/* Copies the table's numbers for `area` into a grid. A cell gets minus infinity if it has no
 * number, or if its terrain stops values from spreading. */
static Field lay_out_numbers(World *world, const Table *table, BtValue otherwise, Area area)
{
    const Level *level = world_level(world);
    const int width = area.right - area.left + 2;
    const int size = width * (area.bottom - area.top + 2);
    while (world->cache->numbers.count < size)
        (void)BT_PUSH(world->cache->numbers);
    const Field field = {world->cache->numbers.items, area, width};

    const double usual = otherwise.kind == BT_NUMBER ? otherwise.number : -INFINITY;
    for (int y = area.top - 1; y <= area.bottom; y++) {
        for (int x = area.left - 1; x <= area.right; x++)
            *field_at(&field, x, y) = conducts(level, cell_at(x, y)) ? usual : -INFINITY;
    }
    for (int i = 0; i < table->count; i++) {
        const Cell cell = table->indexes[i].place;
        const BtValue *value = &table->beliefs[i].value;
        if (table->indexes[i].kind == BT_PLACE && conducts(level, cell))
            *field_at(&field, cell.x, cell.y) =
                value->kind == BT_NUMBER ? value->number : -INFINITY;
    }
    return field;
}

static inline double higher(double a, double b)
{
    return a > b ? a : b;
}

static inline double highest_neighbour(const double *here, int width)
{
    const double above = higher(higher(here[-width - 1], here[-width]), here[-width + 1]);
    const double below = higher(higher(here[width - 1], here[width]), here[width + 1]);
    return higher(higher(above, below), higher(here[-1], here[1]));
}

static void spread(World *world, Table *table, const BtTable *rules)
{
    const Level *level = world_level(world);
    const Area area = area_around(level, area_of_entries(table), 1);
    if (area_size(area) == 0 || !world_spend_work(world, area_size(area) + table->count))
        return;

    const Field field = lay_out_numbers(world, table, rules->otherwise, area);
    Rewrite rewrite = begin_rewrite(world, table, area);
    BtBelief belief = {.value = bt_number(0), .turn = world->turn, .source = SOURCE_SPREAD};
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            const double *here = field_at(&field, x, y);
            belief.value.number = rules->spread * highest_neighbour(here, field.width);
            if (belief.value.number <= *here || !conducts(level, cell_at(x, y)))
                continue;
            const bool is_default = rules->otherwise.kind == BT_NUMBER &&
                                    belief.value.number == rules->otherwise.number;
            rewrite_cell(&rewrite, cell_at(x, y), is_default ? NULL : &belief);
        }
    }
    finish_rewrite(&rewrite);
}

static void fade(World *world, Table *table, const BtTable *rules)
{
    const double otherwise = rules->otherwise.kind == BT_NUMBER ? rules->otherwise.number : 0;
    int dropped = 0;
    for (int i = 0; i < table->count; i++) {
        BtValue *value = &table->beliefs[i].value;
        if (value->kind != BT_NUMBER)
            continue;
        value->number *= rules->fade;
        if (fabs(value->number) <= least_faded || value->number == otherwise) {
            *value = bt_unset();
            dropped++;
        }
    }
    if (dropped > 0)
        table_drop_unset(table, world->turn);
    world->table_entries -= dropped;
}

static void spread_and_fade(World *world, BT_UNUSED const Actor *owner, Table *table,
                            const BtTable *rules)
{
    if (table->changed_on == world->turn) // another pack member has already updated the table
        return;
    table->changed_on = world->turn;
    if (rules->spread > 0)
        spread(world, table, rules);
    if (rules->fade < 1)
        fade(world, table, rules);
}

static bool area_contains(Area area, Cell cell)
{
    return cell.x >= area.left && cell.x < area.right && cell.y >= area.top && cell.y < area.bottom;
}

static void remove_seen_cells(World *world, const Actor *owner, Table *table, Area area)
{
    const int count = table->count;
    for (int i = 0; i < count; i++) {
        const BtValue index = table->indexes[i];
        if (index.kind == BT_PLACE && area_contains(area, index.place) &&
            sees_cell(world, owner, index.place))
            table->beliefs[i].value = bt_unset();
    }
    table_drop_unset(table, world->turn);
    world->table_entries -= count - table->count;
}

static void set_seen_cells(World *world, const Actor *owner, Table *table, Area area, BtValue value)
{
    const BtBelief belief = {.value = value, .turn = world->turn, .source = SOURCE_EYE};
    Rewrite rewrite = begin_rewrite(world, table, area);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            if (sees_cell(world, owner, cell_at(x, y)))
                rewrite_cell(&rewrite, cell_at(x, y), &belief);
        }
    }
    finish_rewrite(&rewrite);
}

static void mark_seen(World *world, const Actor *owner, Table *table, const BtTable *rules)
{
    if (!rules->has_seen || owner->body == BODY_ASLEEP)
        return;
    const Area own_cell = {owner->at.x, owner->at.y, owner->at.x + 1, owner->at.y + 1};
    const Area area =
        area_around(world_level(world), own_cell, sight_reach(stats_of(world, owner)));
    const bool removes =
        rules->seen.kind == BT_UNSET || bt_value_same(rules->seen, rules->otherwise);
    if ((removes && table->count == 0) ||
        !world_spend_work(world, 4 * area_size(area) + table->count))
        return;
    if (removes)
        remove_seen_cells(world, owner, table, area);
    else
        set_seen_cells(world, owner, table, area, rules->seen);
}

typedef void TableChange(World *world, const Actor *owner, Table *table, const BtTable *rules);

static void change_each_table(World *world, TableChange *change)
{
    for (int position = 0; position < world->cache->turn_order.count; position++) {
        const Actor *actor = world_queued_actor(world, position);
        if (!actor || actor->level != world->level)
            continue;
        EACH_TABLE_KEY(key, species_of(world, actor)->tree)
        {
            Table *table = table_of(world, actor, key);
            if (table)
                change(world, actor, table, key->table);
        }
    }
}

static void drop_old_entries(Table *table, const Actor *owner, void *context)
{
    World *world = context;
    if (owner && owner->body == BODY_DEAD)
        table_release(table);
    else if (table->has_deadlines)
        table_drop_unset(table, world->turn);
    world->table_entries += table->count;
}

void update_tables(World *world)
{
    world->table_entries = 0;
    world_visit_tables(world, drop_old_entries, world);
    change_each_table(world, spread_and_fade);
    change_each_table(world, mark_seen);
}
