/* The `test` command: plays each map that has a test, and checks its expectations. */
#include "game/cli/commands.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/cli/testing.h"
#include "game/content/lesson.h"
#include "game/content/map.h"

#include <inttypes.h>
#include <limits.h>

/* One test of one map, with all its seeds. */
typedef struct {
    const MapTest *test;
    BatchPlan plan;
    BT_LIST(Failure) failures;
} TestRun;

static void play_seed(void *context, Game *game, BtText *result)
{
    const TestRun *run = context;
    const Expectation *failed = play_test(game, run->test);
    const int index = failed ? (int)(failed - run->test->expectations.items) : -1;
    add_bytes(result, &index, sizeof index);
}

static bool take_seed(void *context, int index, const char *result, BT_UNUSED int size)
{
    TestRun *run = context;
    int failed = 0;
    take_bytes(result, &failed, sizeof failed);
    if (failed >= 0)
        *BT_PUSH(run->failures) = (Failure){run->test, &run->test->expectations.items[failed],
                                            run->plan.first_seed + (uint64_t)index};
    return true;
}

static void print_failures(const Call *call, Game *game, const TestRun *run)
{
    print_failure(call, game, run->failures.items[0]);
    BtText seeds = {0};
    for (int i = 0; i < run->failures.count; i++)
        bt_text_format(&seeds, "%s%" PRIu64, i > 0 ? ", " : "", run->failures.items[i].seed);
    if (run->plan.seeds > 1)
        print_line(stdout, "  It fails with %d of %d seeds: %s", run->failures.count,
                   run->plan.seeds, seeds.chars);
    bt_text_release(&seeds);
}

static void put_run(BtText *json, const Call *call, Game *game, const TestRun *run)
{
    bt_put_text(json, "map", game->map->file->path);
    bt_put_flag(json, "passed", run->failures.count == 0);
    bt_put_number(json, "seeds", run->plan.seeds);
    bt_put_open(json, "failures", '[');
    for (int i = 0; i < run->failures.count; i++)
        put_failure(json, call, game, run->failures.items[i]);
    bt_put_close(json, ']');
}

static void report(const Call *call, Game *game, const TestRun *run)
{
    BtText line = {0};
    BtText *json = call_has(call, OPTION_JSON) ? &line : NULL;
    const Failure *failure = run->failures.items;
    if (json) {
        bt_put_open(json, NULL, '{');
        put_run(json, call, game, run);
    } else if (failure) {
        print_failures(call, game, run);
    } else {
        print_line(stdout, "ok  %s", game->map->file->path);
    }
    if (failure && call_has(call, OPTION_SHRINK))
        write_shrunk_scene(call, game, *failure, run->plan.jobs, json);
    if (failure && call_has(call, OPTION_SUGGEST))
        offer_repairs(call, game, *failure, run->plan.jobs, json);
    if (json) {
        bt_put_close(json, '}');
        print_json(json);
    }
}

static bool has_good_keys(const MapTest *test)
{
    const char *stray = script_stray_key(test->keys);
    const BtPosition where = test->expect->at;
    if (stray)
        print_line(stderr, "%s:%d:%d: error: \"keys\" has \"%.*s\", which is no key of the game",
                   where.path, where.line, where.column, bt_glyph_length(stray), stray);
    return !stray;
}

static bool run_test(const Call *call, Game *game, const MapTest *test, BatchPlan plan)
{
    if (!has_good_keys(test))
        return false;
    plan.first_seed = call_number(call, OPTION_SEED, first_seed_of(test));
    plan.seeds = call_has(call, OPTION_SEED) ? 1 : test->seeds;
    TestRun run = {test, plan};
    Batch batch = {game, plan, &run, play_seed, .take = take_seed};
    const bool is_done = batch_run(&batch);
    call->notes->limits |= batch.limits;
    if (is_done)
        report(call, game, &run);
    else
        print_lost_games(call);
    free(run.failures.items);
    return is_done && run.failures.count == 0;
}

static bool has_good_names(const Game *game)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    map_check_claims(game->map, game->content, diagnostics);
    const bool is_good = bt_diagnostics_errors(diagnostics) == 0;
    print_diagnostics(diagnostics);
    return is_good;
}

