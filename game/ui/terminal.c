#include "game/ui/terminal.h"

#include "ai/core/memory.h"
#include "ai/core/text.h"
#include "game/player/keys.h"

#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

struct Terminal {
    SCREEN *screen;
};

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGQUIT};

/* What the signal handlers need. */
static volatile sig_atomic_t must_end;
static struct termios first_modes;
static char undo_codes[256];
static struct sigaction earlier_crash_actions[BT_COUNT(crashes)];

static void note_end(BT_UNUSED int number)
{
    must_end = 1;
}

/* curses is not safe to call here, so this undoes its work by hand. */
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
    static const int endings[] = {SIGHUP, SIGTERM, SIGINT};
    for (int i = 0; i < BT_COUNT(endings); i++)
        sigaction(endings[i], &(struct sigaction){.sa_handler = note_end}, NULL);
    for (int i = 0; i < BT_COUNT(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = restore_and_die},
                  &earlier_crash_actions[i]);
}

static const char *capability(const char *name)
{
    const char *code = tigetstr(name);
    return code && (intptr_t)code != -1 ? code : "";
}

/* Terminals disagree with their terminfo entries about the number pad, so all its forms are known.
 */
static void learn_number_pad(void)
{
    static const struct {
        const char *sequence;
        int key;
    } forms[] = {
        {"\033[H", KEY_HOME},  {"\033OH", KEY_HOME},  {"\033[1~", KEY_HOME}, {"\033[F", KEY_END},
        {"\033OF", KEY_END},   {"\033[4~", KEY_END},  {"\033[E", KEY_B2},    {"\033OE", KEY_B2},
        {"\033[A", KEY_UP},    {"\033[B", KEY_DOWN},  {"\033[C", KEY_RIGHT}, {"\033[D", KEY_LEFT},
        {"\033Oq", KEY_END},   {"\033Or", KEY_DOWN},  {"\033Os", KEY_NPAGE}, {"\033Ot", KEY_LEFT},
        {"\033Ou", KEY_B2},    {"\033Ov", KEY_RIGHT}, {"\033Ow", KEY_HOME},  {"\033Ox", KEY_UP},
        {"\033Oy", KEY_PPAGE},
    };
    for (int i = 0; i < BT_COUNT(forms); i++)
        define_key(forms[i].sequence, forms[i].key);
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
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen || !*capability("cup")) {
        const char *name = getenv("TERM");
        *problem = bt_format("TERM is \"%s\", which %s; try TERM=xterm-256color", name ? name : "",
                             screen ? "cannot move the cursor" : "is no known terminal");
        terminal_close(screen ? bt_duplicate(&(Terminal){screen}, 1, sizeof(Terminal)) : NULL);
        return NULL;
    }
    snprintf(undo_codes, sizeof undo_codes, "%s\033[m%s%s%s",
             *capability("kmous") ? "\033[?1006;1000l" : "", capability("rmkx"),
             capability("cnorm"), capability("rmcup"));
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    set_escdelay(25);
    mousemask(BUTTON1_PRESSED, NULL);
    mouseinterval(0);
    learn_number_pad();
    return bt_duplicate(&(Terminal){screen}, 1, sizeof(Terminal));
}

void terminal_close(Terminal *terminal)
{
    if (!terminal)
        return;
    endwin();
    delscreen(terminal->screen);
    free(terminal);
}

static int translate(int code)
{
    static const int presses[][2] = {
        {KEY_UP, PRESS_ARROW + DIRECTION_NORTH},
        {KEY_PPAGE, PRESS_ARROW + DIRECTION_NORTHEAST},
        {KEY_RIGHT, PRESS_ARROW + DIRECTION_EAST},
        {KEY_NPAGE, PRESS_ARROW + DIRECTION_SOUTHEAST},
        {KEY_DOWN, PRESS_ARROW + DIRECTION_SOUTH},
        {KEY_END, PRESS_ARROW + DIRECTION_SOUTHWEST},
        {KEY_LEFT, PRESS_ARROW + DIRECTION_WEST},
        {KEY_HOME, PRESS_ARROW + DIRECTION_NORTHWEST},
        {KEY_A1, PRESS_ARROW + DIRECTION_NORTHWEST},
        {KEY_A3, PRESS_ARROW + DIRECTION_NORTHEAST},
        {KEY_C1, PRESS_ARROW + DIRECTION_SOUTHWEST},
        {KEY_C3, PRESS_ARROW + DIRECTION_SOUTHEAST},
        {KEY_SR, PRESS_SHIFTED_ARROW + DIRECTION_NORTH},
        {KEY_SPREVIOUS, PRESS_SHIFTED_ARROW + DIRECTION_NORTHEAST},
        {KEY_SRIGHT, PRESS_SHIFTED_ARROW + DIRECTION_EAST},
        {KEY_SNEXT, PRESS_SHIFTED_ARROW + DIRECTION_SOUTHEAST},
        {KEY_SF, PRESS_SHIFTED_ARROW + DIRECTION_SOUTH},
        {KEY_SEND, PRESS_SHIFTED_ARROW + DIRECTION_SOUTHWEST},
        {KEY_SLEFT, PRESS_SHIFTED_ARROW + DIRECTION_WEST},
        {KEY_SHOME, PRESS_SHIFTED_ARROW + DIRECTION_NORTHWEST},
        {KEY_B2, '5'},
        {KEY_BEG, '5'},
        {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
    };
    for (int i = 0; i < BT_COUNT(presses); i++) {
        if (presses[i][0] == code)
            return presses[i][1];
    }
    return PRESS_NONE;
}

static bool has_hung_up(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return !isatty(STDIN_FILENO) ||
           (poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)));
}

TerminalEvent terminal_wait(int milliseconds)
{
    timeout(milliseconds);
    wint_t code = 0;
    const int got = must_end ? ERR : get_wch(&code);
    if (got == ERR)
        return (TerminalEvent){.kind = must_end || has_hung_up() ? TERMINAL_GONE : TERMINAL_IDLE};
    if (got != KEY_CODE_YES)
        return (TerminalEvent){TERMINAL_KEY, .key = code == 0x7f ? PRESS_BACKSPACE : (int)code};
    if (code == KEY_RESIZE)
        return (TerminalEvent){.kind = TERMINAL_RESIZED};
    MEVENT mouse;
    if (code == KEY_MOUSE && getmouse(&mouse) == OK && (mouse.bstate & BUTTON1_PRESSED))
        return (TerminalEvent){TERMINAL_KEY, PRESS_CLICK, mouse.x, mouse.y};
    const int key = translate((int)code);
    return (TerminalEvent){key == PRESS_NONE ? TERMINAL_IDLE : TERMINAL_KEY, .key = key};
}

int terminal_run(char *const *arguments)
{
    def_prog_mode();
    endwin();
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0) {
        // A Ctrl-C is now meant for the other program.
        struct sigaction before;
        sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
        while (waitpid(child, &status, 0) < 0 && errno == EINTR && !must_end)
            continue;
        sigaction(SIGINT, &before, NULL);
        status = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
    }
    reset_prog_mode();
    refresh();
    return status;
}

int64_t clock_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}
