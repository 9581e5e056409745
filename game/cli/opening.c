#include "game/cli/opening.h"

#include "ai/base/diagnostics.h"
#include "game/content/meter.h"
#include "game/files/folders.h"
#include "game/session/controls.h"
#include "game/session/editor.h"

#include <inttypes.h>

ExitStatus check_tree_folders(const Call *call)
{
    static const Option options[] = {OPTION_TREES, OPTION_AGAINST};
    for (int option = 0; option < BT_COUNT(options); option++) {
        const Paths *folders = &call->values[options[option]];
        for (int i = 0; i < folders->count; i++) {
            if (is_folder(folders->items[i]))
                continue;
            print_line(stderr, "%s: error: --%s needs a folder, and there is none of this name",
                       folders->items[i], option_info[options[option]].name);
            return EXIT_BAD_INPUT;
        }
    }
    return EXIT_FINE;
}

ExitStatus read_game_options(const Call *call, GameOptions *options)
{
    if (call->operand_count > 0)
        options->map_path = call->operands[0];
    options->save_path = call_text(call, OPTION_LOAD);
    if (options->save_path && (call->operand_count > 0 || call_has(call, OPTION_SEED)))
        return call_refuse(call, "a save has its own map and seed, so --load goes with neither");
    options->is_dungeon = call_has(call, OPTION_DUNGEON);
    options->has_autopilot = call_has(call, OPTION_AUTOPILOT);
    options->horde = (int)call_number(call, OPTION_HORDE, 0);
    if (call->operand_count + options->is_dungeon + call_has(call, OPTION_HORDE) +
            call_has(call, OPTION_LOAD) >
        1)
        return call_refuse(call, "give only one of a map, --dungeon, --horde and --load");
    if (call_has(call, OPTION_HORDE) && options->horde == 0)
        return call_refuse(call, "--horde needs at least one creature");
    options->seed = call_number(call, OPTION_SEED, options->seed);
    options->tree_folders = &call->values[OPTION_TREES];
    const char *stray = script_stray_key(call_text(call, OPTION_KEYS));
    if (stray)
        return call_refuse(call, "--keys has \"%.*s\", which is no key of the game",
                           bt_glyph_length(stray), stray);
    return check_tree_folders(call);
}

Game *open_game(const GameOptions *options)
{
    GameOptions chosen = *options;
    char *first_lesson = shipped_path(FIRST_LESSON);
    if (!chosen.map_path && !chosen.save_path && !chosen.is_dungeon && !chosen.horde)
        chosen.map_path = first_lesson;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(&chosen, diagnostics);
    print_diagnostics(diagnostics);
    if (game && game->load_caveat.length > 0)
        print_line(stderr, "%s: note: %s", options->save_path, game->load_caveat.chars);
    if (game && game->lost_files)
        print_line(stderr, "%s: note: %s", options->save_path, game->lost_files);
    if (game && editor_on_trial(game))
        print_line(stderr,
                   "%s: note: it has a tuned value for %s, which is not written to that file",
                   options->save_path, bt_path_name(editor_on_trial(game)->path));
    free(first_lesson);
    return game;
}

Game *open_game_against(const GameOptions *options, const char *folder)
{
    Paths folders = {0};
    if (folder)
        paths_add(&folders, folder);
    for (int i = 0; i < options->tree_folders->count; i++)
        paths_add(&folders, options->tree_folders->items[i]);
    GameOptions chosen = *options;
    chosen.tree_folders = &folders;
    Game *game = open_game(&chosen);
    paths_release(&folders);
    return game;
}

ExitStatus go_to_turn(Game *game, Script *script, int32_t turn)
{
    Timeline *timeline = game->timeline;
    const bool has_keys = script->keys && *script->keys;
    // Seek if `turn` is in the past, or if it is later in the save and there are no --keys. If
    // there are --keys, they are played from the current turn instead of the save's recorded
    // inputs.
    if (turn < timeline->world->turn ||
        (turn > timeline->world->turn && !has_keys && timeline_is_in_past(timeline))) {
        timeline_seek(timeline, bt_max(turn, timeline->first_turn));
        game_adopt_trees(game);
        if (turn < timeline->first_turn) {
            print_line(stderr, "--turn: error: this save has no turn before turn %d",
                       timeline->first_turn);
            return EXIT_BAD_INPUT;
        }
        char *gaps = timeline_describe_gaps(timeline);
        const bool is_missing =
            gaps && timeline->world->turn != turn && turn <= timeline_last_turn(timeline);
        if (is_missing)
            print_line(stderr, "--turn: error: %s", gaps);
        free(gaps);
        if (is_missing)
            return EXIT_BAD_INPUT;
    }
    while (game_world(game)->turn < turn && script_play_turn(script, game))
        meter_show("turns", game_world(game)->turn, turn);
    meter_hide();
    return EXIT_FINE;
}

