/* No way of leaving a game, and no lesson, costs the player anything. */
#include "ai/base/memory.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static const char *state_in(const char *folder)
{
    return text_of("XDG_STATE_HOME=%s", scratch_path(folder));
}

static const char *lesson(void)
{
    return keep(realpath("maps/lessons/01-the-stone.json", NULL));
}

static const char *editor_that_runs(const char *script)
{
    const char *path = write_file(scratch_path("editor"), text_of("#!/bin/sh\n%s\n", script));
    chmod(path, 0700);
    return text_of("EDITOR=%s", path);
}

static void every_way_out_of_a_dungeon_keeps_it_and_continue_offers_it(void **state)
{
    static const struct {
        const char *keys;
        int signal;
    } ways[] = {{"Qy"},    {"\003"}, {"\034"}, {.signal = SIGTERM}, {.signal = SIGHUP},
                {"mwaQy"}, {"msbQy"}};
    const char *const *settings = SETTINGS(state_in("ways"));
    Pty *pty = PLAY(settings, "play", lesson(), "--seed", "1");
    pty_send(pty, "SQy"); // a save to open from the menu
    pty_expect_exit(pty);
    pty = PLAY(settings, "play", "--dungeon", "--seed", "9");
    for (int i = 0; i < BT_COUNT(ways); i++) {
        pty_send(pty, ".");
        pty_expect(pty, text_of("Level 1   Turn %d ", i + 1));
        if (ways[i].keys)
            pty_send(pty, ways[i].keys);
        else
            kill(pty->child, ways[i].signal);
        assert_int_equal(pty_expect_exit(pty), 0);
        pty = PLAY(settings, "play", "--dungeon", "--seed", "9");
        pty_send(pty, "m");
        pty_expect(pty, "the-dungeon-9, ");
        pty_send(pty, "c");
        pty_expect(pty, text_of("Level 1   Turn %d ", i + 1));
    }
}

static void a_game_that_cannot_be_saved_is_left_only_when_asked_twice(void **state)
{
    write_file(scratch_path("a file"), "");
    Pty *pty = PLAY(SETTINGS(state_in("a file")), "play", lesson());
    pty_send(pty, ".Qy");
    pty_expect(pty, "Not saved");
    pty_send(pty, "Qy");
    assert_int_equal(pty_expect_exit(pty), 0);
}

static void a_yes_that_comes_to_nothing_keeps_the_future(void **state)
{
    Pty *pty = PLAY(NULL, "play", scratch_json("cell.json", "{`rows`: [`@`]}"));
    pty_send(pty, "....[[hy");
    pty_expect(pty, "a wall is in the way");
    pty_send(pty, "iy");
    pty_expect(pty, "You carry");
    pty_expect(pty, "Turn 2 of 4");
}

static void a_rerun_that_kills_says_that_the_moves_are_kept(void **state)
{
    const char *tree = "{`creature`: {`attack`: {`damage`: 50}}, `root`: {`type`: `wait`}}";
    scratch_json("x.json", tree);
    Pty *pty =
        PLAY(NULL, "play",
             scratch_json("room.json", "{`rows`: [`@x`], `legend`: {`x`: {`creature`: `x`}}}"),
             "--turn", "300");
    pty_send(pty, ":5\n");
    pty_expect(pty, "Turn 5 of 300");
    scratch_json("x.json", replaced(tree, "wait", "attack"));
    pty_expect(pty, "reloaded");
    pty_send(pty, "r]p");
    pty_expect(pty, "Your later moves are kept");
    pty_expect(pty, "Turn 6 of 300");
    pty_expect_gone(pty, "reloaded");
    scratch_json("x.json", tree);
    pty_expect(pty, "reloaded");
    pty_send(pty, "r:300\n");
    pty_expect(pty, "Turn 300   HP 20/20");
}

static void the_editors_signals_are_its_own(void **state)
{
    Pty *pty = PLAY(SETTINGS(editor_that_runs("echo Editing; read line")), "play", lesson());
    static const char *const keys[] = {"\034", "\003"};
    for (int i = 0; i < BT_COUNT(keys); i++) {
        pty_send(pty, ".e");
        pty_expect(pty, "Editing");
        pty_send(pty, keys[i]);
        pty_expect_gone(pty, "Editing");
        pty_expect(pty, text_of("Turn %d ", i + 1));
    }
}

static void the_game_draws_nothing_over_a_suspended_editor(void **state)
{
    Pty *pty = PLAY(
        SETTINGS("PROGRAM=/bin/sh", editor_that_runs("echo Editing; read a; echo Resumed; read b")),
        "-mc", "\"$BESTIARY\" play \"$0\"; echo Back in the shell; read line; fg", lesson());
    pty_expect(pty, "Turn 0");
    pty_send(pty, "e");
    pty_expect(pty, "Editing");
    const int drawn = pty->output.length;
    pty_send(pty, "\032");
    pty_expect(pty, "Back in the shell");
    pty_send(pty, "\n\n");
    pty_expect(pty, "Resumed");
    assert_lacks(pty->output.chars + drawn, "\033[");
    pty_send(pty, "\nQy");
    assert_int_equal(pty_expect_exit(pty), 0);
}

