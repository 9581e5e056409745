/* Answers a question about a range of turns, by grouping the turns that have the same answer. */
#include "game/debugger/source.h"

#include "game/content/meter.h"
#include "game/narration/explain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Appends the text without its numbers, since they change from turn to turn even when the reason is
 * the same. */
static void add_wording(BtText *gist, const char *text)
{
    for (; *text; text++) {
        if (!isdigit((unsigned char)*text) && !strchr(".-", *text))
            bt_text_add_part(gist, text, 1);
    }
}

/* Appends a signature of why a node did not run. It has the nodes and conditions involved but not
 * their values, so that turns with the same reason match. */
static void add_obstacle(BtText *gist, const BtFact *fact)
{
    bt_text_format(gist, "(%d %d %d %d %d %d ", fact->kind, fact->node,
                   fact->kind == BT_FACT_KEY ? 0 : fact->other, fact->cause, fact->expression,
                   fact->key);
    if (fact->kind == BT_FACT_OTHER || fact->kind == BT_FACT_REMARK)
        add_wording(gist, fact->text);
    for (const BtFact *cause = fact->causes;
         cause && fact->cause != BT_CAUSE_RAN && fact->cause != BT_CAUSE_OUTRANKED;
         cause = cause->next) {
        if (cause->role == BT_FACT_DECIDES)
            add_obstacle(gist, cause);
    }
}

static void add_first_sentence(BtText *gist, const char *text)
{
    const char *stop = strstr(text, ". ");
    char *sentence = bt_format("%.*s", stop ? (int)(stop - text) : (int)strlen(text), text);
    add_wording(gist, sentence);
    free(sentence);
}

/* Returns a summary of the answer. Turns with equal summaries are grouped into one row. */
static char *gist_of(const Answer *answer)
{
    const BtFact *facts = answer->facts;
    const BtFact *reason = facts->turn == answer->question.turn ? facts->causes : NULL;
    BtText gist = {0};
    if (answer->question.topic == ABOUT_ACTION && reason)
        bt_text_add(&gist, reason->text);
    else if (answer->question.topic == ABOUT_NODE && reason)
        add_obstacle(&gist, reason->obstacle ? reason->obstacle : reason);
    else if (answer->question.topic <= ABOUT_NODE) // it was idle, or absent
        add_first_sentence(&gist, facts->text);
    else if (answer->question.topic == ABOUT_KEY)
        bt_text_add_part(&gist, answer->line, (int)strcspn(answer->line, ":"));
    else
        add_wording(&gist, answer->line);
    return bt_text_take(&gist);
}

static int by_frequency(const void *raw_a, const void *raw_b)
{
    const TurnGroup *a = raw_a;
    const TurnGroup *b = raw_b;
    return a->turns.count != b->turns.count ? b->turns.count - a->turns.count
                                            : a->turns.items[0] - b->turns.items[0];
}

static Answer ask_at(DebugSource *source, Question question, int32_t turn, bool is_quick)
{
    source->seek(source, turn);
    question.turn = turn;
    question.first_turn = 0;
    question.is_quick = is_quick;
    question.is_deep = false;
    return source->ask(source, question);
}

/* The first fact that says why a key was unset, such as a wall that hid an enemy, or NULL. */
static const BtFact *first_missed_percept(const BtFact *fact)
{
    const bool is_unset_key = fact->kind == BT_FACT_KEY && fact->belief.value.kind == BT_UNSET;
    const BtFact *found = NULL;
    for (const BtFact *cause = fact->causes; cause && !found; cause = cause->next)
        found = is_unset_key && cause->topic && strcmp(cause->topic, "sight") == 0
                    ? cause
                    : first_missed_percept(cause);
    return found;
}

