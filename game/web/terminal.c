/* The terminal in a browser: keys come from xterm.js, and the editor is a pane of the page. */
#include "game/ui/term/terminal.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "game/lsp/server.h"
#include "game/ui/term/sequences.h"
#include "game/web/page.h"

#include <stdlib.h>
#include <string.h>

const bool terminal_has_shell = false;

/* There is only one Terminal. It lasts as long as the page, because the pane stays open between
 * games. */
struct Terminal {
    int resizes;
    Worldless vocabulary;
    LanguageServer *server;
};

static Terminal page;

Terminal *terminal_open(BT_UNUSED char **problem)
{
    // Use the full screen, hide the cursor, never wrap, mark pastes, and report clicks and drags.
    page_write("\033[?1049h\033[?25l\033[?7l\033[?2004h\033[?1002h\033[?1006h");
    return &page;
}

void terminal_close(BT_UNUSED Terminal *terminal)
{
}

/* --- Input */

/* `report` is "BUTTON;COLUMN;ROW", and then M for a press or m for a release. */
static TerminalEvent decode_mouse(const char *report)
{
    enum {
        LEFT_BUTTON = 0,
        LEFT_DRAG = 32,
        WHEEL_UP = 64,
        WHEEL_DOWN = 65,
    };
    char *rest = NULL;
    const long button = strtol(report, &rest, 10);
    const int x = (int)strtol(rest + (*rest == ';'), &rest, 10) - 1;
    const int y = (int)strtol(rest + (*rest == ';'), &rest, 10) - 1;
    const Press press = button == LEFT_BUTTON  ? (*rest == 'M' ? PRESS_CLICK : PRESS_RELEASE)
                        : button == LEFT_DRAG  ? PRESS_DRAG
                        : button == WHEEL_UP   ? PRESS_WHEEL_UP
                        : button == WHEEL_DOWN ? PRESS_WHEEL_DOWN
                                               : PRESS_NONE;
    return (TerminalEvent){press == PRESS_NONE ? TERMINAL_IDLE : TERMINAL_KEY, (int)press, x, y};
}

static TerminalEvent decode_paste(const char *text)
{
    const char *end = strstr(text, PASTE_END);
    const int length = end && end - text < LONGEST_PASTE ? (int)(end - text) : LONGEST_PASTE;
    return (TerminalEvent){TERMINAL_KEY, .pasted = bt_format("%.*s", length, text)};
}

static TerminalEvent decode(const char *input)
{
    static const char mouse_start[] = "\033[<";
    if (strncmp(input, mouse_start, strlen(mouse_start)) == 0)
        return decode_mouse(input + strlen(mouse_start));
    if (strncmp(input, PASTE_START, strlen(PASTE_START)) == 0)
        return decode_paste(input + strlen(PASTE_START));

    wchar_t letter = 0;
    mbtowc(&letter, input, strlen(input));
    const int key = letter == PRESS_ESCAPE && input[1] ? key_for_sequence(input + 1)
                    : letter == '\r'                   ? PRESS_ENTER
                    : letter == 0x7f                   ? PRESS_BACKSPACE
                                                       : (int)letter;
    return (TerminalEvent){key == PRESS_NONE ? TERMINAL_IDLE : TERMINAL_KEY, .key = key};
}

bool terminal_take_escape(void)
{
    page_wait(0);
    return page_take_escape();
}

/* --- The editor's pane */

const char *terminal_edit(const char *path, int line)
{
    page_edit(path, line);
    return NULL;
}

static void send_message(BT_UNUSED void *context, const char *message)
{
    page_send_message(message);
}

/* The language server runs while the game waits for a key, so the two never interrupt each other.
 */
static void serve_pane(void)
{
    for (char *message = NULL; (message = page_take_message()); free(message)) {
        if (!page.server) {
            worldless_open_game(&page.vocabulary);
            page.server = server_create(&page.vocabulary, send_message, NULL);
        }
        server_receive(page.server, message);
    }
    if (page.server)
        server_check_next(page.server);
}

TerminalEvent terminal_wait(int milliseconds)
{
    page_wait(milliseconds);
    serve_pane();
    if (page_wants_exit())
        return (TerminalEvent){.kind = TERMINAL_GONE};
    if (page.resizes != page_resizes()) {
        page.resizes = page_resizes();
        return (TerminalEvent){.kind = TERMINAL_RESIZED};
    }
    char *input = page_take_input();
    const TerminalEvent event = decode(input ? input : "");
    free(input);
    return event;
}
