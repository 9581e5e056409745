/* Creatures that extend others, in the game: finding, reloading, saving and exporting them. */
#include "game/content/map.h"
#include "game/session/editor.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <sys/stat.h>

static const char *room(const char *folder, const char *creature)
{
    return scratch_json(
        text_of("%s/room.json", folder),
        text_of("{`rows`: [`x..#@`], `legend`: {`x`: {`creature`: `%s`, `name`: `x`}}}", creature));
}

static const Species *species_in(const Game *game)
{
    return species_of(game_world(game), scene_actor(game, "x"));
}

static void a_lone_file_builds_on_the_shipped_ones_but_keeps_out_of_the_dungeon(void **state)
{
    const char *file = scratch_json(
        "lone/elite.json", "{`extends`: `guard.json`, `changes`: [{`before`: `fight`, `node`: "
                           "{`type`: `subtree`, `file`: `lib/flee.json`, `while`: `hp < 3`}}]}");
    const Species *elite = species_in(scene_open(room("lone", "elite"), 1));
    assert_string_equal(text_of("%s %s %d %d %d", elite->name, elite->faction, elite->body.hp,
                                elite->body.stats.senses.cone, elite->depths.first),
                        "elite keep 12 120 0");
    assert_int_equal(RUN("check", "--strict", file).status, 0);
    assert_contains(RUN("graph", file).out, "investigate");
    assert_int_equal(RUN("dry-run", file, "--ticks", "1").status, 0);

    scratch_json("lone/elite.json", "{`extends`: `guard.json`, `creature`: {`depth`: 3}}");
    assert_int_equal(species_in(scene_open(room("lone", "elite"), 1))->depths.first, 3);
}

static void a_file_may_extend_the_one_that_it_hides_and_that_in_turn(void **state)
{
    scratch_json("own/maps/guard.json", "{`extends`: `guard.json`, `creature`: {`hp`: 40}}");
    scratch_json("own/trees/guard.json",
                 "{`extends`: `guard.json`, `creature`: {`hp`: 20, `speed`: 50}}");
    const Species *guard = species_in(scene_open(room("own/maps", "guard"), 1));
    assert_string_equal(
        text_of("%d %d %d", guard->body.hp, guard->body.stats.speed, guard->body.stats.senses.cone),
        "40 50 120");
    assert_contains(RUN("check", scratch_json("own/nobody.json", "{`extends`: `nobody.json`}")).err,
                    "would extend itself");
}

static void editing_a_base_reloads_all_that_extend_it(void **state)
{
    scratch_json("edited/base.json", "{`creature`: {`hp`: 5}, `root`: {`type`: `wait`}}");
    scratch_json("edited/heir.json", "{`extends`: `base.json`}");
    Game *game = scene_open(room("edited", "heir"), 1);
    assert_null(reloader_poll(&game->reloader, game->content));
    scratch_json("edited/base.json", "{`creature`: {`hp`: 6}, `root`: {`type`: `wait`}}");
    reloader_poll(&game->reloader, game->content);
    assert_string_equal(keep(reloader_poll(&game->reloader, game->content)), "base.json");
    game_adopt_trees(game);
    assert_int_equal(species_in(game)->body.hp, 6);
}

static void a_save_opens_when_the_files_and_their_bases_are_gone(void **state)
{
    scratch_json("lost/maps/rat.json", "{`extends`: `rat.json`, `creature`: {`hp`: 40}}");
    scratch_json(
        "lost/trees/rat.json",
        "{`creature`: {`speed`: 50}, `root`: {`type`: `subtree`, `file`: `lib/fight.json`}}");
    scratch_json("lost/trees/lib/fight.json", "{`root`: {`type`: `wait`, `name`: `no fight`}}");
    Game *game = scene_open(room("lost/maps", "rat"), 1);
    assert_null(game_save(game, scratch_path("kept.json")));
    assert_int_equal(rename(scratch_path("lost"), scratch_path("elsewhere")), 0);
    game = scene_open_with(
        (GameOptions){.save_path = scratch_path("kept.json"), .tracing = TRACING_ALL});
    scene_wait(game, 2);
    assert_string_equal(text_of("%d %d %s", species_in(game)->body.hp,
                                species_in(game)->body.stats.speed, scene_branch(game, "x")),
                        "40 50 no fight");
}

