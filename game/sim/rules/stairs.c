/* The rules of stairs, and of winning. */
#include "game/sim/rules/actions.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/tables.h"

#include <stdlib.h>

enum {
    PET_DISTANCE = 5,    // a pet within this distance follows the player to the next level
    HUNTER_DISTANCE = 2, // a pursuer within this distance follows too
    HUNTER_TURNS = 2,    // a pursuer must have chased or hit the player within this many turns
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

/* Only checks for a win. finish_climb changes the level later, because a tree may now be in the
 * middle of a tick. */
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

/* Halts the actor's tree before the actor leaves, so that any `finally` runs on the old level. */
static void prepare_to_leave(World *world, Actor *actor)
{
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (agent.tree)
        bt_halt(&agent);
    if (world_trace_for(world, actor))
        bt_trace_note_halt(world_trace_for(world, actor));
}

/* Removes the table entries that refer to the old level: those indexed by a place or a pile, and
 * those whose value has a position. */
static void forget_places(const World *world, Table *table)
{
    for (int i = 0; i < table->count; i++) {
        const BtValue index = table->indexes[i];
        const bool is_pile = index.kind == BT_ENTITY && pile_item_number(index.entity.id) >= 0;
        if (index.kind == BT_PLACE || is_pile || bt_value_has_place(table->beliefs[i].value))
            table->beliefs[i].value = bt_unset();
    }
    table_drop_unset(table, world->turn);
}

/* Places an actor on the new level, and clears its beliefs, which were about the old level. */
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

    for (BtKey key = 1; agent.tree && key <= bt_tree_own_key_count(agent.tree); key++) {
        if (bt_value_has_place(bt_board_slot(&agent, key)->value))
            *bt_board_slot(&agent, key) = left_behind;
    }
    const Tables tables = own_tables(world, actor);
    for (int i = 0; i < tables.count; i++)
        forget_places(world, &tables.items[i]);
    pack_join(world, actor);
    trigger_entry(world, actor);
}

static bool is_loyal(const World *world, const Actor *actor, const Actor *player)
{
    return traits_of(world, actor)->role == ROLE_PET &&
           cell_distance(actor->at, player->at) <= PET_DISTANCE &&
           !bt_value_same(actor->percepts[PERCEPT_ORDER].value,
                          bt_known_text(order_names[ORDER_STAY]));
}

static bool is_within_walk(const World *world, const Actor *actor, Cell stairs)
{
    return can_enter(world, actor, stairs) &&
           count_steps(world, actor, actor->at, stairs) <= HUNTER_DISTANCE;
}

/* Whether the actor is pursuing the player. An actor that flees or guards a post stays behind. */
static bool is_at_heels(const World *world, const Actor *actor, const Actor *player)
{
    const Plan *plan = &actor->plan;
    const BtBelief *blow = &player->percepts[PERCEPT_ATTACKER];
    const bool is_chasing = (plan->kind == PLAN_DIRECT || plan->kind == PLAN_DETOUR) &&
                            world->turn - plan->used_on <= HUNTER_TURNS &&
                            cell_distance(plan->goal, player->at) <= HUNTER_DISTANCE;
    const bool has_struck =
        value_actor(world, blow->value) == actor && world->turn - blow->turn <= HUNTER_TURNS;
    return value_actor(world, actor->percepts[PERCEPT_PLAYER].value) == player &&
           stance_of(world, actor, player) == STANCE_ENEMY && (is_chasing || has_struck) &&
           is_within_walk(world, actor, player->at);
}

typedef BT_LIST(Actor *) Followers;

static Followers find_followers(World *world, const Actor *player)
{
    Followers followers = {0};
    for (int position = 0; position < world->cache->turn_order.count; position++) {
        Actor *actor = world_queued_actor(world, position);
        if (actor && actor->level == world->level && actor->body == BODY_READY &&
            !traits_of(world, actor)->fixed &&
            (is_loyal(world, actor, player) || is_at_heels(world, actor, player)))
            *BT_PUSH(followers) = actor;
    }
    return followers;
}

void finish_climb(World *world)
{
    Actor *player = world_player(world);
    const int way = way_of(world, player);
    const Followers followers = find_followers(world, player);
    prepare_to_leave(world, player);
    for (int i = 0; i < followers.count; i++)
        prepare_to_leave(world, followers.items[i]);
    world->level += way;
    world_index(world);

    const Cell stairs =
        find_terrain(world_level(world), way > 0 ? TERRAIN_STAIRS_UP : TERRAIN_STAIRS_DOWN);
    Cell cell = stairs;
    if (!world_free_cell(world, stats_of(world, player), stairs, &cell) &&
        world_actor_at(world, stairs))
        make_way(world, world_actor_at(world, cell = stairs)); // the level has no free cell at all
    arrive(world, player, cell);
    for (int i = 0; i < followers.count; i++) {
        Actor *follower = followers.items[i];
        if (!world_free_cell(world, stats_of(world, follower), stairs, &cell))
            continue;
        arrive(world, follower, cell);
        if (stance_of(world, follower, player) != STANCE_ENEMY)
            continue;
        follower->facing = (Direction)direction_towards(cell, player->at);
        world_emit(world, (Event){EVENT_AFFECTED, follower, .at = cell, .text = "you",
                                  .verb = {.it = "follows"}});
    }
    free(followers.items);
}
