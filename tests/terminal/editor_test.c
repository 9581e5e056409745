/* The diagram, its editor and the timeline, through a pseudo-terminal. */
#include "game/files/paths.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#include <string.h>

#include <stdlib.h>
#include <unistd.h>

#define NAP \
    "    // Drowsy at first.\n    { `type`: `wait`, `name`: `nap`, `turns`: 3, `if`: `turn < 2` }"
#define HUNT "    { `type`: `subtree`, `name`: `hunt`, `file`: `lib/hunt.json`, `if`: `rage > 5` }"
#define ROAM "    { `type`: `wander`, `name`: `roam` }"

static const char *imp_with(const char *children)
{
    return requote(
        text_of("{\n  `creature`: { `glyph`: `i`, `hp`: 7 },\n  `blackboard`: { `rage`: 2 },\n"
                "  `root`: { `type`: `selector`, `children`: [\n%s\n  ] }\n}\n",
                children));
}

#define IMP imp_with(NAP ",\n" HUNT ",\n" ROAM)

/* In the diagram, on the imp's first branch, after one turn. */
static Pty *start_with(const char *const *settings)
{
    write_file(scratch_path("imp.json"), IMP);
    scratch_json("lib/hunt.json", "{`root`: {`type`: `attack`, `name`: `bite`}}");
    scratch_json("heir.json", "{\n  `extends`: `imp.json`\n}\n");
    scratch_json(
        "ox.json",
        "{`creature`: {}, `root`: {`type`: `selector`, `children`: [{`type`: `wander`}]}}");
    Pty *pty = PLAY(settings, "play", "--seed", "7",
                    scratch_json("den.json",
                                 "{`rows`: [`@#i...#h.#o.`], `legend`: {`i`: {`creature`: `imp`}, "
                                 "`h`: {`creature`: `heir`}, `o`: {`creature`: `ox`}}}"));
    pty_send(pty, ".D");
    pty_expect(pty, "\"nap\" (imp.json:6): it has been running");
    return pty;
}

static const char *shipped(const char *path)
{
    return keep(realpath(path, NULL));
}

static Pty *start(void)
{
    return start_with(NULL);
}

static void expect_file(Pty *pty, const char *name, const char *text)
{
    for (int tries = 0; tries < 500 && strcmp(read_file(scratch_path(name)), text) != 0; tries++)
        pty_pump(pty, 20);
    assert_string_equal(read_file(scratch_path(name)), text);
}

static void escape(Pty *pty, const char *gone)
{
    pty_expect(pty, gone);
    pty_send(pty, "\033");
    pty_expect_gone(pty, gone);
}

static void the_outline_has_guides_signs_conditions_and_its_root(void **state)
{
    Pty *pty = start();
    escape(pty, "Enter edit");
    pty_expect(pty, "▶ ? selector");
    pty_expect(pty, "├─▶ nap            2 turns left");
    pty_expect(pty, "├─· □ hunt         if rage > 5");
    pty_expect(pty, "└─· roam");

    pty = PLAY(NULL, "play", shipped("tests/releases/0.1/maps/lessons/12-parallel.json"));
    pty_press(pty, "...", "Turn 3");
    pty_expect(pty, "▶ ⇉ go home");
}

static void arrows_a_search_and_a_click_choose_and_a_subtree_opens_in_place(void **state)
{
    Pty *pty = start();
    pty_expect(pty, "┃ ▶ nap");
    pty_expect(pty, "wait: Does nothing");
    assert_lacks(pty_screen(pty), "bite");
    pty_press(pty, RIGHT, "it was outranked by \"nap\"");
    pty_press(pty, "z", "│ · bite");
    pty_send(pty, "z");
    pty_expect_gone(pty, "bite");
    pty_press(pty, DOWN, "\"bite\" (hunt.json:1)");
    pty_press(pty, UP UP, "selector: Tries");
    pty_press(pty, "/ROA\n", "\"roam\" (imp.json:8)");
    pty_press(pty, "/nothing\n", "No node has \"nothing\"");
    pty_mouse(pty, MOUSE_DOWN, pty_find(pty, "▶ nap"), 0);
    pty_expect(pty, "\"nap\" (imp.json:6)");
    pty_press(pty, "l", "\"hunt\" (imp.json:7)");
    pty_press(pty, "?", "In the diagram");
}