ExitStatus read_batch_plan(const Call *call, int seeds, BatchPlan *plan)
{
    enum {
        MOST_SEEDS = 100000
    };
    *plan =
        (BatchPlan){1, seeds, .jobs = (int)call_number(call, OPTION_JOBS, (uint64_t)count_cores())};
    if (plan->jobs == 0)
        return call_refuse(call, "--jobs must be at least 1");
    if (!call_has(call, OPTION_SEEDS))
        return EXIT_FINE;
    uint64_t last = 0;
    if (!read_range(call_text(call, OPTION_SEEDS), &plan->first_seed, &last) ||
        last - plan->first_seed >= MOST_SEEDS)
        return call_refuse(call,
                           "--seeds takes a count, or a range such as 101-200, of 1 to %d seeds",
                           MOST_SEEDS);
    plan->seeds = (int)(last - plan->first_seed) + 1;
    return EXIT_FINE;
}

ExitStatus print_lost_games(const Call *call)
{
    print_line(stderr, "bestiary %s: some games could not be played; try fewer --jobs or --seeds",
               call->command->name);
    return EXIT_BAD_INPUT;
}

void finish_coverage(const Call *call, Coverage *coverage, bool is_wanted)
{
    char *report = coverage ? coverage_finish(coverage) : NULL;
    const bool prints_json = call_has(call, OPTION_JSON) || call_has(call, OPTION_TRACE) ||
                             call_has(call, OPTION_EVENTS);
    if (report && is_wanted)
        fputs(report, prints_json ? stderr : stdout);
    free(report);
}

char *command_to_see(const Call *call, const Game *game, Script script)
{
    const World *world = game_world(game);
    BtText command = {0};
    bt_text_add(&command, "bestiary play");
    add_shell_word(&command, call_has(call, OPTION_DUNGEON) ? "--dungeon"
                             : game->map                    ? game->map->file->path
                                                            : call->operands[0]);
    bt_text_format(&command, " --seed %" PRIu64 " --turn %d%s", world->seed, world->turn,
                   script.has_autopilot ? " --autopilot" : "");
    if (script.keys) {
        bt_text_add(&command, " --keys");
        add_shell_word(&command, script.keys);
    }
    for (int i = 0; i < call->values[OPTION_TREES].count; i++) {
        bt_text_add(&command, " --trees");
        add_shell_word(&command, call->values[OPTION_TREES].items[i]);
    }
    return bt_text_take(&command);
}

void close_game(const Call *call, Game *game)
{
    if (game)
        notes_add_game(call->notes, game);
    game_close(game);
}

Paths gather_json_files(const Call *call, BtDiagnostics *diagnostics)
{
    Paths files = {0};
    for (int i = 0; i < call->operand_count; i++) {
        const char *path = call->operands[i];
        const int count_before = files.count;
        if (is_folder(path))
            list_json_files(&files, path, true);
        // Skip a schema among several operands, since a pattern such as trees/*.json matches it.
        else if (!has_ending(path, ".schema.json") || call->operand_count == 1)
            paths_add(&files, path);
        if (is_folder(path) && files.count == count_before)
            bt_error(diagnostics, (BtPosition){.path = path},
                     "there is no .json file in this folder");
    }
    return files;
}

bool open_vocabulary(Worldless *worldless, const Call *call)
{
    if (!call_has(call, OPTION_NODES)) {
        worldless_open_game(worldless);
        return true;
    }
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    const bool is_sound =
        worldless_open_file(worldless, call_text(call, OPTION_NODES), diagnostics);
    print_diagnostics(diagnostics);
    return is_sound;
}
