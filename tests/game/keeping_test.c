/* Nothing that a person made or played is lost: saves, maps, trees and recorded moves. */
#include "game/archive/archive.h"
#include "game/content/map.h"
#include "game/save/save.h"
#include "game/session/editor.h"
#include "game/session/game.h"
#include "game/sim/world/items.h"
#include "game/timeline/timeline.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOAFER "{`creature`: {`attack`: {`damage`: 50}}, `root`: {`type`: `wait`, `name`: `loaf`}}"
#define KILLER \
    "{`creature`: {`attack`: {`damage`: 50}}, `root`: {`type`: `attack`, `name`: `kill`}}"
#define ROOM "{`rows`: [`@x..`], `legend`: {`x`: {`creature`: `x`}}}"

static void use_fresh_save_folder(const char *name)
{
    setenv("XDG_STATE_HOME", scratch_path(name), 1);
}

static Game *load(const char *path)
{
    return scene_open_with(
        (GameOptions){.save_path = path, .tracing = TRACING_NEARBY, .history_budget = 1 << 24});
}

static Game *play_room(int turns)
{
    scratch_json("x.json", LOAFER);
    Game *game = scene_open(scratch_json("room.json", ROOM), 9);
    scene_wait(game, turns);
    return game;
}

static const char *leave(Game *game)
{
    assert_null(save_on_leaving(game));
    return text_of("%s", game_save_path(game) ? game_save_path(game) : "");
}

static int turn_of(const char *save)
{
    return game_world(load(save))->turn;
}

static void edit(Game *game, const char *name, const char *json)
{
    scratch_json(name, json);
    assert_null(reloader_poll(&game->reloader, game->content));
    assert_non_null(keep(reloader_poll(&game->reloader, game->content)));
    game_adopt_trees(game);
}

static void a_game_writes_over_no_save_but_its_own(void **state)
{
    use_fresh_save_folder("own");
    Game *game = play_room(5);
    assert_null(save_by_hand(game));
    const char *by_hand = text_of("%s", game_save_path(game));
    assert_string_equal(by_hand, scratch_path("own/bestiary/room-9.json"));
    assert_string_equal(leave(game), by_hand); // nothing has happened since
    scene_wait(game, 1);
    const char *automatic = leave(game);
    assert_string_equal(leave(play_room(0)), "");
    const char *other = leave(play_room(2));
    game = play_room(3);
    assert_null(save_by_hand(game));

    game = load(automatic);
    scene_wait(game, 1);
    assert_string_equal(leave(game), automatic);
    assert_int_equal(turn_of(by_hand), 5);
    assert_int_equal(turn_of(automatic), 7);
    assert_int_equal(turn_of(other), 2);
    ListedSaves saves = list_saves();
    assert_int_equal(saves.count, 4);
    listed_saves_release(&saves);

    game = load(by_hand);
    scene_wait(game, 4);
    assert_string_not_equal(leave(game), by_hand);
    game = load(by_hand);
    scene_wait(game, 1);
    assert_null(save_by_hand(game));
    assert_int_equal(turn_of(by_hand), 6);
}

static void a_slot_that_another_has_written_to_is_given_up(void **state)
{
    use_fresh_save_folder("shared");
    Game *game = play_room(1);
    const char *first = leave(game);
    write_file(first, "another's");
    scene_wait(game, 1);
    assert_string_not_equal(leave(game), first);
    assert_string_equal(read_file(first), "another's");
}

static void titles_in_any_script_name_their_saves(void **state)
{
    use_fresh_save_folder("titles");
    static const char *const names[][2] = {{"Пещера", "Пещера-1"},
                                           {"洞窟", "洞窟-1"},
                                           {"../X: .profile", "x-profile-1"},
                                           {"?", "game-1"}};
    for (int i = 0; i < BT_COUNT(names); i++) {
        Game *game = scene_start("@", text_of("`title`: `%s`", names[i][0]));
        assert_null(save_by_hand(game));
        assert_string_equal(game_save_path(game),
                            scratch_path(text_of("titles/bestiary/%s.json", names[i][1])));
    }
}