static void it_keeps_running_steps_through_time_and_does_without_unicode(void **state)
{
    Pty *pty = start_with(SETTINGS("LC_ALL=C"));
    pty_expect(pty, "# > nap");
    pty_expect(pty, "| . [] hunt");
    pty_press(pty, "g", "Turn 5");
    pty_press(pty, " ", "Enter edit");
    pty_press(pty, ":2\n", "Turn 2");
    pty_press(pty, "[", "Turn 1");
    pty_press(pty, "]]]", "# + roam");
}

static void a_wide_tree_pans_and_keeps_its_root(void **state)
{
    Pty *pty = start();
    write_file(scratch_path("imp.json"),
               imp_with(text_of("%s%s{`type`: `wait`, `name`: `far`}", NAP ",",
                                repeated("{`type`: `wander`},", 7))));
    pty_expect(pty, "imp.json reloaded");
    assert_lacks(pty_screen(pty), "far ");
    pty_press(pty, SHIFT_RIGHT SHIFT_RIGHT SHIFT_RIGHT SHIFT_RIGHT, "· far");
    assert_contains(pty_screen(pty), "? selector");
}

static void a_machine_has_labelled_arrows_and_a_utility_selector_has_bars(void **state)
{
    Pty *pty = start();
    write_file(
        scratch_path("imp.json"),
        imp_with(
            "{`type`: `state_machine`, `transitions`: [{`from`: `calm`, `to`: `mad`, `if`: `rage > "
            "5`}],"
            "`children`: [{`type`: `wait`, `name`: `calm`}, {`type`: `wait`, `name`: `mad`}]}"));
    pty_expect(pty, "imp.json reloaded");
    pty_press(pty, ".", "if rage > 5");
    pty_expect(pty, "▼");
    pty_press(pty, "/calm\n\n" CLEAR "easy\n", "Wrote imp.json");
    assert_contains(read_file(scratch_path("imp.json")), "\"from\": \"easy\"");
    pty_send(pty, RIGHT "d");
    pty_expect_gone(pty, "if rage > 5");
    assert_lacks(read_file(scratch_path("imp.json")), "mad");

    write_file(scratch_path("imp.json"),
               imp_with("{`type`: `utility_selector`, `children`: [{`type`: `wait`, `weight`: 4}, "
                        "{`type`: `wander`, `weight`: `rage`}]}"));
    pty_expect(pty, "imp.json reloaded");
    pty_press(pty, ".", "██████ 4");
    pty_expect(pty, "███░░░ 2");
}

static void the_form_completes_checks_and_evaluates_and_writes_only_the_edit(void **state)
{
    Pty *pty = start();
    pty_press(pty, "\n" DOWN CLEAR "rag", "no key \"rag\"");
    pty_expect(pty, "Tab: rage");
    pty_press(pty, "\n\t * 4", "Now: 8");
    assert_string_equal(read_file(scratch_path("imp.json")), IMP);
    pty_press(pty, UP "ping\n", "Wrote imp.json");
    expect_file(pty, "imp.json", replaced(replaced(IMP, "turn < 2", "rage * 4"), "nap", "napping"));
    pty_press(pty, ".", "1 turn left"); // it has kept its state
}

