/* Lessons, the menu and endings, on the real screen. */
#include "game/files/folders.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

static char *shipped(const char *lesson)
{
    return keep(shipped_path(text_of("maps/lessons/%s.json", lesson)));
}

static Pty *start_bare(const char *state_folder)
{
    return pty_start(SETTINGS(text_of("XDG_STATE_HOME=%s", scratch_path(state_folder)),
                              text_of("XDG_DATA_HOME=%s", scratch_path(state_folder))),
                     (const char *const[]){NULL});
}

static void a_repair_in_the_diagram_is_checked_ticked_and_remembered(void **state)
{
    Pty *pty = start_bare("pupil");
    pty_send(pty, "\n\n");
    pty_expect(pty, "0. A tree, and a tick");
    pty_press(pty, ".wjD/doze\n ", "Watch the scene");
    pty_press(pty, " ", "Not yet: it never sets off.");
    pty_press(pty, "u", "Watch the scene");
    pty_press(pty, " /go to\n ", "Watch the scene");
    assert_lacks(pty_screen(pty), "Lesson complete!");
    pty_expect(pty, "Lesson complete!"); // once the scene has played by itself
    pty_send(pty, "m\n");
    pty_expect(pty, "G guard");

    pty = start_bare("pupil");
    pty_send(pty, "\n");
    pty_expect(pty, "1. The stone");
    pty_send(pty, "ml");
    pty_expect(pty, "✓ 0. A tree, and a tick");
    pty_expect(pty, "b    1. The stone");
    pty_send(pty, "f");
    pty_expect(pty, "p porter");
    pty = start_bare("pupil");
    pty_send(pty, "c");
    pty_expect(pty, "p porter");
}

static void after_the_last_lesson_comes_the_dungeon(void **state)
{
    Paths files = {0};
    list_json_files(&files, "maps/lessons", false);
    const char *progress = "";
    for (int i = 0; i < files.count; i++)
        progress = text_of("%scompleted %s\r\n", progress, strrchr(files.items[i], '/') + 1);
    paths_release(&files);
    write_file(scratch_path("graduate/bestiary/progress.txt"), progress);
    Pty *pty = start_bare("graduate");
    pty_send(pty, "c");
    pty_expect(pty, "Level 1");
}

static void a_rerun_in_which_nothing_differs_completes_nothing(void **state)
{
    const char *map = scratch_json(
        "rerun.json", "{`rows`: [`@#......r`], `legend`: {`r`: {`creature`: `rat`}}, `lesson`: "
                      "{`steps`: [{`hint`: `Rerun.`, `until_difference`: true}]}}");
    Pty *pty = PLAY(NULL, "play", map);
    pty_send(pty, "..r");
    pty_expect(pty, "Nothing differs");
    pty_expect(pty, "1/1 Rerun.");
}

static void the_stone_is_completed_in_the_diagram(void **state)
{
    Pty *pty = PLAY(NULL, "play", shipped("01-the-stone"), "--seed", "1");
    pty_expect(pty, " 1/");
    pty_press(pty, "tlllllltwD ", " 4/5 ");
    pty_press(pty, "r", " 5/5 ");
    pty_press(pty, " ", "Watch the scene");
    pty_press(pty, " \n" DOWN DOWN CLEAR "distance(noise) < 4\n", "Watch the scene");
    pty_send(pty, " ");
    pty_expect(pty, "Lesson complete!");
}

static void the_history_has_a_labelled_bar_for_each_branch(void **state)
{
    Pty *pty = PLAY(NULL, "play", shipped("07-repair-the-coward"), "--keys", "........");
    pty_expect(pty, "flee   fight   flee   fight");
}

static void a_lesson_still_plays_after_a_node_that_it_names_is_renamed(void **state)
{
    assert_int_equal(RUN("init", scratch_path("renamed")).status, 0);
    const char *guard = scratch_path("renamed/maps/lessons/guard.json");
    write_file(guard,
               replaced(read_file(guard), "\"name\": \"investigate\"", "\"name\": \"snoop\""));
    const char *lesson = scratch_path("renamed/maps/lessons/01-the-stone.json");
    assert_int_equal(RUN("check", lesson).status, 1);
    assert_contains(RUN("test", lesson).err,
                    "no node in that creature's tree called \"investigate\"");

    Pty *pty = PLAY(NULL, "play", lesson);
    pty_expect(pty, " 1/");
    pty_send(pty, ".");
    pty_expect(pty, "Step 1 is skipped");
    pty_expect(pty, " 2/");
}

static void the_menu_lists_the_maps_of_a_working_folder(void **state)
{
    assert_int_equal(RUN("init", scratch_path("own")).status, 0);
    scratch_json("own/maps/den.json", "{`title`: `My den`, `rows`: [`@.`]}");
    Pty *pty = PLAY(NULL, "play", "own/maps/keep.json");
    pty_send(pty, "mp");
    pty_expect(pty, "My den");
}

