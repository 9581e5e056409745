/* The cursor, for looking and for aiming. */
#include "game/session/controls.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/placing.h"

enum {
    CURSOR_LEAP = 8,
};

void controls_aim(Controls *controls, const Game *game, Action action, int confirm_key)
{
    const World *world = game_world(game);
    const Actor *start =
        world->player ? world_player(world) : world_actor(world, game->timeline->focus);
    *controls = (Controls){
        .asking = ASKING_PLACE,
        .action = action,
        .cursor = start && start->level == world->level ? start->at : (Cell){0, 0},
        .confirm_key = confirm_key,
    };
}

static bool is_target(const Controls *controls, const World *world, const Actor *player, Cell cell)
{
    const Actor *other = actor_shown_at(world, cell, false);
    const bool has_pile = apparent_pile(world, cell).count > 0 && sees_cell(world, player, cell);
    if (controls->action.kind == ACTION_ORDER && controls->action.order == ORDER_FETCH)
        return has_pile;
    const bool has_other = other && other != player && is_in_view(world, other);
    if (controls->action.kind == ACTION_NONE)
        return has_pile || has_other;
    return has_other && !is_object(world, other) &&
           stance_of(world, player, other) != STANCE_FRIEND;
}

/* Ranks cells by distance from the player. No two cells have the same rank. */
static long long rank_of(const World *world, const Actor *player, Cell cell)
{
    return (long long)cell_distance(player->at, cell) * MAX_LEVEL_SIDE * MAX_LEVEL_SIDE +
           level_index(world_level(world), cell);
}

/* Moves the cursor to the next target further from the player, or nearer if `way` is -1, wrapping
 * around. */
static void cycle_targets(Controls *controls, const World *world, int way)
{
    const Actor *player = world_player(world);
    if (!player)
        return;
    const long long full_turn = (long long)MAX_LEVEL_SIDE * MAX_LEVEL_SIDE * MAX_LEVEL_SIDE;
    const long long current = rank_of(world, player, controls->cursor);
    const int reach = stats_of(world, player)->senses.sight;
    long long nearest = full_turn + 1;
    for (int y = player->at.y - reach; y <= player->at.y + reach; y++) {
        for (int x = player->at.x - reach; x <= player->at.x + reach; x++) {
            const Cell cell = cell_at(x, y);
            if (!is_target(controls, world, player, cell))
                continue;
            const long long ahead =
                (way * (rank_of(world, player, cell) - current) + full_turn - 1) % full_turn;
            if (ahead < nearest) {
                nearest = ahead;
                controls->cursor = cell;
            }
        }
    }
}

void controls_press_while_aiming(Controls *controls, Game *game, int key)
{
    const World *world = game_world(game);
    const Command command = key_command(key);
    if (key == PRESS_ESCAPE) {
        controls->asking = ASKING_NOTHING;
    } else if (key == PRESS_ENTER || key == controls->confirm_key) {
        controls->asking = ASKING_NOTHING;
        controls->action.at = controls->cursor;
        if (controls->action.kind != ACTION_NONE)
            controls_act(controls, game, controls->action);
    } else if (command == COMMAND_MOVE || command == COMMAND_RUN) {
        for (int steps = command == COMMAND_RUN ? CURSOR_LEAP : 1; steps > 0; steps--) {
            const Cell next = cell_step(controls->cursor, (int)key_direction(key));
            if (level_contains(world_level(world), next))
                controls->cursor = next;
        }
    } else if (command == COMMAND_NEXT || command == COMMAND_PREVIOUS) {
        cycle_targets(controls, world, command == COMMAND_NEXT ? 1 : -1);
    }
}