typedef struct {
    int passed, failed;
} Score;

static bool is_named(const Call *call, const char *path)
{
    for (int i = 0; i < call->operand_count; i++) {
        if (is_same_file(call->operands[i], path))
            return true;
    }
    return false;
}

/* A map without a test is still loaded, so that a misspelt "test" field is reported. */
static void test_map(const Call *call, const char *path, BatchPlan plan, Score *score)
{
    Game *game = open_game(&(GameOptions){.map_path = path,
                                          .tree_folders = &call->values[OPTION_TREES],
                                          .seed = 1,
                                          .tracing = TRACING_ALL,
                                          .keeps_log = true});
    const bool can_run = game && has_good_names(game);
    score->failed += !can_run;
    if (can_run && game->map && game->map->test)
        *(run_test(call, game, game->map->test, plan) ? &score->passed : &score->failed) += 1;
    const Lesson *lesson = can_run && game->map && is_named(call, path) ? game->map->lesson : NULL;
    for (int i = 0; lesson && i < lesson->steps.count; i++) {
        if (lesson->steps.items[i].check)
            *(run_test(call, game, lesson->steps.items[i].check, plan) ? &score->passed
                                                                       : &score->failed) += 1;
    }
    close_game(call, game);
}

static ExitStatus check_call(const Call *call, BatchPlan *plan)
{
    if (call_has(call, OPTION_INTO) && !call_has(call, OPTION_SUGGEST))
        return call_refuse(call, "--into goes with --suggest");
    const bool writes = call_has(call, OPTION_SHRINK) || call_has(call, OPTION_INTO);
    if (writes && (call->operand_count > 1 || is_folder(call->operands[0])))
        return call_refuse(call, "--shrink and --into take one map");
    if (call_has(call, OPTION_SHRINK) && file_exists(call_text(call, OPTION_SHRINK))) {
        print_line(stderr, "%s: error: this file exists already", call_text(call, OPTION_SHRINK));
        return EXIT_BAD_INPUT;
    }
    const ExitStatus status = read_batch_plan(call, 1, plan);
    return status == EXIT_FINE ? check_tree_folders(call) : status;
}

static ExitStatus test(const Call *call)
{
    BatchPlan plan;
    const ExitStatus status = check_call(call, &plan);
    if (status != EXIT_FINE)
        return status;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Paths files = gather_json_files(call, diagnostics);
    plan.coverage = call_has(call, OPTION_COVERAGE) ? coverage_create() : NULL;
    Score score = {0};
    for (int i = 0; i < files.count; i++) {
        BtDocument *file = bt_document_load(files.items[i], MAX_MAP_MEBIBYTES, diagnostics);
        if (file && (bt_json_field(file->root, "test") || bt_json_field(file->root, "rows")))
            test_map(call, files.items[i], plan, &score);
        score.failed += !file;
        bt_document_destroy(file);
    }
    if (score.passed + score.failed == 0)
        bt_error(diagnostics, (BtPosition){.path = call->operands[0]},
                 "no map here has a \"test\"");
    const bool is_fine = score.failed == 0 && bt_diagnostics_errors(diagnostics) == 0;
    print_diagnostics(diagnostics);
    finish_coverage(call, plan.coverage, true);
    if (!call_has(call, OPTION_JSON))
        printf("%d passed, %d failed\n", score.passed, score.failed);
    paths_release(&files);
    return is_fine ? EXIT_FINE : EXIT_BAD_INPUT;
}

const CliCommand command_test = {
    .name = "test",
    .usage = "[--coverage] [--shrink OUT] [--suggest [--into DIR]] [--seed N] [--json] PATH...",
    .summary = "Plays the maps that have expectations, and says where any fails.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = WITH(OPTION_TREES) | WITH(OPTION_COVERAGE) | WITH(OPTION_SEED) | WITH(OPTION_JOBS) |
               WITH(OPTION_JSON) | WITH(OPTION_SHRINK) | WITH(OPTION_SUGGEST) | WITH(OPTION_INTO),
    .run = test,
};
