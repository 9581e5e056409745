#include "game/ui/term/curses/back_end.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "game/ui/term/press.h"

#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define EXTRA_MODES_OFF "\033[?2004l\033[?1002l"

extern char **environ;

const bool terminal_has_shell = true;

/* Events that were read while checking for Esc, and are still to be delivered. */
static BT_LIST(TerminalEvent) typed_ahead;

struct Terminal {
    SCREEN *screen;
};

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* State that is shared with the signal handlers. */
static volatile sig_atomic_t must_end;
static volatile sig_atomic_t must_suspend;
static struct termios first_modes;
static char undo_codes[256];
static struct sigaction earlier_crash_actions[BT_COUNT(crashes)];

static void note_end(BT_UNUSED int number)
{
    must_end = 1;
}

static void note_suspend(BT_UNUSED int number)
{
    must_suspend = 1;
}

/* Installs a handler, and returns the previous action. */
static struct sigaction on_signal(int number, void (*handler)(int))
{
    struct sigaction before;
    sigaction(number, &(struct sigaction){.sa_handler = handler}, &before);
    return before;
}

/* A signal handler cannot call curses safely, so this restores the terminal by hand. */
static void restore_and_die(int number)
{
    const int cause = errno;
    BT_UNUSED const ssize_t written = write(STDOUT_FILENO, undo_codes, strlen(undo_codes));
    tcsetattr(STDIN_FILENO, TCSANOW, &first_modes);
    for (int i = 0; i < BT_COUNT(crashes); i++)
        sigaction(crashes[i], &earlier_crash_actions[i], NULL);
    errno = cause;
    raise(number);
}

static void catch_signals(void)
{
    static const int endings[] = {SIGHUP, SIGTERM, SIGINT, SIGQUIT};
    for (int i = 0; i < BT_COUNT(endings); i++)
        on_signal(endings[i], note_end);
    for (int i = 0; i < BT_COUNT(crashes); i++)
        earlier_crash_actions[i] = on_signal(crashes[i], restore_and_die);
    // Handle Ctrl-Z here, as curses knows nothing of bracketed paste or the external editor.
    if (on_signal(SIGTSTP, note_suspend).sa_handler == SIG_IGN)
        on_signal(SIGTSTP, SIG_IGN);
}

static const char *capability(const char *name)
{
    const char *code = tigetstr(name);
    return code && (intptr_t)code != -1 ? code : "";
}

static bool speaks_ansi(void)
{
    return strncmp(capability("cup"), "\033[", 2) == 0;
}

/* Turns on or off two terminal modes that curses does not support: bracketed paste, and reports of
 * mouse drags. Uses write, because stdio would report an interrupted write as lost output. */
static void set_extra_modes(bool is_on)
{
    const char *code = is_on ? "\033[?2004h\033[?1002h" : EXTRA_MODES_OFF;
    while (speaks_ansi() && write(STDOUT_FILENO, code, strlen(code)) < 0 && errno == EINTR)
        continue;
}

static void lend_terminal(void)
{
    set_extra_modes(false);
    def_prog_mode();
    endwin();
}

static void take_terminal_back(void)
{
    reset_prog_mode();
    refresh();
    set_extra_modes(true);
}

