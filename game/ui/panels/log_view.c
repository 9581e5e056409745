/* The latest messages, with a line for each turn. */
#include "game/ui/panels/panels.h"

#include "game/ui/term/pen.h"

#include <string.h>

/* The messages of one turn. */
typedef struct {
    const Message *items;
    int count;
} Passage;

typedef enum {
    TELLING_ALL,
    TELLING_SPEECH,
} Telling;

static Passage passage_before(const Messages *log, int end)
{
    if (end <= 0)
        return (Passage){0};
    int start = end - 1;
    while (start > 0 && log->items[start - 1].turn == log->items[end - 1].turn)
        start--;
    return (Passage){&log->items[start], end - start};
}

static int count_alike(Passage passage, const char *text)
{
    int count = 0;
    for (int i = 0; i < passage.count; i++)
        count += strcmp(passage.items[i].text, text) == 0;
    return count;
}

/* One turn's messages, with repeats merged and counted. It may be empty. Caller frees. */
static char *passage_text(Passage passage, Telling telling)
{
    BtText line = {0};
    for (int i = 0; i < passage.count; i++) {
        const Message *message = &passage.items[i];
        if ((telling == TELLING_SPEECH && message->tone != TONE_SPEECH) ||
            count_alike((Passage){passage.items, i}, message->text) > 0)
            continue;
        if (line.length == 0)
            bt_text_format(&line, "%d", message->turn);
        bt_text_format(&line, " %s", message->text);
        if (count_alike(passage, message->text) > 1)
            bt_text_format(&line, " (x%d)", count_alike(passage, message->text));
    }
    return bt_text_take(&line);
}

static Ink passage_ink(Passage passage)
{
    Tone gravest = TONE_PLAIN;
    for (int i = 0; i < passage.count; i++)
        gravest = passage.items[i].tone > gravest ? passage.items[i].tone : gravest;
    return tone_ink(gravest);
}

int log_speech_height(const Timeline *timeline, int width)
{
    const Passage latest =
        passage_before(&timeline->journal.log, timeline_messages_in_view(timeline));
    if (latest.count == 0 || latest.items->turn != timeline->world->turn)
        return 0;
    char *speech = passage_text(latest, TELLING_SPEECH);
    const int height = wrapped_height(speech, width);
    free(speech);
    return height;
}

void draw_log(const Timeline *timeline, Box box)
{
    int row = box.height;
    for (int end = timeline_messages_in_view(timeline); row > 0 && end > 0;) {
        const Passage passage = passage_before(&timeline->journal.log, end);
        const bool is_latest = passage.items->turn == timeline->world->turn;
        char *line = passage_text(passage, TELLING_ALL);
        if (is_latest && wrapped_height(line, box.width) > row &&
            log_speech_height(timeline, box.width) > 0) {
            free(line);
            line = passage_text(passage, TELLING_SPEECH);
        }
        row -= wrapped_height(line, box.width);
        if (is_latest || row >= 0) // skip an old line that would be cut off at the top
            draw_wrapped(box, row, INKED(is_latest ? passage_ink(passage) : INK_FAINT), line);
        free(line);
        end -= passage.count;
    }
}