static void nodes_are_added_wrapped_switched_and_deleted_and_all_is_undone(void **state)
{
    Pty *pty = start();
    pty_press(pty, "nwhole number to", "roll ");
    pty_press(pty, "\n", "A new roll");
    escape(pty, "A new roll");
    pty_send(pty, "nset\nmood" DOWN "3\n");
    const char *text = replaced(
        imp_with(NAP ",\n    { `type`: `set`, `key`: `mood`, `value`: 3 },\n" HUNT ",\n" ROAM),
        "2 }", "2, \"mood\": null }");
    expect_file(pty, "imp.json", text);
    pty_send(pty, "Wsucceed\n\n");
    expect_file(pty, "imp.json",
                replaced(replaced(text, "{ \"type\": \"set\"",
                                  "{ \"type\": \"succeed\", \"child\": { \"type\": \"set\""),
                         "3 },", "3 } },"));
    pty_send(pty, "d");
    text = replaced(IMP, "2 }", "2, \"mood\": null }");
    expect_file(pty, "imp.json", text);
    pty_send(pty, RIGHT " ");
    expect_file(pty, "imp.json", replaced(text, "\"roam\"", "\"roam\", \"off\": true"));
    pty_send(pty, " ");
    expect_file(pty, "imp.json", text);
    pty_press(pty, "Nclear\nrage\n", "~clear rage");
    pty_press(pty, "uuuuuuu", "nothing to undo");
    expect_file(pty, "imp.json", IMP);
    pty_press(pty, REDO, "Redone");
    assert_contains(read_file(scratch_path("imp.json")), "\"mood\"");
    pty_press(pty, UP UP "d", "cannot be removed");
}

static void a_moved_node_takes_its_comment_and_its_state_along(void **state)
{
    Pty *pty = start();
    pty_press(pty, "K", "it is already the first");
    pty_send(pty, "J");
    expect_file(pty, "imp.json", imp_with(HUNT ",\n" NAP ",\n" ROAM));
    pty_press(pty, ".", "1 turn left");
    pty_send(pty, "K");
    expect_file(pty, "imp.json", IMP);
    pty_expect(pty, "Wrote imp.json");
    pty_mouse(pty, MOUSE_DOWN, pty_find(pty, "▶ nap"), 0);
    pty_expect_gone(pty, "Wrote imp.json");
    pty_mouse(pty, MOUSE_UP, pty_find(pty, "· roam"), 0);
    expect_file(pty, "imp.json", imp_with(HUNT ",\n" ROAM ",\n" NAP));
}

static void a_node_is_cut_from_one_creature_and_pasted_into_another_with_its_keys(void **state)
{
    Pty *pty = start();
    pty_press(pty, "p", "nothing to paste");
    pty_press(pty, "y", "Copied \"nap\"");
    pty_send(pty, RIGHT "x");
    expect_file(pty, "imp.json", imp_with(NAP ",\n" ROAM));
    pty_press(pty, "\t\tp", "Wrote ox.json");
    assert_contains(read_file(scratch_path("ox.json")), requote(strchr(HUNT, '{')));
    assert_contains(read_file(scratch_path("ox.json")), "\"blackboard\": { \"rage\": 2 }");
}

static void a_shared_node_names_its_users_and_an_inherited_one_can_stay_here(void **state)
{
    Pty *pty = start();
    pty_press(pty, "/bite\n ", "Who else uses hunt.json: heir.");
    pty_press(pty, "b", "Enter edit");
    assert_lacks(read_file(scratch_path("lib/hunt.json")), "off");
    pty_press(pty, " a", "Wrote hunt.json");
    assert_contains(read_file(scratch_path("lib/hunt.json")), "\"off\": true");

    pty_press(pty, "\t/roam\nd", "Change it here");
    pty_send(pty, "a");
    expect_file(
        pty, "heir.json",
        requote("{\n  `extends`: `imp.json`,\n  `changes`: [\n    { `remove`: `roam` }\n  ]\n}\n"));
    assert_string_equal(read_file(scratch_path("imp.json")), IMP);

    pty_press(pty, "K", "This copied all of \"root\"");
    pty_press(pty, "u", "Undone");

    pty_press(pty, "\033[Z/roam\n\n" CLEAR "rove\n",
              "Not written: for heir.json, no node in the base is");
    assert_string_equal(read_file(scratch_path("imp.json")), IMP);
}

