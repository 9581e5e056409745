/* What was written for an earlier release, or by it, still works. */
#include "ai/base/file.h"
#include "game/narration/explain.h"
#include "game/session/controls.h"
#include "tests/support/dump.h"
#include "tests/support/golden.h"
#include "tests/support/scene.h"
#include <stdlib.h>

#define RELEASE_0_1 "tests/releases/0.1/"
#define RELEASE_0_2 "tests/releases/0.2/"
#define RELEASE_0_3 "tests/releases/0.3/"

static const char *const releases[] = {RELEASE_0_1, RELEASE_0_2};

static void their_trees_and_maps_pass_strictly_and_their_scenarios_hold(void **state)
{
    const Ran first =
        RUN("check", "--strict", RELEASE_0_1 "trees", RELEASE_0_1 "maps/lessons",
            RELEASE_0_1 "maps/arenas", RELEASE_0_1 "maps/pieces", RELEASE_0_1 "maps/keep.json",
            RELEASE_0_1 "maps/menagerie.json", RELEASE_0_1 "scenarios");
    assert_string_equal(first.err, "");
    assert_contains(RUN("test", RELEASE_0_1 "scenarios").out, "\n56 passed, 0 failed\n");

    const Ran second =
        RUN("check", "--strict", RELEASE_0_2 "trees", RELEASE_0_2 "maps", RELEASE_0_2 "scenarios");
    assert_int_equal(second.status, 0);
    assert_contains(RUN("test", RELEASE_0_2 "scenarios").out, "\n83 passed, 0 failed\n");
}

/* As a user has them who copied some creatures: with no lib/, no things/, and no guard to extend.
 */
static void the_creatures_of_0_2_work_with_the_files_that_are_shipped_now(void **state)
{
    Paths creatures = {0};
    list_json_files(&creatures, RELEASE_0_2 "trees", false);
    for (int i = 0; i < creatures.count; i++) {
        const char *name = bt_path_name(creatures.items[i]);
        if (strcmp(name, "guard.json") != 0)
            write_file(scratch_path(text_of("copied/trees/%s", name)),
                       read_file(creatures.items[i]));
    }
    paths_release(&creatures);
    assert_int_equal(RUN_OTHER("cp", "-R", RELEASE_0_2 "scenarios", scratch_path("copied")).status,
                     0);

    assert_int_equal(RUN("check", "--strict", scratch_path("copied/trees")).status, 0);
    assert_contains(RUN("test", scratch_path("copied/scenarios")).out, "\n83 passed, 0 failed\n");

    assert_int_equal(RUN_OTHER("cp", "-R", RELEASE_0_2 "own", scratch_path("copied/deep")).status,
                     0);
    assert_int_equal(RUN("check", "--strict", scratch_path("copied/deep")).status, 0);
}

static void their_hosts_build_and_do_what_they_did(void **state)
{
    static const char *const ticks[] = {"0", "3", "11"};
    for (int i = 0; i < BT_COUNT(releases); i++) {
        const char *release = releases[i];
        assert_contains(RUN_OTHER(text_of(BUILD_FOLDER "/%shosts/host", release),
                                  text_of("%shosts/miner.json", release))
                            .out,
                        "Turn 4, 3 gold: it chose \"rest\"");
        for (int tick = 0; tick < BT_COUNT(ticks); tick++) {
            const char *stem = text_of("%sminds/tick-%s", release, ticks[tick]);
            const Ran ran = RUN_OTHER(BUILD_FOLDER "/" RELEASE_0_1 "hosts/minds",
                                      text_of("%sminds/tree.json", release), ticks[tick],
                                      read_file(text_of("%s.json", stem)));
            assert_int_equal(ran.status, 0);
            assert_same_lines(stem, read_file(text_of("%s.txt", stem)), ran.out);
        }
    }
}

/* A new data folder makes the save count as a stranger's, so it runs its own trees. Otherwise, in
 * the checkout that made the save, later edits to the shipped trees would be applied to it. */
static Game *open_save(const char *path)
{
    setenv("XDG_DATA_HOME", scratch_path("data"), true);
    return scene_open_with(
        (GameOptions){.save_path = path, .tracing = TRACING_NEARBY, .keeps_log = true});
}

static const char *reasons_of(Game *game)
{
    BtText text = {0};
    World *world = game_world(game);
    EACH_ACTOR (actor, world)
        bt_text_format(&text, "%s\n",
                       keep(explain_action(world, actor, game_history(game, actor))));
    return keep(bt_text_take(&text));
}

static const char *all_of(Game *game)
{
    return text_of("%s%s%s", keep(dump_world(game_world(game))), reasons_of(game), scene_log(game));
}

static Paths released_saves(void)
{
    Paths saves = {0};
    static const char *const folders[] = {RELEASE_0_1 "saves", RELEASE_0_2 "saves",
                                          RELEASE_0_3 "saves"};
    for (int i = 0; i < BT_COUNT(folders); i++) {
        const int before = saves.count;
        list_json_files(&saves, folders[i], false);
        assert_true(saves.count > before);
    }
    return saves;
}

static void their_saves_open_whole_and_between_them_set_every_field(void **state)
{
    Paths saves = released_saves();
    const char *dumps = "";
    for (int i = 0; i < saves.count; i++) {
        const char *dump = all_of(open_save(saves.items[i]));
        const char *version = saves.items[i] + strlen("tests/releases/");
        assert_golden(text_of("saves/%.3s/%s", version, keep(path_stem(saves.items[i]))), dump);
        dumps = text_of("%s\n%s", dumps, dump);
    }
    paths_release(&saves);
    assert_dump_covers_structs();
    for (char *name = strtok(keep(dump_field_names()), "\n"); name; name = strtok(NULL, "\n")) {
        if (!strstr(dumps, text_of("\n%s ", name)) && !strstr(FIELDS_SINCE_RELEASE, name))
            fail_msg("no save sets %s", name);
    }
}

static void each_of_them_is_the_same_when_saved_again_and_plays_on_alike(void **state)
{
    Paths saves = released_saves();
    for (int i = 0; i < saves.count; i++) {
        const char *moments[2][2];
        for (int pass = 0; pass < 2; pass++) {
            Game *game = open_save(pass == 0 ? saves.items[i] : scratch_path("again.json"));
            assert_null(game_save(game, scratch_path("again.json")));
            moments[pass][0] = all_of(game);
            for (int turn = 0; turn < 15; turn++)
                script_play_turn(&(Script){0}, game);
            moments[pass][1] = all_of(game);
        }
        assert_same_lines(saves.items[i], moments[0][0], moments[1][0]);
        assert_same_lines(saves.items[i], moments[0][1], moments[1][1]);
    }
    paths_release(&saves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(their_trees_and_maps_pass_strictly_and_their_scenarios_hold),
        cmocka_unit_test(the_creatures_of_0_2_work_with_the_files_that_are_shipped_now),
        cmocka_unit_test(their_hosts_build_and_do_what_they_did),
        cmocka_unit_test(their_saves_open_whole_and_between_them_set_every_field),
        cmocka_unit_test(each_of_them_is_the_same_when_saved_again_and_plays_on_alike),
    };
    return RUN_TESTS(tests);
}
