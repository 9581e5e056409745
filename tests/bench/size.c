/* Inputs that are legal and very large, each against what its job should cost. */
#include "ai/base/file.h"
#include "ai/base/json_writer.h"
#include "ai/base/random.h"
#include "game/lsp/server.h"
#include "game/session/editor.h"
#include "game/session/game.h"
#include "tests/bench/bench.h"

#include <string.h>

enum {
    LARGE_TREE = 2000,
    MAZE_SIDE = 2047,
    WALKERS = 40,
    KEYSTROKES = 21,
};

static void save_large_trees(void)
{
    free(write_tree("large/kind0.json", LARGE_TREE));
    char *map = write_field("large/map.json", 500, 1, "creature");
    char *save = temporary_path("large/save.json");
    const Cost cost = COST_OF("run", map, "--turns=3", "--save", save);
    print_row("playing and saving 500 creatures with a tree of 2,000 nodes", cost.time / 1e9, "s");
    print_row("its peak memory", cost.mebibytes, "MB");
    free(save);
    free(map);
}

static void count_message(void *count, BT_UNUSED const char *message)
{
    ++*(int *)count;
}

/* Types a letter in the tree's first expression, asks for completions there, and waits for the
 * diagnostics. */
static void type_in_large_tree(void)
{
    char *path = write_tree("typing/large.json", LARGE_TREE);
    char *text = bt_file_read(path, BT_MAX_FILE_MEBIBYTES).bytes;
    char *letter = strstr(text, "hp <");
    Worldless host;
    worldless_open_game(&host);
    int messages = 0;
    LanguageServer *server = server_create(&host, count_message, &messages);
    server_receive(server, "{\"id\": 0, \"method\": \"initialize\"}");

    double completing[KEYSTROKES], checking[KEYSTROKES];
    for (int i = 0; i < KEYSTROKES; i++) {
        *letter = *letter == 'h' ? 'x' : 'h';
        char *quoted = bt_json_quote(text);
        char *change =
            bt_format("{\"method\": \"textDocument/didChange\", \"params\": {\"textDocument\": "
                      "{\"uri\": \"file://%s\"}, \"contentChanges\": [{\"text\": %s}]}}",
                      path, quoted);
        char *request = bt_format(
            "{\"id\": 1, \"method\": \"textDocument/completion\", \"params\": {\"textDocument\": "
            "{\"uri\": \"file://%s\"}, \"position\": {\"line\": 0, \"character\": %d}}}",
            path, (int)(letter - text));
        const double start = cpu_time();
        server_receive(server, change);
        server_receive(server, request);
        completing[i] = cpu_time() - start;
        server_check_next(server);
        checking[i] = cpu_time() - start;
        free(request);
        free(change);
        free(quoted);
    }
    require(messages == 1 + 2 * KEYSTROKES, "the language server answers each keystroke");
    print_row("the language server, from a keystroke in that tree to completions",
              median(completing, KEYSTROKES) / 1e6, "ms");
    print_row("to completions and diagnostics", median(checking, KEYSTROKES) / 1e6, "ms");
    server_destroy(server);
    worldless_close(&host);
    free(text);
    free(path);
}

static void save_horde(void)
{
    char *save = temporary_path("horde-save.json");
    const Cost playing = COST_OF("run", "--horde=100000", "--turns=1");
    const Cost saving = COST_OF("run", "--horde=100000", "--turns=1", "--save", save);
    const Cost loading = COST_OF("run", "--load", save, "--turns=0");
    print_row("saving a horde of 100,000", (saving.time - playing.time) / 1e9, "s");
    print_row("its peak memory, over the game's own", saving.mebibytes / playing.mebibytes, "x");
    print_row("loading it", loading.time / 1e9, "s");
    print_row("its peak memory, over the game's own", loading.mebibytes / playing.mebibytes, "x");
    free(save);
}

