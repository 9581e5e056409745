/* The map's light, marks, animation and mouse, on the real screen. */
#include "tests/support/pty.h"
#include "tests/support/testing.h"

static const char *map_of(const char *rows, const char *more)
{
    return scratch_json("look.json", text_of("{`rows`: [%s], %s}", rows, more));
}

static VTermScreenCell cell_from(Pty *pty, const char *text, int columns_on)
{
    VTermPos place = pty_find(pty, text);
    place.col += columns_on;
    VTermScreenCell cell;
    VTermScreen *screen = vterm_obtain_screen(pty->emulator);
    vterm_screen_get_cell(screen, place, &cell);
    vterm_screen_convert_color_to_rgb(screen, &cell.fg);
    vterm_screen_convert_color_to_rgb(screen, &cell.bg);
    return cell;
}

static void torchlight_falls_off_and_memory_keeps_its_colour(void **state)
{
    Pty *pty = PLAY(
        NULL, "play",
        map_of("`;!@...........`",
               "`dark`: true, `legend`: {`@`: {`carries`: [`torch`]}, `!`: {`item`: `meat`}}"));
    pty_expect(pty, "% @ · · · ·");
    assert_true(cell_from(pty, "% @", 4).bg.rgb.red > cell_from(pty, "% @", 6).bg.rgb.red);
    assert_true(cell_from(pty, "% @", 6).bg.rgb.red > cell_from(pty, "% @", 10).bg.rgb.red);
    const VTermColor seen = cell_from(pty, "% @", 0).fg;
    pty_send(pty, "llllllll");
    pty_expect(pty, "Turn 8");
    const VTermColor remembered = cell_from(pty, "% ·", 0).fg;
    assert_true(remembered.rgb.red < seen.rgb.red);
    assert_true(remembered.rgb.red > remembered.rgb.green + 40);
}

static void a_mark_shows_only_where_it_hides_nothing(void **state)
{
    const char *map = map_of("`d@==.k.G.r....`, `####..........`",
                             "`legend`: {`d`: {`creature`: `dog`}, `k`: {`creature`: `kobold`}, "
                             "`r`: {`creature`: `rat`, `asleep`: true}, `G`: {`creature`: `guard`, "
                             "`facing`: `east`, `blackboard`: {`noise`: [13, 0]}}}");
    Pty *pty = PLAY(NULL, "play", map);
    pty_expect(pty, "d!@ = = · k!· G?· rz");
    assert_true(cell_from(pty, "d!@ =", 0).attrs.underline);
    assert_false(cell_from(pty, "k!", 0).attrs.underline);
    pty_send(pty, "a");
    pty_resize(pty, 60, 24);
    pty_expect(pty, "d@==·k·G·r····"); // a mark would hide its neighbour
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
    assert_int_equal(pty_find(pty, "Mind the step").row + 1, pty_find(pty, "@ · ·").row);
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
    pty_expect(pty, "@ · · · · · · x");
    pty_click(pty, "@ · ·", 14);
    pty_expect(pty, "(7,0) The talker, hp 10/10");
    pty_click(pty, "@ · ·", 18);
    pty_expect(pty, "(9,0) You have not seen this place");
    assert_contains(pty_screen(pty), "Turn 0");
    pty_click(pty, "@ · ·", 9);
    pty_expect(pty, "· · · · @ · · x");
    assert_lacks(pty_screen(pty), "Blackboard");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(torchlight_falls_off_and_memory_keeps_its_colour),
        cmocka_unit_test(a_mark_shows_only_where_it_hides_nothing),
        cmocka_unit_test(speech_shows_beside_the_speaker_until_a_key_unless_that_is_off),
        cmocka_unit_test(long_speech_and_a_long_hint_are_whole_at_80_by_24),
        cmocka_unit_test(with_the_overlay_off_a_click_travels_or_describes),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
