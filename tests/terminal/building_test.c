/* The title screen, Create, and the mouse and the keys in menus and forms. */
#include "ai/base/memory.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#define DELETE "\033[3~"
#define HOME "\033OH"
#define DELETE_WORD "\027"

static Pty *start_at_title(const char *home)
{
    Pty *pty = pty_start(SETTINGS(text_of("HOME=%s", scratch_path(home)),
                                  text_of("XDG_STATE_HOME=%s/state", scratch_path(home))),
                         (const char *const[]){NULL});
    pty_expect(pty, "Continue");
    return pty;
}

static Pty *play_with_imp(const char *option)
{
    scratch_json("imp.json", "{`creature`: {`glyph`: `i`}, `root`: {`type`: `selector`, "
                             "`children`: [\n{`type`: `wait`, `name`: `nap`}]}}");
    return PLAY(
        NULL, "play",
        scratch_json("den.json", "{`rows`: [`@.#i`], `legend`: {`i`: {`creature`: `imp`}}}"),
        option);
}

static void the_title_scene_plays_by_itself_and_writes_no_file(void **state)
{
    const char *guard = read_file("maps/title/guard.json");
    Pty *pty = start_at_title("watcher");
    pty_expect(pty, "✓ keep watch");
    pty_expect(pty, "▶ → investigate");
    pty_expect(pty, "distance(noise) < 3");
    pty_expect(pty, "The guard stays put");
    assert_contains(pty_screen(pty), "✓ keep watch");
    pty_send(pty, "q");
    assert_int_equal(pty_expect_exit(pty), 0);
    assert_string_equal(read_file("maps/title/guard.json"), guard);
    assert_string_equal(RUN_OTHER("find", scratch_path(""), "-path", "*watcher*", "-type", "f").out,
                        "");
}

static void a_classic_opens_running(void **state)
{
    Pty *pty = start_at_title("watcher");
    pty_click(pty, "Watch", 0);
    pty_click(pty, "The anthill", 0);
    pty_expect(pty, "a ant");
    pty_expect_gone(pty, "Turn 0 ");
}

static void a_new_map_is_painted_saved_and_listed(void **state)
{
    Pty *pty = start_at_title("maker");
    pty_press(pty, "r", "~/my-bestiary");
    pty_press(pty, "\nMy den\n", "Drag with the mouse");
    const VTermPos player = pty_find(pty, "· @");
    const VTermPos below = {player.row + 2, player.col + 2};
    pty_mouse(pty, MOUSE_DOWN, below, 0);
    pty_mouse(pty, MOUSE_DRAG, below, 6);
    pty_mouse(pty, MOUSE_UP, below, 6);
    pty_send(pty, "lltc"
                  "rlljj\n"
                  "lllcrat\n\n");
    pty_expect(pty, "The rat");
    pty_press(pty, "\033", "The map is saved");
    const char *map = scratch_path("maker/my-bestiary/maps/my-den.json");
    assert_contains(read_file(map), "#.####.+++.....");
    assert_contains(read_file(map), "#......+.+.....");
    assert_contains(read_file(map), "#......+++..r..");
    assert_int_equal(RUN("check", "--strict", map).status, 0);

    pty = start_at_title("maker");
    pty_press(pty, "p", "My den");
}

static void the_wheel_scrolls_a_menu(void **state)
{
    Pty *pty = start_at_title("scroller");
    pty_send(pty, "l");
    const VTermPos first = pty_find(pty, "0. A tree, and a tick");
    assert_lacks(pty_screen(pty), "26. ");
    for (int i = 0; i < 30; i++)
        pty_mouse(pty, MOUSE_WHEEL_DOWN, first, 0);
    pty_expect(pty, "26. ");
}

static void a_click_chooses_a_field_and_text_can_be_deleted_both_ways(void **state)
{
    Pty *pty = play_with_imp(NULL);
    pty_send(pty, ".D\n");
    pty_click(pty, "│ note", 2);
    pty_press(pty, "xone two three" DELETE_WORD "four" HOME DELETE "\n", "Wrote imp.json");
    assert_contains(read_file(scratch_path("imp.json")), "\"note\": \"one two four\"");
}

static void the_node_search_ranks_an_exact_name_first_and_knows_what_nodes_do(void **state)
{
    static const char *const searches[][2] = {
        {"run away", "A new flee"}, {"pick", "A new pick,"}, {"pick up", "A new pick_up"}};
    for (int i = 0; i < BT_COUNT(searches); i++)
        pty_press(play_with_imp(NULL), text_of(".Dn%s\n", searches[i][0]), searches[i][1]);
}

static void the_running_node_shows_in_its_file(void **state)
{
    pty_press(play_with_imp(NULL), ".a", "2 {\"type\": \"wait\", \"name\": \"nap\"}");
}

static void the_ascii_option_draws_nothing_else(void **state)
{
    Pty *pty = play_with_imp("--ascii");
    pty_press(pty, ".a", "+ nap");
    pty_press(pty, "D", "Enter edit");
    pty_press(pty, "C", "n/N next");
    for (const char *at = pty->output.chars; *at; at++)
        assert_int_equal(*at & 0x80, 0);
}

static void a_repeated_line_is_folded(void **state)
{
    scratch_json("crier.json",
                 "{`creature`: {`role`: `npc`}, `root`: {`type`: `say`, `text`: `Oyez`}}");
    Pty *pty = PLAY(
        NULL, "play", "--no-animation",
        scratch_json("square.json", "{`rows`: [`@.c`], `legend`: {`c`: {`creature`: `crier`}}}"));
    pty_press(pty, "....", "4 Crier: \"Oyez\" (x4 since 1)");
    assert_lacks(pty_screen(pty), "3 Crier");
}

static void the_overlay_keeps_the_dungeon_hidden_until_it_is_revealed(void **state)
{
    Pty *pty = PLAY(NULL, "play", "--dungeon", "--seed", "9");
    pty_resize(pty, 200, 60);
    pty_press(pty, "a", "Blackboard");
    assert_lacks(pty_screen(pty), " > ");
    pty_press(pty, "*", " > ");
    pty_expect(pty, "Turn 0 ");
    pty_send(pty, "*");
    pty_expect_gone(pty, " > ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_scene_plays_by_itself_and_writes_no_file),
        cmocka_unit_test(a_classic_opens_running),
        cmocka_unit_test(a_new_map_is_painted_saved_and_listed),
        cmocka_unit_test(the_wheel_scrolls_a_menu),
        cmocka_unit_test(a_click_chooses_a_field_and_text_can_be_deleted_both_ways),
        cmocka_unit_test(the_node_search_ranks_an_exact_name_first_and_knows_what_nodes_do),
        cmocka_unit_test(the_running_node_shows_in_its_file),
        cmocka_unit_test(the_ascii_option_draws_nothing_else),
        cmocka_unit_test(a_repeated_line_is_folded),
        cmocka_unit_test(the_overlay_keeps_the_dungeon_hidden_until_it_is_revealed),
    };
    return RUN_TESTS(tests);
}
