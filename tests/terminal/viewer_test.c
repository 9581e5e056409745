/* The debugger's screens on another game, and on a tree alone. */
#include "tests/support/pasture.h"
#include "tests/support/pty.h"

static void an_edit_while_following_changes_the_running_game(void **state)
{
    Pty *pty = PLAY(NULL, "view", "pasture.rec", "--follow");
    pty_expect(pty, "Waiting for the game");
    const pid_t game = pasture_start();
    pty_expect(pty, " live ");
    pty_press(pty, "\t", "Ada: it chose \"graze\"");
    pty_press(pty, "D/flee\n\n" UP UP CLEAR "distance(wolf) < 99\n", "Wrote sheep.json");
    assert_contains(read_file(scratch_path("sheep.json")), "\"if\": \"distance(wolf) < 99\"");
    pty_press(pty, "D", "(less than 99)");
    pty_press(pty, "{", " of ");
    pty_press(pty, "p", " live ");
    pasture_stop(game);

    pasture_play(2); // a new run replaces the file
    pty_expect(pty, "2 s of 2 s");
    pty_send(pty, "Q");
    assert_int_equal(pty_expect_exit(pty), 0);
}

static void a_finished_recording_has_every_screen(void **state)
{
    pasture_play(10);
    Pty *pty = PLAY(NULL, "view", "pasture.rec", "--turn", "500");
    pty_expect(pty, "0.5 s of 10 s");
    pty_expect(pty, "......");
    pty_press(pty, "]", "0.55 s of 10 s");
    pty_press(pty, ":7\n", "wolf: it chose \"rest\"");
    pty_click(pty, "Cleo", 0);
    pty_expect(pty, "sheep.json");
    pty_press(pty, "w" DOWN DOWN, "it picked");
    pty_press(pty, "\n", "Cleo, 7 s");
    pty_press(pty, "wW", "most frequent answer");
    pty_press(pty, "wwC", "▼7 s");
    pty_press(pty, "c", "each bar is a branch");
    pty_press(pty, "\n?", "go to a time");
    pty_press(pty, "\np", "10 s of 10 s");
    assert_lacks(pty_screen(pty), "turn");
}

static void a_tree_is_edited_alone(void **state)
{
    const char *path = write_file(scratch_path("miner.json"), read_file("ai/examples/miner.json"));
    write_file(scratch_path("nodes.json"), read_file("ai/examples/miner-nodes.json"));
    Pty *pty = PLAY(NULL, "edit", "miner.json", "--nodes", "nodes.json");
    pty_press(pty, "/dig\n\n" CLEAR "lots", "lots");
    pty_press(pty, CLEAR "5\n", "Wrote miner.json");
    assert_contains(read_file(path), "\"name\": \"dig\", \"effort\": 5");
    pty_press(pty, "u", "Undone");
    assert_string_equal(read_file(path), read_file("ai/examples/miner.json"));
    pty_send(pty, "Q");
    assert_int_equal(pty_expect_exit(pty), 0);

    scratch_json("cub.json", "{`creature`: {`hp`: 3}, `root`: {`type`: `wander`}}");
    pty = PLAY(NULL, "edit", "cub.json");
    pty_press(pty, "B", "glyph");
    pty_press(pty, DOWN DOWN CLEAR "mauve", "\"color\" cannot be \"mauve\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_while_following_changes_the_running_game),
        cmocka_unit_test(a_finished_recording_has_every_screen),
        cmocka_unit_test(a_tree_is_edited_alone),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
