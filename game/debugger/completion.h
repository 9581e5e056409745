/* The words that can be typed in a field. The diagram's forms and the language server both offer
 * these. */
#ifndef GAME_DEBUGGER_COMPLETION_H
#define GAME_DEBUGGER_COMPLETION_H

#include "ai/base/fields.h"
#include "game/files/mounts.h"

typedef struct {
    const char *word; // a function's name ends with "("
    const char *doc;
    BtContent content;
} Completion;

/* Zero-initialize this struct before use. */
typedef struct {
    BT_LIST(Completion) list;
    BtArena texts;
} Completions;

/* Copies the texts. `doc` may be NULL. A word that is there already is not added again. */
void completions_add(Completions *completions, BtContent content, const char *word,
                     const char *doc);
void completions_release(Completions *completions);

/* Returns what a string in the field means, such as a key or an expression. `type` is the node type
 * that declares the field, or NULL. */
BtContent field_content(const BtNodeType *type, const BtParam *param);

/* Where the completions for a field come from. */
typedef struct {
    const BtRegistry *registry;
    const Mounts *mounts;
    Paths keys; // the keys that the tree's files declare
} CompletionScope;

/* Adds the words that can be typed in a field that holds `content`. `param` may be NULL. */
void complete_field(Completions *completions, const CompletionScope *scope, const BtParam *param,
                    BtContent content);

#endif
