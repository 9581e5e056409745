/* Commands that take many turns: running, resting, exploring, and going to the stairs. */
#include "game/session/controls.h"

#include "game/narration/narrate.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/rules/actions.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"

#include <limits.h>
#include <math.h>

enum {
    LONGEST_AUTO_ACTION = 400,
    LONGEST_NAP = 30, // turns of rest when there is no wound to heal
    TOO_CLOSE = 3,
    OBSTACLE_TOLL = 50,
    DANGER_TOLL = 1000, // the player stops at a danger, so any other way is better
};

/* Remembers the creature, and returns true if it is new. A creature that leaves the player's sight
 * and comes back counts only once. */
static bool notice(Controls *controls, const Actor *stranger)
{
    for (int i = 0; i < NOTICED_STRANGERS; i++) {
        if (controls->noticed[i] == stranger->id)
            return false;
    }
    controls->noticed[controls->noticed_count++ % NOTICED_STRANGERS] = stranger->id;
    return true;
}

static void say_about(Controls *controls, const World *world, const Actor *actor, const char *rest)
{
    BtText name = {0};
    add_apparent_phrase(&name, world, actor);
    capitalize(&name);
    controls_say(controls, "%s %s", name.chars, rest);
    bt_text_release(&name);
}

/* Whether using the object opens a menu: it has several offers (uses), with menu texts. Seeing such
 * an object interrupts a multi-turn command, but seeing a lamp does not. */
static bool has_menu(const World *world, const Actor *object)
{
    const Abilities offers = traits_of(world, object)->offers;
    return offers.count > 1 && offers.items[0].text;
}

/* Returns whether anybody new is in view. */
static bool look_out(Controls *controls, const World *world, const Actor *player,
                     bool *is_threatened)
{
    bool has_news = false;
    EACH_NEAR (cell, &world->cache->bodies, player->at, stats_of(world, player)->senses.sight) {
        const Actor *other = perceived_at(world, player, cell);
        if (!other || stance_of(world, player, other) == STANCE_FRIEND)
            continue;
        has_news |= notice(controls, other);
        *is_threatened |= stance_of(world, player, other) == STANCE_ENEMY &&
                          other->body != BODY_ASLEEP && !is_fleeing(world, other) &&
                          cell_distance(player->at, cell) <= TOO_CLOSE && !world->is_ghost;
    }
    EACH_NEAR (cell, &world->cache->objects, player->at, stats_of(world, player)->senses.sight) {
        const Actor *object = actor_shown_at(world, cell, false);
        if (object && is_object(world, object) && has_menu(world, object) &&
            notice(controls, object)) {
            say_about(controls, world, object, "is in view. Walk into it.");
            has_news = true;
        }
    }
    return has_news;
}

void auto_action_begin(Controls *controls, Game *game, Command command, Direction direction)
{
    const Actor *player = world_player(game_world(game));
    const bool is_nap = command == COMMAND_REST && player->hp == player->max_hp;
    controls->auto_action =
        (AutoAction){command, direction, is_nap ? LONGEST_NAP : LONGEST_AUTO_ACTION, is_nap};
    auto_action_continue(controls, game);
}

/* The extra path cost of a cell with an enemy, a solid object or a creature that the player can
 * talk to. Other creatures cost nothing, since the player swaps places with them. */
static int toll_for_obstacle(const void *context, Cell place)
{
    const World *world = context;
    const Actor *player = world_player(world);
    const Actor *there = world_actor_at(world, place);
    if (!there || there == player)
        return 0;
    const bool makes_way = action_towards(world, player, place).kind == ACTION_SWAP;
    return is_object(world, there) ||
                   (!makes_way && !world->is_ghost && perceives(world, player, there))
               ? OBSTACLE_TOLL
               : 0;
}

static double cost_with_dangers(const void *context, Cell place)
{
    const World *world = context;
    const Actor *player = world_player(world);
    return step_cost(world, player, place) + toll_for_obstacle(world, place) +
           (danger_at(world, player, place) > 0 ? DANGER_TOLL : 0);
}

/* Returns the length of a cheapest path, or UNREACHED. */
static int find_first_step(const World *world, const Actor *player, Cell goal, uint8_t *direction)
{
    const Ground *ground = actor_ground(world, player);
    if (has_step_costs(world, player))
        return find_cheapest_path(
            &world->cache->weighted_search, ground,
            &(WeightedQuery){player->at, {.place = goal}, cost_with_dangers, world, INT_MAX},
            direction, 1);
    Search *search = &world->cache->search;
    const PathQuery query = {player->at, .goal = {.place = goal}, .toll = toll_for_obstacle,
                             .context = world};
    Cell end;
    return find_path(search, ground, &query, &end) ? search_trace(search, end, direction, 1)
                                                   : UNREACHED;
}

/* Finds the first step of a cheapest path around enemies and solid objects. `action` is set to what
 * a movement key in that direction would do. */
static bool step_to(const World *world, const Actor *player, Cell goal, Action *action)
{
    uint8_t direction = 0;
    const int length = find_first_step(world, player, goal, &direction);
    if (length == UNREACHED || length == 0)
        return false;
    *action = action_towards(world, player, cell_step(player->at, direction));
    return true;
}

static bool can_travel_to(const World *world, const Actor *player, Cell goal)
{
    const Level *level = world_level(world);
    Action action;
    return level_tile(level, goal)->seen_terrain &&
           (can_enter(world, player, goal) || level_has_shut_door(level, goal)) &&
           step_to(world, player, goal, &action);
}

