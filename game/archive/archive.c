#include "game/archive/archive.h"

#include "game/sim/world/items.h"
#include "game/sim/world/tables.h"
#include "game/sim/world/world.h"

/* These field names are the save format. A release may add a field, but must never rename one. */

static void whole(Archive *archive, const char *name, int32_t *value)
{
    archive->number(archive, name, value, 0, 2 * BT_LARGEST + 1);
}

bool archive_reserve(Archive *archive, int count, size_t size)
{
    const bool fits = size == 0 || (size_t)count < archive->room / size;
    archive->room = fits ? archive->room - (size_t)count * size : 0;
    archive->is_stopped |= !fits;
    return fits;
}

void archive_flag(Archive *archive, const char *name, bool *value)
{
    int32_t number = *value;
    archive->number(archive, name, &number, 0, 1);
    if (archive->is_reading)
        *value = number != 0;
}

void archive_id(Archive *archive, const char *name, ActorId *value)
{
    int32_t number = (int32_t)*value;
    archive->number(archive, name, &number, 0, INT32_MAX);
    if (archive->is_reading)
        *value = (ActorId)number;
}

void archive_cell(Archive *archive, const char *name, Cell *value, const Level *level)
{
    int32_t x = value->x;
    int32_t y = value->y;
    archive->open(archive, name, NULL, 0);
    archive->number(archive, "x", &x, level ? 0 : INT16_MIN, level ? level->width - 1 : INT16_MAX);
    archive->number(archive, "y", &y, level ? 0 : INT16_MIN, level ? level->height - 1 : INT16_MAX);
    archive->close(archive);
    if (archive->is_reading)
        *value = cell_at(x, y);
}

/* Opens a list. When reading, it also allocates zeroed items. */
#define OPEN_LIST(archive, name, list, most)                                     \
    do {                                                                         \
        (archive)->open((archive), (name), &(list).count, (most));               \
        if ((archive)->is_reading) {                                             \
            if (!archive_reserve((archive), (list).count, sizeof *(list).items)) \
                (list).count = 0;                                                \
            (list).items = bt_allocate((list).count, sizeof *(list).items);      \
            (list).capacity = (list).count;                                      \
        }                                                                        \
    } while (0)

/* A version 1 save has one expiry turn for all the smoke on a level. */
static void read_old_smoke(Archive *archive, Level *level)
{
    int32_t until = 0;
    whole(archive, "smoke_until", &until);
    for (int i = 0; until > 0 && i < level_size(level); i++) {
        if (level->terrain[i] == TERRAIN_SMOKE)
            *BT_PUSH(level->timed) =
                (TimedTerrain){level_cell(level, i), TERRAIN_SMOKE, TERRAIN_FLOOR, until};
    }
}

static void archive_timed_terrain(Archive *archive, Level *level)
{
    OPEN_LIST(archive, "timed_terrain", level->timed, level_size(level));
    for (int i = 0; i < level->timed.count; i++) {
        TimedTerrain *timer = &level->timed.items[i];
        archive->open(archive, NULL, NULL, 0);
        archive_cell(archive, "at", &timer->at, level);
        archive->choice(archive, "became", (int *)&timer->became, terrain_names);
        archive->choice(archive, "was", (int *)&timer->was, terrain_names);
        whole(archive, "until", &timer->until);
        archive->close(archive);
    }
    archive->close(archive);
    if (archive->is_reading)
        read_old_smoke(archive, level);
}

static void archive_fleeting_piles(Archive *archive, Level *level)
{
    OPEN_LIST(archive, "fleeting_piles", level->fleeting, BT_LARGEST);
    for (int i = 0; i < level->fleeting.count; i++) {
        FleetingPile *fleeting = &level->fleeting.items[i];
        int32_t count = fleeting->pile.count;
        archive->open(archive, NULL, NULL, 0);
        archive_cell(archive, "at", &fleeting->at, level);
        archive->code(archive, "item", &fleeting->pile.item, CODE_ITEM);
        archive->number(archive, "count", &count, 0, MAX_STACK);
        whole(archive, "gone_after", &fleeting->gone_after);
        archive->close(archive);
        if (archive->is_reading)
            fleeting->pile.count = (uint8_t)count;
    }
    archive->close(archive);
}