/* The line names only the branch that came nearest to running. This adds the next one. */
static void add_second_miss(BtText *out, const BtFact *decision)
{
    int misses = 0;
    for (const BtFact *miss = decision->causes; miss; miss = miss->next) {
        if (miss->role != BT_FACT_MISSED || ++misses != 2)
            continue;
        bt_text_add(out, " Also ");
        bt_text_add_owned(out, facts_sentence(miss));
    }
}

/* Returns a row's text (caller frees): the one-line answer, plus the reason for any "perceived no
 * ..." in it. A row has no room for the other facts. */
static char *row_text(const Answer *example)
{
    BtText text = {0};
    bt_text_add(&text, example->line);
    const BtFact *missed = first_missed_percept(example->facts);
    if (missed && example->question.topic == ABOUT_ACTION &&
        strstr(example->line, "perceived no")) {
        char *sentence = facts_sentence(missed);
        bt_text_format(&text, " %c%s", toupper((unsigned char)*sentence), sentence + 1);
        free(sentence);
    }
    if (example->question.topic == ABOUT_ACTION && example->facts->causes)
        add_second_miss(&text, example->facts->causes);
    return bt_text_take(&text);
}

/* Sets each group's text to the full answer for its middle turn, which is more typical than its
 * first. */
static void word_groups(DebugSource *source, Answer *range)
{
    for (int i = 0; i < range->groups.count; i++) {
        TurnGroup *group = &range->groups.items[i];
        const int32_t turn = group->turns.items[(group->turns.count - 1) / 2];
        Answer example = ask_at(source, range->question, turn, false);
        char *text = row_text(&example);
        free(group->text);
        group->text =
            group->turns.count == 1
                ? bt_duplicate_text(text)
                : bt_format("For example, %s: %s", bt_date_text(source->registry, turn).text, text);
        free(text);
        if (!range->name && example.name) {
            range->name = bt_duplicate_text(example.name);
            range->number = example.number;
        }
        answer_release(&example);
    }
}

int32_t source_step(DebugSource *source, int32_t turn, int steps)
{
    return source->step ? source->step(source, turn, steps) : turn + steps;
}

Answer source_ask(DebugSource *source, Question question)
{
    if (question.first_turn == 0 || question.topic == ABOUT_WRITES)
        return source->ask(source, question);
    const int32_t in_view = source->timespan(source).now;
    Answer range = {question};
    const int turns = question.turn - question.first_turn + 1;
    int32_t last = question.first_turn - 1; // the last turn asked about so far
    for (int32_t turn = source_step(source, last, 1);
         turn > last && turn <= question.turn &&
         meter_show("turns", turn - question.first_turn, turns);
         turn = source_step(source, turn, 1)) {
        Answer answer = ask_at(source, question, turn, true);
        if (source->timespan(source).now == turn)
            group_turn(&range.groups, gist_of(&answer), turn, last);
        answer_release(&answer);
        last = turn;
    }
    meter_hide();
    meter_take_stop();
    word_groups(source, &range);
    if (question.topic != ABOUT_ACTION && range.groups.count > 1)
        qsort(range.groups.items, (size_t)range.groups.count, sizeof(TurnGroup), by_frequency);
    source->seek(source, in_view);
    char *span = range_text(source->registry, question.first_turn, last);
    *span = (char)toupper((unsigned char)*span);
    answer_with_groups(&range, source->registry,
                       bt_format("%s%s:", span,
                                 question.topic == ABOUT_ACTION
                                     ? ", by the node that it chose"
                                     : ", the most frequent answer first"));
    free(span);
    return range;
}

bool source_follow_fact(DebugSource *source, const Answer *answer, const BtFact *fact,
                        Question *lead)
{
    if (answer->question.first_turn == 0)
        return source->follow_fact(source, answer, fact, lead);
    *lead = answer->question;
    lead->topic = lead->topic == ABOUT_WRITES ? ABOUT_KEY : lead->topic;
    lead->first_turn = 0;
    lead->turn = fact->turn;
    return fact != answer->facts;
}