static void a_save_still_follows_a_base_that_was_found_elsewhere(void **state)
{
    scratch_json("saved/elite.json", "{`extends`: `guard.json`}");
    assert_null(game_save(scene_open(room("saved", "elite"), 1), scratch_path("saved/game.save")));
    const Game *game = scene_open_with((GameOptions){.save_path = scratch_path("saved/game.save")});
    assert_null(game->lost_files);
    assert_null(game->reloaded);
    assert_true(is_same_file(bt_tree_file_path(species_in(game)->tree, 1), "trees/guard.json"));
}

static void a_number_that_is_tried_in_a_base_goes_with_an_exported_scene(void **state)
{
    scratch_json("tried/elite.json", "{`extends`: `guard.json`, `creature`: {`depth`: null}}");
    Game *game = scene_open(room("tried", "elite"), 1);
    Tunables tunables = find_tunables(species_in(game), BT_NO_NODE);
    const Tunable *hp = tunables.items;
    while (strcmp(hp->label, "creature: hp [12]") != 0)
        assert_true(++hp < tunables.items + tunables.count);
    assert_null(tune_number(game, hp, 1));
    tunables_release(&tunables);
    assert_null(scene_write(game_world(game), game->content, scratch_path("out/scene.json")));
    assert_int_equal(species_in(scene_open(scratch_path("out/scene.json"), 1))->body.hp, 13);
}

static void the_numbers_in_a_pick_and_a_planner_can_be_tried(void **state)
{
    const char *labels = "";
    static const char *const names[] = {"soldier", "forager"};
    for (int i = 0; i < BT_COUNT(names); i++) {
        Tunables tunables =
            find_tunables(species_in(scene_open(room("dials", names[i]), 1)), BT_NO_NODE);
        for (int tunable = 0; tunable < tunables.count; tunable++)
            labels = text_of("%s%s\n", labels, tunables.items[tunable].label);
        tunables_release(&tunables);
    }
    assert_contains(labels, "far from it distance(spot, enemy) / [2]");
    assert_contains(labels, "rest: cost [6] * (max_hp - hp)");
}

static void a_mistake_that_shows_in_another_file_is_still_told_and_placed(void **state)
{
    static const char *const cases[][2] = {
        {"{`extends`: `archer.json`, `creature`: {`ranged`: null}}", "[lacking]"},
        {"{`extends`: `archer`}", "give the file's whole name, with .json"},
        {"{`extends`: `archer.json`, `changes`: [{`change`: `reload`, `fields`: {`type`: "
         "`timeout`, `turns`: null}}]}",
         "mine.json:1:71: error: timeout needs"},
        {"{`root`: {`type`: `wait`, `services`: [{`type`: `subtree`, `file`: `lib/flee.json`}]}}",
         "mine.json:1:40: error: "},
    };
    for (int i = 0; i < BT_COUNT(cases); i++)
        assert_contains(RUN("check", scratch_json("told/mine.json", cases[i][0])).err, cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_file_builds_on_the_shipped_ones_but_keeps_out_of_the_dungeon),
        cmocka_unit_test(a_file_may_extend_the_one_that_it_hides_and_that_in_turn),
        cmocka_unit_test(editing_a_base_reloads_all_that_extend_it),
        cmocka_unit_test(a_save_opens_when_the_files_and_their_bases_are_gone),
        cmocka_unit_test(a_save_still_follows_a_base_that_was_found_elsewhere),
        cmocka_unit_test(a_number_that_is_tried_in_a_base_goes_with_an_exported_scene),
        cmocka_unit_test(the_numbers_in_a_pick_and_a_planner_can_be_tried),
        cmocka_unit_test(a_mistake_that_shows_in_another_file_is_still_told_and_placed),
    };
    return RUN_TESTS(tests);
}
