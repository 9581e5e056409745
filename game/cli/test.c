/* The `test` command: plays each map that has a test, and checks its expectations. */
#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/content/meter.h"
#include "game/session/controls.h"
#include "game/sim/world/items.h"
#include "game/tools/judge.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum {
    SHOWN_WIDTH = 76,
    SHOWN_HEIGHT = 24,
};

static int first_shown(int focus, int size, int shown)
{
    return bt_clamp(focus - shown / 2, 0, size - shown);
}

static void print_map(const World *world, Cell focus)
{
    const Level *level = world_level(world);
    const int left = first_shown(focus.x, level->width, SHOWN_WIDTH);
    const int top = first_shown(focus.y, level->height, SHOWN_HEIGHT);
    BtText row = {0};
    for (int y = top; y < level->height && y < top + SHOWN_HEIGHT; y++) {
        bt_text_clear(&row);
        for (int x = left; x < level->width && x < left + SHOWN_WIDTH; x++) {
            const Cell cell = cell_at(x, y);
            const Actor *actor = actor_shown_at(world, cell, true);
            const Pile pile = level_pile(level, cell);
            if (actor)
                bt_text_add(&row, actor_glyph(world, actor));
            else
                bt_text_format(&row, "%c",
                               pile.count > 0 ? item_of(world, pile.item)->glyph[0]
                                              : terrain_info[level_terrain(level, cell)].glyph);
        }
        print_line(stdout, "    %s", bt_text_view(&row));
    }
    bt_text_release(&row);
}

static void print_claim(const Game *game, const Expectation *claim)
{
    BtText text = {0};
    BT_EACH_JSON (field, claim->json) {
        bt_text_separate(&text, ", ");
        if (field == claim->at)
            bt_text_format(&text, "at [%d, %d]", claim->place.x, claim->place.y);
        else
            bt_text_format(&text, "%s %.*s", field->name, field->source_length, field->source);
    }
    const World *world = game_world(game);
    const BtPosition where = claim->json->at;
    print_line(stdout, "%s:%d:%d: FAILED on turn %d, with seed %" PRIu64 "%s: %s", where.path,
               where.line, where.column, world->turn, world->seed,
               world->outcome == OUTCOME_PLAYING ? "" : ", when the game ended",
               bt_text_view(&text));
    bt_text_release(&text);
}

static void print_replay_command(const Call *call, const Game *game)
{
    const World *world = game_world(game);
    BtText command = {0};
    add_shell_word(&command, game->map->file->path);
    bt_text_format(&command, " --seed %" PRIu64 " --turn %d", world->seed, world->turn);
    if (game->map->test->keys) {
        bt_text_add(&command, " --keys");
        add_shell_word(&command, game->map->test->keys);
    }
    for (int i = 0; i < call->values[OPTION_TREES].count; i++) {
        bt_text_add(&command, " --trees");
        add_shell_word(&command, call->values[OPTION_TREES].items[i]);
    }
    print_line(stdout, "  To see it: bestiary play%s", command.chars);
    bt_text_release(&command);
}

static void print_failure(const Call *call, Game *game, const Expectation *claim)
{
    print_claim(game, claim);
    const Actor *subject = game_find_actor(game, claim->who);
    print_map(game_world(game), subject ? subject->at : (Cell){0, 0});
    BtText evidence = {0};
    claim_holds(game, claim, &evidence);
    for (const char *line = bt_text_view(&evidence); *line; line = strchr(line, '\n') + 1)
        print_line(stdout, "  %.*s", (int)strcspn(line, "\n"), line);
    bt_text_release(&evidence);
    print_replay_command(call, game);
}

static bool has_good_keys(const Game *game)
{
    const char *stray = script_stray_key(game->map->test->keys);
    const BtPosition where = game->map->test_json->at;
    if (stray)
        print_line(stderr, "%s:%d:%d: error: \"keys\" has \"%.*s\", which is no key of the game",
                   where.path, where.line, where.column, bt_glyph_length(stray), stray);
    return !stray;
}

static bool has_good_names(const Game *game)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    map_check_claims(game->map, game->content, diagnostics);
    const bool is_good = bt_diagnostics_errors(diagnostics) == 0;
    print_diagnostics(diagnostics);
    return is_good;
}

static bool run_test(const Call *call, const char *path, Coverage *coverage)
{
    GameOptions options = {.map_path = path,
                           .tree_folders = &call->values[OPTION_TREES],
                           .tracing = TRACING_ALL,
                           .keeps_log = true};
    options.seed = call_number(call, OPTION_SEED, 1);
    int seeds_tried = 0;
    for (bool has_more_seeds = true; has_more_seeds; options.seed++) {
        Game *game = open_game(&options);
        if (game && game->map->test->seed && seeds_tried == 0 && !call_has(call, OPTION_SEED)) {
            options.seed = strtoull(game->map->test->seed, NULL, 10);
            game_restart(game, options.seed);
        }
        if (game)
            meter_show("seeds", seeds_tried, game->map->test->seeds);
        if (game && coverage)
            coverage_watch(coverage, game);
        const bool can_run = game && has_good_names(game) && has_good_keys(game);
        const Expectation *failed = can_run ? play_test(game, game->map->test) : NULL;
        meter_hide();
        if (failed)
            print_failure(call, game, failed);
        has_more_seeds =
            can_run && !call_has(call, OPTION_SEED) && ++seeds_tried < game->map->test->seeds;
        close_game(call, game);
        if (failed || !can_run)
            return false;
    }
    print_line(stdout, "ok  %s", path);
    return true;
}

static bool loads_cleanly(const Call *call, const char *path)
{
    Game *game =
        open_game(&(GameOptions){.map_path = path, .tree_folders = &call->values[OPTION_TREES]});
    const bool has_loaded = game && has_good_names(game);
    close_game(call, game);
    return has_loaded;
}

static ExitStatus test(const Call *call)
{
    if (check_tree_folders(call) != EXIT_FINE)
        return EXIT_BAD_INPUT;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Paths files = gather_json_files(call, diagnostics);
    Coverage *coverage = call_has(call, OPTION_COVERAGE) ? coverage_create() : NULL;
    int passed = 0;
    int failed = 0;
    for (int i = 0; i < files.count; i++) {
        BtDocument *file = bt_document_load(files.items[i], MAX_MAP_MEBIBYTES, diagnostics);
        // A map without a test is still loaded, so that a misspelt "test" field is reported.
        if (file && bt_json_field(file->root, "test"))
            *(run_test(call, files.items[i], coverage) ? &passed : &failed) += 1;
        else if (file && bt_json_field(file->root, "rows"))
            failed += !loads_cleanly(call, files.items[i]);
        failed += !file;
        bt_document_destroy(file);
    }
    if (passed + failed == 0)
        bt_error(diagnostics, (BtPosition){.path = call->operands[0]},
                 "no map here has a \"test\"");
    const bool is_fine = failed == 0 && bt_diagnostics_errors(diagnostics) == 0;
    print_diagnostics(diagnostics);
    if (coverage)
        print_owned(coverage_finish(coverage));
    printf("%d passed, %d failed\n", passed, failed);
    paths_release(&files);
    return is_fine ? EXIT_FINE : EXIT_BAD_INPUT;
}

const CliCommand command_test = {
    .name = "test",
    .usage = "[--coverage] [--seed N] PATH...",
    .summary = "Plays the maps that have expectations, and says where any fails.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = WITH(OPTION_TREES) | WITH(OPTION_COVERAGE) | WITH(OPTION_SEED),
    .run = test,
};