static void a_death_in_a_rerun_costs_no_recorded_move(void **state)
{
    use_fresh_save_folder("rerun");
    Game *game = play_room(300);
    const uint64_t hash = world_hash(game_world(game));
    Rerun rerun = {0};
    timeline_seek(game->timeline, 5);
    edit(game, "x.json", KILLER);
    game_rerun(game, rerun_first_turn(game->timeline, &rerun), &rerun);
    timeline_seek(game->timeline, BT_LARGEST);
    assert_int_equal(game_world(game)->outcome, OUTCOME_DIED);
    assert_int_equal(game_world(game)->turn, 6);
    assert_int_equal(timeline_last_turn(game->timeline), 300);

    edit(game, "x.json", LOAFER);
    rerun_release(&rerun);
    game_rerun(game, rerun_first_turn(game->timeline, &rerun), &rerun);
    timeline_seek(game->timeline, BT_LARGEST);
    assert_int_equal(world_hash(game_world(game)), hash);

    edit(game, "x.json", KILLER);
    game_rerun(game, 5, &rerun);
    rerun_release(&rerun);
    game = load(leave(game));
    assert_int_equal(game_world(game)->outcome, OUTCOME_DIED);
    edit(game, "x.json", LOAFER);
    game_rerun(game, 5, &rerun);
    rerun_release(&rerun);
    timeline_seek(game->timeline, BT_LARGEST);
    assert_int_equal(world_hash(game_world(game)), hash);
}

static void what_is_done_after_a_death_survives_a_rewind_and_leaving(void **state)
{
    use_fresh_save_folder("death");
    Game *game = play_room(30);
    edit(game, "x.json", KILLER);
    scene_wait(game, 1);
    assert_null(game_apply(game, (Input){INPUT_PAINT, .at = {3, 0}, .what = TERRAIN_WATER}));
    timeline_seek(game->timeline, 30);
    timeline_seek(game->timeline, 31);
    assert_int_equal(level_terrain(world_level(game_world(game)), (Cell){3, 0}), TERRAIN_WATER);
    game = load(leave(game));
    assert_int_equal(level_terrain(world_level(game_world(game)), (Cell){3, 0}), TERRAIN_WATER);
    timeline_seek(game->timeline, 21);
    assert_int_equal(game_world(game)->outcome, OUTCOME_PLAYING);
}

static void a_refused_input_in_the_past_leaves_the_future(void **state)
{
    Game *game = play_room(9);
    timeline_seek(game->timeline, 2);
    edit(game, "x.json", KILLER);
    assert_non_null(game_apply(game, (Input){INPUT_SPAWN, .at = {1, 0}, .what = 1}));
    assert_non_null(game_act(game, (Action){ACTION_MOVE, .at = {0, 1}}));
    assert_int_equal(timeline_last_turn(game->timeline), 9);
}

static Ran save_to(const char *path)
{
    return RUN("run", scratch_path("room.json"), "--turns", "1", "--save", path);
}

static void a_save_replaces_no_other_kind_of_file_and_goes_through_a_link(void **state)
{
    play_room(0);
    assert_contains(save_to(scratch_path("room.json")).err, "exists and is not a save");
    assert_string_equal(read_file(scratch_path("room.json")), requote(ROOM));
    mkfifo(scratch_path("pipe"), 0600);
    symlink("pipe", scratch_path("to-pipe"));
    symlink("room.json", scratch_path("to-map"));
    symlink("circle", scratch_path("circle"));
    static const char *const refused[] = {"pipe", "to-pipe", "to-map", "circle", ""};
    for (int i = 0; i < BT_COUNT(refused); i++)
        assert_int_equal(save_to(scratch_path(refused[i])).status, 1);

    symlink("real.json", scratch_path("link"));
    struct stat status;
    for (int round = 0; round < 2; round++) { // first with nothing behind the link
        assert_int_equal(save_to(scratch_path("link")).status, 0);
        assert_true(lstat(scratch_path("link"), &status) == 0 && S_ISLNK(status.st_mode));
        assert_int_equal(turn_of(scratch_path("real.json")), 1);
        stat(scratch_path("real.json"), &status);
        assert_int_equal((status.st_mode & 0777) == 0604, round == 1);
        chmod(scratch_path("real.json"), 0604);
    }
    assert_int_equal(save_to(write_file(scratch_path("empty"), "")).status, 0);
    setenv("HOME", scratch_path("home"), 1);
    assert_int_equal(RUN("run", scratch_path("room.json"), "--turns", "4", "--save=~/s").status, 0);
    assert_int_equal(turn_of(scratch_path("home/s")), 4);
}

