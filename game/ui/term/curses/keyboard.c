#include "game/ui/term/curses/back_end.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "game/ui/term/sequences.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE_MILLISECONDS = 25,    // Esc is a key if nothing follows it for this long
    SEQUENCE_MILLISECONDS = 250, // the wait for each further byte of a sequence
    PASTE_MILLISECONDS = 2000,
    PASTE_CODE = 0x2000, // above every key code that curses uses
    FIRST_SEQUENCE_CODE,
    PRESS_PASTE = -1,
    PRESS_WITH_ALT = -2,
};

/* Maps curses key codes to our keys. Through terminfo, curses may recognize escape sequences that
 * key_sequences lacks. */
static const struct {
    int code;
    int key;
} curses_keys[] = {
    {KEY_UP, ARROW(NORTH)},
    {KEY_PPAGE, ARROW(NORTHEAST)},
    {KEY_RIGHT, ARROW(EAST)},
    {KEY_NPAGE, ARROW(SOUTHEAST)},
    {KEY_DOWN, ARROW(SOUTH)},
    {KEY_END, ARROW(SOUTHWEST)},
    {KEY_LEFT, ARROW(WEST)},
    {KEY_HOME, ARROW(NORTHWEST)},
    {KEY_A1, ARROW(NORTHWEST)},
    {KEY_A3, ARROW(NORTHEAST)},
    {KEY_C1, ARROW(SOUTHWEST)},
    {KEY_C3, ARROW(SOUTHEAST)},
    {KEY_SR, SHIFTED(NORTH)},
    {KEY_SPREVIOUS, SHIFTED(NORTHEAST)},
    {KEY_SRIGHT, SHIFTED(EAST)},
    {KEY_SNEXT, SHIFTED(SOUTHEAST)},
    {KEY_SF, SHIFTED(SOUTH)},
    {KEY_SEND, SHIFTED(SOUTHWEST)},
    {KEY_SLEFT, SHIFTED(WEST)},
    {KEY_SHOME, SHIFTED(NORTHWEST)},
    {KEY_B2, '5'},
    {KEY_BEG, '5'},
    {KEY_BTAB, PRESS_BACK_TAB},
    {KEY_DC, PRESS_DELETE},
    {KEY_ENTER, PRESS_ENTER},
    {KEY_BACKSPACE, PRESS_BACKSPACE},
};

void keyboard_start(void)
{
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_MILLISECONDS);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED |
                  REPORT_MOUSE_POSITION,
              NULL);
    mouseinterval(0);
    define_key(PASTE_START, PASTE_CODE);
    // Terminals disagree with their terminfo entries, so the common sequences are always
    // recognized.
    for (int i = 0; key_sequences[i].after_escape; i++) {
        char *sequence = bt_format("\033%s", key_sequences[i].after_escape);
        define_key(sequence, FIRST_SEQUENCE_CODE + i);
        free(sequence);
    }
}

static int key_for_code(int code)
{
    if (code == PASTE_CODE)
        return PRESS_PASTE;
    if (code >= FIRST_SEQUENCE_CODE)
        return key_sequences[code - FIRST_SEQUENCE_CODE].key;
    for (int i = 0; i < BT_COUNT(curses_keys); i++) {
        if (curses_keys[i].code == code)
            return curses_keys[i].key;
    }
    return PRESS_NONE;
}

/* Returns the next byte or curses key code, or ERR on a timeout. */
static int next_byte(int milliseconds)
{
    timeout(milliseconds);
    return getch();
}

/* Reads the rest of a control sequence that came too slowly for curses, and returns its key. A
 * sequence ends with a byte from @ to ~. The Linux console's function keys have a second [, and old
 * mouse reports have three more bytes. */
static int finish_sequence(int introducer)
{
    BtText text = {0};
    int byte = introducer;
    do {
        bt_text_format(&text, "%c", byte);
        byte = next_byte(SEQUENCE_MILLISECONDS);
    } while ((byte >= ' ' && byte < '@') || (byte == '[' && text.length == 1));
    bt_text_format(&text, "%c", byte);
    for (int left = strcmp(text.chars, "[M") == 0 ? 3 : 0; left > 0; left--)
        next_byte(SEQUENCE_MILLISECONDS);

    const int key =
        strcmp(text.chars, &PASTE_START[1]) == 0 ? PRESS_PASTE : key_for_sequence(text.chars);
    bt_text_release(&text);
    return key;
}