static void archive_trail(Archive *archive, Level *level)
{
    int count = 0;
    Footprint prints[TRAIL_LENGTH] = {0};
    for (int i = 0; i < TRAIL_LENGTH; i++) {
        if (level->trail[i].turn > 0)
            prints[count++] = level->trail[i];
    }
    archive->open(archive, "trail", &count, TRAIL_LENGTH);
    for (int i = 0; i < count; i++) {
        archive->open(archive, NULL, NULL, 0);
        archive_cell(archive, "at", &prints[i].at, level);
        whole(archive, "turn", &prints[i].turn);
        archive->close(archive);
        if (archive->is_reading)
            level->trail[prints[i].turn % TRAIL_LENGTH] = prints[i];
    }
    archive->close(archive);
}

static CellLayer counts(void *first, int limit)
{
    return (CellLayer){first, sizeof(Tile), NOT_A_CODE, .limit = limit};
}

static CellLayer remembered(uint8_t *first, Code code)
{
    return (CellLayer){first, sizeof(Tile), code, .starts_at_one = true};
}

static void archive_layers(Archive *archive, Level *level)
{
    Tile *tile = level->tiles;
    archive->layer(archive, "terrain", level, (CellLayer){level->terrain, 1, CODE_TERRAIN});
    archive->layer(archive, "dark", level, counts(&tile->is_dark, 2));
    archive->layer(archive, "blows", level, counts(&tile->blows, MAX_STACK));
    archive->layer(archive, "item", level, (CellLayer){&tile->pile.item, sizeof *tile, CODE_ITEM});
    archive->layer(archive, "item_count", level, counts(&tile->pile.count, MAX_STACK + 1));
    archive->layer(archive, "item_owned", level, counts(&tile->pile.is_owned, 2));
    archive->layer(archive, "seen_terrain", level, remembered(&tile->seen_terrain, CODE_TERRAIN));
    archive->layer(archive, "seen_item", level, remembered(&tile->seen_item, CODE_ITEM));
    for (int i = 0; archive->is_reading && i < level_size(level); i++) {
        // Renumbering may have given an empty pile a nonzero item, so reset the pile.
        if (tile[i].pile.count == 0)
            tile[i].pile = (Pile){0};
    }
}

static void archive_level(Archive *archive, Level *level)
{
    archive->open(archive, NULL, NULL, 0);
    archive->number(archive, "width", &level->width, 1, MAX_LEVEL_SIDE);
    archive->number(archive, "height", &level->height, 1, MAX_LEVEL_SIDE);
    if (archive->is_reading && !archive_reserve(archive, level_size(level), 1 + sizeof(Tile)))
        level->width = level->height = 1;
    if (archive->is_reading)
        *level = level_create(level->width, level->height);
    archive->symbol(archive, "title", &level->title);
    archive->symbol(archive, "intro", &level->intro);
    whole(archive, "changes", &level->changes);
    archive_layers(archive, level);
    archive_timed_terrain(archive, level);
    archive_fleeting_piles(archive, level);
    archive_trail(archive, level);
    archive->close(archive);
}

static void archive_plan(Archive *archive, Plan *plan, const Level *level)
{
    static const char *const kinds[] = {"none", "direct", "detour", "escape", NULL};
    archive->open(archive, "plan", NULL, 0);
    archive->choice(archive, "kind", (int *)&plan->kind, kinds);
    archive_cell(archive, "goal", &plan->goal, NULL);
    whole(archive, "within", &plan->within);
    archive_cell(archive, "from", &plan->from, level);
    archive->number(archive, "next", &plan->next, 0, PLAN_STEPS);
    whole(archive, "length", &plan->length);
    whole(archive, "level_changes", &plan->level_changes);
    whole(archive, "used_on", &plan->used_on);
    archive->number(archive, "blocked_for", &plan->blocked_for, 0, MAX_WAITS - 1);
    int count = plan->length < PLAN_STEPS ? plan->length : PLAN_STEPS;
    archive->open(archive, "steps", &count, PLAN_STEPS);
    for (int i = 0; i < count; i++)
        archive->code(archive, NULL, &plan->steps[i], CODE_DIRECTION);
    archive->close(archive);
    archive->close(archive);
}

static void archive_statuses(Archive *archive, const World *world, Actor *actor)
{
    archive->open(archive, "statuses", &actor->status_count, MAX_STATUSES);
    for (int i = 0; i < actor->status_count; i++) {
        Status *status = &actor->statuses[i];
        archive->open(archive, NULL, NULL, 0);
        archive->number(archive, "status", &status->species, 0, world->cast->count - 1);
        whole(archive, "since", &status->since);
        whole(archive, "until", &status->until);
        archive->close(archive);
    }
    archive->close(archive);
}

/* A version 1 save stores a turn until which the actor leaves no scent. This converts that field to
 * a status. */