static void a_change_from_outside_or_a_failed_write_loses_neither_version(void **state)
{
    Pty *pty = start();
    pty_press(pty, "\nping", "napping");
    const char *outside = write_file(scratch_path("imp.json"), replaced(IMP, "7", "9"));
    pty_expect(pty, "reloaded");
    pty_press(pty, "\n", "has been changed outside");
    assert_string_equal(read_file(outside), replaced(IMP, "7", "9"));
    assert_string_equal(read_file(scratch_path("imp.json.mine")), replaced(IMP, "nap", "napping"));

    // A lesson's edits go to a copy, for which there is no room at first.
    const char *blocked = write_file(scratch_path("blocked"), "");
    pty = PLAY(SETTINGS(text_of("XDG_DATA_HOME=%s", blocked)), "play",
               shipped("maps/lessons/01-the-stone.json"));
    pty_press(pty, "D/stand guard\n\nian\n", "Not written");
    pty_expect(pty, "stand guardian");
    unlink(blocked);
    pty_press(pty, "!", "Kept in");
    assert_contains(RUN_OTHER("/bin/grep", "-r", "stand guardian", blocked).out, "guard.json");
    assert_lacks(read_file("maps/lessons/guard.json"), "stand guardian");
}

static void an_edit_in_the_past_shows_the_new_tree_and_can_be_replayed(void **state)
{
    Pty *pty = start();
    pty_press(pty, "...[[d", "Wrote imp.json");
    pty_expect_gone(pty, "nap ");
    pty_press(pty, "[", "▶ nap");
    pty_press(pty, "d", "This is how it is now");
    assert_contains(read_file(scratch_path("imp.json")), "hunt");
    pty_press(pty, "r", "Turn 1");
    pty_expect(pty, "┃ ✓ roam");
}

static void a_tuned_number_is_written_when_it_is_kept(void **state)
{
    Pty *pty = start();
    pty_press(pty, "!", "no tuned number to keep");
    pty_press(pty, RIGHT "++", "rage > [7]");
    assert_string_equal(read_file(scratch_path("imp.json")), IMP);
    pty_press(pty, "!", "Kept in");
    expect_file(pty, "imp.json", replaced(IMP, "> 5", "> 7"));
    pty_send(pty, "u");
    expect_file(pty, "imp.json", IMP);

    pty_press(pty, "+" RIGHT " ", "has a tuned value");
    pty_send(pty, "b");
    expect_file(pty, "imp.json", replaced(IMP, "\"roam\"", "\"roam\", \"off\": true"));
    pty_press(pty, LEFT "+", "rage > [6]");
    write_file(scratch_path("imp.json"), IMP);
    pty_expect(pty, "That discards");
}

static void the_timeline_marks_runs_and_changes_and_goes_to_them(void **state)
{
    Pty *pty = start();
    pty_press(pty, "..&", "That key does nothing");
    escape(pty, "Enter edit");
    pty_press(pty, "&fa9\n...C", "n/N next");
    pty_expect(pty, "nap              ██✓···");
    pty_expect(pty, "rage             ───◆──");
    pty_press(pty, "N", "Turn 1");
    pty_press(pty, "n", "Nothing new happens in this row later");
    pty_press(pty, DOWN DOWN DOWN DOWN "n", "Turn 4");
    pty_press(pty, "\n", "D diagram  []");
    pty_press(pty, "DL" LEFT, "Turn 3");
    pty_mouse(pty, MOUSE_DOWN, pty_find(pty, "█✓"), 0);
    pty_expect(pty, "Turn 2");
    pty_press(pty, "c", "#1 naproa");
    pty_expect(pty, " ox ");
    pty_send(pty, "\033");
    pty_expect(pty, "Enter edit");
}

