#include "ai/base/suggest.h"

#include "ai/base/diagnostics.h"
#include "ai/base/memory.h"
#include "ai/base/numbers.h"
#include "ai/base/text.h"

#include <string.h>

enum {
    LONGEST_WORD = 40,
};

/* How many letters must be added, dropped, changed, or swapped with a neighbour. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = bt_min(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = bt_min(best, cost[i - 1][j - 1] + !bt_same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && bt_same_letter(a[i - 1], b[j - 2]) &&
                bt_same_letter(a[i - 2], b[j - 1]))
                best = bt_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

BtSuggestion bt_suggestion_for(const char *typed)
{
    const int too_far = (int)strnlen(typed, LONGEST_WORD) / 4 + 2;
    return (BtSuggestion){.typed = typed, .distance = too_far};
}

void bt_suggestion_offer(BtSuggestion *suggestion, const char *candidate)
{
    const int typed_length = (int)strnlen(suggestion->typed, LONGEST_WORD + 1);
    const int length = (int)strnlen(candidate, LONGEST_WORD + 1);
    if (length == 0 || length > LONGEST_WORD || typed_length > LONGEST_WORD)
        return;
    const int distance = edit_distance(suggestion->typed, typed_length, candidate, length);
    if (distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

BtSuggestion bt_key_suggestion(const BtTree *tree, const char *typed)
{
    BtSuggestion suggestion = bt_suggestion_for(typed);
    for (BtKey key = 1; key <= bt_tree_key_count(tree); key++)
        bt_suggestion_offer(&suggestion, bt_key_name(tree, key));
    return suggestion;
}

/* Other libraries' names (BehaviorTree.CPP, behavior3 and more) for our node types. */
static const struct {
    const char *theirs, *ours;
} foreign_types[] = {
    {"Fallback", "sticky_selector"},
    {"MemPriority", "sticky_selector"},
    {"MemSelector", "sticky_selector"},
    {"Priority", "selector"},
    {"ReactiveFallback", "selector"},
    {"DynamicSelector", "selector"},
    {"MemSequence", "sequence"},
    {"DynamicSequence", "reactive_sequence"},
    {"ForceSuccess", "suppress_failure"},
    {"AlwaysSucceed", "suppress_failure"},
    {"ForceFailure", "suppress_success"},
    {"AlwaysFail", "suppress_success"},
    {"Inverter", "invert"},
    {"Limiter", "limit"},
    {"RunLimit", "limit"},
    {"MaxTime", "timeout"},
    {"TimeLimit", "timeout"},
    {"RetryUntilSuccessful", "retry"},
    {"RepeatUntilSuccess", "retry"},
    {"RepeatUntilFailure", "repeat"},
    {"KeepRunningUntilFailure", "success_to_running"},
};

/* Ignores case and separators, so that force_success matches ForceSuccess. */
static bool has_same_letters(const char *typed, const char *name)
{
    for (; *(typed += strspn(typed, " _-")) && bt_same_letter(*typed, *name); typed++)
        name++;
    return !*typed && !*name;
}

BtSuggestion bt_type_suggestion(const BtRegistry *registry, const char *typed)
{
    for (int i = 0; i < BT_COUNT(foreign_types); i++) {
        if (has_same_letters(typed, foreign_types[i].theirs))
            return (BtSuggestion){typed, foreign_types[i].ours, 0};
    }
    BtSuggestion suggestion = bt_suggestion_for(typed);
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    for (int i = 0; i < vocabulary.node_count; i++)
        bt_suggestion_offer(&suggestion, vocabulary.nodes[i]->name);
    return suggestion;
}

char *bt_list_choices(const char *const *choices, const char *typed)
{
    BtText list = {0};
    BtSuggestion suggestion = bt_suggestion_for(typed ? typed : "");
    for (int i = 0; choices[i]; i++) {
        const char *separator = choices[i + 1] ? ", " : " or ";
        bt_text_format(&list, "%s\"%s\"", i > 0 ? separator : "", choices[i]);
        bt_suggestion_offer(&suggestion, choices[i]);
    }
    if (typed && suggestion.best)
        bt_text_format(&list, "; did you mean \"%s\"?", suggestion.best);
    return bt_text_take(&list);
}

void bt_report_unknown(BtDiagnostics *diagnostics, BtPosition where, const char *what,
                       const BtSuggestion *suggestion)
{
    if (suggestion->best)
        bt_error(diagnostics, where, "no %s \"%s\"; did you mean \"%s\"?", what, suggestion->typed,
                 suggestion->best);
    else
        bt_error(diagnostics, where, "no %s \"%s\"", what, suggestion->typed);
}
