#include "game/cli/commands.h"
#include "game/content/expectation.h"
#include "game/narration/causes.h"
#include "game/narration/explain.h"
#include "game/session/script.h"
#include "game/shell/opening.h"
#include "game/shell/output.h"

#include <string.h>

static void print_answer(char *answer)
{
    print_line(stdout, "%s", answer);
    free(answer);
}

/* Every node of that name answers; failing that, a key does. */
static ExitStatus answer_why_not(Game *game, Actor *actor, const char *name)
{
    const ActorHistory *history = game_history(game, actor);
    const BtAgent agent = AGENT_OF(game_world(game), actor, history ? history->trace : NULL);
    BtSuggestion suggestion = bt_suggestion_for(name);
    int answers = 0;
    for (BtNodeId node = 0; agent.tree && node < bt_tree_node_count(agent.tree); node++) {
        bt_suggestion_offer(&suggestion, bt_node_label(agent.tree, node));
        if (node_is_named(agent.tree, node, name) && ++answers)
            print_answer(explain_node(game_world(game), actor, history, node));
    }
    if (answers == 0 && agent.tree && bt_tree_find_key(agent.tree, name) != BT_NO_KEY && ++answers)
        print_answer(
            explain_key(game_world(game), actor, history, bt_tree_find_key(agent.tree, name)));
    if (answers == 0 && strcmp(name, "hp") == 0 && ++answers) { // of a player with no tree
        BtText harm = {0};
        bt_text_format(&harm, "hp is %d.", actor->hp);
        add_harm(&harm, game_world(game), actor, history);
        print_answer(bt_text_take(&harm));
    }
    return answers > 0 ? EXIT_FINE
                       : print_unknown("--not", "node or key in its tree called", &suggestion);
}

static ExitStatus answer(const Call *call, Game *game)
{
    World *world = game_world(game);
    Actor *actor = game_find_actor(game, call_text(call, OPTION_WHO));
    if (!actor) {
        BtSuggestion suggestion = bt_suggestion_for(call_text(call, OPTION_WHO));
        EACH_ACTOR (other, world)
            bt_suggestion_offer(&suggestion, actor_name(world, other));
        return print_unknown("--who", "creature alive on that turn is called", &suggestion);
    }
    if (call_has(call, OPTION_NOT))
        return answer_why_not(game, actor, call_text(call, OPTION_NOT));
    print_answer(explain_deed(world, actor, game_history(game, actor)));
    return EXIT_FINE;
}

static ExitStatus why(const Call *call)
{
    GameOptions options = {.seed = 1, .tracing = TRACING_ALL};
    ExitStatus status = read_game_options(call, &options);
    Game *game = status == EXIT_FINE ? open_game(&options) : NULL;
    if (!game)
        return status == EXIT_FINE ? EXIT_BAD_INPUT : status;
    const int32_t turn = (int32_t)call_number(call, OPTION_TURN, 0);
    Script script = {call_text(call, OPTION_KEYS), .has_autopilot = options.has_autopilot};
    while (game_world(game)->turn < turn && script_play_turn(&script, game))
        continue;
    if (game_world(game)->turn == turn) {
        status = answer(call, game);
    } else {
        print_line(
            stderr, "--turn: error: the game %s on turn %d, so there is no turn %d to ask about",
            game_world(game)->turn < turn ? "ended" : "was saved", game_world(game)->turn, turn);
        status = EXIT_BAD_INPUT;
    }
    game_close(game);
    return status;
}

const CliCommand command_why = {
    .name = "why",
    .usage = "MAP --turn N --who NAME [--not NODE] [--seed N] [--keys KEYS]",
    .summary = "Says why a creature did what it did, or why a node did not run.",
    .most_operands = 1,
    .options = GAME_OPTIONS | WITH(OPTION_TURN) | WITH(OPTION_WHO) | WITH(OPTION_NOT),
    .required = WITH(OPTION_TURN) | WITH(OPTION_WHO),
    .run = why,
};
