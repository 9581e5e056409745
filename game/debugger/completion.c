#include "game/debugger/completion.h"

#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

void completions_add(Completions *completions, BtContent content, const char *word, const char *doc)
{
    for (int i = 0; i < completions->list.count; i++) {
        if (strcmp(completions->list.items[i].word, word) == 0)
            return;
    }
    BtArena *texts = &completions->texts;
    *BT_PUSH(completions->list) =
        (Completion){bt_arena_text(texts, word), bt_arena_text(texts, doc ? doc : ""), content};
}

void completions_release(Completions *completions)
{
    free(completions->list.items);
    bt_arena_release(&completions->texts);
    *completions = (Completions){0};
}

BtContent field_content(const BtNodeType *type, const BtParam *param)
{
    if (param->content != BT_CONTENT_PLAIN)
        return param->content;
    if (param->kind == BT_PARAM_KEY && param->use != BT_KEY_READS)
        return BT_CONTENT_KEY;
    const bool takes_expression = param->kind == BT_PARAM_EXPRESSION || param->holds != 0 ||
                                  (type && bt_takes_expression(type, param));
    return takes_expression || param->kind == BT_PARAM_KEY ? BT_CONTENT_EXPRESSION
                                                           : BT_CONTENT_PLAIN;
}

static void add_choices(Completions *completions, const BtParam *param)
{
    static const char *const truths[] = {"true", "false", NULL};
    const char *const *choices = param->kind == BT_PARAM_FLAG ? truths : param->choices;
    for (int i = 0; choices && choices[i]; i++)
        completions_add(completions, BT_CONTENT_PLAIN, choices[i], NULL);
}

static void add_subtrees(Completions *completions, const Mounts *mounts)
{
    Paths names = library_names(mounts);
    for (int i = 0; i < names.count; i++) {
        char *about = library_about(mounts, names.items[i]);
        completions_add(completions, BT_CONTENT_FILE, names.items[i], about);
        free(about);
    }
    paths_release(&names);
}

static void add_function(Completions *completions, const BtFunction *function)
{
    char *call = bt_format("%s(", function->name);
    completions_add(completions, BT_CONTENT_FUNCTION, call, function->doc);
    free(call);
}

static void add_functions(Completions *completions, const BtVocabulary *vocabulary)
{
    for (int i = 0; i < vocabulary->function_count; i++)
        add_function(completions, vocabulary->functions[i]);
    for (int i = 0; bt_engine_function(i); i++)
        add_function(completions, bt_engine_function(i));
}

void complete_field(Completions *completions, const CompletionScope *scope, const BtParam *param,
                    BtContent content)
{
    const BtVocabulary vocabulary = bt_registry_vocabulary(scope->registry);
    const bool is_expression = content == BT_CONTENT_EXPRESSION;
    if (param)
        add_choices(completions, param);
    if (content == BT_CONTENT_FILE)
        add_subtrees(completions, scope->mounts);
    for (int i = 0; content == BT_CONTENT_NODE_TYPE && i < vocabulary.node_count; i++)
        completions_add(completions, content, vocabulary.nodes[i]->name, vocabulary.nodes[i]->doc);

    for (int i = 0; (is_expression || content == BT_CONTENT_KEY) && i < scope->keys.count; i++)
        completions_add(completions, BT_CONTENT_KEY, scope->keys.items[i], NULL);
    // `clear` also takes a percept that can be forgotten.
    const bool clears = param && param->kind == BT_PARAM_KEY && param->use == BT_KEY_CLEARS;
    for (int i = 0; i < vocabulary.key_count; i++) {
        const BtHostKey *key = vocabulary.keys[i];
        if (is_expression || (clears && key->forget))
            completions_add(completions, BT_CONTENT_KEY, key->name, key->doc);
    }
    if (is_expression)
        add_functions(completions, &vocabulary);

    for (int i = 0; (is_expression || content == BT_CONTENT_GROUP) && i < vocabulary.group_count;
         i++)
        completions_add(completions, BT_CONTENT_GROUP, vocabulary.groups[i]->name,
                        vocabulary.groups[i]->doc);
    if (content == BT_CONTENT_GROUP)
        completions_add(completions, content, "cells", "The walkable cells around `near`.");
}