static void a_save_opens_from_a_folder_whose_name_is_not_utf8(void **state)
{
    scratch_json("caf\xe9/x.json", LOAFER);
    const char *map = scratch_json("caf\xe9/r\xf4ti.json", ROOM);
    const char *save = scratch_path("caf\xe9/save.json");
    const Ran saved = RUN("run", map, "--turns", "2", "--save", save);
    const Ran loaded = RUN("run", "--load", save, "--turns", "0");
    assert_string_equal(loaded.err, "");
    assert_string_equal(loaded.out, saved.out);
}

static const char *branch_after_loading(const char *save)
{
    Game *game = load(save);
    assert_null(game->lost_files);
    scene_wait(game, 1);
    return scene_branch(game, "x");
}

static void a_save_finds_its_trees_again_in_a_moved_or_copied_folder(void **state)
{
    const char *user = "{`creature`: {}, `root`: {`type`: `subtree`, `file`: `../lib/y.json`}}";
    scratch_json("work/trees/x.json", user);
    scratch_json("work/lib/y.json", LOAFER);
    Game *game = scene_open(scratch_json("work/maps/room.json", ROOM), 1);
    assert_null(game_save(game, scratch_path("work/saves/s.json")));
    char *project = keep(realpath(".", NULL));
    assert_int_equal(chdir(scratch_path("work")), 0);
    assert_null(game_save(game, scratch_path("far/away/s.json")));

    RUN_OTHER("cp", "-R", scratch_path("work"), scratch_path("copy"));
    scratch_json("copy/lib/y.json", replaced(LOAFER, "loaf", "copied"));
    assert_string_equal(branch_after_loading(scratch_path("copy/saves/s.json")), "copied");
    assert_int_equal(rename(scratch_path("work"), scratch_path("moved")), 0);
    scratch_json("moved/lib/y.json", replaced(LOAFER, "loaf", "moved"));
    assert_string_equal(branch_after_loading(scratch_path("far/away/s.json")), "moved");
    assert_int_equal(chdir(project), 0);
    assert_string_equal(branch_after_loading(scratch_path("moved/saves/s.json")), "moved");
    assert_contains(load(scratch_path("far/away/s.json"))->lost_files, "x.json is missing");
}

static void a_subtree_above_a_linked_folder_is_where_the_file_system_has_it(void **state)
{
    scratch_json("deep/down/x.json",
                 "{`creature`: {}, `root`: {`type`: `subtree`, `file`: `../y.json`}}");
    scratch_json("deep/y.json", LOAFER);
    scratch_json("deep/down/room.json", ROOM);
    assert_int_equal(symlink("deep/down", scratch_path("shortcut")), 0);
    Game *game = scene_open(scratch_path("shortcut/room.json"), 1);
    assert_null(game_save(game, scratch_path("linked.json")));
    unlink(scratch_path("shortcut"));
    game = load(scratch_path("linked.json"));
    scene_wait(game, 1);
    assert_string_equal(scene_branch(game, "x"), "loaf");
}

static void a_scene_that_is_written_out_plays_the_same_creatures(void **state)
{
    scratch_json("den/trees/rat.json", "{`creature`: {`hp`: 77, `summons`: `imp`}, `root`: "
                                       "{`type`: `subtree`, `file`: `lib/call.json`}}");
    scratch_json("den/trees/lib/call.json", "{`root`: {`type`: `summon`}}");
    scratch_json("den/trees/imp.json", LOAFER);
    const char *map = scratch_json(
        "den/maps/hole.json",
        "{`rows`: [`r.G`], `legend`: {`r`: {`creature`: `rat`}, `G`: {`creature`: `guard`}}}");
    for (int hp = 77; hp <= 78; hp++) {
        Game *game = scene_open(map, 1);
        Tunables tunables =
            find_tunables(species_of(game_world(game), scene_actor(game, "rat")), BT_NO_NODE);
        assert_null(hp == 78 ? tune_number(game, &tunables.items[0], 1) : NULL);
        tunables_release(&tunables);
        const char *path = scratch_path(text_of("den/scene-%d.json", hp));
        assert_null(scene_write(game_world(game), game->content, path));
        assert_non_null(keep(scene_write(game_world(game), game->content, path)));
        assert_contains(read_file(path), hp == 77 ? "\"trees/rat.json\",\n    \"trees/imp.json\""
                                                  : "scene-78-creatures/rat/rat.json");
        game = scene_open(path, 1);
        scene_wait(game, 1);
        assert_int_equal(scene_actor(game, "rat")->max_hp, hp);
        assert_non_null(scene_actor(game, "imp"));
    }
}

