/* Rewinding, rerunning and saving. */
#include "ai/base/random.h"
#include "game/archive/archive.h"
#include "game/content/map.h"
#include "game/narration/explain.h"
#include "game/save/save.h"
#include "game/session/controls.h"
#include "game/session/editor.h"
#include "game/sim/world/items.h"
#include "game/timeline/timeline.h"
#include "tests/support/scene.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TURNS = 60,
    SEEDS = 3,
};

static const char keys[] = "lljtllltkkhhtjjtnnlllluullkk";

static void for_each_map(void (*check)(const char *path, uint64_t seed, int turn))
{
    Paths maps = {0};
    list_json_files(&maps, "maps", true);
    BtRandom random = {1};
    for (int i = 0; i < maps.count * SEEDS; i++) {
        if (strstr(read_file(maps.items[i / SEEDS]), "\"rows\"")) // and not a lesson's creature
            check(maps.items[i / SEEDS], (uint64_t)i, 1 + bt_random_below(&random, TURNS / 2));
    }
    paths_release(&maps);
}

static void fold_turn_report(void *context, World *world, Actor *actor, const ActorHistory *history,
                             TurnReport report)
{
    char *why = explain_action(world, actor, history);
    *(uint64_t *)context = bt_hash_bytes(*(uint64_t *)context, why, strlen(why));
    free(why);
}

/* A hash of every reason given from here to the last turn, and of the world then. */
static uint64_t play_on(Game *game, bool replays)
{
    uint64_t story = 0;
    game->timeline->listener = (Listener){&story, fold_turn_report};
    while (replays ? timeline_advance(game->timeline)
                   : game_world(game)->turn < TURNS && script_play_turn(&(Script){0}, game))
        continue;
    game->timeline->listener = (Listener){0};
    return bt_hash(story, world_hash(game_world(game)));
}

static void check_save_and_rewind(const char *path, uint64_t seed, int turn)
{
    Game *game = scene_open(path, seed);
    Script script = {.keys = keys};
    while (game_world(game)->turn < turn && script_play_turn(&script, game))
        continue;
    turn = game_world(game)->turn;
    const uint64_t hash = world_hash(game_world(game));
    assert_null(game_save(game, scratch_path("save.json")));
    const uint64_t story = play_on(game, false);

    timeline_seek(game->timeline, turn);
    assert_int_equal(world_hash(game_world(game)), hash);
    assert_int_equal(play_on(game, true), story);

    game = scene_open_with(
        (GameOptions){.save_path = scratch_path("save.json"), .tracing = TRACING_NEARBY});
    assert_int_equal(world_hash(game_world(game)), hash);
    assert_int_equal(play_on(game, false), story);
}

static void on_every_map_a_save_or_a_rewind_goes_on_as_if_nothing_had_stopped(void **state)
{
    for_each_map(check_save_and_rewind);
}

static void asking_and_rewinding_change_nothing(void **state)
{
    Game *game = scene_open("maps/menagerie.json", 4);
    scene_wait(game, 150);
    const uint64_t undisturbed = world_hash(game_world(game));
    game = scene_open("maps/menagerie.json", 4);
    for (int turn = 1; turn <= 150; turn++) {
        scene_wait(game, 1);
        scene_press(game, "xll\t\033");
        timeline_seek(game->timeline, turn * 7 % (turn + 1));
        Actor *actor = scene_actor(game, "sentinel");
        for (BtNodeId node = 0;
             node < bt_tree_node_count(species_of(game_world(game), actor)->tree); node++)
            free(explain_node(game_world(game), actor, game_history(game, actor), node));
        timeline_seek(game->timeline, turn);
    }
    assert_int_equal(world_hash(game_world(game)), undisturbed);
}

static void the_past_keeps_to_its_budget_and_stays_reachable(void **state)
{
    const size_t budget = 4000000;
    Game *game = scene_open_with((GameOptions){
        .map_path = "maps/keep.json", .tracing = TRACING_NEARBY, .history_budget = budget});
    scene_press(game, "G");
    scene_wait(game, 1234);
    const uint64_t hash = world_hash(game_world(game));
    const char *why = scene_why(game, "villager");
    scene_wait(game, 10000);
    assert_in_range(timeline_history_size(game->timeline), budget / 2, budget);
    timeline_seek(game->timeline, 1234);
    assert_int_equal(world_hash(game_world(game)), hash);
    assert_string_equal(scene_why(game, "villager"), why);
}

