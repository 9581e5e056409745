/* The latest messages, with a line for each turn. */
#include "game/ui/panels/panels.h"

#include "game/ui/term/pen.h"

#include <string.h>

enum {
    LONGEST_GAP = 12,  // identical messages at most this many turns apart are merged
    MOST_FOLDED = 400, // how many of the latest messages are looked at
};

/* A message, merged with the earlier messages that had the same text. */
typedef struct {
    const Message *message;
    int count;
    int32_t since;
} Entry;

/* Latest first. */
typedef BT_LIST(Entry) Entries;

static Entries fold_repeats(const Timeline *timeline)
{
    Entries entries = {0};
    const int end = timeline_messages_in_view(timeline);
    for (int i = end - 1; i >= bt_max(end - MOST_FOLDED, 0); i--) {
        const Message *message = &timeline->journal.log.items[i];
        int same = entries.count - 1;
        while (same >= 0 && strcmp(entries.items[same].message->text, message->text) != 0)
            same--;
        if (same >= 0 && entries.items[same].since - message->turn <= LONGEST_GAP) {
            entries.items[same].count++;
            entries.items[same].since = message->turn;
        } else {
            *BT_PUSH(entries) = (Entry){message, 1, message->turn};
        }
    }
    return entries;
}

/* The entries of one turn, latest first. */
typedef struct {
    const Entry *items;
    int count;
    int32_t turn;
} Passage;

static Passage passage_from(const Entries *entries, int first)
{
    if (first >= entries->count)
        return (Passage){.turn = -1};
    Passage passage = {&entries->items[first], .turn = entries->items[first].message->turn};
    while (first + passage.count < entries->count &&
           passage.items[passage.count].message->turn == passage.turn)
        passage.count++;
    return passage;
}

typedef enum {
    TELLING_ALL,
    TELLING_SPEECH,
} Telling;

/* One turn's line, which may be empty. Caller frees. */
static char *passage_text(Passage passage, Telling telling)
{
    BtText line = {0};
    for (int i = passage.count - 1; i >= 0; i--) {
        const Entry *entry = &passage.items[i];
        if (telling == TELLING_SPEECH && entry->message->tone != TONE_SPEECH)
            continue;
        if (line.length == 0)
            bt_text_format(&line, "%d", passage.turn);
        bt_text_format(&line, " %s", entry->message->text);
        if (entry->since < passage.turn)
            bt_text_format(&line, " (x%d since %d)", entry->count, entry->since);
        else if (entry->count > 1)
            bt_text_format(&line, " (x%d)", entry->count);
    }
    return bt_text_take(&line);
}

static Ink passage_ink(Passage passage)
{
    Tone gravest = TONE_PLAIN;
    for (int i = 0; i < passage.count; i++) {
        const Tone tone = passage.items[i].message->tone;
        gravest = tone > gravest ? tone : gravest;
    }
    return tone_ink(gravest);
}

int log_speech_height(const Timeline *timeline, int width)
{
    const Entries entries = fold_repeats(timeline);
    const Passage latest = passage_from(&entries, 0);
    char *speech = passage_text(latest, TELLING_SPEECH);
    const int height = latest.turn == timeline->world->turn ? wrapped_height(speech, width) : 0;
    free(speech);
    free(entries.items);
    return height;
}

void draw_log(const Timeline *timeline, Box box)
{
    const Entries entries = fold_repeats(timeline);
    int row = box.height;
    for (int first = 0; row > 0 && first < entries.count;) {
        const Passage passage = passage_from(&entries, first);
        const bool is_latest = passage.turn == timeline->world->turn;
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
        first += passage.count;
    }
    free(entries.items);
}
