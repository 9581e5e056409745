/* The game is saved as it is played. Opening the autosave without leaving stands for a kill. */
#include "game/files/folders.h"
#include "game/session/game.h"
#include "tests/support/scene.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

static Game *start_in(const char *folder, uint64_t seed)
{
    setenv("XDG_STATE_HOME", scratch_path(folder), 1);
    return scene_open(
        scratch_json("room.json", "{`rows`: [`@..#r.`], `legend`: {`r`: {`creature`: `rat`}}}"),
        seed);
}

static Game *load(const char *path)
{
    return scene_open_with(
        (GameOptions){.save_path = path, .tracing = TRACING_NEARBY, .history_budget = 1 << 24});
}

static const char *play_and_autosave(Game *game, int turns)
{
    scene_wait(game, turns);
    assert_null(scene_autosave(game));
    return text_of("%s", game_save_path(game));
}

static int count_saves(void)
{
    ListedSaves saves = list_saves();
    const int count = saves.count;
    listed_saves_release(&saves);
    return count;
}

static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void new_turns_are_only_appended(void **state)
{
    Game *game = start_in("appended", 1);
    assert_null(scene_autosave(game));
    assert_int_equal(count_saves(), 0); // nothing has been played
    const char *path = play_and_autosave(game, 3);
    const char *first = read_file(path);
    play_and_autosave(game, 2);
    assert_memory_equal(read_file(path), first, strlen(first));
    assert_in_range(strlen(read_file(path)) - strlen(first), 1, 200);
    assert_int_equal(game_world(load(path))->turn, 5);
}

static void a_file_that_is_cut_anywhere_in_its_updates_opens(void **state)
{
    Game *game = start_in("cut", 1);
    const char *path = play_and_autosave(game, 3);
    const int whole_save = (int)strlen(read_file(path));
    play_and_autosave(game, 1);
    const int first_update = (int)strlen(read_file(path));
    play_and_autosave(game, 1);
    const char *text = read_file(path);
    for (int length = whole_save; length < (int)strlen(text); length += 3) {
        game = load(write_file(scratch_path("cut.json"), text_of("%.*s", length, text)));
        assert_int_equal(game_world(game)->turn, length < first_update ? 3 : 4);
    }
}

static void an_update_that_does_not_replay_is_left_out_and_its_file_is_kept(void **state)
{
    Game *game = start_in("departs", 1);
    const char *path = play_and_autosave(game, 3);
    play_and_autosave(game, 2);
    const char *text = text_of("%s%s", read_file(path),
                               requote("{`then`:[{`action`:`wait`,`digest`:1}],`position`:6}\n"));
    game = load(write_file(path, text));
    assert_int_equal(game_world(game)->turn, 5);
    assert_contains(game->load_caveat.chars, "after turn 5");
    assert_string_not_equal(play_and_autosave(game, 1), path);
    assert_string_equal(read_file(path), text);
}

static void a_game_has_one_autosave_which_never_replaces_its_manual_save(void **state)
{
    Game *game = start_in("manual", 1);
    play_and_autosave(game, 1);
    assert_null(save_by_hand(game));
    assert_int_equal(count_saves(), 1);
    const char *manual = text_of("%s", game_save_path(game));
    const char *text = read_file(manual);
    for (int life = 0; life < 3; life++)
        game = load(play_and_autosave(game, 2));
    assert_int_equal(game_world(game)->turn, 7);
    assert_int_equal(count_saves(), 2);
    assert_string_equal(read_file(manual), text);
}

static void only_the_newest_short_autosaves_of_a_map_are_kept(void **state)
{
    const char *long_game = play_and_autosave(start_in("pile", 1), 200);
    Game *game = start_in("pile", 2);
    assert_null(save_by_hand(game));
    const char *manual = text_of("%s", game_save_path(game));
    for (uint64_t seed = 3; seed < 12; seed++)
        play_and_autosave(start_in("pile", seed), 1);
    assert_int_equal(count_saves(), 5 + 2);
    assert_true(file_exists(long_game) && file_exists(manual));
}

static void a_full_disk_is_reported_once_and_loses_nothing(void **state)
{
    Game *game = start_in("full", 1);
    const char *path = play_and_autosave(game, 3);
    const char *text = read_file(path);
    scene_wait(game, 30);
    limit_file_size(strlen(text) + 10);
    const char *first_report = scene_autosave(game);
    const char *second_report = scene_autosave(game);
    const char *on_leaving = keep(save_on_leaving(game));
    limit_file_size(RLIM_INFINITY);
    assert_contains(first_report, "cannot write");
    assert_null(second_report);
    assert_contains(on_leaving, "cannot write");
    assert_string_equal(read_file(path), text);
    assert_int_equal(game_world(load(play_and_autosave(game, 0)))->turn, 33);
}

static void a_copy_goes_only_to_a_new_file(void **state)
{
    const char *path = play_and_autosave(start_in("copy", 1), 3);
    char *copy = NULL;
    assert_null(copy_save(path, scratch_path("post/"), &copy));
    assert_int_equal(game_world(load(keep(copy)))->turn, 3);
    const char *notes = write_file(scratch_path("notes.txt"), "mine");
    assert_contains(keep(copy_save(path, notes, &copy)), "exists");
    assert_string_equal(read_file(keep(copy)), "mine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_turns_are_only_appended),
        cmocka_unit_test(a_file_that_is_cut_anywhere_in_its_updates_opens),
        cmocka_unit_test(an_update_that_does_not_replay_is_left_out_and_its_file_is_kept),
        cmocka_unit_test(a_game_has_one_autosave_which_never_replaces_its_manual_save),
        cmocka_unit_test(only_the_newest_short_autosaves_of_a_map_are_kept),
        cmocka_unit_test(a_full_disk_is_reported_once_and_loses_nothing),
        cmocka_unit_test(a_copy_goes_only_to_a_new_file),
    };
    return RUN_TESTS(tests);
}
