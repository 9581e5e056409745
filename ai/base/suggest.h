/* Finds the closest known word to a misspelt one, for "did you mean" messages. */
#ifndef BT_BASE_SUGGEST_H
#define BT_BASE_SUGGEST_H

#include <bestiary/tools.h>

typedef struct {
    const char *typed;
    const char *best; // NULL until a close enough word is offered
    int distance;
} BtSuggestion;

BtSuggestion bt_suggestion_for(const char *typed);
void bt_suggestion_offer(BtSuggestion *suggestion, const char *candidate);
/* Suggests the tree's key that is closest in spelling to `typed`. */
BtSuggestion bt_key_suggestion(const BtTree *tree, const char *typed);
/* Suggests our node type for another library's type name, or else the type closest in spelling. */
BtSuggestion bt_type_suggestion(const BtRegistry *registry, const char *typed);
/* Returns text such as: "a", "b" or "c"; did you mean "b"? Caller frees. `typed` may be NULL. */
char *bt_list_choices(const char *const *choices, const char *typed);
/* Reports: no WHAT "TYPED"; did you mean "BEST"? */
void bt_report_unknown(BtDiagnostics *diagnostics, BtPosition where, const char *what,
                       const BtSuggestion *suggestion);

#endif