static void a_creature_that_changes_faction_joins_its_new_pack(void **state)
{
    Game *game = play_room(1);
    edit(game, "x.json", replaced(LOAFER, "`attack`:", "`faction`: `rebels`, `attack`:"));
    assert_int_equal(scene_actor(game, "x")->pack, bt_symbol("rebels"));
}

static void an_exported_scene_keeps_what_is_owned(void **state)
{
    const Game *game = scene_start(
        "@$%", "`legend`: {`$`: {`item`: `gold`, `owned`: true}, `%`: {`item`: `gold`}}");
    assert_null(scene_write(game_world(game), game->content, scratch_path("shop.json")));
    const Level *level = world_level(game_world(scene_open(scratch_path("shop.json"), 1)));
    assert_true(level_pile(level, (Cell){1, 0}).is_owned);
    assert_false(level_pile(level, (Cell){2, 0}).is_owned);
}

static void a_large_round_number_is_tuned_by_tens(void **state)
{
    Game *game = play_room(1);
    static const int ways_and_values[][2] = {{1, 60}, {-1, 50}, {-1, 49}};
    for (int i = 0; i < BT_COUNT(ways_and_values); i++) {
        Tunables tunables =
            find_tunables(species_of(game_world(game), scene_actor(game, "x")), BT_NO_NODE);
        assert_null(tune_number(game, &tunables.items[0], ways_and_values[i][0]));
        tunables_release(&tunables);
        assert_int_equal(stats_of(game_world(game), scene_actor(game, "x"))->attack.damage,
                         ways_and_values[i][1]);
    }
}

/* As if a later release had put its enums in another order. */
static void a_save_goes_by_its_own_lists_of_names(void **state)
{
    scene_creature("x", "", "{`type`: `wait`}");
    Game *game = scene_start("@~;x$", "`legend`: {`x`: {`creature`: `x`}, `$`: {`item`: `gold`}}");
    assert_null(game_save(game, scratch_path("names.json")));
    const char *text =
        replaced(read_file(scratch_path("names.json")), "\"checksum\"", "\"ignored\"");
    text = replaced(text, "\"water\",\"grass\"", "\"grass\",\"water\"");
    text = replaced(text, "\"gold\",\"stone\"", "\"stone\",\"gold\"");
    game = load(write_file(scratch_path("names.json"), text));
    const Level *level = world_level(game_world(game));
    assert_int_equal(level_terrain(level, (Cell){1, 0}), TERRAIN_GRASS);
    assert_int_equal(level_terrain(level, (Cell){2, 0}), TERRAIN_WATER);
    assert_int_equal(level_pile(level, (Cell){4, 0}).item,
                     item_named(game_world(game)->cast, "stone"));
    assert_string_equal(scene_belief(game, "x", "item"), "stone (4,0)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_writes_over_no_save_but_its_own),
        cmocka_unit_test(a_slot_that_another_has_written_to_is_given_up),
        cmocka_unit_test(titles_in_any_script_name_their_saves),
        cmocka_unit_test(a_death_in_a_rerun_costs_no_recorded_move),
        cmocka_unit_test(what_is_done_after_a_death_survives_a_rewind_and_leaving),
        cmocka_unit_test(a_refused_input_in_the_past_leaves_the_future),
        cmocka_unit_test(a_save_replaces_no_other_kind_of_file_and_goes_through_a_link),
        cmocka_unit_test(a_save_opens_from_a_folder_whose_name_is_not_utf8),
        cmocka_unit_test(a_save_finds_its_trees_again_in_a_moved_or_copied_folder),
        cmocka_unit_test(a_subtree_above_a_linked_folder_is_where_the_file_system_has_it),
        cmocka_unit_test(a_scene_that_is_written_out_plays_the_same_creatures),
        cmocka_unit_test(a_creature_that_changes_faction_joins_its_new_pack),
        cmocka_unit_test(an_exported_scene_keeps_what_is_owned),
        cmocka_unit_test(a_large_round_number_is_tuned_by_tens),
        cmocka_unit_test(a_save_goes_by_its_own_lists_of_names),
    };
    return RUN_TESTS(tests);
}