/* Without this, Ctrl-S, which people press by habit to save, would freeze the screen. */
static void disable_flow_control(void)
{
    struct termios modes;
    tcgetattr(STDIN_FILENO, &modes);
    modes.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

/* Most terminals that have direct colour say so in COLORTERM, and still call themselves
 * NAME-256color. Curses uses direct colour only under the name NAME-direct. */
static SCREEN *open_screen(void)
{
    const char *name = getenv("TERM");
    const char *colours = getenv("COLORTERM");
    const char *suffix = name ? strstr(name, "-256color") : NULL;
    SCREEN *screen = NULL;
    if (suffix && colours && (strcmp(colours, "truecolor") == 0 || strcmp(colours, "24bit") == 0)) {
        char *direct_name = bt_format("%.*s-direct", (int)(suffix - name), name);
        screen = newterm(direct_name, stdout, stdin);
        free(direct_name);
    }
    return screen ? screen : newterm(NULL, stdout, stdin);
}

Terminal *terminal_open(char **problem)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        *problem = bt_format("playing needs a terminal, and this is a pipe or a file; start it in "
                             "one, or use \"bestiary run\"");
        return NULL;
    }
    tcgetattr(STDIN_FILENO, &first_modes);
    catch_signals();
    SCREEN *screen = open_screen();
    if (!screen || !*capability("cup")) {
        const char *name = getenv("TERM");
        *problem = bt_format("TERM is \"%s\", which %s; try TERM=xterm-256color", name ? name : "",
                             screen ? "cannot move the cursor" : "is no known terminal");
        terminal_close(screen ? bt_duplicate(&(Terminal){screen}, 1, sizeof(Terminal)) : NULL);
        return NULL;
    }
    snprintf(undo_codes, sizeof undo_codes, "%s%s\033[m%s%s%s",
             speaks_ansi() ? EXTRA_MODES_OFF : "", *capability("kmous") ? "\033[?1006;1000l" : "",
             capability("rmkx"), capability("cnorm"), capability("rmcup"));
    cbreak();
    noecho();
    // Without this, Ctrl-Z in mid-frame would drop the rest of the frame, and might leave
    // line-drawing on.
    noqiflush();
    disable_flow_control();
    curs_set(0);
    keyboard_start();
    // Refresh first. Curses turns the mouse on during this call, which would cancel the drag
    // reports that set_extra_modes turns on.
    refresh();
    set_extra_modes(true);
    return bt_duplicate(&(Terminal){screen}, 1, sizeof(Terminal));
}

static void drop_typed_ahead(void)
{
    while (typed_ahead.count > 0)
        free(typed_ahead.items[--typed_ahead.count].pasted);
}

void terminal_close(Terminal *terminal)
{
    if (!terminal)
        return;
    lend_terminal();
    drop_typed_ahead();
    delscreen(terminal->screen);
    free(terminal);
}

static bool has_hung_up(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return !isatty(STDIN_FILENO) ||
           (poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)));
}

static void suspend(void)
{
    must_suspend = 0;
    lend_terminal();
    on_signal(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    on_signal(SIGTSTP, note_suspend);
    take_terminal_back();
}

TerminalEvent terminal_wait(int milliseconds)
{
    if (must_suspend)
        suspend();
    if (typed_ahead.count > 0 && !must_end) {
        const TerminalEvent first = typed_ahead.items[0];
        memmove(typed_ahead.items, typed_ahead.items + 1,
                (size_t)--typed_ahead.count * sizeof first);
        return first;
    }
    TerminalEvent event =
        must_end ? (TerminalEvent){.kind = TERMINAL_IDLE} : keyboard_read(milliseconds);
    if (event.kind == TERMINAL_IDLE && (must_end || has_hung_up()))
        event.kind = TERMINAL_GONE;
    return event;
}

bool terminal_take_escape(void)
{
    TerminalEvent event = keyboard_read(0);
    for (; event.kind != TERMINAL_IDLE && event.key != PRESS_ESCAPE; event = keyboard_read(0))
        *BT_PUSH(typed_ahead) = event;
    const bool has_escape = event.key == PRESS_ESCAPE || event.may_be_escape;
    if (has_escape)
        drop_typed_ahead();
    return has_escape;
}

static void do_nothing(BT_UNUSED int number)
{
}

int terminal_run(char *const *arguments)
{
    lend_terminal();
    // Ctrl-C and Ctrl-\ are now meant for the child. Use an empty handler, because the child would
    // inherit SIG_IGN. Ctrl-Z stops both programs, and the child redraws the screen.
    const struct sigaction interrupt = on_signal(SIGINT, do_nothing);
    const struct sigaction quit = on_signal(SIGQUIT, do_nothing);
    const struct sigaction stop = on_signal(SIGTSTP, SIG_DFL);
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0) {
        while (waitpid(child, &status, 0) < 0 && errno == EINTR && !must_end)
            continue;
        status = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
    }
    sigaction(SIGINT, &interrupt, NULL);
    sigaction(SIGQUIT, &quit, NULL);
    sigaction(SIGTSTP, &stop, NULL);
    take_terminal_back();
    return status;
}
