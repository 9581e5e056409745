#include "game/narration/explain.h"

#include "ai/base/memory.h"
#include "ai/base/numbers.h"
#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    FULL,
    BRIEF,
    NAMELESS,
    SHALLOW,
    FIRST_ONLY,
    BARE,
    UNTOLD,
} Fullness;

static const BtTelling tellings[] = {
    [FULL] = {false, .depth = 5, .most = 4},
    [BRIEF] = {true, .depth = 5, .most = 4},
    [NAMELESS] = {true, .depth = 5, .most = 3, .skips_names = true},
    [SHALLOW] = {true, .depth = 1, .most = 3},
    [FIRST_ONLY] = {true, .depth = 2, .most = 1, .skips_names = true},
    [BARE] = {true, .depth = 1, .most = 1},
};

typedef struct {
    Fullness reason, miss;
} Brevity;

/* How much to say of the reason and of the nearest miss. The first pair that makes the headline
 * short enough is used. The miss is shortened before the reason is. */
static const Brevity brevities[] = {
    {FULL, FULL},           {BRIEF, BRIEF},  {BRIEF, NAMELESS},  {NAMELESS, NAMELESS},
    {NAMELESS, FIRST_ONLY}, {BRIEF, UNTOLD}, {NAMELESS, UNTOLD}, {SHALLOW, UNTOLD},
    {FIRST_ONLY, UNTOLD},   {BARE, UNTOLD},
};

/* A word's width. To avoid needing a locale, UTF-8 sequences of 3 or 4 bytes count as wide. */
static int columns_of(const char *word, int length)
{
    int columns = 0;
    for (int i = 0; i < length; i++)
        columns += ((word[i] & 0xc0) != 0x80) + ((word[i] & 0xe0) == 0xe0);
    return columns;
}

static bool fits(const char *action, const char *reason)
{
    char *line = bt_format(HEADLINE_PREFIX "%s: %s.", action, reason);
    int rows = 1;
    int used = -1;
    for (const char *word = line; *word; word += *word == ' ') {
        const int length = (int)strcspn(word, " ");
        const int columns = columns_of(word, length);
        const bool wraps = used + 1 + columns > HEADLINE_COLUMNS;
        rows += wraps + (columns - 1) / HEADLINE_COLUMNS;
        used = wraps ? (columns - 1) % HEADLINE_COLUMNS + 1 : used + 1 + columns;
        word += length;
    }
    const bool is_plain = !strchr(line, '\n');
    free(line);
    return rows <= HEADLINE_ROWS && is_plain;
}

/* A cause that has been left out for now. */
typedef struct {
    BtFact *fact;
    BtFactRole role;
} Spare;

typedef struct {
    const char *action;
    const BtFact *reason;  // reduced to its deciding causes
    const BtFact *miss;    // the branch that came closest to running, or NULL
    BT_LIST(Spare) spares; // the causes that were left out, outermost first
} Draft;

static Draft pare_down(const char *action, BtFact *reason)
{
    Draft draft = {action, .reason = reason};
    for (BtFact *cause = reason->causes; cause; cause = cause->next) {
        const bool is_spare = cause->role == BT_FACT_SUPPORTS ||
                              (cause->role == BT_FACT_FOLLOWS && cause->kind == BT_FACT_WRITE);
        if (is_spare)
            *BT_PUSH(draft.spares) = (Spare){cause, cause->role};
        if (cause->role == BT_FACT_MISSED && !draft.miss)
            draft.miss = cause;
        if (is_spare || cause->role == BT_FACT_MISSED)
            cause->role = BT_FACT_DETAIL;
    }
    return draft;
}

/* Returns NULL if the sentence does not fit. */
static char *word_draft(const Draft *draft, Brevity brevity)
{
    BtText sentence = {0};
    bt_text_add_owned(&sentence, bt_fact_sentence(draft->reason, &tellings[brevity.reason]));
    if (draft->miss && brevity.miss != UNTOLD) {
        bt_text_add(&sentence, "; ");
        bt_text_add_owned(&sentence, bt_fact_sentence(draft->miss, &tellings[brevity.miss]));
    }
    if (!fits(draft->action, sentence.chars))
        bt_text_release(&sentence);
    return sentence.chars;
}

/* Adds as many of the omitted causes as fit. Takes ownership of `sentence`, and returns the longest
 * sentence that fits. */
static char *fill_up(const Draft *draft, Brevity brevity, char *sentence)
{
    for (int i = draft->spares.count - 1; i >= 0 && brevity.reason <= BRIEF; i--) {
        const Spare *spare = &draft->spares.items[i];
        spare->fact->role = spare->role;
        char *longer = word_draft(draft, brevity);
        if (longer) {
            free(sentence);
            sentence = longer;
        } else {
            spare->fact->role = BT_FACT_DETAIL;
        }
    }
    return sentence;
}

static char *cut_to_fit(const Draft *draft)
{
    BtText cut = {0};
    char *whole = bt_fact_sentence(draft->reason, &tellings[FIRST_ONLY]);
    int length = bt_min((int)strcspn(whole, "\n"), HEADLINE_COLUMNS * HEADLINE_ROWS);
    do {
        while (length > 0 && (whole[length] & 0xc0) == 0x80)
            length--;
        bt_text_clear(&cut);
        bt_text_format(&cut, "%.*s..", length, whole);
    } while (!fits(draft->action, cut.chars) && length-- > 0);
    free(whole);
    return bt_text_take(&cut);
}

char *shortest_reason(const char *action, BtFact *reason)
{
    const Draft draft = pare_down(action, reason);
    char *sentence = NULL;
    for (const Brevity *brevity = brevities; brevity < brevities + BT_COUNT(brevities) && !sentence;
         brevity++) {
        sentence = word_draft(&draft, *brevity);
        sentence = sentence ? fill_up(&draft, *brevity, sentence) : NULL;
    }
    free(draft.spares.items);
    return sentence ? sentence : cut_to_fit(&draft);
}

char *headline(BtFact *action)
{
    if (!action->causes)
        return bt_format("%s.", action->text);
    char *reason = shortest_reason(action->brief ? action->brief : action->text, action->causes);
    const char *lead = action->brief && !fits(action->text, reason) ? action->brief : action->text;
    char *line = bt_format("%s: %s.", lead, reason);
    free(reason);
    return line;
}
