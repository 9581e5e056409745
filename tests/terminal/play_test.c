/* The real program, played through a pseudo-terminal. */
#include "ai/base/memory.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#include <signal.h>
#include <stdio.h>
#include <termios.h>

static const char *const idler =
    "{`creature`: {`glyph`: `x`},\n `root`: {`type`: `wait`, `name`: `loaf`}}";

static const char *small_map(void)
{
    scratch_json("x.json", idler);
    return scratch_json("room.json",
                        "{`rows`: [`###########`, `#.........#`, `#.@......x#`, `#.........#`, "
                        "`###########`], `legend`: {`x`: {`creature`: `x`}}}");
}

static Pty *play_small_map(const char *const *settings)
{
    Pty *pty = PLAY(settings, "play", small_map(), "--seed", "5");
    pty_expect(pty, "· @ · · · · · · x");
    return pty;
}

static void move_study_edit_break_resize_and_quit(void **state)
{
    Pty *pty = play_small_map(NULL);
    pty_send(pty, "l");
    pty_expect(pty, "· · @ · · · · · x");
    pty_send(pty, "a");
    pty_expect(pty, "✓ loaf");
    pty_expect(pty, "Blackboard");

    // Saved as vim does, by renaming.
    rename(scratch_json("x.tmp", replaced(idler, "`wait`, `name`: `loaf`",
                                          "`move_to`, `name`: `hunt`, `target`: `enemy`")),
           scratch_path("x.json"));
    pty_expect(pty, "x.json reloaded");
    pty_send(pty, ".");
    pty_expect(pty, "▶ hunt");
    pty_expect(pty, "The x stepped west");

    scratch_json("x.json", replaced(idler, "`wait`", "`wiat`"));
    pty_expect(pty, "x.json:2:19: error: no node type \"wiat\"");
    pty_send(pty, "a.");
    pty_expect(pty, "· · @ · · · x!· ·");
    pty_expect(pty, "x.json:2:19: error");
    scratch_json("x.json", idler);
    pty_expect_gone(pty, "error");

    pty_resize(pty, 160, 50);
    pty_expect(pty, "· · @ · · · x!· ·");
    pty_expect(pty, "Turn 3 ");
    pty_send(pty, "Qn");
    pty_send(pty, "Qy");
    assert_int_equal(pty_expect_exit(pty), 0);
}

static void with_no_arguments_it_opens_the_title_screen(void **state)
{
    Pty *pty = pty_start(NULL, (const char *const[]){NULL});
    pty_expect(pty, "B E S T I A R Y");
    pty_send(pty, "pa");
    pty_expect(pty, "Level 1   Turn 0");
}

static void every_screen_survives_shrinking_to_one_cell(void **state)
{
    static const char *const screens[][2] = {
        {"", "· @"},
        {"?", "Studying"},
        {"M", "Messages"},
        {"i", "You carry"},
        {"w", "Blackboard"},
        {"Q", "Quit?"},
        {"m", "Saved games"},
        {"mw", "Four ghosts"},
        {"ml", "The stone"},
        {"mba", "Health 6"},
        {"&", "Move the player"},
        {"&a", "Place what?"},
        {"&c", "Enter do"},
        {"t", "Aim:"},
        {"x", "Look:"},
        {"O", "Order:"},
        {":", "Go to which turn"},
        {"P", "Run until"},
    };
    for (int i = 0; i < BT_COUNT(screens); i++) {
        Pty *pty = play_small_map(NULL);
        pty_send(pty, screens[i][0]);
        pty_expect(pty, screens[i][1]);
        pty_resize(pty, 30, 8);
        pty_expect(pty, "Too small");
        pty_resize(pty, 1, 1);
        pty_expect(pty, "T");
        pty_resize(pty, 80, 24);
        pty_expect(pty, screens[i][1]);
        pty_send(pty, "\033");
        pty_expect(pty, "? help");
        pty_expect(pty, "Turn 0 ");
    }
}