static void from_an_idea_to_a_tested_monster_without_leaving_the_game(void **state)
{
    Pty *pty = PLAY(NULL, "play", "--seed", "1",
                    scratch_json("yard.json", "{`rows`: [`@........`, `.........`]}"));
    pty_press(pty, "&hguard\n", "there is one called guard already");
    pty_press(pty, "jackal\n\nllll\n", "n adds a node");
    pty_press(pty, "nflee\nrun" DOWN DOWN "hp / max\t < 0.5\n", "· run");
    pty_press(pty, "nfight\nfight" DOWN DOWN "enemy\n", "· □ fight");
    pty_press(pty, "npatrol\n\n" RIGHT "dB", "senses and keys");
    pty_press(pty, DOWN DOWN "or\t" UP UP UP "mood = calm\n", "Wrote jackal.json");
    const char *schema = keep(path_relative(scratch_path(""), shipped("trees/tree.schema.json")));
    expect_file(
        pty, "jackal.json",
        requote(text_of("{\n  `$schema`: `%s`,\n  `creature`: { `glyph`: `j`, `color`: `orange` "
                        "},\n  `blackboard`: { "
                        "`mood`: `calm` },\n"
                        "  `root`: { `type`: `selector`, `children`: [\n"
                        "    { `type`: `flee`, `name`: `run`, `while`: `hp / max_hp < 0.5` },\n"
                        "    { `type`: `subtree`, `name`: `fight`, `while`: `enemy`, `file`: "
                        "`lib/fight.json` },\n"
                        "    { `type`: `patrol` }\n  ] }\n}\n",
                        schema)));
    escape(pty, "Enter edit");
    pty_press(pty, "tjltl.ll", "Turn 5");
    pty_press(pty, "D/run\nX", "jackal-run.json");
    const char *test = scratch_path("jackal-run.json");
    assert_contains(read_file(test), "\"on\": 5, \"runs\": \"run\"");
    assert_int_equal(RUN("test", test).status, 0);
    write_file(scratch_path("jackal.json"),
               replaced(read_file(scratch_path("jackal.json")), "0.5", "0"));
    assert_int_equal(RUN("test", test).status, 1);

    pty = PLAY(NULL, "play", scratch_path("yard.json"));
    pty_press(pty, "&hcub\njackal\nll\n", "· □ fight");
    assert_contains(read_file(scratch_path("cub.json")), "\"extends\": \"jackal.json\"");
}

static void a_test_that_would_fail_is_tried_from_a_later_scene_or_not_kept(void **state)
{
    Pty *pty = start();
    write_file(scratch_path("imp.json"),
               imp_with("{`type`: `wait`, `name`: `odd`, `if`: `turn == 1 or turn == 9`}," ROAM));
    pty_expect(pty, "imp.json reloaded");
    escape(pty, "Enter edit");
    pty_press(pty, ".&fa9\n.......D/odd\nX", "\"odd\" runs on turn 1.");
    assert_int_equal(RUN("test", scratch_path("imp-odd.json")).status, 0);

    write_file(scratch_path("imp.json"),
               imp_with("{`type`: `wait`, `name`: `late`, `if`: `turn > 9`}," ROAM));
    pty_expect(pty, "imp.json reloaded");
    pty_press(pty, "./late\nX", "No test was kept");
    assert_int_not_equal(access(scratch_path("imp-late.json"), F_OK), 0);
}

static void many_changes_in_a_small_history_leave_the_past_in_order(void **state)
{
    write_file(scratch_path("imp.json"), IMP);
    scratch_json("lib/hunt.json", "{`root`: {`type`: `attack`, `name`: `bite`}}");
    Pty *pty =
        PLAY(NULL, "play", "--history", "1", "--no-animation",
             scratch_json("den.json", "{`rows`: [`@#i..`], `legend`: {`i`: {`creature`: `imp`}}}"));
    pty_press(pty, ".D", "it has been running");
    pty_press(pty, text_of(RIGHT "%s", repeated("+", 40)), "rage > [45]");
    pty_press(pty, text_of(".%s", repeated("+", 40)), "rage > [400]");
    pty_press(pty, "[[", "rage > 5");
}

static void a_subtree_pasted_into_another_folder_still_means_its_file(void **state)
{
    scratch_json("far/parts/nap.json", "{`root`: {`type`: `wait`}}");
    scratch_json("far/cat.json",
                 "{`creature`: {}, `root`: {`type`: `selector`, `children`: ["
                 "{`type`: `subtree`, `name`: `doze`, `file`: `parts/nap.json`}]}}");
    scratch_json("cat.json", "{`extends`: `far/cat.json`}");
    scratch_json(
        "dog.json",
        "{`creature`: {}, `root`: {`type`: `selector`, `children`: [{`type`: `wander`}]}}");
    Pty *pty =
        PLAY(NULL, "play",
             scratch_json("pets.json", "{`rows`: [`@c..d`], `legend`: {"
                                       "`c`: {`creature`: `cat`}, `d`: {`creature`: `dog`}}}"));
    pty_press(pty, ".Dy", "Copied \"doze\"");
    pty_press(pty, "\tp", "Wrote dog.json");
    assert_contains(read_file(scratch_path("dog.json")), "\"file\": \"far/parts/nap.json\"");
}