bool auto_action_travel(Controls *controls, Game *game, Cell goal)
{
    if (!can_travel_to(game_world(game), world_player(game_world(game)), goal))
        return false;
    controls->notice[0] = '\0';
    controls->auto_action =
        (AutoAction){COMMAND_MOVE, .turns_left = LONGEST_AUTO_ACTION, .goal = goal};
    auto_action_continue(controls, game);
    return true;
}

/* Two bits: whether the cells left and right of the player are open. A run stops at an opening. */
static int flanks(const World *world, const Actor *player, Direction direction)
{
    const Level *level = world_level(world);
    return (level_terrain(level, cell_step(player->at, direction_turned((int)direction, 2))) !=
            TERRAIN_WALL) *
               2 +
           (level_terrain(level, cell_step(player->at, direction_turned((int)direction, -2))) !=
            TERRAIN_WALL);
}

static bool plan_exploring(Controls *controls, const World *world, const Actor *player,
                           Action *action)
{
    Cell goal;
    const Pile pile = level_pile(world_level(world), player->at);
    *action = (Action){ACTION_PICK_UP, player->at, .item = pile.item};
    if (pile.count > 0 && !pile.is_owned && !is_conspicuous(world, pile.item) &&
        !action_check(world, player, *action))
        return true;
    if (find_on_map(world, player, SOUGHT_LOOT, &goal) && step_to(world, player, goal, action))
        return true;
    if (find_on_map(world, player, SOUGHT_UNSEEN, &goal) && step_to(world, player, goal, action))
        return true;
    const bool is_full = world->pack_size > 0 && bulk_carried(world, player) >= world->pack_size;
    controls_say(controls, "You have seen all that you can reach here.%s",
                 is_full ? " Your pack is full, so you may have passed things by." : "");
    return false;
}

static bool plan_climb(Controls *controls, const World *world, const Actor *player, Action *action)
{
    const bool goes_up = controls->auto_action.command == COMMAND_STAIRS_UP;
    Cell stairs;
    if (!find_on_map(world, player, goes_up ? SOUGHT_STAIRS_UP : SOUGHT_STAIRS_DOWN, &stairs)) {
        controls_say(controls,
                     "You have not explored a whole path to stairs %s. Press o to explore.",
                     goes_up ? "up" : "down");
        return false;
    }
    if (step_to(world, player, stairs, action))
        return true;
    controls->auto_action.turns_left = 0;
    *action = (Action){ACTION_STAIRS, .at = player->at};
    return true;
}

static bool plan_step(Controls *controls, const World *world, const Actor *player, Action *action)
{
    const AutoAction *auto_action = &controls->auto_action;
    switch (auto_action->command) {
    case COMMAND_RUN:
        *action = action_towards(world, player, cell_step(player->at, (int)auto_action->direction));
        return auto_action->turns_left == LONGEST_AUTO_ACTION ||
               ((action->kind == ACTION_MOVE || action->kind == ACTION_SWAP) &&
                !action_check(world, player, *action));
    case COMMAND_REST:
        *action = (Action){.kind = ACTION_WAIT};
        return auto_action->is_nap || player->hp < player->max_hp;
    case COMMAND_MOVE:
        return step_to(world, player, auto_action->goal, action);
    case COMMAND_EXPLORE:
        return plan_exploring(controls, world, player, action);
    default:
        return plan_climb(controls, world, player, action);
    }
}

static bool ends_run(const World *world, const Actor *player, const AutoAction *auto_action,
                     int flanks_before)
{
    const Terrain terrain = level_terrain(world_level(world), player->at);
    const bool has_opening = flanks(world, player, auto_action->direction) & ~flanks_before;
    return has_opening || level_pile(world_level(world), player->at).count > 0 ||
           (terrain != TERRAIN_FLOOR && terrain != TERRAIN_WATER);
}

void auto_action_continue(Controls *controls, Game *game)
{
    AutoAction *auto_action = &controls->auto_action;
    const World *world = game_world(game);
    const Actor *player = world_player(world);
    bool is_threatened = false;
    look_out(controls, world, player, &is_threatened);
    const int32_t hp = player->hp;
    const int flanks_before = flanks(world, player, auto_action->direction);
    Action action;
    const bool has_step = plan_step(controls, world, player, &action);
    // Automatic moves never attack. Only the first step of a run, which the player chose, may use
    // an object.
    if (has_step && action.kind == ACTION_OPERATE && auto_action->command == COMMAND_RUN) {
        auto_action->command = COMMAND_NONE;
        controls_begin(controls, game, action);
        return;
    }
    const bool is_blocked =
        has_step && (action.kind == ACTION_ATTACK || action.kind == ACTION_OPERATE);
    const bool is_dangerous =
        has_step && (action.kind == ACTION_MOVE || action.kind == ACTION_SWAP) &&
        !world->is_ghost &&
        (danger_at(world, player, action.at) > 0 || isinf(step_cost(world, player, action.at)));
    const Actor *obstacle = is_blocked ? perceived_at(world, player, action.at) : NULL;
    if (obstacle)
        say_about(controls, world, obstacle, "is in the way.");
    else if (is_blocked)
        controls_say(controls, "Something is in the way.");
    else if (is_dangerous)
        controls_say(controls, "You stop, because the next step is dangerous.");
    if (!has_step || is_blocked || is_dangerous || !controls_act(controls, game, action)) {
        auto_action->command = COMMAND_NONE;
        return;
    }
    player = world_player(world);
    const bool has_company = look_out(controls, world, player, &is_threatened);
    if (has_company || is_threatened || player->hp < hp || world->outcome != OUTCOME_PLAYING ||
        --auto_action->turns_left <= 0 ||
        (auto_action->command == COMMAND_RUN &&
         ends_run(world, player, auto_action, flanks_before)))
        auto_action->command = COMMAND_NONE;
}
