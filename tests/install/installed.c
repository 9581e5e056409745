/* The installed game, in a pseudo-terminal. .ci/check-install runs this, with its prefix in
 * $INSTALLED. */
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#include <sys/stat.h>

/* With a guard under study: on a map of the user's own, or else in the first lesson. */
static Pty *play_installed(const char *data_home, bool is_lesson)
{
    const char *map =
        scratch_json("post.json", "{`rows`: [`G`], `legend`: {`G`: {`creature`: `guard`}}}");
    const char *editor = write_file(
        scratch_path("editor"),
        "#!/bin/sh\nsed 's/\"hp\": 12/\"hp\": 34/' \"$2\" > \"$2.new\" && mv \"$2.new\" \"$2\"\n");
    chmod(editor, 0700);
    Pty *pty = PLAY(SETTINGS(text_of("PROGRAM=%s/bin/bestiary", getenv("INSTALLED")),
                             text_of("EDITOR=%s", editor), text_of("XDG_DATA_HOME=%s", data_home)),
                    "play", is_lesson ? "--keys= " : map);
    pty_resize(pty, 200, 40);
    pty_expect(pty, "G guard");
    return pty;
}

static void editing_an_installed_tree_changes_a_copy_that_lasts(void **state)
{
    const char *original = text_of("%s/share/bestiary/trees/guard.json", getenv("INSTALLED"));
    const char *before = read_file(original);
    const char *copy = scratch_path("my data/bestiary/edited/trees/guard.json");
    Pty *pty = play_installed(scratch_path("my data"), false);
    pty_expect(pty, "hp 12/12");
    pty_send(pty, ".e");
    pty_expect(pty, "hp 34/34");
    pty_expect(pty, "Your own copy is my data/bestiary/edited/trees/guard.json");
    assert_string_equal(read_file(original), before);
    assert_contains(read_file(copy), "\"hp\": 34");

    pty = play_installed(scratch_path("my data"), false);
    pty_expect(pty, "hp 34/34");
    pty_expect(pty, "uses your edited copy of guard.json");
    pty_expect(play_installed(scratch_path("my data"), true), "hp 12/12");
}

static void with_nowhere_for_a_copy_it_says_so_and_edits_nothing(void **state)
{
    Pty *pty = play_installed(write_file(scratch_path("not a folder"), ""), false);
    pty_send(pty, "e");
    pty_expect(pty, "the copy could not be made");
    pty_expect(pty, "hp 12/12");
}

static void the_diagram_copies_only_the_file_that_it_edits(void **state)
{
    Pty *pty = play_installed(scratch_path("one file"), false);
    pty_send(pty, "D/chase\n");
    pty_expect(pty, "\"chase\" (fight.json");
    pty_send(pty, " a");
    pty_expect(pty, "Wrote your own copy");
    assert_string_equal(RUN_OTHER("/usr/bin/find", scratch_path("one file"), "-name", "*.json").out,
                        scratch_path("one file/bestiary/edited/trees/lib/fight.json\n"));
    assert_lacks(read_file(text_of("%s/share/bestiary/trees/lib/fight.json", getenv("INSTALLED"))),
                 "\"off\"");

    pty = play_installed(scratch_path("one file"), false);
    pty_send(pty, "D/chase\n");
    pty_expect(pty, "- chase");
}

static Ran run_installed(const char *first, const char *second)
{
    return RUN_OTHER("env", text_of("XDG_DATA_HOME=%s", scratch_path("old/data")),
                     text_of("%s/bin/bestiary", getenv("INSTALLED")), "run", "--turns=1", "--trace",
                     first, second);
}

static void copies_from_0_2_apply_only_to_installed_maps_and_saves_and_are_named(void **state)
{
    const char *own_map =
        scratch_json("old/post.json", "{`rows`: [`G`], `legend`: {`G`: {`creature`: `guard`}}}");
    RUN_OTHER("cp", "-R", "tests/releases/0.2/data", "tests/releases/0.2/state",
              scratch_path("old"));
    const char *own_save = scratch_path("old/own.json");
    const Ran unchanged[] = {run_installed(own_map, text_of("--save=%s", own_save)),
                             run_installed("--load", own_save)};
    for (int i = 0; i < BT_COUNT(unchanged); i++) {
        assert_contains(unchanged[i].out, "\"hp\": 12");
        assert_string_equal(unchanged[i].err, "");
    }
    const Ran edited[] = {
        run_installed(text_of("%s/share/bestiary/maps/keep.json", getenv("INSTALLED")), NULL),
        run_installed("--load", scratch_path("old/state/bestiary/the-keep-1.json"))};
    for (int i = 0; i < BT_COUNT(edited); i++) {
        assert_contains(edited[i].out, "\"hp\": 41");
        assert_contains(edited[i].err, "edited/trees/guard.json");
        assert_contains(edited[i].err, "edited/trees/lib/fight.json");
    }
}

static void a_creature_made_in_an_installed_lesson_can_be_placed_at_once(void **state)
{
    Pty *pty = play_installed(scratch_path("making"), true);
    pty_send(pty, "&hnewt\n");
    pty_expect(pty, "(blank)");
    pty_send(pty, "\n");
    pty_expect(pty, "to put the newt there");
    pty_send(pty, "l\n");
    pty_expect(pty, "n adds a node");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editing_an_installed_tree_changes_a_copy_that_lasts),
        cmocka_unit_test(with_nowhere_for_a_copy_it_says_so_and_edits_nothing),
        cmocka_unit_test(the_diagram_copies_only_the_file_that_it_edits),
        cmocka_unit_test(copies_from_0_2_apply_only_to_installed_maps_and_saves_and_are_named),
        cmocka_unit_test(a_creature_made_in_an_installed_lesson_can_be_placed_at_once),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
