#include "game/ui/term/line_edit.h"

#include "ai/base/numbers.h"
#include "game/ui/term/press.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    LONGEST_LINE = 4000,
};

/* Replaces the `length` bytes before the caret with `text`. */
static void replace_before_caret(LineEdit *line, int length, const char *text)
{
    char *old = bt_text_take(&line->text);
    const int caret = (int)strlen(old) - line->after_caret;
    bt_text_format(&line->text, "%.*s%s%s", caret - length, old, text, old + caret);
    free(old);
}

void line_edit_insert(LineEdit *line, const char *text)
{
    BtText safe = {0};
    for (int length = 0; *text && line->text.length + safe.length < LONGEST_LINE; text += length) {
        length = bt_max(bt_letter_length(text), 1);
        if (!bt_unsafe_code(text))
            bt_text_add_part(&safe, text, length);
    }
    replace_before_caret(line, 0, bt_text_view(&safe));
    bt_text_release(&safe);
}

static int letter_before_caret(const LineEdit *line)
{
    int start = line_edit_caret(line);
    while (start > 0 && (line->text.chars[--start] & 0xc0) == 0x80)
        continue;
    return line_edit_caret(line) - start;
}

static int letter_at_caret(const LineEdit *line)
{
    return line->after_caret > 0
               ? bt_max(bt_letter_length(line->text.chars + line_edit_caret(line)), 1)
               : 0;
}

/* The bytes of the word before the caret, and of any spaces after that word. */
static int word_before_caret(const LineEdit *line)
{
    int start = line_edit_caret(line);
    while (start > 0 && line->text.chars[start - 1] == ' ')
        start--;
    while (start > 0 && line->text.chars[start - 1] != ' ')
        start--;
    return line_edit_caret(line) - start;
}

static void delete_at_caret(LineEdit *line)
{
    const int length = letter_at_caret(line);
    line->after_caret -= length;
    replace_before_caret(line, length, "");
}

bool line_edit_press(LineEdit *line, int key)
{
    char bytes[MB_LEN_MAX + 1] = {0};
    if (key == PRESS_BACKSPACE)
        replace_before_caret(line, letter_before_caret(line), "");
    else if (key == PRESS_CONTROL_W)
        replace_before_caret(line, word_before_caret(line), "");
    else if (key == PRESS_CONTROL_U)
        replace_before_caret(line, line_edit_caret(line), "");
    else if (key == PRESS_DELETE)
        delete_at_caret(line);
    else if (key == PRESS_ARROW + DIRECTION_WEST)
        line->after_caret += letter_before_caret(line);
    else if (key == PRESS_ARROW + DIRECTION_EAST)
        line->after_caret -= letter_at_caret(line);
    else if (key == PRESS_ARROW + DIRECTION_NORTHWEST || key == PRESS_ARROW + DIRECTION_SOUTHWEST)
        line->after_caret = key == PRESS_ARROW + DIRECTION_NORTHWEST ? line->text.length : 0;
    else if (key >= ' ' && key < PRESS_ARROW &&
             wcrtomb(bytes, (wchar_t)key, &(mbstate_t){0}) != (size_t)-1)
        line_edit_insert(line, bytes);
    else
        return false;
    return true;
}

void line_edit_draw(const LineEdit *line, Pen *pen)
{
    const char *text = bt_text_view(&line->text);
    const char *caret = text + line_edit_caret(line);
    for (int width = text_width(text) - text_width(caret);
         text < caret && (width >= pen->end - pen->x - 1 || (*text & 0xc0) == 0x80); text++)
        width -= (*text & 0xc0) != 0x80;
    const int length = letter_at_caret(line);
    pen_write(pen, INKED(INK_PLAIN), "%.*s", (int)(caret - text), text);
    pen_write(pen, (Style){.is_reversed = true}, "%.*s", bt_max(length, 1),
              length > 0 ? caret : " ");
    pen_write(pen, INKED(INK_PLAIN), "%s", caret + length);
}
