/* The game among other programs: terminals of several kinds, and editors. */
#include "ai/base/memory.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#include <poll.h>
#include <sys/stat.h>

static Pty *play_hall(const char *const *settings)
{
    Pty *pty =
        PLAY(settings, "play", scratch_json("hall.json", "{`rows`: [`...`, `...`, `...`, `.@.`]}"));
    pty_expect(pty, "Turn 0 ");
    return pty;
}

static void a_known_sequence_works_and_any_other_is_swallowed(void **state)
{
    static const char *const terms[] = {"TERM=xterm-256color", "TERM=screen-256color", "TERM=linux",
                                        "TERM=vt100"};
    static const char *const unknown[] = {
        "\033[1;5D",
        "\033[1;3A",
        "\033[15;2~",
        "\033[27;5;108~",
        "\033[[A",
        "\033[?62;4c",
        "\033[I",
        "\033O2P",
        "\033l",
        "\033\033[A",
        "\033]11;rgb:0000/0000/0000\033\\",
        "\033P1$r0m\033\\",
        "\033[200~llQy\033[A[[\033[201~",
    };
    for (int i = 0; i < BT_COUNT(terms); i++) {
        Pty *pty = play_hall(SETTINGS(terms[i]));
        pty_send(pty, "\033On");
        for (int j = 0; j < BT_COUNT(unknown); j++)
            pty_send(pty, unknown[j]);
        pty_send(pty, "x");
        pty_expect(pty, "(1,3) You");
        pty_expect(pty, "Turn 1   ");
        pty_send(pty, "\033OM\033[1;2Ax");
        pty_expect(pty, "(1,0) You");
        pty_send(pty, "\033OMp\033Ok");
        pty_expect(pty, "8 turns a second");
    }
}

static void a_sequence_that_comes_in_pieces_is_still_one_key(void **state)
{
    Pty *pty = play_hall(NULL);
    pty_send(pty, "\033[1;");
    poll(NULL, 0, 60);
    pty_send(pty, "2Ax");
    pty_expect(pty, "(1,0) You");
}

static void a_paste_goes_into_a_text_field_and_confirms_nothing(void **state)
{
    Pty *pty = play_hall(NULL);
    assert_contains(pty->output.chars, "\033[?2004h");
    pty_send(pty, "&a\033[200~龍 rat\nlll\033[201~");
    pty_expect(pty, "龍 ratlll");
    pty_send(pty, "\003");
    pty_expect_exit(pty);
    assert_contains(pty->output.chars, "\033[?2004l");
}

/* Described here, since few machines have xterm-direct's own entry. */
static void direct_colour_gets_red_green_and_blue(void **state)
{
    const char *entry =
        write_file(scratch_path("direct.src"),
                   "direct|direct colour,\n\tRGB, colors#0x1000000, pairs#0x10000, initc@, ccc@,\n"
                   "\tsetaf=\\E[38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                   "\tsetab=\\E[48;2;%p1%{65536}%/%d;%p1%{256}%/"
                   "%{255}%&%d;%p1%{255}%&%dm,\n\tuse=xterm-256color,\n");
    assert_int_equal(RUN_OTHER("tic", "-x", "-o", scratch_path("terminfo"), entry).status, 0);
    const Pty *pty =
        play_hall(SETTINGS("TERM=direct", text_of("TERMINFO=%s", scratch_path("terminfo"))));
    assert_contains(pty->output.chars, "\033[38;2;255;215;95m"); // the title's yellow
    assert_contains(pty->output.chars, "\033[48;2;38;38;38m");
}

static void each_editor_is_told_the_line_in_its_own_way(void **state)
{
    static const char *const editors[][2] = {
        {"code", "-g ./x.json:2"},     {"code-insiders", "-g ./x.json:2"},
        {"code-oss", "-g ./x.json:2"}, {"cursor", "-g ./x.json:2"},
        {"hx", "./x.json:2"},          {"nano", "+2 ./x.json"},
    };
    scratch_json("x.json", "{`creature`: {},\n`root`: {`type`: `wait`}}");
    scratch_json("room.json", "{`rows`: [`@x`], `legend`: {`x`: {`creature`: `x`}}}");
    for (int i = 0; i < BT_COUNT(editors); i++) {
        const char *editor =
            write_file(scratch_path(editors[i][0]), "#!/bin/sh\necho \"[$*]\"; read line\n");
        chmod(editor, 0700);
        Pty *pty = PLAY(SETTINGS(text_of("EDITOR=%s", editor)), "play", "room.json");
        pty_send(pty, "e");
        pty_expect(pty, text_of("[%s]", editors[i][1]));
    }
}

static void a_press_and_a_release_that_arrive_together_are_a_click(void **state)
{
    Pty *pty = PLAY(NULL, "play", scratch_json("row.json", "{`rows`: [`@...`]}"));
    const VTermPos player = pty_find(pty, "@");
    const int column = player.col + 3;
    const int row = player.row + 1;
    pty_press(pty, text_of("\033[<0;%d;%dM\033[<0;%d;%dm", column, row, column, row), "Turn 1 ");
}

static void ctrl_s_does_not_freeze_the_screen(void **state)
{
    Pty *pty = play_hall(NULL);
    pty_send(pty, "\023.");
    pty_expect(pty, "Turn 1 ");
}

static void a_terminal_with_only_256_pairs_gets_the_rich_colours(void **state)
{
    const char *entry =
        write_file(scratch_path("few.src"), "few|few pairs,\n\tpairs#256, use=xterm-256color,\n");
    assert_int_equal(RUN_OTHER("tic", "-x", "-o", scratch_path("terminfo"), entry).status, 0);
    const Pty *pty =
        play_hall(SETTINGS("TERM=few", text_of("TERMINFO=%s", scratch_path("terminfo"))));
    assert_contains(pty->output.chars, "\033[38;5;221m"); // the title's yellow
}

static void the_linux_console_shows_dim_text_as_dark_gray(void **state)
{
    assert_contains(play_hall(SETTINGS("TERM=linux"))->output.chars, "\033[30m");
}

static void the_editor_is_a_shell_command_and_the_path_is_not(void **state)
{
    scratch_json("a $(b)/x.json", "{`creature`: {},\n`root`: {`type`: `wait`}}");
    scratch_json("a $(b)/room.json", "{`rows`: [`@x`], `legend`: {`x`: {`creature`: `x`}}}");
    const char *editor =
        write_file(scratch_path("hx"), "#!/bin/sh\necho \"[$MOOD $1]\"; read line\n");
    chmod(editor, 0700);
    Pty *pty = PLAY(SETTINGS(text_of("EDITOR=MOOD=calm '%s'", editor)), "play", "a $(b)/room.json");
    pty_send(pty, "e");
    pty_expect(pty, "[calm ./a $(b)/x.json:2]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_sequence_works_and_any_other_is_swallowed),
        cmocka_unit_test(a_sequence_that_comes_in_pieces_is_still_one_key),
        cmocka_unit_test(a_paste_goes_into_a_text_field_and_confirms_nothing),
        cmocka_unit_test(direct_colour_gets_red_green_and_blue),
        cmocka_unit_test(each_editor_is_told_the_line_in_its_own_way),
        cmocka_unit_test(a_press_and_a_release_that_arrive_together_are_a_click),
        cmocka_unit_test(ctrl_s_does_not_freeze_the_screen),
        cmocka_unit_test(a_terminal_with_only_256_pairs_gets_the_rich_colours),
        cmocka_unit_test(the_linux_console_shows_dim_text_as_dark_gray),
        cmocka_unit_test(the_editor_is_a_shell_command_and_the_path_is_not),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
