#include "tests/support/pty.h"

#include "ai/base/memory.h"
#include "tests/support/testing.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#if defined(__linux__)
#include <pty.h>
#elif defined(__FreeBSD__)
#include <libutil.h>
#else
#include <util.h>
#endif

enum {
    PATIENCE_SECONDS = 15,
    MOST_ARGUMENTS = 16,
};

static Pty current = {.master = -1};

static void pty_stop(Pty *pty)
{
    if (pty->child > 0) {
        kill(pty->child, SIGKILL);
        waitpid(pty->child, NULL, 0);
    }
    pty_hang_up(pty);
    if (pty->emulator)
        vterm_free(pty->emulator);
    bt_text_release(&pty->output);
    *pty = (Pty){.master = -1};
}

int pty_clean_up(void **state)
{
    pty_stop(&current);
    return clean_up(state);
}

static void become_program(const char *const *settings, const char *const *arguments)
{
    static const char *const unwanted[] = {"NO_COLOR", "LINES",   "COLUMNS",  "VISUAL",
                                           "EDITOR",   "LC_ALL",  "LC_CTYPE", "COLORTERM",
                                           "PROGRAM",  "BESTIARY"};
    for (int i = 0; i < BT_COUNT(unwanted); i++)
        unsetenv(unwanted[i]);
    setenv("TERM", "xterm-256color", 1);
    setenv("LANG", "C.UTF-8", 1);
    setenv("XDG_STATE_HOME", scratch_path("state"), 1);
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    for (; settings && *settings; settings++)
        putenv((char *)*settings);
    signal(SIGTSTP, SIG_DFL); // whatever runs the tests may ignore these
    signal(SIGINT, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setenv("BESTIARY", realpath(BESTIARY_PROGRAM, NULL), 0);
    const char *line[MOST_ARGUMENTS] = {getenv("PROGRAM") ? getenv("PROGRAM") : getenv("BESTIARY")};
    if (chdir(scratch_path("")) != 0) // where anything that it writes belongs
        _exit(127);
    for (int i = 0; arguments[i]; i++)
        line[i + 1] = arguments[i];
    execv(line[0], (char *const *)line);
    _exit(127);
}

Pty *pty_start(const char *const *settings, const char *const *arguments)
{
    Pty *pty = &current;
    pty_stop(pty);
    scratch_path(""); // made now, so that the child shares it
    pty->emulator = vterm_new(24, 80);
    vterm_set_utf8(pty->emulator, 1);
    vterm_screen_reset(vterm_obtain_screen(pty->emulator), 1);
    pty->child = forkpty(&pty->master, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 80});
    assert_true(pty->child >= 0);
    if (pty->child == 0)
        become_program(settings, arguments);
    return pty;
}

static bool edits_lines(const Pty *pty)
{
    struct termios modes;
    return tcgetattr(pty->master, &modes) == 0 && (modes.c_lflag & ICANON);
}

void pty_send(Pty *pty, const char *keys)
{
    // Until the program has taken over, the terminal itself would act on the keys that erase.
    for (const time_t start = time(NULL); strpbrk(keys, "\025\027\177") && edits_lines(pty) &&
                                          time(NULL) - start < PATIENCE_SECONDS;)
        pty_pump(pty, 10);
    assert_int_equal(write(pty->master, keys, strlen(keys)), strlen(keys));
}

void pty_resize(Pty *pty, int columns, int rows)
{
    // A new emulator, since the old one mishandles a screen of one cell.
    vterm_free(pty->emulator);
    pty->emulator = vterm_new(rows < 4 ? 4 : rows, columns < 4 ? 4 : columns);
    vterm_set_utf8(pty->emulator, 1);
    vterm_screen_reset(vterm_obtain_screen(pty->emulator), 1);
    ioctl(pty->master, TIOCSWINSZ,
          &(struct winsize){.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns});
}