static void turn_dial_often(void)
{
    free(write_tree("dial/kind0.json", LARGE_TREE));
    char *map = write_field("dial/map.json", 1, 1, "creature");
    Game *game =
        must_open((GameOptions){.map_path = map, .history_budget = (size_t)32 * BT_MEBIBYTE});
    const int species = game_world(game)->actors.items[1].species;
    size_t most = 0;
    for (int press = 0; press < 100; press++) {
        Tunables tunables = find_tunables(game->content->latest.items[species], 2);
        require(!tune_number(game, &tunables.items[0], 1), "a number is changed");
        tunables_release(&tunables);
        game_drop_old_versions(game, NULL);
        most = game->timeline->old_trees_size > most ? game->timeline->old_trees_size : most;
    }
    print_row("old trees kept in 100 presses of +, with --history 32", (double)most / BT_MEBIBYTE,
              "MB");
    game_close(game);
    free(map);
}

/* By a walk that backs out of each dead end. The rooms are the cells with odd coordinates. */
static void carve_maze(char (*rows)[MAZE_SIDE])
{
    BtRandom random = {1};
    BT_LIST(Cell) path = {0};
    *BT_PUSH(path) = cell_at(1, 1);
    while (path.count > 0) {
        const Cell at = path.items[path.count - 1];
        rows[at.y][at.x] = '.';
        const int count_before = path.count;
        const int first = (int)(bt_random_next(&random) % 4);
        for (int i = 0; i < 4 && path.count == count_before; i++) {
            const int direction = (first + i) % 4 * 2;
            const Cell wall = cell_step(at, direction);
            const Cell room = cell_step(wall, direction);
            if (wall.x % (MAZE_SIDE - 1) != 0 && wall.y % (MAZE_SIDE - 1) != 0 &&
                rows[room.y][room.x] == '#') {
                rows[wall.y][wall.x] = '.';
                *BT_PUSH(path) = room;
            }
        }
        path.count -= path.count == count_before;
    }
    free(path.items);
}

static char *write_maze(void)
{
    static const char glyphs[WALKERS + 1] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN";
    char(*rows)[MAZE_SIDE] = bt_allocate(MAZE_SIDE, sizeof *rows);
    memset(rows, '#', MAZE_SIDE * sizeof *rows);
    carve_maze(rows);
    BtText text = {0};
    bt_text_add(&text, WALKER);
    free(write_temporary("maze/walker.json", &text));
    bt_text_add(&text, "{\"legend\": {");
    for (int i = 0; i < WALKERS; i++) {
        rows[1][1 + 2 * i] = glyphs[i];
        bt_text_format(&text,
                       "\"%c\": {\"creature\": \"walker\", \"blackboard\": {\"goal\": [%d, %d]}},",
                       glyphs[i], MAZE_SIDE - 2 - 40 * i, MAZE_SIDE - 2);
    }
    bt_text_add(&text, "}, \"rows\": [");
    for (int y = 0; y < MAZE_SIDE; y++)
        bt_text_format(&text, "\"%.*s\",", MAZE_SIDE, rows[y]);
    bt_text_add(&text, "]}");
    free(rows);
    return write_temporary("maze/map.json", &text);
}

static void walk_maze(void)
{
    char *map = write_maze();
    print_row("loading a maze of 2047x2047, and a turn of 40 walkers",
              COST_OF("run", map, "--turns=1").time / 1e9, "s");
    free(map);
}

static void try_many_kinds(void)
{
    free(write_kinds("999", 999, "{\"creature\": {}, \"root\": {\"type\": \"wander\"}}"));
    char *map = write_field("999/map.json", 999, 999, "creature");
    double ratios[5];
    for (int i = 0; i < BT_COUNT(ratios); i++)
        ratios[i] = COST_OF("trial", map, "--turns=200", "--seeds=1").time /
                    COST_OF("run", map, "--turns=200").time;
    print_row("a trial of 999 kinds, over a run", median(ratios, BT_COUNT(ratios)), "x");
    free(map);
}

void measure_size(BT_UNUSED Goals *goals)
{
    puts("Size");
    save_large_trees();
    type_in_large_tree();
    save_horde();
    turn_dial_often();
    walk_maze();
    try_many_kinds();
}
