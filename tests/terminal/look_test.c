/* The map's light, marks, animation and mouse, on the real screen. */
#include "tests/support/pty.h"
#include "tests/support/testing.h"

static const char *map_of(const char *rows, const char *more)
{
    return scratch_json("look.json", text_of("{`rows`: [%s], %s}", rows, more));
}

/* Of the first place where the text stands. All that is before it on its row must be one byte a
 * cell. */
static VTermPos place_of(const Pty *pty, const char *text)
{
    const char *screen = pty_screen(pty);
    const char *found = strstr(screen, text);
    assert_non_null(found);
    VTermPos place = {0};
    for (; screen < found; screen++)
        place = *screen == '\n' ? (VTermPos){.row = place.row + 1}
                                : (VTermPos){place.row, place.col + 1};
    return place;
}

static VTermScreenCell cell_from(const Pty *pty, const char *text, int columns_on)
{
    VTermPos place = place_of(pty, text);
    place.col += columns_on;
    VTermScreenCell cell;
    VTermScreen *screen = vterm_obtain_screen(pty->emulator);
    vterm_screen_get_cell(screen, place, &cell);
    vterm_screen_convert_color_to_rgb(screen, &cell.fg);
    vterm_screen_convert_color_to_rgb(screen, &cell.bg);
    return cell;
}

static void click(Pty *pty, const char *text, int columns_on)
{
    const VTermPos place = place_of(pty, text);
    pty_send(pty, text_of("\033[<0;%d;%dM", place.col + columns_on + 1, place.row + 1));
    pty_pump(pty, 50);
    pty_send(pty, text_of("\033[<0;%d;%dm", place.col + columns_on + 1, place.row + 1));
}

static void torchlight_falls_off_and_memory_keeps_its_colour(void **state)
{
    Pty *pty = PLAY(
        NULL, "play",
        map_of("`;!@...........`",
               "`dark`: true, `legend`: {`@`: {`carries`: [`torch`]}, `!`: {`item`: `meat`}}"));
    pty_expect(pty, "% @ . . . .");
    assert_true(cell_from(pty, "% @", 4).bg.rgb.red > cell_from(pty, "% @", 6).bg.rgb.red);
    assert_true(cell_from(pty, "% @", 6).bg.rgb.red > cell_from(pty, "% @", 10).bg.rgb.red);
    const VTermColor seen = cell_from(pty, "% @", 0).fg;
    pty_send(pty, "llllllll");
    pty_expect(pty, "Turn 8");
    const VTermColor remembered = cell_from(pty, "% .", 0).fg;
    assert_true(remembered.rgb.red < seen.rgb.red);
    assert_true(remembered.rgb.red > remembered.rgb.green + 40);
}

static void minds_and_sides_are_marked_in_wide_cells_and_in_narrow(void **state)
{
    const char *map = map_of("`d@==.k.G.r....`, `####..........`",
                             "`legend`: {`d`: {`creature`: `dog`}, `k`: {`creature`: `kobold`}, "
                             "`r`: {`creature`: `rat`, `asleep`: true}, `G`: {`creature`: `guard`, "
                             "`facing`: `east`, `blackboard`: {`noise`: [13, 0]}}}");
    Pty *pty = PLAY(NULL, "play", map);
    pty_expect(pty, "d!@ = = . k!. G?. rz");
    assert_true(cell_from(pty, "d!@ =", 0).attrs.underline);
    assert_false(cell_from(pty, "k!", 0).attrs.underline);
    const VTermColor warren = cell_from(pty, "k!", 0).bg;
    const VTermColor keep = cell_from(pty, "G?", 0).bg;
    assert_false(vterm_color_is_equal(&warren, &keep));
    pty_send(pty, "a");
    pty_resize(pty, 60, 24);
    pty_expect(pty, "k!G?rz");
    assert_true(cell_from(pty, "k!G?", 3).attrs.reverse);
}

#define TALKER "`legend`: {`x`: {`creature`: `talker`}}"

static void write_talker(const char *words)
{
    scratch_json("talker.json",
                 text_of("{`creature`: {`glyph`: `x`, `role`: `npc`}, `root`: {`type`: `wait`, "
                         "`services`: [{`type`: `say`, `text`: `%s`, `if`: `turn == 1`}]}}",
                         words));
}

static int count_on_screen(const Pty *pty, const char *text)
{
    int count = 0;
    for (const char *at = pty_screen(pty); (at = strstr(at, text)); at++)
        count++;
    return count;
}

static void speech_shows_beside_the_speaker_until_a_key_unless_that_is_off(void **state)
{
    write_talker("Mind the step");
    const char *map = map_of("`@....x`", TALKER);
    Pty *pty = PLAY(NULL, "play", map);
    pty_send(pty, ".");
    pty_expect(pty, "1 Talker: \"Mind the step\"");
    assert_int_equal(count_on_screen(pty, "Mind the step"), 2);
    assert_int_equal(place_of(pty, "Mind the step").row + 1, place_of(pty, "@ . .").row);
    pty_send(pty, "x");
    pty_expect(pty, "You, hp");
    assert_int_equal(count_on_screen(pty, "Mind the step"), 1);

    pty = PLAY(NULL, "play", map, "--no-animation");
    pty_send(pty, ".");
    pty_expect(pty, "1 Talker: \"Mind the step\"");
    assert_int_equal(count_on_screen(pty, "Mind the step"), 1);
}

static void long_speech_and_a_long_hint_are_whole_at_80_by_24(void **state)
{
    write_talker(text_of("Alpha %s omega", repeated("burble ", 50)));
    Pty *pty =
        PLAY(NULL, "play",
             map_of("`@....x`",
                    text_of(TALKER
                            ", `lesson`: {`steps`: [{`hint`: `First %s last.`, `until_key`: `Z`}]}",
                            repeated("hint ", 70))),
             "--no-animation");
    pty_send(pty, ".");
    pty_expect(pty, "omega");
    pty_expect(pty, " last.");
    assert_contains(pty_screen(pty), "1 Talker: \"Alpha");
    assert_int_equal(count_on_screen(pty, "hint"), 70);
}

static void with_the_overlay_off_a_click_travels_or_describes(void **state)
{
    write_talker("Hm");
    Pty *pty = PLAY(NULL, "play", map_of("`@......x#..`", TALKER), "--no-animation");
    pty_expect(pty, "@ . . . . . . x");
    click(pty, "@ . .", 14);
    pty_expect(pty, "(7,0) The talker, hp 10/10");
    click(pty, "@ . .", 18);
    pty_expect(pty, "(9,0) You have not seen this place");
    assert_contains(pty_screen(pty), "Turn 0");
    click(pty, "@ . .", 9);
    pty_expect(pty, ". . . . @ . . x");
    assert_lacks(pty_screen(pty), "Blackboard");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(torchlight_falls_off_and_memory_keeps_its_colour),
        cmocka_unit_test(minds_and_sides_are_marked_in_wide_cells_and_in_narrow),
        cmocka_unit_test(speech_shows_beside_the_speaker_until_a_key_unless_that_is_off),
        cmocka_unit_test(long_speech_and_a_long_hint_are_whole_at_80_by_24),
        cmocka_unit_test(with_the_overlay_off_a_click_travels_or_describes),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