static void sandbox_edits_rewind_replay_and_export(void **state)
{
    Game *game = scene_start("@.....\n.....G", "`legend`: {`G`: {`creature`: `guard`}}");
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    const int rat =
        content_need(game->content, KIND_CREATURE, "rat", (BtPosition){.path = ""}, diagnostics);
    const Item gold =
        content_need_item(game->content, "gold", (BtPosition){.path = ""}, diagnostics);
    bt_diagnostics_destroy(diagnostics);
    const Input edits[] = {
        {INPUT_GHOST, .what = true},
        {INPUT_SPAWN, .at = {3, 0}, .what = rat},
        {INPUT_PUT_ITEM, .at = {1, 1}, .what = gold},
        {INPUT_PAINT, .at = {1, 0}, .what = TERRAIN_WATER},
        {INPUT_DARKEN, .at = {1, 0}, .what = true},
        {INPUT_NOISE, .at = {2, 1}},
        {INPUT_SET_KEY, .whom = scene_actor(game, "G")->id, .key = bt_symbol("post"),
         .value = bt_place((Cell){4, 1})},
        {INPUT_REMOVE, .at = {1, 1}},
    };
    for (int i = 0; i < BT_COUNT(edits); i++) {
        const uint64_t before = world_hash(game_world(game));
        assert_null(game_apply(game, edits[i]));
        assert_int_not_equal(world_hash(game_world(game)), before);
        scene_wait(game, 1);
    }
    assert_int_equal(scene_actor(game, "player")->hp, 20);
    const uint64_t hash = world_hash(game_world(game));
    timeline_seek(game->timeline, 1);
    assert_null(game_find_actor(game, "rat"));
    timeline_seek(game->timeline, BT_LARGEST);
    assert_int_equal(world_hash(game_world(game)), hash);

    const char *exported = keep(map_export(game_world(game), game->content, NULL));
    game = scene_open(write_file(scratch_path("exported.json"), exported), 1);
    assert_string_equal(scene_belief(game, "guard", "post"), "(4,1)");
    assert_true(level_tile(world_level(game_world(game)), (Cell){1, 0})->is_dark);
    assert_string_equal(keep(map_export(game_world(game), game->content, NULL)), exported);
}

static void acting_in_the_past_starts_a_new_future(void **state)
{
    Game *game = scene_start("@....", "");
    scene_press(game, "lltht");
    timeline_seek(game->timeline, 1);
    scene_press(game, "h");
    assert_int_equal(timeline_last_turn(game->timeline), 2);
    assert_lacks(scene_log(game), "throw");
}

static void a_rerun_stops_at_the_first_difference(void **state)
{
    scene_creature("x", "",
                   "{`type`: `selector`, `children`: [{`type`: `move_to`, `name`: `leave`, "
                   "`target`: `goal`, `if`: `turn > 3`}, {`type`: `wait`, `name`: `stay`}]}");
    Game *game = scene_start("x.......",
                             "`legend`: {`x`: {`creature`: `x`, `blackboard`: {`goal`: [7, 0]}}}");
    scene_wait(game, 6);
    Rerun rerun = {0};
    game_rerun(game, -RERUN_TURNS, &rerun);
    assert_contains(rerun.verdict, "Nothing differs: turns 1 to 6");

    Tunables tunables = find_tunables(game->content->latest.items[1], 1);
    assert_string_equal(tunables.items[0].label, "leave: if turn > [3]");
    assert_null(tune_number(game, &tunables.items[0], 1));
    tunables_release(&tunables);
    game_rerun(game, 0, &rerun);
    assert_string_equal(
        rerun.verdict,
        "Turn 4: the x chose \"stay\" and waited; before, it chose \"leave\" and stepped east.");
    assert_int_equal(rerun.old_route.items[rerun.old_route.count - 1].x, 3);
    timeline_seek(game->timeline, 6);
    assert_at(scene_actor(game, "x"), 2, 0);
    assert_contains(read_file(scratch_path("x.json")), "turn > 3");
    rerun_release(&rerun);
}

static void a_save_carries_its_trees_and_takes_later_edits_as_a_reload(void **state)
{
    const char *tree = scene_creature("x", "", "{`type`: `wait`, `name`: `old`, `turns`: 9}");
    const char *map =
        scratch_json("small.json", "{`rows`: [`x.`], `legend`: {`x`: {`creature`: `x`}}}");
    const char *save = scratch_path("small-save.json");
    assert_int_equal(RUN("run", map, "--turns", "2", "--save", save).status, 0);
    scene_creature("x", "", "{`type`: `wander`, `name`: `new`}");
    assert_contains(RUN("run", "--load", save, "--turns", "1", "--trace").out, "[\"new\"]");
    write_file(tree, "{");
    assert_contains(RUN("run", "--load", save, "--turns", "1").err, "the saved tree runs on");
    unlink(tree);
    const Ran ran = RUN("run", "--load", save, "--turns", "1", "--trace");
    assert_contains(ran.out, "[\"old\"]");
    assert_contains(ran.err, "x.json is missing or different here; the save's own copies are used");
}