static void escape_backs_out_and_arrows_and_the_number_pad_move(void **state)
{
    static const char *const moves[][2] = {
        {"\033OC", "(3,2)"},  {"\033[D", "(2,2)"},  {"9", "(3,1)"},
        {"1", "(2,2)"},       {"\033[H", "(1,1)"},  {"\033[6~", "(2,2)"},
        {"\033[5~", "(3,1)"}, {"\033[4~", "(2,2)"}, {"\033Or", "(2,3)"},
    };
    Pty *pty = play_small_map(NULL);
    for (int i = 0; i < BT_COUNT(moves); i++) {
        pty_send(pty, text_of("%sx", moves[i][0]));
        pty_expect(pty, text_of("%s You, hp", moves[i][1]));
        pty_send(pty, "\033");
        pty_expect_gone(pty, "You, hp");
    }
}

static void assert_restored(const Pty *pty)
{
    struct termios modes;
    assert_int_equal(tcgetattr(pty->master, &modes), 0);
    assert_true((modes.c_lflag & ECHO) && (modes.c_lflag & ICANON));
    const char *after_start = strstr(pty->output.chars, "Turn 0");
    assert_contains(after_start, "\033[?25h");
    assert_contains(after_start, "1000l");
}

static void the_terminal_is_restored_after_quitting_an_interrupt_or_a_crash(void **state)
{
    Pty *pty = play_small_map(NULL);
    pty_send(pty, "Qy");
    assert_int_equal(pty_expect_exit(pty), 0);
    assert_restored(pty);
    pty = play_small_map(NULL);
    pty_send(pty, "\003");
    assert_int_equal(pty_expect_exit(pty), 0);
    assert_restored(pty);
    pty = play_small_map(NULL);
    kill(pty->child, SIGABRT);
    assert_int_equal(pty_expect_exit(pty), -SIGABRT);
    assert_restored(pty);
}

/* Under a shell with job control, since nothing else can stop a game and bring it back. */
static void the_terminal_is_restored_on_a_suspend_and_taken_again(void **state)
{
    Pty *pty =
        PLAY(SETTINGS("PROGRAM=/bin/sh"), "-mc",
             "\"$BESTIARY\" play \"$0\"; echo Back in the shell; read line; fg", small_map());
    pty_expect(pty, "· @ · · · · · · x");
    pty_send(pty, "\032");
    pty_expect(pty, "Back in the shell");
    assert_restored(pty);
    pty_send(pty, "\n");
    pty_expect_gone(pty, "Back in the shell");
    pty_send(pty, "\033OC");
    pty_expect(pty, "· · @ · · · · · x");
    pty_send(pty, "Qy");
    assert_int_equal(pty_expect_exit(pty), 0);
}

/* With the hang-up's signal blocked, the end of input is all that it has to go by. */
static void at_the_end_of_input_it_saves_and_exits(void **state)
{
    sigset_t hang_up;
    sigemptyset(&hang_up);
    sigaddset(&hang_up, SIGHUP);
    sigprocmask(SIG_BLOCK, &hang_up, NULL);
    Pty *pty = play_small_map(SETTINGS(text_of("XDG_STATE_HOME=%s", scratch_path("ending"))));
    sigprocmask(SIG_UNBLOCK, &hang_up, NULL);
    pty_send(pty, "..");
    pty_expect(pty, "Turn 2 ");
    pty_hang_up(pty);
    assert_in_range(pty_expect_exit(pty), 0, 1); // its last words may have nowhere to go
    assert_contains(
        RUN("run", "--load", scratch_path("ending/bestiary/room-5.json"), "--turns", "0").out,
        "\"turn\": 2,");
}

static void without_a_usable_terminal_it_says_why(void **state)
{
    const Ran ran = RUN("play");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "needs a terminal");
    static const char *const terms[] = {"TERM=dumb", "TERM=nonesuch"};
    for (int i = 0; i < BT_COUNT(terms); i++) {
        Pty *pty = PLAY(SETTINGS(terms[i]), "play");
        assert_int_equal(pty_expect_exit(pty), 1);
        assert_contains(pty->output.chars, "try TERM=xterm-256color");
    }
}

static void it_is_usable_without_colour_or_unicode(void **state)
{
    static const char *const settings[] = {"NO_COLOR=1", "TERM=xterm", "TERM=vt100", "LANG=C"};
    for (int i = 0; i < BT_COUNT(settings); i++) {
        Pty *pty = PLAY(SETTINGS(settings[i]), "play", small_map());
        pty_expect(pty, i == 3 ? " . @ . . . . . . x" : "##· @ · · · · · · x");
        pty_send(pty, ".a");
        pty_expect(pty, i == 3 ? "+ loaf" : "✓ loaf");
        assert_int_equal(strstr(pty->output.chars, "38;5;") != NULL, i == 3);
        assert_int_equal(strstr(pty->output.chars, "\033[33m") != NULL, i == 1);
    }
}