/* Skips a control string, such as a terminal's reply to a query. It ends with a bell or Esc \. */
static void skip_string(void)
{
    int byte = 0;
    do
        byte = next_byte(SEQUENCE_MILLISECONDS);
    while (byte != ERR && byte != '\a' && byte != PRESS_ESCAPE);
    if (byte == PRESS_ESCAPE)
        next_byte(SEQUENCE_MILLISECONDS);
}

/* Reads what follows an Esc that curses did not recognize. */
static int key_after_escape(void)
{
    timeout(0);
    wint_t next = 0;
    const int got = get_wch(&next);
    if (got == ERR)
        return PRESS_ESCAPE;
    if (got == KEY_CODE_YES && (next == KEY_RESIZE || key_for_code((int)next) == PRESS_PASTE)) {
        ungetch((int)next);
        return PRESS_ESCAPE;
    }
    if (got == KEY_CODE_YES)
        return PRESS_WITH_ALT;
    if (next == PRESS_ESCAPE)
        return key_after_escape() == PRESS_ESCAPE ? PRESS_ESCAPE : PRESS_WITH_ALT;
    if (next == '[' || next == 'O')
        return finish_sequence((int)next);
    if (next != ']' && next != 'P' && next != '_' && next != '^' && next != 'X')
        return PRESS_WITH_ALT;
    skip_string();
    return PRESS_NONE;
}

/* Reads up to the end-of-paste mark. Caller frees. */
static char *read_paste(void)
{
    static const char end_mark[] = PASTE_END;
    BtText text = {0};
    keypad(stdscr, FALSE); // so that curses does not decode keys inside the paste
    int matched = 0;
    for (int byte; end_mark[matched] && (byte = next_byte(PASTE_MILLISECONDS)) != ERR;) {
        matched = byte == end_mark[matched] ? matched + 1 : byte == end_mark[0];
        if (matched == 0 && byte > 0 && byte < KEY_MIN && text.length < LONGEST_PASTE)
            bt_text_format(&text, "%c", byte);
    }
    keypad(stdscr, TRUE);
    return bt_text_take(&text);
}

/* Clicks that are waiting to be delivered, oldest last. Curses returns one KEY_MOUSE for all the
 * reports that arrive together, and hands them over newest first. */
static BT_LIST(TerminalEvent) clicks;

static Press press_of_mouse(mmask_t state)
{
    static const struct {
        mmask_t state;
        Press press;
    } presses[] = {
        {BUTTON1_PRESSED, PRESS_CLICK},      {BUTTON1_RELEASED, PRESS_RELEASE},
        {BUTTON4_PRESSED, PRESS_WHEEL_UP},   {BUTTON5_PRESSED, PRESS_WHEEL_DOWN},
        {REPORT_MOUSE_POSITION, PRESS_DRAG},
    };
    for (int i = 0; i < BT_COUNT(presses); i++) {
        if (state & presses[i].state)
            return presses[i].press;
    }
    return PRESS_NONE;
}

static void collect_clicks(void)
{
    for (MEVENT mouse; getmouse(&mouse) == OK;) {
        const Press press = press_of_mouse(mouse.bstate);
        if (press != PRESS_NONE)
            *BT_PUSH(clicks) =
                (TerminalEvent){TERMINAL_KEY, (int)press, .x = mouse.x, .y = mouse.y};
    }
}

TerminalEvent keyboard_read(int milliseconds)
{
    if (clicks.count > 0)
        return clicks.items[--clicks.count];
    timeout(milliseconds);
    wint_t code = 0;
    const int got = get_wch(&code);
    if (got == KEY_CODE_YES && code == KEY_RESIZE)
        return (TerminalEvent){.kind = TERMINAL_RESIZED};
    if (got == KEY_CODE_YES && code == KEY_MOUSE) {
        collect_clicks();
        return clicks.count > 0 ? clicks.items[--clicks.count]
                                : (TerminalEvent){.kind = TERMINAL_IDLE};
    }

    int key = PRESS_NONE;
    if (got == KEY_CODE_YES)
        key = key_for_code((int)code);
    else if (got != ERR && code == PRESS_ESCAPE)
        key = key_after_escape();
    else if (got != ERR)
        key = code == 0x7f ? PRESS_BACKSPACE : (int)code;
    if (key == PRESS_WITH_ALT)
        return (TerminalEvent){TERMINAL_IDLE, .may_be_escape = true};
    if (key == PRESS_PASTE)
        return (TerminalEvent){TERMINAL_KEY, .pasted = read_paste()};
    return (TerminalEvent){key == PRESS_NONE ? TERMINAL_IDLE : TERMINAL_KEY, .key = key};
}
