/* What every target does with a game that it has accepted. */
#include "game/archive/archive.h"
#include "game/content/lint.h"
#include "game/content/map.h"
#include "game/narration/explain.h"
#include "game/save/save.h"
#include "game/session/controls.h"
#include "game/timeline/timeline.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_EXPLAINED = 40,    // nodes, or actors
    LARGEST_PLAYED = 20000, // cells
};

static char folder[] = "/tmp/bestiary-fuzz-XXXXXX";
static bool has_folder;

void fuzz_require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "Broken: %s\n", promise);
    abort();
}

static void remove_folder(void)
{
    Paths files = {0};
    list_json_files(&files, folder, false);
    for (int i = 0; i < files.count; i++)
        unlink(files.items[i]);
    paths_release(&files);
    rmdir(folder);
}

char *fuzz_write(const char *name, const void *data, size_t size)
{
    if (!has_folder) {
        fuzz_require(mkdtemp(folder), "a temporary folder can be made");
        atexit(remove_folder);
        has_folder = true;
    }
    char *path = path_join(folder, name);
    FILE *file = fopen(path, "wb");
    fuzz_require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0,
                 "a file can be written");
    return path;
}

static void require_plain(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        const bool is_wide_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f;
        fuzz_require((*at >= ' ' || *at == '\n') && *at != 0x7f && !is_wide_control,
                     "no control code is let through");
    }
}

void fuzz_release_diagnostics(BtDiagnostics *diagnostics)
{
    for (int i = 0; i < bt_diagnostics_count(diagnostics); i++)
        require_plain(bt_diagnostics_get(diagnostics, i)->text);
    bt_diagnostics_destroy(diagnostics);
}

Game *fuzz_open(GameOptions options)
{
    options.tracing = TRACING_NEARBY;
    options.history_budget = (size_t)16 * 1024 * 1024;
    options.keeps_log = true;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(&options, diagnostics);
    fuzz_require(game || bt_diagnostics_errors(diagnostics) > 0, "a refusal has its reason");
    fuzz_release_diagnostics(diagnostics);
    return game;
}

/* As the overlay would. */
static void inspect_node(const BtAgent *agent, BtNodeId node)
{
    if (!agent->trace)
        return;
    free(bt_visit_text(agent, node));
    free(bt_rating_text(agent, node));
    for (int i = 0; i < bt_candidate_count(agent, node) && i < MOST_EXPLAINED; i++)
        free(bt_candidate_text(agent, node, i));
}

static void explain_everyone(Game *game)
{
    World *world = game_world(game);
    int count = 0;
    EACH_ACTOR (actor, world) {
        if (count++ == MOST_EXPLAINED)
            return;
        const ActorHistory *history = game_history(game, actor);
        free(explain_action(world, actor, history));
        free(spot_trouble(actor, history));
        const BtAgent agent = AGENT_OF(world, actor, history ? history->trace : NULL);
        for (int i = 0; agent.tree && i < MOST_EXPLAINED; i++) {
            if (i < bt_tree_node_count(agent.tree)) {
                free(explain_node(world, actor, history, i));
                inspect_node(&agent, i);
            }
            if (i < bt_tree_key_count(agent.tree))
                free(bt_explain_key(&agent, i + 1));
        }
    }
}

static void review_trees(const Game *game)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    for (int i = 0; i < game->content->latest.count; i++) {
        const Species *species = game->content->latest.items[i];
        if (!species->tree)
            continue;
        content_lint(game->content, species, NULL, diagnostics);
        for (BtGraphFormat format = BT_GRAPH_TEXT; format <= BT_GRAPH_MERMAID; format++) {
            char *drawing = bt_tree_graph(species->tree, format);
            require_plain(drawing);
            free(drawing);
        }
    }
    fuzz_release_diagnostics(diagnostics);
}

static void require_whole_save(Game *game)
{
    const SavedGame saved = game_as_saved(game, false);
    char *path = fuzz_write("again.json", "", 0);
    fuzz_require(!save_write(&saved, path), "a save is written");
    Game *loaded = fuzz_open((GameOptions){.save_path = path});
    fuzz_require(loaded, "a save opens");
    // An edited file would apply as a reload, and rightly change the hash.
    fuzz_require(loaded->reloaded || world_hash(game_world(loaded)) == world_hash(game_world(game)),
                 "a save is whole");
    game_close(loaded);
    free(path);
}

/* Replays the past of a save, as far as it goes, and comes back. */
static void look_back(Game *game)
{
    Timeline *timeline = game->timeline;
    const int in_view = timeline->position;
    const uint64_t hash = world_hash(timeline->world);
    timeline_seek(timeline, timeline->first_turn);
    explain_everyone(game);
    timeline_seek(timeline, timeline_last_turn(timeline) - 1);
    explain_everyone(game);
    free(timeline_describe_gaps(timeline));
    timeline_seek_position(timeline, in_view);
    fuzz_require(world_hash(timeline->world) == hash, "looking back changes nothing");
}

void fuzz_exercise(Game *game)
{
    review_trees(game);
    explain_everyone(game);
    if (level_size(world_level(game_world(game))) > LARGEST_PLAYED)
        return;
    look_back(game);
    const int32_t first_turn = game_world(game)->turn;
    Script script = {.keys = "ltlllt jjOs llc hho > kk"};
    for (int turn = 0; turn < 16 && script_play_turn(&script, game); turn++) {
        if (turn % 5 == 0)
            explain_everyone(game);
    }
    const uint64_t hash = world_hash(game_world(game));
    timeline_seek(game->timeline, first_turn + 2);
    timeline_seek(game->timeline, BT_LARGEST);
    fuzz_require(world_hash(game_world(game)) == hash, "the past plays out the same again");
    require_whole_save(game);
    free(map_export(game_world(game), game->content, NULL));
}