static void a_files_text_stays_text(void **state)
{
    const char *map = small_map();
    scratch_json("x.json", "{`creature`: {`glyph`: `龍`}, `root`: {`type`: `say`, `name`: "
                           "`両手両手両手両手両手両手両手両手両手両手両手両手両手`, `text`: "
                           "`%s%n\\u001b]0;title\\u0007\\u009b\\n\\u202e end`}}");
    Pty *pty = PLAY(NULL, "play", map);
    pty_send(pty, ".");
    pty_expect(pty, "\"%s%n?]0;title??");
    pty_expect(pty, "· @ · · · · · · 龍");
    pty_send(pty, "a");
    pty_expect(pty, "✓ 両");
    pty_expect(pty, "Blackboard");
    assert_lacks(pty->output.chars, "\033]0;");
}

static void a_long_command_shows_a_bar_and_can_be_stopped(void **state)
{
    Pty *pty = PLAY(NULL, "run", "--horde", "300", "--turns", "900000000");
    pty_expect(pty, "/900000000 turns; Ctrl-C stops");
    pty_send(pty, "\x03");
    assert_int_equal(pty_expect_exit(pty), -SIGINT);
}

static void without_backgrounds_the_list_tells_each_side_in_full(void **state)
{
    scratch_json("pedlar.json", "{`creature`: {`role`: `npc`}, `root`: {`type`: `wait`}}");
    const char *map =
        scratch_json("fair.json", "{`rows`: [`@.p`], `legend`: {`p`: {`creature`: `pedlar`}}}");
    pty_expect(PLAY(SETTINGS("NO_COLOR=1"), "play", map), "neutral");
    pty_expect(PLAY(SETTINGS("TERM=xterm"), "play", map), "neutral");
}

/* Left alone, this rest would take 190 turns, each of millions of terms. */
static void escape_stops_a_long_rest(void **state)
{
    scratch_json("x.json",
                 "{`creature`: {`role`: `npc`, `senses`: {`sight`: 64}}, `root`: "
                 "{`type`: `pick`, `from`: `cells`, `within`: 20, `into`: `spot`, "
                 "`score`: `count(creatures, distance(it) > 1)`}, `blackboard`: {`spot`: null}}");
    scratch_json("spike.json", "{`object`: {`solid`: false, `on`: {`entered`: {`does`: [{`type`: "
                               "`damage`, `amount`: 19}]}}}}");
    const char *map =
        scratch_json("inn.json", text_of("{`rows`: [`@^`, `##`%s], `legend`: {`x`: {`creature`: "
                                         "`x`}, `^`: {`object`: `spike`}}}",
                                         repeated(", `xxxxxxxxxxxxxxxxxxxx`", 10)));
    Pty *pty = PLAY(NULL, "play", map);
    pty_expect(pty, "20/20");
    pty_send(pty, "l");
    pty_expect(pty, " 1/20");
    pty_send(pty, "z");
    pty_expect(pty, "turns at most; Esc stops");
    pty_send(pty, "\033");
    pty_expect(pty, "Stopped.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(move_study_edit_break_resize_and_quit),
        cmocka_unit_test(with_no_arguments_it_opens_the_title_screen),
        cmocka_unit_test(every_screen_survives_shrinking_to_one_cell),
        cmocka_unit_test(escape_backs_out_and_arrows_and_the_number_pad_move),
        cmocka_unit_test(the_terminal_is_restored_after_quitting_an_interrupt_or_a_crash),
        cmocka_unit_test(the_terminal_is_restored_on_a_suspend_and_taken_again),
        cmocka_unit_test(at_the_end_of_input_it_saves_and_exits),
        cmocka_unit_test(without_a_usable_terminal_it_says_why),
        cmocka_unit_test(it_is_usable_without_colour_or_unicode),
        cmocka_unit_test(a_files_text_stays_text),
        cmocka_unit_test(a_long_command_shows_a_bar_and_can_be_stopped),
        cmocka_unit_test(without_backgrounds_the_list_tells_each_side_in_full),
        cmocka_unit_test(escape_stops_a_long_rest),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