void pty_hang_up(Pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

void pty_pump(Pty *pty, int milliseconds)
{
    struct pollfd output = {.fd = pty->master, .events = POLLIN};
    // A world that runs by itself never stops drawing.
    for (int reads = 0; reads < 16 && poll(&output, 1, milliseconds) > 0; reads++) {
        char bytes[8192];
        const ssize_t count = read(pty->master, bytes, sizeof bytes);
        if (count <= 0)
            return;
        vterm_input_write(pty->emulator, bytes, (size_t)count);
        bt_text_add_part(&pty->output, bytes, (int)count);
        milliseconds = 2;
    }
}

const char *pty_screen(const Pty *pty)
{
    int rows = 0;
    int columns = 0;
    vterm_get_size(pty->emulator, &rows, &columns);
    BtText screen = {0};
    for (int row = 0; row < rows; row++) {
        char line[2048];
        const size_t length =
            vterm_screen_get_text(vterm_obtain_screen(pty->emulator), line, sizeof line,
                                  (VTermRect){row, row + 1, 0, columns});
        bt_text_format(&screen, "%.*s\n", (int)length, line);
    }
    return keep(bt_text_take(&screen));
}

static void wait_for(Pty *pty, const char *text, bool should_show)
{
    for (const time_t start = time(NULL); time(NULL) - start < PATIENCE_SECONDS;
         pty_pump(pty, 20)) {
        if ((strstr(pty_screen(pty), text) != NULL) == should_show)
            return;
    }
    fputs(pty_screen(pty), stderr);
    fail_msg("\"%s\" %s", text, should_show ? "never showed" : "never went away");
}

void pty_expect(Pty *pty, const char *text)
{
    wait_for(pty, text, true);
}

void pty_press(Pty *pty, const char *keys, const char *text)
{
    pty_send(pty, keys);
    pty_expect(pty, text);
}

VTermPos pty_find(Pty *pty, const char *text)
{
    pty_expect(pty, text);
    const char *screen = pty_screen(pty);
    VTermPos place = {0};
    for (const char *found = strstr(screen, text); screen < found; screen++) {
        const bool starts_character = (*screen & 0xc0) != 0x80;
        place = *screen == '\n' ? (VTermPos){.row = place.row + 1}
                                : (VTermPos){place.row, place.col + starts_character};
    }
    return place;
}

void pty_mouse(Pty *pty, MouseEvent event, VTermPos place, int columns_on)
{
    pty_send(pty,
             text_of("\033[<%d;%d;%d%c", event == MOUSE_UP ? MOUSE_DOWN : event,
                     place.col + columns_on + 1, place.row + 1, event == MOUSE_UP ? 'm' : 'M'));
}

void pty_click(Pty *pty, const char *text, int columns_on)
{
    const VTermPos place = pty_find(pty, text);
    pty_mouse(pty, MOUSE_DOWN, place, columns_on);
    pty_pump(pty, 50);
    pty_mouse(pty, MOUSE_UP, place, columns_on);
}

void pty_expect_gone(Pty *pty, const char *text)
{
    // Half of a frame may lack it too, so it must stay gone while the rest comes in.
    wait_for(pty, text, false);
    pty_pump(pty, 30);
    wait_for(pty, text, false);
}

int pty_expect_exit(Pty *pty)
{
    int status = 0;
    for (const time_t start = time(NULL); waitpid(pty->child, &status, WNOHANG) == 0;
         pty_pump(pty, 10)) {
        if (time(NULL) - start >= PATIENCE_SECONDS)
            fail_msg("it did not exit:\n%s", pty_screen(pty));
    }
    pty_pump(pty, 0);
    const char *report = strstr(bt_text_view(&pty->output), "runtime error");
    if (report || (report = strstr(bt_text_view(&pty->output), "Sanitizer")))
        fprintf(stderr, "%.2000s\n", report - 60);
    pty->child = 0;
    pty->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return pty->status;
}
