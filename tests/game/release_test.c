/* What was written for release 0.1, or by it, still works. */
#include "game/narration/explain.h"
#include "game/session/script.h"
#include "tests/support/dump.h"
#include "tests/support/golden.h"
#include "tests/support/scene.h"

#define RELEASE "tests/releases/0.1/"

static void its_trees_and_maps_pass_strictly_and_its_scenarios_hold(void **state)
{
    const Ran checked = RUN("check", "--strict", RELEASE "trees", RELEASE "maps/lessons",
                            RELEASE "maps/arenas", RELEASE "maps/pieces", RELEASE "maps/keep.json",
                            RELEASE "maps/menagerie.json", RELEASE "scenarios");
    assert_string_equal(checked.err, "");
    assert_contains(RUN("test", RELEASE "scenarios").out, "\n56 passed, 0 failed\n");
}

static void its_hosts_build_and_do_what_they_did(void **state)
{
    assert_contains(RUN_OTHER(HOSTS_FOLDER "/host", RELEASE "hosts/miner.json").out,
                    "Turn 4, 3 gold: it chose \"rest\"");
    static const char *const ticks[] = {"0", "3", "11"};
    for (int i = 0; i < BT_COUNT(ticks); i++) {
        const char *saved = read_file(text_of(RELEASE "minds/tick-%s.json", ticks[i]));
        const Ran ran =
            RUN_OTHER(HOSTS_FOLDER "/minds", RELEASE "minds/tree.json", ticks[i], saved);
        assert_same_lines("the mind's next ticks",
                          read_file(text_of(RELEASE "minds/tick-%s.txt", ticks[i])), ran.out);
    }
}

static Game *open_save(const char *path)
{
    return scene_open_with(
        (GameOptions){.save_path = path, .tracing = TRACING_NEARBY, .keeps_log = true});
}

static const char *reasons_of(Game *game)
{
    BtText text = {0};
    World *world = game_world(game);
    EACH_ACTOR (actor, world)
        bt_text_format(&text, "%s\n", keep(explain_deed(world, actor, game_history(game, actor))));
    return keep(bt_text_take(&text));
}

static const char *all_of(Game *game)
{
    return text_of("%s%s%s", keep(dump_world(game_world(game))), reasons_of(game), scene_log(game));
}

static Paths released_saves(void)
{
    Paths saves = {0};
    list_json_files(&saves, RELEASE "saves", false);
    assert_true(saves.count > 0);
    return saves;
}

static void its_saves_open_whole_and_between_them_set_every_field(void **state)
{
    Paths saves = released_saves();
    const char *dumps = "";
    for (int i = 0; i < saves.count; i++) {
        const char *dump = all_of(open_save(saves.items[i]));
        assert_golden(text_of("saves/%s", keep(path_stem(saves.items[i]))), dump);
        dumps = text_of("%s\n%s", dumps, dump);
    }
    paths_release(&saves);
    assert_dump_covers_structs();
    for (char *name = strtok(keep(dump_field_names()), "\n"); name; name = strtok(NULL, "\n")) {
        if (!strstr(dumps, text_of("\n%s ", name)) &&
            !strstr(FIELDS_OF_THINGS " " FIELDS_OF_DUNGEONS, name))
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
        cmocka_unit_test(its_trees_and_maps_pass_strictly_and_its_scenarios_hold),
        cmocka_unit_test(its_hosts_build_and_do_what_they_did),
        cmocka_unit_test(its_saves_open_whole_and_between_them_set_every_field),
        cmocka_unit_test(each_of_them_is_the_same_when_saved_again_and_plays_on_alike),
    };
    return RUN_TESTS(tests);
}