static void the_save_of_each_format_version_still_opens(void **state)
{
    for (int version = 1; version <= 1; version++) {
        Game *game = scene_open_with((GameOptions){
            .save_path = text_of("tests/saves/version-%d.json", version), .tracing = TRACING_ALL});
        assert_int_equal(game_world(game)->turn, 4);
        assert_string_equal(scene_belief(game, "keeper", "mood"), "'cross'");
        assert_contains(scene_why(game, "keeper"), "noise was (3,1), heard on turn 3");
        assert_int_equal(
            scene_actor(game, "player")->carried[item_named(game_world(game)->cast, "stone")], 4);
        scene_wait(game, 3); // it is halfway there, and its greeting is detached
        assert_at(scene_actor(game, "keeper"), 3, 1);
        assert_lacks(scene_log(game), "Hello");
    }
}

static void a_damaged_or_newer_save_is_refused(void **state)
{
    const char *good = read_file("tests/saves/version-1.json");
    const char *unchecked = replaced(good, "\"checksum\"", "\"ignored\"");
    const char *const cases[][2] = {
        {replaced(good, "\"version\":1", "\"version\":99"), "newer"},
        {text_of("%.900s", good), "damaged"},
        {replaced(good, "\"max_hp\":20", "\"max_hp\":21"), "checksum"},
        {"{\"rows\": []}", "not a Bestiary save"},
        {replaced(unchecked, "\"width\":", "\"width\":9"), "damaged"},
        {replaced(unchecked, "\"creature\":1", "\"creature\":7"), "damaged"},
        {replaced(unchecked, "\"player\":", "\"nobody\":"), "damaged"},
        {replaced(unchecked, "\"levels\"", "\"level5\""), "damaged"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Ran ran =
            RUN("run", "--load", write_file(scratch_path("bad.json"), cases[i][0]), "--turns", "1");
        assert_contains(ran.err, cases[i][1]);
        assert_int_equal(ran.status, 1);
    }
}

/* A limit on file sizes stops the write halfway: by killing the writer, or as a full disk does. */
static void a_save_that_is_cut_short_leaves_the_earlier_one_whole(void **state)
{
    Game *game = scene_open("maps/keep.json", 1);
    const char *path = scratch_path("precious.json");
    assert_null(game_save(game, path));
    const char *earlier = read_file(path);
    scene_wait(game, 3);
    for (int is_killed = 0; is_killed <= 1; is_killed++) {
        const pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, is_killed ? SIG_DFL : SIG_IGN);
            setrlimit(RLIMIT_CORE, &(struct rlimit){0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, 5000});
            _exit(game_save(game, path) ? 7 : 0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        assert_int_equal(is_killed ? WTERMSIG(status) : WEXITSTATUS(status),
                         is_killed ? SIGXFSZ : 7);
        assert_string_equal(read_file(path), earlier);
    }
}

static void why_answers_without_a_terminal(void **state)
{
    const char *map = "tests/scenarios/cast/guard.json";
    const char *stone = ".tllllllllllt";
    assert_contains(RUN("why", map, "--turn", "2", "--who", "guard", "--keys", stone).out,
                    "it chose \"investigate\", because it heard a noise at (11,1)");
    assert_contains(
        RUN("why", map, "--turn", "2", "--who", "G", "--keys", stone, "--not", "patrol").out,
        "): it was interrupted: it was outranked by \"investigate\".");
    assert_string_equal(
        RUN("why", map, "--turn", "3", "--who", "#1", "--keys", stone, "--not", "noise").out,
        "noise is (11,1): heard on turn 2; it lasts through turn 32.\n");
    assert_contains(
        RUN("why", "maps/menagerie.json", "--turn", "1", "--who", "ogre", "--not", "smash").out,
        "was asleep");
    assert_contains(RUN("why", map, "--turn", "1", "--who", "gaurd").err, "did you mean \"guard\"");
    assert_int_equal(RUN("why", map, "--turn", "1", "--who", "G", "--not", "dance").status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_every_map_a_save_or_a_rewind_goes_on_as_if_nothing_had_stopped),
        cmocka_unit_test(asking_and_rewinding_change_nothing),
        cmocka_unit_test(the_past_keeps_to_its_budget_and_stays_reachable),
        cmocka_unit_test(sandbox_edits_rewind_replay_and_export),
        cmocka_unit_test(acting_in_the_past_starts_a_new_future),
        cmocka_unit_test(a_rerun_stops_at_the_first_difference),
        cmocka_unit_test(a_save_carries_its_trees_and_takes_later_edits_as_a_reload),
        cmocka_unit_test(the_save_of_each_format_version_still_opens),
        cmocka_unit_test(a_damaged_or_newer_save_is_refused),
        cmocka_unit_test(a_save_that_is_cut_short_leaves_the_earlier_one_whole),
        cmocka_unit_test(why_answers_without_a_terminal),
    };
    return RUN_TESTS(tests);
}