static void read_old_scent_mask(Archive *archive, const World *world, Actor *actor)
{
    int32_t until = 0;
    whole(archive, "unscented_until", &until);
    for (int i = 0; until - 1 > world->turn && i < world->cast->count; i++) {
        const Species *species = world->cast->species[i];
        if (species->kind == KIND_STATUS &&
            has_skill(&species->status.stats, SKILL_LEAVE_NO_SCENT) &&
            actor->status_count < MAX_STATUSES) {
            actor->statuses[actor->status_count++] = (Status){i, world->turn, until - 1};
            return;
        }
    }
}

static void archive_life(Archive *archive, World *world, Actor *actor)
{
    const Level *level = &world->levels.items[actor->level];
    archive_cell(archive, "home", &actor->home, NULL);
    archive->choice(archive, "facing", (int *)&actor->facing, direction_names);
    archive->number(archive, "energy", &actor->energy, 0, NORMAL_SPEED - 1);
    whole(archive, "body_until", &actor->body_until);
    archive_cell(archive, "aim", &actor->aim, level);
    archive->number(archive, "awareness", &actor->awareness, 0, MAX_AWARENESS);
    archive->choice(archive, "alertness", (int *)&actor->alertness, alertness_names);
    archive_id(archive, "felt", &actor->felt);
    whole(archive, "felt_on", &actor->felt_on);
    whole(archive, "noise_volume", &actor->noise_volume);
    whole(archive, "roused_until", &actor->roused_until);

    archive->symbol(archive, "pack", &actor->pack);
    archive->symbol(archive, "winding", &actor->winding);
    whole(archive, "gone_after", &actor->gone_after);
    archive_id(archive, "master", &actor->master);
    archive_id(archive, "quarry", &actor->quarry);
    archive->number(archive, "light", &actor->light, 0, MAX_RADIUS);
    archive_statuses(archive, world, actor);
    if (archive->is_reading)
        read_old_scent_mask(archive, world, actor);
    archive_plan(archive, &actor->plan, level);

    archive->open(archive, "carried", NULL, 0);
    EACH_ITEM (item, world->cast) {
        int32_t count = actor->carried[item];
        archive->number(archive, item_of(world, item)->name, &count, 0, MAX_STACK);
        if (archive->is_reading)
            actor->carried[item] = (uint8_t)count;
    }
    archive->close(archive);
    archive->open(archive, "percepts", NULL, 0);
    for (Percept percept = 0; percept < PERCEPT_COUNT; percept++)
        archive->belief(archive, percept_keys[percept].name, &actor->percepts[percept]);
    archive->close(archive);
}

static void archive_actor(Archive *archive, World *world, int slot)
{
    Actor *actor = &world->actors.items[slot];
    archive->open(archive, NULL, NULL, 0);
    int32_t generation = (int32_t)(actor->id >> ACTOR_SLOT_BITS);
    archive->number(archive, "generation", &generation, 1, ACTOR_GENERATIONS - 1);
    if (archive->is_reading)
        actor->id = (ActorId)generation << ACTOR_SLOT_BITS | (ActorId)slot;
    archive->number(archive, "number", &actor->number, 0, BT_LARGEST);
    archive->number(archive, "creature", &actor->species, 0, world->cast->count - 1);
    archive->symbol(archive, "name", &actor->name);
    archive->number(archive, "level", &actor->level, 0, world->levels.count - 1);
    archive_cell(archive, "at", &actor->at, &world->levels.items[actor->level]);
    archive->choice(archive, "body", (int *)&actor->body, body_names);
    archive->number(archive, "max_hp", &actor->max_hp, 1, MAX_HP);
    archive->number(archive, "hp", &actor->hp, 0, actor->max_hp);
    archive_life(archive, world, actor);

    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (agent.tree)
        archive->mind(archive, "mind", &agent);
    if (archive->is_reading && agent.tree &&
        archive_reserve(archive, bt_tree_table_count(agent.tree), sizeof(Table)))
        tables_match_tree(world, actor);
    archive->close(archive);
}

static void archive_pack_key(Archive *archive, const World *world, PackKey *entry)
{
    archive->open(archive, NULL, NULL, 0);
    archive->symbol(archive, "pack", &entry->pack);
    archive->number(archive, "level", &entry->level, 0, world->levels.count - 1);
    archive->symbol(archive, "key", &entry->key);
    archive_id(archive, "writer", &entry->writer);
    archive->belief(archive, "belief", &entry->belief);

    archive->close(archive);
}

typedef struct {
    BT_LIST(Table *) tables;
    int entries;
} TableCensus;

