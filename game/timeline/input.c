#include "game/timeline/input.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/actions.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

static bool is_ghost_there(const World *world, Cell cell)
{
    return world->is_ghost && same_cell(world_player(world)->at, cell);
}

static const char *check_ghost(const World *world, bool turns_on)
{
    const Actor *player = world_player(world);
    if (!player || player->body == BODY_DEAD || turns_on == world->is_ghost)
        return "there is no player to change";
    return !turns_on && world_actor_at(world, player->at) ? "somebody else stands here" : NULL;
}

/* Whether the input spawns something solid. Asks the species, which may have been edited since the
 * input was recorded. If this world lacks the species, uses the flag recorded in the input. */
static bool spawns_solid(const World *world, const Input *input)
{
    return input->what < world->cast->count ? world->cast->species[input->what]->body.solid
                                            : !input->is_loose;
}

static const char *check_edit(const World *world, const Input *input)
{
    const Level *level = world_level(world);
    const Actor *occupant = world_actor_at(world, input->at);
    const bool has_pile = level_pile(level, input->at).count > 0;
    if (!level_contains(level, input->at))
        return "that is off the map";
    switch (input->kind) {
    case INPUT_SPAWN:
        return (occupant && spawns_solid(world, input)) || !level_is_walkable(level, input->at)
                   ? "there is no room there"
                   : NULL;
    case INPUT_MOVE_PLAYER:
        return !world->player || world_player(world)->body == BODY_DEAD ? "there is no player"
               : occupant || !level_is_walkable(level, input->at)       ? "there is no room there"
                                                                        : NULL;
    case INPUT_AFFLICT:
        return occupant ? NULL : "nobody is there";
    case INPUT_PUT_ITEM:
        return level_is_walkable(level, input->at) ? NULL : "there is no room there";
    case INPUT_REMOVE:
        return has_pile || world_next_object(world, input->at, NULL) ||
                       (occupant && !is_player(world, occupant))
                   ? NULL
                   : "there is nothing there to remove";
    case INPUT_PAINT:
        return !terrain_info[input->what].is_walkable &&
                       (occupant || has_pile || is_ghost_there(world, input->at))
                   ? "something is in the way"
                   : NULL;
    default:
        return NULL;
    }
}

const char *input_check(const World *world, const Input *input)
{
    const Actor *player = world_player(world);
    switch (input->kind) {
    case INPUT_ACTION:
        if (world->outcome != OUTCOME_PLAYING || world->turn >= BT_LARGEST)
            return "the game is over";
        return player ? action_check(world, player, input->action) : NULL;
    case INPUT_RELOAD:
        return input->cast == world->cast ? "nothing has changed" : NULL;
    case INPUT_GHOST:
        return check_ghost(world, input->what);
    case INPUT_SET_KEY:
        return world_actor(world, input->whom) ? NULL : "that creature is gone";
    default:
        return check_edit(world, input);
    }
}

static void set_ghost(World *world, bool is_ghost)
{
    Actor *player = world_player(world);
    world_lift(world, player);
    world->is_ghost = is_ghost;
    world_place(world, player, player->at);
}

static void remove_at(World *world, Cell cell)
{
    Actor *occupant = world_actor_at(world, cell);
    if (occupant && !is_player(world, occupant))
        depart(world, occupant);
    else if (world_next_object(world, cell, NULL))
        depart(world, world_next_object(world, cell, NULL));
    else
        world_set_pile(world, cell, (Pile){0});
    settle_triggers(world);
}

/* Gives the actor the status forever, or removes it if the actor has it. */
static void afflict(World *world, Actor *actor, int status)
{
    if (actor_status(actor, status))
        status_lose(world, actor, actor_status(actor, status));
    else
        status_gain(world, actor, status, FOREVER);
}

static void apply_edit(World *world, const Input *input)
{
    switch (input->kind) {
    case INPUT_RELOAD:
        world_reload(world, input->cast);
        break;
    case INPUT_GHOST:
        set_ghost(world, input->what);
        break;
    case INPUT_SPAWN:
        world_spawn(world, input->what, input->at, 0);
        break;
    case INPUT_MOVE_PLAYER:
        world_lift(world, world_player(world));
        world_place(world, world_player(world), input->at);
        break;
    case INPUT_AFFLICT:
        afflict(world, world_actor_at(world, input->at), input->what);
        break;
    case INPUT_PUT_ITEM:
        world_drop_pile(world, input->at, (Pile){.item = (uint8_t)input->what, .count = 1});
        break;
    case INPUT_REMOVE:
        remove_at(world, input->at);
        break;
    case INPUT_PAINT:
        world_set_terrain(world, input->at, (Terrain)input->what);
        break;
    case INPUT_DARKEN:
        world_set_dark(world, input->at, input->what);
        break;
    case INPUT_NOISE:
        make_noise(world, &(Noise){.at = input->at, .loudness = LOUDNESS_CLATTER});
        break;
    default:
        actor_set_key(world, world_actor(world, input->whom),
                      bt_registry_text_of(world->cast->registry, input->key), input->value);
    }
}

/* Whether the input refers only to things that this world has. An input from a save might not. */
static bool fits_world(const World *world, const Input *input)
{
    const Cast *cast = world->cast;
    const Action *action = &input->action;
    switch (input->kind) {
    case INPUT_ACTION:
        return level_contains(world_level(world), action->at) &&
               (!action_rules(action->kind)->has_item ||
                (action->item >= 0 && action->item < cast->item_count));
    case INPUT_SPAWN:
        return input->what > PLAYER_SPECIES && input->what < cast->count &&
               has_body(cast->species[input->what]);
    case INPUT_AFFLICT:
        return input->what < cast->count && cast->species[input->what]->kind == KIND_STATUS;
    case INPUT_PUT_ITEM:
        return input->what >= 0 && input->what < cast->item_count;
    default:
        return true;
    }
}

void input_apply(World *world, const Input *input)
{
    const bool fits = fits_world(world, input);
    if (input->kind == INPUT_ACTION && world->outcome == OUTCOME_PLAYING)
        world_play_turn(world, fits ? input->action : (Action){.kind = ACTION_WAIT});
    else if (input->kind != INPUT_ACTION && fits && !input_check(world, input))
        apply_edit(world, input);
}
