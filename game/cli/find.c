/* The `find` command: plays many seeds, looking for a turn on which a given thing happens. */
#include "game/cli/commands.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/cli/opening.h"
#include "game/cli/recorded.h"
#include "game/content/meter.h"
#include "game/debugger/inquiry.h"
#include "game/sim/world/entities.h"

#include <inttypes.h>

enum {
    DEFAULT_TURNS = 500,
};

typedef struct {
    const Call *call;
    Expectation claim;
    int32_t turns;
    int finds;

    // The game that is being played.
    Game *game;
    ActorId found;
} Hunt;

/* Converts the options to JSON, in the form of an expectation in a map's test. */
static BtDocument *claim_from_options(const Call *call, BtDiagnostics *diagnostics)
{
    static const Option fields[] = {OPTION_WHO,  OPTION_RUNS,  OPTION_DOES,
                                    OPTION_THAT, OPTION_STUCK, OPTION_FLIPS};
    BtText json = {0};
    bt_put_open(&json, NULL, '{');
    for (int i = 0; i < BT_COUNT(fields); i++) {
        const OptionInfo *option = &option_info[fields[i]];
        if (call_has(call, fields[i]) && option->value)
            bt_put_text(&json, option->name, call_text(call, fields[i]));
        else if (call_has(call, fields[i]))
            bt_put_flag(&json, option->name, true);
    }
    if (!call_has(call, OPTION_THAT))
        bt_put_text(&json, "that", "true");
    bt_put_number(&json, "by", 1);
    bt_put_close(&json, '}');
    BtDocument *document = bt_document_parse("bestiary find", json.chars, json.length, diagnostics);
    bt_text_release(&json);
    return document;
}

static void consider(Hunt *hunt, Actor *actor)
{
    if (!hunt->found && game_actor_is_called(hunt->game, actor, hunt->claim.who) &&
        claim_holds_for(hunt->game, &hunt->claim, actor))
        hunt->found = actor->id;
}

/* Checks an actor at the moment of its death, since it is gone by the end of the turn. */
static void note_death(void *context, const World *world, const Event *event)
{
    if (event->kind == EVENT_DIED)
        consider(context, world_actor(world, event->actor->id));
}

static void report_find(const Hunt *hunt, BtText *out, Script script)
{
    const World *world = game_world(hunt->game);
    Answer answer =
        inquire(hunt->game->timeline, (Question){ABOUT_ACTION, hunt->found, .turn = world->turn});
    char *command = command_to_see(hunt->call, hunt->game, script);
    if (call_has(hunt->call, OPTION_JSON)) {
        bt_put_open(out, NULL, '{');
        bt_put_owned(out, "seed", bt_format("%" PRIu64, world->seed));
        bt_put_number(out, "turn", world->turn);
        bt_put_text(out, "name", answer.name ? answer.name : hunt->claim.who);
        bt_put_text(out, "why", answer.line);
        bt_put_text(out, "command", command);
        bt_put_close(out, '}');
    } else {
        bt_text_add_line(out, "Seed %" PRIu64 ", turn %d: %s", world->seed, world->turn,
                         answer.line);
        bt_text_add_line(out, "  To see it: %s", command);
    }
    free(command);
    answer_release(&answer);
}

static void play_seed(void *context, Game *game, BtText *result)
{
    Hunt *hunt = context;
    hunt->game = game;
    hunt->found = 0;
    const bool wants_death = call_has(hunt->call, OPTION_DIES);
    game->timeline->listener = (Listener){hunt, .event = wants_death ? note_death : NULL};
    const Script whole = {call_text(hunt->call, OPTION_KEYS),
                          .has_autopilot = call_has(hunt->call, OPTION_AUTOPILOT)};
    Script script = whole;
    while (!hunt->found && game_world(game)->turn < hunt->turns &&
           script_play_turn(&script, game)) {
        EACH_ACTOR (actor, game_world(game)) {
            if (!wants_death)
                consider(hunt, actor);
        }
    }
    if (hunt->found)
        report_find(hunt, result, whole);
}

