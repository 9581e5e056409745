/* Everything else, at its usual size and at ten times that. A job that grows in step takes about
 * ten times as long. */
#include "game/archive/archive.h"
#include "game/save/save.h"
#include "tests/bench/bench.h"

/* Frees `path`. */
static double time_command(const char *command, char *path, const char *option)
{
    const double time = COST_OF(command, path, option).time;
    free(path);
    return time;
}

static double load_tree(int nodes)
{
    return time_command("graph", write_tree("tree.json", nodes), NULL);
}

static double check_tree(int nodes)
{
    return time_command("check", write_tree("tree.json", nodes), NULL);
}

static char *write_walkers(int creatures, int kinds)
{
    char *folder = bt_format("%d-kinds", kinds);
    char *name = bt_format("%s/map.json", folder);
    free(write_kinds(folder, kinds, WALKER));
    char *path = write_field(name, creatures, kinds, "creature");
    free(name);
    free(folder);
    return path;
}

static double load_map(int creatures)
{
    return time_command("run", write_walkers(creatures, creatures / 100), "--turns=0");
}

static double check_folder(int files)
{
    free(write_walkers(files, files));
    char *name = bt_format("%d-kinds", files);
    const double time = time_command("check", temporary_path(name), NULL);
    free(name);
    return time;
}

static double want_the_unreachable(int creatures)
{
    return time_command("run", write_walkers(creatures, 1), "--turns=500");
}

/* A field of so many of one creature or object. */
static double play_field(int count, const char *sort, const char *json, const char *turns)
{
    free(write_kinds("field", 1, json));
    return time_command("run", write_field("field/map.json", count, 1, sort), turns);
}

static double shout(int creatures)
{
    return play_field(creatures, "creature",
                      "{\"creature\": {}, \"root\": {\"type\": \"shout\", \"text\": \"Ho!\"}}",
                      "--turns=5");
}

/* Everybody hears everybody, so this has to grow with the square. */
static double shout_across_the_level(int creatures)
{
    return play_field(creatures, "creature",
                      "{\"creature\": {\"senses\": {\"hearing\": 64}}, \"root\": {\"type\": "
                      "\"shout\", \"text\": \"Ho!\", \"loudness\": 60}}",
                      "--turns=1");
}

static double leave_grass(int creatures)
{
    return play_field(creatures, "creature",
                      "{\"creature\": {\"on\": {\"turn\": {\"does\": [{\"type\": \"terrain\", "
                      "\"name\": \"grass\", \"turns\": 30}]}}}, \"root\": {\"type\": \"wander\"}}",
                      "--turns=40");
}

static double renew_webs(int creatures)
{
    return play_field(
        creatures, "creature",
        "{\"creature\": {\"tags\": [\"spinner\"], \"on\": {\"turn\": {\"radius\": 1, \"does\": "
        "[{\"type\": \"spawn\", \"object\": \"web\", \"turns\": 30}]}}}, \"root\": {\"type\": "
        "\"wander\"}}",
        "--turns=20");
}

static double perceive_all(int creatures)
{
    return play_field(
        creatures, "creature",
        "{\"creature\": {\"senses\": {\"all\": true}}, \"root\": {\"type\": \"wander\"}}",
        "--turns=20");
}

static double pick_cells(int creatures)
{
    return play_field(creatures, "creature",
                      "{\"creature\": {}, \"blackboard\": {\"spot\": null}, \"root\": {\"type\": "
                      "\"sequence\", \"children\": "
                      "[{\"type\": \"pick\", \"from\": \"cells\", \"within\": 6, \"into\": "
                      "\"spot\", \"score\": \"steps(it)\"}, {\"type\": \"wander\"}]}}",
                      "--turns=10");
}

static double run_objects(int objects)
{
    return play_field(
        objects, "object",
        "{\"object\": {\"on\": {\"turn\": {\"radius\": 2, \"does\": [{\"type\": \"set\", \"on\": "
        "\"self\", \"key\": \"age\", \"value\": \"age + 1\"}]}}}, \"blackboard\": {\"age\": 0}}",
        "--turns=20");
}

static double renew_statuses(int creatures)
{
    BtText text = {0};
    bt_text_add(
        &text,
        "{\"status\": {\"on\": {\"turn\": {\"does\": [{\"type\": \"heal\", \"amount\": 1}]}}}}");
    free(write_temporary("field/mending.json", &text));
    return play_field(creatures, "creature",
                      "{\"creature\": {\"on\": {\"turn\": {\"does\": [{\"type\": \"status\", "
                      "\"name\": \"mending\", \"turns\": 3}]}}}, \"root\": {\"type\": \"wander\"}}",
                      "--turns=20");
}

static double change_effects(int creatures)
{
    return play_field(
        creatures, "creature",
        "{\"creature\": {\"incoming\": [{\"type\": \"heal\", \"amount\": \"amount + 1\"}], \"on\": "
        "{\"witness\": {\"loudness\": 1}, \"turn\": {\"does\": [{\"type\": \"damage\", \"amount\": "
        "1}, {\"type\": \"heal\", \"amount\": 1}]}}}, \"root\": {\"type\": \"wander\"}}",
        "--turns=20");
}

static double keep_opinions(int creatures)
{
    return play_field(creatures, "creature",
                      "{\"creature\": {}, \"tables\": {\"met\": {\"default\": 0, \"fade\": 0.9}}, "
                      "\"root\": {\"type\": \"wander\", \"services\": [{\"type\": \"set\", "
                      "\"key\": \"met[friend]\", \"value\": \"met[friend] + 1\"}]}}",
                      "--turns=20");
}

static double claim_cells(int creatures)
{
    return play_field(creatures, "creature",
                      "{\"creature\": {}, \"tables\": {\"pack.claim\": {}}, \"root\": {\"type\": "
                      "\"wander\", \"services\": [{\"type\": \"set\", \"key\": "
                      "\"pack.claim[place(self)]\", \"value\": true}], \"finally\": [{\"type\": "
                      "\"clear\", \"key\": \"pack.claim[place(self) - heading(self)]\"}]}}",
                      "--turns=20");
}

static double weigh_steps(int creatures)
{
    return play_field(
        creatures, "creature",
        "{\"creature\": {\"walks_on\": [\"floor\"], \"step_cost\": \"1 + x(it) % 3\"}, \"root\": "
        "{\"type\": \"move_to\", \"target\": \"home + place(turn % 2 * 6, 6)\"}}",
        "--turns=20");
}

static double judge_hostility(int creatures)
{
    return play_field(
        creatures, "creature",
        "{\"creature\": {\"hostile\": \"x(it) > x(self)\"}, \"root\": {\"type\": \"wander\"}}",
        "--turns=20");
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
        {"5 turns of N who shout", shout, 1000},
        {"a turn of N shouts that all N hear", shout_across_the_level, 100},
        {"10 turns of N who pick among cells", pick_cells, 100},
        {"20 turns of N objects with a trigger", run_objects, 1000},
        {"20 turns of N who bear a status", renew_statuses, 1000},
        {"40 turns of N who leave timed grass", leave_grass, 1000},
        {"20 turns of N who renew webs around them", renew_webs, 200},
        {"20 turns of N who perceive the whole level", perceive_all, 1000},
        {"20 turns of N with rules and witnesses", change_effects, 1000},
        {"20 turns of N who keep a table of others", keep_opinions, 1000},
        {"20 turns of N who claim and release cells", claim_cells, 1000},
        {"20 turns of N with their own step costs", weigh_steps, 100},
        {"20 turns of N with their own hostility", judge_hostility, 1000},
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