static void the_menu_leads_to_the_next_lesson_the_bestiary_and_the_dungeon(void **state)
{
    Pty *pty = PLAY(SETTINGS(text_of("XDG_STATE_HOME=%s", scratch_path("browser"))), "play",
                    "--keys", " ");
    pty_expect(pty, "1. The stone");
    pty_press(pty, "mla", "m mouse");
    pty_send(pty, "mba");
    pty_expect(pty, "□ leave danger");
    pty_send(pty, "qmpa");
    pty_expect(pty, "Level 1");
    pty_send(pty, ".Smsa");
    pty_expect(pty, "Turn 1 ");
}

static void death_says_what_happened_and_offers_the_reason(void **state)
{
    Pty *pty =
        PLAY(NULL, "play",
             scratch_json(
                 "doom.json",
                 "{`rows`: [`@S`], `legend`: {`@`: {`hp`: 5}, `S`: {`creature`: `sentinel`}}}"));
    pty_send(pty, "..");
    pty_expect(pty, "Killed by the sentinel, on turn 2");
    pty_send(pty, "w");
    pty_expect(pty, "The sentinel struck west");
}

static Pty *start_with_files_of_0_2(const char *command, const char *argument)
{
    return PLAY(SETTINGS(text_of("XDG_STATE_HOME=%s", scratch_path("old/state")),
                         text_of("XDG_DATA_HOME=%s", scratch_path("old/data"))),
                command, argument);
}

static void progress_and_edits_from_release_0_2_are_still_there(void **state)
{
    write_file(scratch_path("old/placeholder"), "");
    RUN_OTHER("cp", "-R", "tests/releases/0.2/state", "tests/releases/0.2/data",
              scratch_path("old"));
    Pty *pty = start_with_files_of_0_2(NULL, NULL);
    pty_press(pty, "l", "✓ 1. The stone");
    pty_press(pty, "\n", "r rat");

    pty = start_with_files_of_0_2(
        "play", text_of("--load=%s", scratch_path("old/state/bestiary/1-the-stone-1.json")));
    pty_expect(pty, "hp 34/34");

    // The lesson has another guard now, so the edited one is kept aside.
    pty = start_with_files_of_0_2("play", shipped("01-the-stone"));
    pty_expect(pty, "hp 12/12");
    pty_expect(pty, "1-the-stone.old");
    assert_contains(
        read_file(scratch_path("old/data/bestiary/lessons/1-the-stone.old/trees/guard.json")),
        "\"hp\": 34");
}

static void an_outside_edit_of_a_lessons_original_is_pointed_out(void **state)
{
    const char *mob = scratch_json("own/mob.json", "{`root`: {`type`: `wait`, `name`: `nap`}}");
    Pty *pty = PLAY(NULL, "play",
                    scratch_json("own/lesson.json",
                                 "{`rows`: [`m`], `legend`: {`m`: {`creature`: `mob`}}, `lesson`: "
                                 "{`steps`: [{`hint`: `Wait.`, `until_key`: `Z`}]}}"));
    pty_send(pty, "D ");
    pty_expect(pty, "Wrote your own copy");
    write_file(mob, requote("{`root`: {`type`: `wander`}}"));
    pty_expect(pty, "The original mob.json has changed");
}

static void a_failed_check_offers_a_suggestion(void **state)
{
    Pty *pty = start_bare("stuck");
    pty_send(pty, "\n\n");
    pty_press(pty, ".wjD/doze\n ", "Watch the scene");
    pty_press(pty, " ", "Stuck? Press I.");
    pty_press(pty, "u", "Watch the scene");
    pty_press(pty, " I", "One edit that passes the check");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repair_in_the_diagram_is_checked_ticked_and_remembered),
        cmocka_unit_test(after_the_last_lesson_comes_the_dungeon),
        cmocka_unit_test(a_rerun_in_which_nothing_differs_completes_nothing),
        cmocka_unit_test(the_stone_is_completed_in_the_diagram),
        cmocka_unit_test(the_history_has_a_labelled_bar_for_each_branch),
        cmocka_unit_test(a_lesson_still_plays_after_a_node_that_it_names_is_renamed),
        cmocka_unit_test(the_menu_lists_the_maps_of_a_working_folder),
        cmocka_unit_test(the_menu_leads_to_the_next_lesson_the_bestiary_and_the_dungeon),
        cmocka_unit_test(death_says_what_happened_and_offers_the_reason),
        cmocka_unit_test(progress_and_edits_from_release_0_2_are_still_there),
        cmocka_unit_test(an_outside_edit_of_a_lessons_original_is_pointed_out),
        cmocka_unit_test(a_failed_check_offers_a_suggestion),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