static void count_table(Table *table, BT_UNUSED const Actor *owner, void *context)
{
    TableCensus *census = context;
    *BT_PUSH(census->tables) = table;
    census->entries += table->count;
}

typedef struct {
    int32_t table; // the table's position in the order of world_visit_tables
    BtBelief index, belief;
} StoredEntry;

static void archive_entry(Archive *archive, const TableCensus *census, StoredEntry *entry)
{
    archive->open(archive, NULL, NULL, 0);
    archive->number(archive, "table", &entry->table, 0, census->tables.count - 1);
    archive->belief(archive, "index", &entry->index);
    archive->belief(archive, "belief", &entry->belief);
    archive->close(archive);
}

static void read_entries(Archive *archive, const TableCensus *census)
{
    archive_reserve(archive, census->entries, 2 * (sizeof(BtValue) + sizeof(BtBelief)));
    for (int i = 0; i < census->entries && !archive->is_stopped; i++) {
        StoredEntry entry = {0};
        archive_entry(archive, census, &entry);
        if (!(BT_KINDS(entry.index.value.kind) & BT_INDEX_KINDS))
            continue;
        // A save lists a table's entries in order, but loading may renumber the ids of piles, so an
        // insertion may shift other entries. Each shifted entry is charged as one byte against the
        // memory limit, so that a shuffled table cannot hang the game.
        archive_reserve(archive,
                        table_put(census->tables.items[entry.table], entry.index.value,
                                  entry.belief, bt_unset()),
                        1);
    }
}

/* The entries of all tables form one list, so that a save can stream them, however many there
 * are. */
static void archive_tables(Archive *archive, World *world)
{
    TableCensus census = {0};
    world_visit_tables(world, count_table, &census);
    archive->open(archive, "entries", &census.entries,
                  census.tables.count > 0 ? MAX_TABLE_ENTRIES : 0);
    for (int i = 0; !archive->is_reading && i < census.tables.count; i++) {
        const Table *table = census.tables.items[i];
        for (int j = 0; j < table->count && !archive->is_stopped; j++)
            archive_entry(archive, &census,
                          &(StoredEntry){i, {table->indexes[j]}, table->beliefs[j]});
    }
    if (archive->is_reading) {
        read_entries(archive, &census);
        world->table_entries = census.entries;
    }
    archive->close(archive);
    free(census.tables.items);
}

static void archive_clock(Archive *archive, World *world)
{
    archive->bits(archive, "seed", &world->seed);
    archive->number(archive, "turn", &world->turn, 0, BT_LARGEST);
    archive->number(archive, "first_hour", &world->first_hour, 0, HOURS_PER_DAY - 1);
    archive->open(archive, "tiers", NULL, 0);
    whole(archive, "near", &world->tiers.near);
    whole(archive, "far", &world->tiers.far);
    archive->number(archive, "every", &world->tiers.every, world->tiers.near > 0, BT_LARGEST);
    archive->close(archive);
}

void archive_world(Archive *archive, World *world)
{
    assert(!archive->is_reading || (world->levels.count == 0 && world->actors.count == 0));
    archive_clock(archive, world);
    archive->choice(archive, "outcome", (int *)&world->outcome, outcome_names);
    archive_flag(archive, "ghost", &world->is_ghost);
    whole(archive, "pack_size", &world->pack_size);
    archive_id(archive, "player", &world->player);
    archive->number(archive, "spawned", &world->spawned, 0, BT_LARGEST);

    OPEN_LIST(archive, "levels", world->levels, MAX_LEVELS);
    for (int i = 0; i < world->levels.count; i++)
        archive_level(archive, &world->levels.items[i]);
    archive->close(archive);
    if (world->levels.count == 0)
        return;
    archive->number(archive, "level", &world->level, 0, world->levels.count - 1);

    OPEN_LIST(archive, "pack_keys", world->pack_keys, BT_LARGEST);
    for (int i = 0; i < world->pack_keys.count; i++)
        archive_pack_key(archive, world, &world->pack_keys.items[i]);
    archive->close(archive);

    OPEN_LIST(archive, "actors", world->actors, MAX_ACTORS);
    if (archive->is_reading &&
        !archive_reserve(archive, world->actors.count, world->cast->mind_size))
        world->actors.count = 0;
    if (archive->is_reading)
        world->minds = bt_allocate(world->actors.count, world->cast->mind_size);
    for (int slot = 0; slot < world->actors.count && !archive->is_stopped; slot++)
        archive_actor(archive, world, slot);
    archive->close(archive);
    if (world->cast->has_tables)
        archive_tables(archive, world);
}