static void undo_and_redo_choose_the_node_that_the_edit_was_about(void **state)
{
    Pty *pty = start();
    pty_press(pty, "d", "Wrote imp.json");
    pty_press(pty, "u", "Undone");
    pty_press(pty, "y", "Copied \"nap\"");
    pty_press(pty, "J", "Wrote imp.json");
    pty_press(pty, "u" RIGHT RIGHT REDO, "Redone");
    pty_press(pty, "y", "Copied \"nap\"");
}

static void an_object_with_no_root_is_shown_to_have_no_tree(void **state)
{
    scratch_json("rock.json", "{`object`: {}}");
    Pty *pty =
        PLAY(NULL, "play",
             scratch_json("quarry.json", "{`rows`: [`@o`], `legend`: {`o`: {`object`: `rock`}}}"));
    pty_press(pty, ".a\t", "It has no tree.");
    pty_press(pty, "D", "to write a \"root\"");
}

static void a_save_with_a_number_on_trial_says_so_when_it_is_opened(void **state)
{
    Pty *pty = start_with(SETTINGS(text_of("XDG_STATE_HOME=%s", scratch_path("trial"))));
    pty_press(pty, RIGHT "++", "rage > [7]");
    escape(pty, "Enter edit");
    pty_press(pty, "S", "Saved");
    char *save = RUN_OTHER("find", scratch_path("trial"), "-type", "f").out;
    save[strcspn(save, "\n")] = '\0';
    pty_expect(PLAY(NULL, "play", "--load", save), "imp.json still has a tuned value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outline_has_guides_signs_conditions_and_its_root),
        cmocka_unit_test(arrows_a_search_and_a_click_choose_and_a_subtree_opens_in_place),
        cmocka_unit_test(it_keeps_running_steps_through_time_and_does_without_unicode),
        cmocka_unit_test(a_wide_tree_pans_and_keeps_its_root),
        cmocka_unit_test(a_machine_has_labelled_arrows_and_a_utility_selector_has_bars),
        cmocka_unit_test(the_form_completes_checks_and_evaluates_and_writes_only_the_edit),
        cmocka_unit_test(nodes_are_added_wrapped_switched_and_deleted_and_all_is_undone),
        cmocka_unit_test(a_moved_node_takes_its_comment_and_its_state_along),
        cmocka_unit_test(a_node_is_cut_from_one_creature_and_pasted_into_another_with_its_keys),
        cmocka_unit_test(a_shared_node_names_its_users_and_an_inherited_one_can_stay_here),
        cmocka_unit_test(a_change_from_outside_or_a_failed_write_loses_neither_version),
        cmocka_unit_test(an_edit_in_the_past_shows_the_new_tree_and_can_be_replayed),
        cmocka_unit_test(a_tuned_number_is_written_when_it_is_kept),
        cmocka_unit_test(the_timeline_marks_runs_and_changes_and_goes_to_them),
        cmocka_unit_test(from_an_idea_to_a_tested_monster_without_leaving_the_game),
        cmocka_unit_test(a_test_that_would_fail_is_tried_from_a_later_scene_or_not_kept),
        cmocka_unit_test(many_changes_in_a_small_history_leave_the_past_in_order),
        cmocka_unit_test(a_subtree_pasted_into_another_folder_still_means_its_file),
        cmocka_unit_test(undo_and_redo_choose_the_node_that_the_edit_was_about),
        cmocka_unit_test(an_object_with_no_root_is_shown_to_have_no_tree),
        cmocka_unit_test(a_save_with_a_number_on_trial_says_so_when_it_is_opened),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
