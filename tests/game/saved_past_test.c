/* A save holds the whole game, and shows only a past that happened. */
#include "game/archive/archive.h"
#include "game/debugger/inquiry.h"
#include "game/session/game.h"
#include "tests/support/dump.h"
#include "tests/support/scene.h"

#include <string.h>

#define ROAMER "{`creature`: {`role`: `npc`}, `root`: {`type`: `wander`, `name`: `roam`}}"
#define LOAFER "{`creature`: {`role`: `npc`}, `root`: {`type`: `wait`, `name`: `loaf`}}"

enum {
    EDITED_TURN = 12,
    LAST_TURN = 30,
};

static Game *load(const char *path)
{
    return scene_open_with((GameOptions){.save_path = path,
                                         .tracing = TRACING_NEARBY,
                                         .history_budget = 1 << 24,
                                         .keeps_log = true});
}

/* x roams, and after an edit it loafs. */
static Game *play_game(void)
{
    scratch_json("x.json", ROAMER);
    Game *game = scene_open(
        scratch_json("room.json",
                     "{`rows`: [`@.x...`, `......`], `legend`: {`x`: {`creature`: `x`}}}"),
        9);
    scene_wait(game, EDITED_TURN);
    scratch_json("x.json", LOAFER);
    for (int poll = 0; poll < 2; poll++)
        free(reloader_poll(&game->reloader, game->content));
    scene_wait(game, LAST_TURN - EDITED_TURN);
    return game;
}

static const char *save(const Game *game)
{
    assert_null(game_save(game, scratch_path("save.json")));
    return scratch_path("save.json");
}

/* Edits a save by hand. */
static const char *edited(const char *path, const char *old, const char *fresh)
{
    const char *text = replaced(read_file(path), "\"checksum\"", "\"ignored\"");
    return write_file(scratch_path("edited.json"), replaced(text, old, fresh));
}

/* The same save, as if the rules had been changed so that this turn plays out differently. */
static const char *departing_on(const Game *game, int32_t turn)
{
    assert_true(turn <= EDITED_TURN);
    return edited(save(game),
                  text_of("\"digest\":%u}", game->timeline->inputs.items[turn - 1].digest),
                  "\"digest\":1}");
}

static Ran why(const char *path, const char *turn)
{
    return RUN("why", "--load", path, "--turn", turn, "--who", "x");
}

static void every_turn_is_as_it_was_also_under_an_old_tree(void **state)
{
    Game *game = play_game();
    const char *path = save(game);
    const char *turns[LAST_TURN + 1];
    for (int turn = 0; turn <= LAST_TURN; turn++) {
        timeline_seek(game->timeline, turn);
        turns[turn] = text_of("%s\n%s", keep(dump_world(game_world(game))), scene_why(game, "x"));
    }
    game = load(path);
    assert_int_equal(game->timeline->keyframes.count, 2); // nothing has been replayed
    assert_int_equal(game->timeline->keyframes.items[1].checked, 0);
    for (int turn = LAST_TURN; turn >= 0; turn--) {
        timeline_seek(game->timeline, turn);
        assert_string_equal(
            text_of("%s\n%s", keep(dump_world(game_world(game))), scene_why(game, "x")),
            turns[turn]);
    }
    assert_contains(why(path, "5").out, "roam");
    assert_contains(why(path, "20").out, "loaf");
}

static void a_save_opens_at_the_moment_and_the_creature_in_view(void **state)
{
    Game *game = play_game();
    const ActorId focus = game->timeline->focus = scene_actor(game, "x")->id;
    timeline_seek(game->timeline, 7);
    const uint64_t hash = world_hash(game_world(game));
    const char *path = save(game);
    game = load(path);
    assert_int_equal(world_hash(game_world(game)), hash);
    assert_int_equal(game->timeline->focus, focus);
    assert_int_equal(timeline_last_turn(game->timeline), LAST_TURN);
    assert_contains(RUN("run", "--load", path, "--turns=0").out, "\"turn\": 7,");
    assert_contains(why(path, "20").out, "loaf");
}

static void a_loaded_game_reruns_and_has_its_timeline(void **state)
{
    Game *game = load(save(play_game()));
    TimelineTracks tracks = tracks_of_all(game->timeline);
    assert_int_equal(tracks.turns.items[0], 1);
    assert_int_equal(tracks.rows.count, 1);
    tracks_release(&tracks);
    Rerun rerun = {0};
    game_rerun(game, 0, &rerun);
    assert_true(rerun.has_differed);
    assert_int_equal(rerun.last_turn, 1);
    rerun_release(&rerun);
}

