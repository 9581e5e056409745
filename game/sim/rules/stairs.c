#include "game/sim/rules/stairs.h"

#include "game/sim/rules/triggers.h"
#include "game/sim/world/items.h"
#include "game/sim/world/pack.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/spawn.h"

enum {
    FOLLOWING_DISTANCE = 5, // a pet this near comes along
};

static int way_of(const World *world, const Actor *actor)
{
    const Terrain terrain = level_terrain(world_level(world), actor->at);
    return (terrain == TERRAIN_STAIRS_DOWN) - (terrain == TERRAIN_STAIRS_UP);
}

static const char *check_stairs(const World *world, const Actor *actor, BT_UNUSED Action action)
{
    if (!is_player(world, actor))
        return "only the player takes stairs";
    if (way_of(world, actor) == 0)
        return "there are no stairs here";
    const bool leaves_dungeon = world->levels.count > 1 && world->level + way_of(world, actor) < 0;
    return leaves_dungeon && carried_with_tag(world, actor, TAG_QUEST) == NO_ITEM
               ? "there is no leaving without what you came for"
               : NULL;
}

/* The move itself waits for the end of the go, since a tree may be in mid-tick. */
static void take_stairs(World *world, Actor *actor, BT_UNUSED Action action)
{
    const int level = world->level + way_of(world, actor);
    if (level < 0 || level >= world->levels.count)
        world->outcome = OUTCOME_WON;
}

const ActionRules rules_stairs = {"take_stairs", "took the stairs", check_stairs, take_stairs};

static Cell find_terrain(const Level *level, Terrain terrain)
{
    for (int i = 0; i < level_size(level); i++) {
        if (level->terrain[i] == terrain)
            return level_cell(level, i);
    }
    return (Cell){0, 0};
}

/* What it believed was about places on another level. */
static void arrive(World *world, Actor *actor, Cell cell)
{
    actor->level = world->level;
    actor->home = actor->aim = cell;
    actor->plan = (Plan){0};
    const BtBelief left_behind = {.turn = world->turn, .source = SOURCE_STAIRS};
    for (Percept percept = 0; percept < PERCEPT_COUNT; percept++) {
        BtBelief *belief = &actor->percepts[percept];
        if (belief->value.kind != BT_UNSET &&
            (belief->expires == 0 || belief->expires > world->turn))
            *belief = left_behind;
        belief->value = bt_unset();
    }
    world_place(world, actor, cell);
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (agent.tree)
        bt_halt(&agent);
    if (world_trace_for(world, actor))
        bt_trace_note_halt(world_trace_for(world, actor));
    for (BtKey key = 1; agent.tree && key <= bt_tree_own_key_count(agent.tree); key++) {
        if (bt_value_has_place(bt_board_slot(&agent, key)->value))
            *bt_board_slot(&agent, key) = left_behind;
    }
    pack_join(world, actor);
    trigger_entry(world, actor);
}

static bool comes_along(const World *world, const Actor *pet, int level, Cell stairs)
{
    const BtValue order = pet->percepts[PERCEPT_ORDER].value;
    return pet->level == level && pet->body == BODY_READY &&
           species_of(world, pet)->role == ROLE_PET && !species_of(world, pet)->fixed &&
           cell_distance(pet->at, stairs) <= FOLLOWING_DISTANCE &&
           !bt_value_same(order, bt_known_text(order_names[ORDER_STAY]));
}

void finish_climb(World *world)
{
    Actor *player = world_player(world);
    const int way = way_of(world, player);
    const int old_level = world->level;
    const Cell old_stairs = player->at;
    world->level += way;
    world_index(world);

    const Cell stairs =
        find_terrain(world_level(world), way > 0 ? TERRAIN_STAIRS_UP : TERRAIN_STAIRS_DOWN);
    Cell cell = stairs;
    if (!world_free_cell(world, stairs, &cell) && world_actor_at(world, stairs))
        world_remove(world, world_actor_at(world, cell = stairs)); // a crush, with no room at all
    arrive(world, player, cell);
    for (int slot = 0; slot < world->actors.count; slot++) {
        Actor *pet = &world->actors.items[slot];
        if (comes_along(world, pet, old_level, old_stairs) && world_free_cell(world, stairs, &cell))
            arrive(world, pet, cell);
    }
}