static bool take_seed(void *context, BT_UNUSED int index, const char *result, int size)
{
    Hunt *hunt = context;
    if (size == 0)
        return true;
    hunt->finds++;
    meter_hide();
    BtText find = {0};
    bt_text_add_part(&find, result, size);
    if (call_has(hunt->call, OPTION_JSON))
        print_json(&find);
    else
        print_owned(bt_text_take(&find));
    return !ferror(stdout);
}

static ExitStatus search(Hunt *hunt, Game *game, BatchPlan plan)
{
    Batch batch = {game, plan, hunt, play_seed, .take = take_seed};
    if (!batch_run(&batch))
        return print_lost_games(hunt->call);
    hunt->call->notes->limits |= batch.limits;
    if (!call_has(hunt->call, OPTION_JSON))
        print_line(stdout, "Found in %d of %d seed%s, within %d turns.", hunt->finds, plan.seeds,
                   plan.seeds == 1 ? "" : "s", hunt->turns);
    return hunt->finds > 0 ? EXIT_FINE : EXIT_BAD_INPUT;
}

static bool has_condition(const Call *call)
{
    bool has = false;
    for (Option option = OPTION_RUNS; option <= OPTION_FLIPS; option++)
        has |= call_has(call, option);
    return has;
}

static ExitStatus find(const Call *call)
{
    BatchPlan plan;
    if (read_batch_plan(call, 1, &plan) != EXIT_FINE)
        return EXIT_WRONG_CALL;
    if (call->operand_count == 0 && !call_has(call, OPTION_DUNGEON))
        return call_refuse(call, "it needs a map, or --dungeon");
    if (!has_condition(call))
        return call_refuse(call,
                           "it needs one of --runs, --does, --that, --dies, --stuck and --flips");
    if (names_recording(call))
        return find_in_recording(call);
    GameOptions options = {.tracing = TRACING_ALL, .history_budget = LEAST_HISTORY_BUDGET};
    ExitStatus status = read_game_options(call, &options);
    Game *game = status == EXIT_FINE ? open_game(&options) : NULL;
    if (!game)
        return status == EXIT_FINE ? EXIT_BAD_INPUT : status;
    Hunt hunt = {call, .turns = (int32_t)call_number(call, OPTION_TURNS, DEFAULT_TURNS)};
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtDocument *claim = claim_from_options(call, diagnostics);
    if (claim)
        expectation_read(&hunt.claim, claim->root, diagnostics);
    if (bt_diagnostics_errors(diagnostics) == 0)
        expectation_check_names(&hunt.claim, game->map, game->content, diagnostics);
    for (int i = 0; i < bt_diagnostics_count(diagnostics); i++)
        print_line(stderr, "bestiary find: %s", bt_diagnostics_get(diagnostics, i)->message);
    status = bt_diagnostics_errors(diagnostics) == 0 ? search(&hunt, game, plan) : EXIT_BAD_INPUT;
    bt_diagnostics_destroy(diagnostics);
    bt_document_destroy(claim);
    close_game(call, game);
    return status;
}

const CliCommand command_find = {
    .name = "find",
    .usage = "(MAP --seeds N | RECORDING) --who NAME [--runs NODE] [--does ACTION] [--that EXPR] "
             "[--dies] "
             "[--stuck] [--flips]",
    .summary = "Finds the seeds and the turns on which something happens, and says why.",
    .most_operands = 1,
    .options = WITH(OPTION_DUNGEON) | WITH(OPTION_AUTOPILOT) | WITH(OPTION_TREES) |
               WITH(OPTION_KEYS) | WITH(OPTION_TURNS) | WITH(OPTION_SEEDS) | WITH(OPTION_JOBS) |
               WITH(OPTION_JSON) | WITH(OPTION_WHO) | WITH(OPTION_RUNS) | WITH(OPTION_DOES) |
               WITH(OPTION_THAT) | WITH(OPTION_DIES) | WITH(OPTION_STUCK) | WITH(OPTION_FLIPS),
    .required = WITH(OPTION_WHO),
    .refused = WITH(OPTION_SEED),
    .run = find,
};
