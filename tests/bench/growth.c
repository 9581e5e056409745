/* Everything else, at its usual size and at ten times that. A job that grows in step takes about
 * ten times as long. */
#include "game/save/hash.h"
#include "tests/bench/bench.h"

#include <fcntl.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

/* Times the real program, which must succeed. Frees `path`. */
static double time_command(const char *command, char *path, const char *option)
{
    const double start = children_cpu_time();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execl(BESTIARY_PROGRAM, "bestiary", command, path, option, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child && status == 0, path);
    free(path);
    return children_cpu_time() - start;
}

static char *write_tree(int nodes)
{
    BtText text = {0};
    bt_text_add(&text, "{\"creature\": {}, \"root\": {\"type\": \"sequence\", \"children\": [");
    for (int i = 0; i < nodes / 3; i++)
        bt_text_format(
            &text,
            "{\"type\": \"selector\", \"name\": \"n%d\", \"children\": [{\"type\": \"check\", "
            "\"that\": \"hp < %d\"}, {\"type\": \"face\"}]},",
            i, i);
    bt_text_add(&text, "{\"type\": \"wait\"}]}}");
    return write_temporary("tree.json", &text);
}

static double load_tree(int nodes)
{
    return time_command("graph", write_tree(nodes), NULL);
}

static double check_tree(int nodes)
{
    return time_command("check", write_tree(nodes), NULL);
}

/* A square of floor with a sealed cell at [0, 0]. There is a creature on one cell in twenty, of
 * each kind in turn, and each wants to get into that cell. */
static char *write_map(int creatures, int kinds)
{
    enum {
        FIRST_GLYPH = 0x4e00,
        CELLS_EACH = 20
    };
    BtText text = {0};
    for (int kind = 0; kind < kinds; kind++) {
        bt_text_add(&text, "{\"creature\": {}, \"blackboard\": {\"goal\": [0, 0]}, \"root\": "
                           "{\"type\": \"move_to\", \"target\": \"goal\"}}");
        char *name = bt_format("%d-kinds/kind%d.json", kinds, kind);
        free(write_temporary(name, &text));
        free(name);
    }
    const int side = (int)sqrt(creatures * CELLS_EACH);
    bt_text_add(&text, "{\"rows\": [\".#\", \"##");
    for (int cell = 0; cell < side * side; cell++) {
        bt_text_add(&text, cell % side == 0 ? "\", \"" : "");
        if (cell % CELLS_EACH == 0)
            bt_text_format(&text, "\\u%x", FIRST_GLYPH + cell / CELLS_EACH % kinds);
        else
            bt_text_add(&text, ".");
    }
    bt_text_add(&text, "\"], \"legend\": {");
    for (int kind = 0; kind < kinds; kind++)
        bt_text_format(&text, "\"\\u%x\": {\"creature\": \"kind%d\"},", FIRST_GLYPH + kind, kind);
    bt_text_add(&text, "}}");
    char *name = bt_format("%d-kinds/map.json", kinds);
    char *path = write_temporary(name, &text);
    free(name);
    return path;
}

static double load_map(int creatures)
{
    return time_command("run", write_map(creatures, creatures / 100), "--turns=0");
}

static double check_folder(int files)
{
    free(write_map(files, files));
    char *name = bt_format("%d-kinds", files);
    const double time = time_command("check", temporary_path(name), NULL);
    free(name);
    return time;
}

static double want_the_unreachable(int creatures)
{
    return time_command("run", write_map(creatures, 1), "--turns=500");
}

static double save_and_load(int creatures)
{
    Game *game = must_open((GameOptions){.horde = creatures, .seed = 1});
    game_act(game, (Action){.kind = ACTION_WAIT});
    char *path = temporary_path("save.json");
    const double start = cpu_time();
    require(!game_save(game, path), "the game is saved");
    Game *loaded = must_open((GameOptions){.save_path = path});
    const double time = cpu_time() - start;
    require(world_hash(game_world(loaded)) == world_hash(game_world(game)), "the save is whole");
    game_close(loaded);
    game_close(game);
    free(path);
    return time;
}

/* As on the screen: traced, logged and recorded. A creature speaks on every turn. */
static double play_long_game(int turns)
{
    BtText text = {0};
    bt_text_add(
        &text,
        "{\"creature\": {\"role\": \"npc\"}, \"root\": {\"type\": \"sequence\", \"children\": "
        "[{\"type\": \"say\", \"text\": \"Hm.\"}, {\"type\": \"wander\"}]}}");
    free(write_temporary("talker.json", &text));
    bt_text_add(&text, "{\"rows\": [\"@..t\", \"....\", \"t..t\"], \"legend\": {\"t\": "
                       "{\"creature\": \"talker\"}}}");
    char *path = write_temporary("chatter.json", &text);
    Game *game = must_open((GameOptions){.map_path = path,
                                         .tracing = TRACING_NEARBY,
                                         .history_budget = 4 * 1024 * 1024,
                                         .keeps_log = true});
    const double start = cpu_time();
    for (int turn = 0; turn < turns; turn++)
        game_act(game, (Action){.kind = ACTION_WAIT});
    const double time = cpu_time() - start;
    require(game->timeline->journal.log.count >= turns, "the log has grown with the game");
    game_close(game);
    free(path);
    return time;
}

void measure_growth(BT_UNUSED Goals *goals)
{
    static const struct {
        const char *title;
        double (*time)(int size);
        int size;
    } jobs[] = {
        {"loading and drawing a tree of N nodes", load_tree, 1800},
        {"checking it", check_tree, 1800},
        {"loading a map of N creatures, of N/100 kinds", load_map, 9000},
        {"checking a folder of N creature files", check_folder, 90},
        {"saving and loading N creatures", save_and_load, 1000},
        {"a game of N turns, with its log and its past", play_long_game, 10000},
        {"500 turns of N who want the unreachable", want_the_unreachable, 100},
    };
    printf("%-48s %6s %10s %10s\n", "Growth", "N", "at N", "at 10 N");
    for (int i = 0; i < BT_COUNT(jobs); i++) {
        const double small = jobs[i].time(jobs[i].size);
        const double large = jobs[i].time(10 * jobs[i].size);
        printf("  %-46s %6d %7.1f ms %7.1f ms  x%.1f\n", jobs[i].title, jobs[i].size, small / 1e6,
               large / 1e6, large / small);
        fflush(stdout);
    }
}