static void a_lesson_edits_a_copy_of_its_own_and_can_be_reset(void **state)
{
    assert_int_equal(RUN("init", scratch_path("work")).status, 0);
    const char *const *settings =
        SETTINGS(state_in("lessons"), text_of("XDG_DATA_HOME=%s", scratch_path("lessons")),
                 editor_that_runs(
                     "sed 's/\"hp\": 12/\"hp\": 34/' \"$2\" > \"$2.new\" && mv \"$2.new\" \"$2\""));
    Pty *pty = PLAY(settings, "play", "work/maps/lessons/01-the-stone.json");
    pty_send(pty, "tllllllte");
    pty_expect(pty, "hp 34/34");
    pty_send(pty, "Qy");
    pty_expect_exit(pty);
    assert_string_equal(read_file(scratch_path("work/maps/lessons/guard.json")),
                        read_file("maps/lessons/guard.json"));

    write_file(
        scratch_path("work/maps/lessons/99-another.json"),
        replaced(read_file("maps/lessons/01-the-stone.json"), "1. The stone", "99. Another"));
    pty = PLAY(settings, "play", "work/maps/lessons/99-another.json");
    pty_expect(pty, "hp 12/12");
    pty_send(pty, "mc");
    pty_expect(pty, "hp 34/34");
    pty_expect(pty, "2/5 Its ears wrote");

    pty = PLAY(settings, "play", "work/maps/lessons/01-the-stone.json");
    pty_expect(pty, "hp 34/34");
    pty_expect(pty, "your earlier edits");
    pty_send(pty, "may");
    pty_expect(pty, "hp 12/12");
    assert_contains(
        RUN_OTHER("grep", "-r", "hp", scratch_path("lessons/bestiary/lessons/1-the-stone.old")).out,
        "\"hp\": 34");
}

static void a_scene_can_be_written_to_the_home_folder(void **state)
{
    Pty *pty = PLAY(SETTINGS(text_of("HOME=%s", scratch_path("home"))), "play",
                    keep(realpath("maps/lessons/03-repair-the-watchman.json", NULL)));
    pty_send(pty, "&g~/s3\n");
    pty_expect(pty, "Wrote");
    assert_contains(RUN("run", scratch_path("home/s3.json"), "--turns", "1", "--trace").out,
                    "watchman");
}

/* The game's saves, one after another. */
static const char *saves_in(const char *folder)
{
    return RUN_OTHER("sh", "-c", "cat \"$0\"/bestiary/*.json", scratch_path(folder)).out;
}

static void a_killed_game_continues_and_rewinds(void **state)
{
    const char *const *settings = SETTINGS(state_in("killed"));
    Pty *pty = PLAY(settings, "play", "--dungeon", "--seed", "9");
    for (int turn = 1; turn <= 3; turn++) {
        pty_send(pty, ".");
        for (int tries = 0; !strstr(saves_in("killed"), text_of("\"position\":%d", turn));
             tries++) {
            assert_true(tries < 500);
            pty_pump(pty, 20);
        }
    }
    kill(pty->child, SIGKILL);
    assert_int_equal(pty_expect_exit(pty), -SIGKILL);
    pty = PLAY(settings, "play");
    pty_expect(pty, "the-dungeon-9, ");
    pty_expect(pty, "(autosave)");
    pty_send(pty, "\n");
    pty_expect(pty, "Level 1   Turn 3 ");
    pty_send(pty, "[[");
    pty_expect(pty, "Turn 1");
}

static void the_menu_copies_a_save_and_deletes_one_after_asking(void **state)
{
    Pty *pty = PLAY(SETTINGS(state_in("menu")), "play", "--dungeon", "--seed", "9");
    pty_send(pty, text_of(".SmsCa%s/\r", scratch_path("post")));
    pty_expect(pty, "Copied.");
    assert_contains(RUN("run", "--turns=0", "--load", scratch_path("post/the-dungeon-9.json")).out,
                    "\"turn\": 1,");
    pty_send(pty, "msDa");
    pty_expect(pty, "Delete the-dungeon-9.json for good?");
    pty_send(pty, "nmsDa");
    pty_expect(pty, "for good?");
    pty_send(pty, "y");
    pty_expect(pty, "Deleted");
    pty_send(pty, "Qy");
    pty_expect_exit(pty);
    assert_string_equal(saves_in("menu"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_out_of_a_dungeon_keeps_it_and_continue_offers_it),
        cmocka_unit_test(a_game_that_cannot_be_saved_is_left_only_when_asked_twice),
        cmocka_unit_test(a_yes_that_comes_to_nothing_keeps_the_future),
        cmocka_unit_test(a_rerun_that_kills_says_that_the_moves_are_kept),
        cmocka_unit_test(the_editors_signals_are_its_own),
        cmocka_unit_test(the_game_draws_nothing_over_a_suspended_editor),
        cmocka_unit_test(a_lesson_edits_a_copy_of_its_own_and_can_be_reset),
        cmocka_unit_test(a_scene_can_be_written_to_the_home_folder),
        cmocka_unit_test(a_killed_game_continues_and_rewinds),
        cmocka_unit_test(the_menu_copies_a_save_and_deletes_one_after_asking),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