static void a_replay_that_departs_is_never_shown(void **state)
{
    Game *game = play_game();
    const uint64_t present = world_hash(game_world(game));
    const char *path = departing_on(game, 8);
    assert_contains(why(path, "7").out, "roam");
    assert_int_equal(why(path, "8").status, 1);
    assert_contains(why(path, "29").err, "turns 8 to 29 cannot be shown");
    assert_contains(why(path, "30").out, "loaf");

    game = load(path);
    assert_int_equal(world_hash(game_world(game)), present);
    timeline_seek(game->timeline, 29);
    assert_int_equal(game_world(game)->turn, 7);
    timeline_seek(game->timeline, 8);
    assert_int_equal(world_hash(game_world(game)), present);
    Timeline *replay = timeline_revisit(game->timeline, 20, 0);
    assert_int_equal(replay->world->turn, LAST_TURN);
    timeline_destroy(replay);
}

static void a_rerun_does_not_start_before_a_gap(void **state)
{
    Game *game = load(departing_on(play_game(), 8));
    scene_wait(game, 5);
    const uint64_t present = world_hash(game_world(game));
    Rerun rerun = {0};
    game_rerun(game, 0, &rerun);
    assert_int_equal(rerun.first_turn, LAST_TURN);
    assert_int_equal(world_hash(game_world(game)), present);
    rerun_release(&rerun);
}

static void the_turns_after_a_gap_survive_the_next_save(void **state)
{
    Game *game = load(departing_on(play_game(), 8));
    scene_wait(game, 5);
    const char *path = save(game);
    assert_contains(why(path, "32").out, "loaf");
    assert_contains(why(path, "20").err, "turns 8 to 29");
}

static void a_view_that_no_longer_replays_gives_way_to_the_present(void **state)
{
    Game *game = play_game();
    timeline_seek(game->timeline, 10);
    game = load(departing_on(game, 8));
    assert_int_equal(game_world(game)->turn, LAST_TURN);
    assert_contains(game->load_caveat.chars, "no longer replays");
}

static void an_old_tree_that_no_longer_loads_leaves_the_present_whole(void **state)
{
    Game *game = play_game();
    const uint64_t present = world_hash(game_world(game));
    game = load(edited(save(game), "wander", "wonder"));
    assert_int_equal(world_hash(game_world(game)), present);
    assert_int_equal(game->timeline->first_turn, LAST_TURN);
    assert_contains(game->load_caveat.chars, "wonder");
}

static void an_old_save_gains_a_past_from_where_it_was_opened(void **state)
{
    static const char *const old_saves[] = {"tests/saves/version-1.json",
                                            "tests/saves/version-2.json"};
    for (int i = 0; i < BT_COUNT(old_saves); i++) {
        Game *game = load(old_saves[i]);
        const int32_t first_turn = game_world(game)->turn;
        scene_wait(game, 2);
        const uint64_t hash = world_hash(game_world(game));
        scene_wait(game, 2);
        game = load(save(game));
        assert_int_equal(game->timeline->first_turn, first_turn);
        timeline_seek(game->timeline, first_turn + 2);
        assert_int_equal(world_hash(game_world(game)), hash);
    }
}

static void a_whole_dungeon_run_is_under_two_megabytes(void **state)
{
    const char *path = scratch_path("dungeon.json");
    const Ran ran =
        RUN("run", "--dungeon", "--autopilot", "--seed=1", "--turns=5000", "--save", path);
    assert_contains(ran.out, "won");
    assert_in_range(strlen(read_file(path)), 1, 2000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_turn_is_as_it_was_also_under_an_old_tree),
        cmocka_unit_test(a_save_opens_at_the_moment_and_the_creature_in_view),
        cmocka_unit_test(a_loaded_game_reruns_and_has_its_timeline),
        cmocka_unit_test(a_replay_that_departs_is_never_shown),
        cmocka_unit_test(a_rerun_does_not_start_before_a_gap),
        cmocka_unit_test(the_turns_after_a_gap_survive_the_next_save),
        cmocka_unit_test(a_view_that_no_longer_replays_gives_way_to_the_present),
        cmocka_unit_test(an_old_tree_that_no_longer_loads_leaves_the_present_whole),
        cmocka_unit_test(an_old_save_gains_a_past_from_where_it_was_opened),
        cmocka_unit_test(a_whole_dungeon_run_is_under_two_megabytes),
    };
    return RUN_TESTS(tests);
}
