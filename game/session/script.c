#include "game/session/controls.h"

#include <string.h>

const char *script_stray_key(const char *keys)
{
    for (; keys && *keys; keys++) {
        const bool is_answer = (*keys >= 'a' && *keys <= 'z') || (*keys >= '1' && *keys <= '9') ||
                               strchr(" \n\033", *keys);
        if (!is_answer && key_command(*keys) == COMMAND_NONE)
            return keys;
    }
    return NULL;
}

bool script_play_turn(Script *script, Game *game)
{
    const int32_t turn = game_world(game)->turn;
    if (game_world(game)->outcome != OUTCOME_PLAYING)
        return false;
    if (script->controls.auto_action.command != COMMAND_NONE)
        auto_action_continue(&script->controls, game);
    while (game_world(game)->turn == turn && script->keys && *script->keys) {
        const char key = *script->keys++;
        if (key != ' ')
            controls_press(&script->controls, game, key);
    }
    return game_world(game)->turn > turn ||
           !game_act(game, (Action){.kind = script->has_autopilot ? ACTION_NONE : ACTION_WAIT});
}
