#include "game/files/diff.h"

#include "ai/base/memory.h"
#include "ai/base/numbers.h"
#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *start;
    int length; // without its line ending
} Line;

typedef BT_LIST(Line) Lines;

static Lines lines_of(const char *text)
{
    Lines lines = {0};
    while (*text) {
        const int length = (int)strcspn(text, "\n");
        *BT_PUSH(lines) = (Line){text, length - (length > 0 && text[length - 1] == '\r')};
        text += length + (text[length] == '\n');
    }
    return lines;
}

static bool is_same_line(Line a, Line b)
{
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

static void add_lines(BtText *out, char mark, const Lines *lines, int first, int end)
{
    for (int i = first; i < end; i++)
        bt_text_add_line(out, "%c%.*s", mark, lines->items[i].length, lines->items[i].start);
}

char *unified_diff(const char *path, const char *old_text, const char *new_text)
{
    const Lines old = lines_of(old_text);
    const Lines fresh = lines_of(new_text);
    const int most = bt_min(old.count, fresh.count);
    int head = 0;
    while (head < most && is_same_line(old.items[head], fresh.items[head]))
        head++;
    int tail = 0;
    while (head + tail < most &&
           is_same_line(old.items[old.count - 1 - tail], fresh.items[fresh.count - 1 - tail]))
        tail++;
    const int first = bt_max(head - 1, 0);
    const int after = bt_min(tail, 1);
    BtText out = {0};
    bt_text_add_line(&out, "--- %s", path);
    bt_text_add_line(&out, "+++ %s", path);
    bt_text_add_line(&out, "@@ -%d,%d +%d,%d @@", first + 1, old.count - tail + after - first,
                     first + 1, fresh.count - tail + after - first);
    add_lines(&out, ' ', &old, first, head);
    add_lines(&out, '-', &old, head, old.count - tail);
    add_lines(&out, '+', &fresh, head, fresh.count - tail);
    add_lines(&out, ' ', &old, old.count - tail, old.count - tail + after);
    free(old.items);
    free(fresh.items);
    return bt_text_take(&out);
}
