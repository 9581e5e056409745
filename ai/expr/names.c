#include "ai/expr/parser.h"

#include "ai/base/diagnostics.h"
#include "ai/base/suggest.h"
#include "ai/core/registry.h"
#include "ai/core/value.h"
#include "ai/expr/builtins.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"

#include <string.h>

BtExpr bt_parse_index(BtParser *parser)
{
    const BtExpr index = bt_parse_inner(parser);
    if (!bt_parser_accept(parser, "]"))
        bt_parser_fail(parser, bt_parser_place(parser), "a closing ] is missing here");
    return index;
}

static bool is_table(const BtLoader *loader, const char *name)
{
    return loader->tree->keys.items[bt_tree_find_key(loader->tree, name)].table != NULL;
}

/* Adds a term that reads the key `name`. If the key is a table, also parses the [index] after
 * it. */
static BtExpr add_key(BtParser *parser, const char *name, BtPosition where)
{
    BtLoader *loader = parser->loader;
    const bool has_index = bt_parser_accept(parser, "[");
    if (has_index && !is_table(loader, name)) {
        bt_report_no_table(loader, name, where);
        parser->failed = true;
    } else if (!has_index && is_table(loader, name)) {
        bt_parser_fail(parser, where,
                       "%s is a table; give an index, as in %s[it], or use count(%s)", name, name,
                       name);
    }
    if (parser->failed)
        return 0;

    BtTerm term = {.op = has_index ? BT_OP_ENTRY : BT_OP_KEY,
                   .key = bt_use_key(loader, name, where),
                   .where = where};
    parser->failed |= term.key == BT_NO_KEY;
    if (!has_index)
        return bt_parser_add_term(parser, term);
    bt_parser_add_operand(parser, &term, bt_parse_index(parser));
    return bt_parse_shown_after(parser, bt_parser_add_term(parser, term));
}

BtExpr bt_parse_whole_key(BtParser *parser)
{
    const BtJson *json = parser->source.json;
    if (bt_tree_find_key(parser->loader->tree, json->text) == BT_NO_KEY)
        return 0;
    return add_key(parser, json->text, json->at);
}

/* Returns the index in BtFrame.bound of the innermost loop variable, or else the host's variable,
 * with this name; or -1. In an expression that is passed to a subtree as a parameter, a key takes
 * priority over the subtree's loop variable of the same name. */
static int bound_slot(const BtLoader *loader, const char *name)
{
    int slot = loader->loop_depth - 1;
    while (slot >= 0 && strcmp(loader->bound_names[slot], name) != 0)
        slot--;
    if (slot < loader->foreign_loops && bt_tree_find_key(loader->tree, name) != BT_NO_KEY)
        slot = -1;
    for (int i = 0; slot < 0 && loader->given && i < BT_MAX_GIVEN; i++) {
        if (loader->given[i].name && strcmp(loader->given[i].name, name) == 0)
            slot = BT_MAX_LOOPS + i;
    }
    return slot;
}

static bool is_value(const BtParser *parser, const char *name)
{
    return bound_slot(parser->loader, name) >= 0 ||
           bt_tree_find_key(parser->loader->tree, name) != BT_NO_KEY;
}

static bool is_parameter(const BtParser *parser, const char *name)
{
    return bt_json_item(parser->source.scope->params, name);
}

/* Shortens `name` one dot at a time until it is known, and returns the part that was cut off.
 * Returns NULL, and leaves `name` whole, if the whole name is known or no prefix is known. */
static const char *split_at_dots(const BtParser *parser, char *name,
                                 bool (*is_known)(const BtParser *parser, const char *name))
{
    if (is_known(parser, name))
        return NULL;
    for (size_t dot = strlen(name); dot-- > 1;) {
        if (name[dot] != '.')
            continue;
        name[dot] = '\0';
        if (is_known(parser, name))
            return &name[dot + 1];
        name[dot] = '.';
    }
    return NULL;
}

/* Parses `.key` after `thing`. `keys` is the rest of the word, such as "leader.hp", or NULL. */
static BtExpr add_shown(BtParser *parser, BtExpr thing, const char *keys, BtPosition where)
{
    while (keys && !parser->failed) {
        const size_t prefix = strncmp(keys, "pack.", strlen("pack.")) == 0 ? strlen("pack.") : 0;
        const int length = (int)(prefix + strcspn(keys + prefix, "."));
        if (length == 0)
            return bt_parser_fail(parser, where, "the name of a key is missing after the dot");
        if (!parser->loader->registry->hooks.shown_key)
            return bt_parser_fail(parser, where,
                                  "nothing here shows its keys, so \".%s\" cannot be read", keys);
        BtTerm term = {.op = BT_OP_SHOWN, .where = where};
        term.name = bt_arena_adopt(&parser->loader->tree->arena, bt_format("%.*s", length, keys));
        bt_parser_add_operand(parser, &term, thing);
        keys = keys[length] ? keys + length + 1 : NULL;
        const BtTableHooks *tables = parser->loader->registry->hooks.tables;
        if (!keys && tables && tables->shown && bt_parser_accept(parser, "[")) {
            bt_parser_add_operand(parser, &term, bt_parse_index(parser));
            return bt_parse_shown_after(parser, bt_parser_add_term(parser, term));
        }
        thing = bt_parser_add_term(parser, term);
    }
    return thing;
}

BtExpr bt_parse_shown_after(BtParser *parser, BtExpr thing)
{
    if (parser->token.kind != BT_TOKEN_WORD || *parser->token.start != '.')
        return thing;
    const char *keys = bt_parser_text(parser, 1, 0);
    const BtPosition where = bt_parser_place(parser);
    bt_parser_advance(parser);
    return add_shown(parser, thing, keys, where);
}

/* Parses `$table[index]`, where `table` is the parameter's value. */
static BtExpr add_entry_of_parameter(BtParser *parser, BtScoped table, BtPosition where)
{
    if (table.json)
        return add_key(parser, table.json->text ? table.json->text : "", table.json->at);
    // The parameter has no value, because the subtree is being checked without a caller.
    bt_parser_advance(parser);
    bt_parse_index(parser);
    return bt_parse_shown_after(
        parser, bt_parser_add_term(parser, (BtTerm){.op = BT_OP_CONSTANT, .where = where}));
}

BtExpr bt_parse_parameter(BtParser *parser)
{
    const BtPosition where = bt_parser_place(parser);
    char *name = bt_parser_text(parser, 1, 0);
    const char *shown = split_at_dots(parser, name, is_parameter);
    BtScoped given = {0};
    BtExpr value = 0;
    const bool is_found =
        bt_find_parameter(parser->loader, parser->source.scope, name, where, &given);
    bt_parser_advance(parser);
    if (is_found && !shown && bt_token_is(parser->token, "["))
        return add_entry_of_parameter(parser, bt_resolve(parser->loader, given), where);

    const int foreign_loops = parser->loader->foreign_loops;
    parser->loader->foreign_loops = parser->loader->loop_depth;
    if (is_found && bt_parser_descend(parser))
        value = bt_parse_at_level(parser->loader, given, parser->level);
    parser->loader->foreign_loops = foreign_loops;
    parser->level--;
    parser->failed |= !value;
    return add_shown(parser, value, shown, where);
}

/* Reports a word that is not a key, but is a group or a function that is used wrongly. */
static void explain_stray_word(BtParser *parser, const char *name, BtPosition where)
{
    const BtLoader *loader = parser->loader;
    const bool is_it = strcmp(name, "it") == 0 || strncmp(name, "it.", strlen("it.")) == 0;
    if (bt_registry_find_group(loader->registry, name))
        bt_parser_fail(parser, where, "%s is a group, not a value; use count(%s), or pick from it",
                       name, name);
    else if (is_it && loader->loop_depth > 0)
        bt_parser_fail(parser, where, "this pick calls its candidate \"%s\", not \"it\"",
                       loader->bound_names[0]);
    else if (is_it)
        bt_parser_fail(parser, where,
                       "\"it\" has a meaning only in count, sum and mean, and in a pick's "
                       "\"where\" and \"score\"");
    else if (strcmp(name, "other") == 0 && bound_slot(loader, "it") >= BT_MAX_LOOPS)
        bt_parser_fail(parser, where, "there is no \"other\" here; use \"it\"");
    else if (strcmp(name, "damage") == 0 && bound_slot(loader, "amount") >= 0)
        bt_parser_fail(parser, where, "the damage is called \"amount\" here");
}

static BtExpr add_bound(BtParser *parser, int slot, BtPosition where)
{
    const BtLoader *loader = parser->loader;
    BtTerm term = {.op = BT_OP_BOUND, .slot = slot, .where = where};
    if (slot < BT_MAX_LOOPS) {
        term.group = loader->bound_groups[slot];
        term.name = loader->bound_names[slot];
    } else {
        term.kinds = bt_kinds_or_any(loader->given[slot - BT_MAX_LOOPS].holds);
        term.name = loader->given[slot - BT_MAX_LOOPS].name;
    }
    return bt_parser_add_term(parser, term);
}

/* Shortens an unknown name such as "enmy.mood" to its first part, if that is the misspelt one. */
static void keep_misspelt_part(const BtTree *tree, char *name)
{
    char *dot = strchr(name, '.');
    if (!dot || bt_key_suggestion(tree, name).best)
        return;
    *dot = '\0';
    if (!bt_key_suggestion(tree, name).best)
        *dot = '.';
}

static BtExpr parse_value(BtParser *parser, char *name, BtPosition where)
{
    BtLoader *loader = parser->loader;
    const char *shown = split_at_dots(parser, name, is_value);
    const int slot = bound_slot(loader, name);
    if (slot >= 0)
        return add_shown(parser, add_bound(parser, slot, where), shown, where);
    if (!is_value(parser, name)) {
        explain_stray_word(parser, name, where);
        keep_misspelt_part(loader->tree, name);
    }
    if (!shown || is_table(loader, name))
        return add_key(parser, name, where);
    const BtTerm key = {.op = BT_OP_KEY, .key = bt_use_key(loader, name, where), .where = where};
    return add_shown(parser, bt_parser_add_term(parser, key), shown, where);
}

const BtGroup *bt_use_group(BtLoader *loader, const char *name, BtPosition where, bool takes_cells)
{
    const BtRegistry *registry = loader->registry;
    const BtTree *tree = loader->tree;
    if (is_table(loader, name))
        return &tree->keys.items[bt_use_key(loader, name, where)].table->indexes;
    const BtGroup *group = bt_registry_find_group(registry, name);
    if (group)
        return group;
    BtText names = {0};
    bt_text_add(&names, takes_cells && registry->hooks.is_walkable ? "cells" : "");
    for (int i = 0; i < registry->groups.count; i++) {
        bt_text_separate(&names, ", ");
        bt_text_add(&names, registry->groups.items[i]->name);
    }
    for (BtKey key = 1; key <= tree->own_keys; key++) {
        if (tree->keys.items[key].table)
            bt_text_format(&names, "%s%s", names.length > 0 ? ", " : "", bt_key_name(tree, key));
    }
    bt_error(loader->diagnostics, where, "no group \"%s\"; %s%s", name,
             names.length > 0 ? "the groups are: " : "this program has none", bt_text_view(&names));
    bt_text_release(&names);
    return NULL;
}

/* Parses the group, and any expression to evaluate for each member. */
static void parse_loop(BtParser *parser, BtTerm *loop)
{
    BtLoader *loader = parser->loader;
    if (loader->loop_depth == BT_MAX_LOOPS)
        bt_parser_fail(parser, loop->where,
                       "a pick, count, sum or mean may be at most %d deep, one inside another",
                       BT_MAX_LOOPS);
    else if (parser->token.kind != BT_TOKEN_WORD && parser->token.kind != BT_TOKEN_PARAMETER)
        bt_parser_fail(parser, bt_parser_place(parser), "%s takes the name of a group first",
                       loop->function->name);
    if (parser->failed)
        return;
    const BtJson word = {.type = BT_JSON_STRING,
                         .text = bt_parser_text(parser, 0, 0),
                         .at = bt_parser_place(parser)};
    const BtScoped name =
        bt_resolve(loader, (BtScoped){.json = &word, .scope = parser->source.scope});
    if (name.json) {
        loop->group =
            bt_use_group(loader, name.json->text ? name.json->text : "", name.json->at, false);
        parser->failed = !loop->group;
    }
    bt_parser_advance(parser);
    loop->slot = loader->loop_depth;
    bt_loader_bind(loader, "it", loop->group);
    while (bt_parser_accept(parser, ","))
        bt_parser_add_operand(parser, loop, bt_parse_inner(parser));
    loader->loop_depth--;
}

/* Returns the number of arguments. */
static int parse_arguments(BtParser *parser, BtTerm *call, bool folds)
{
    if (bt_token_is(parser->token, ")"))
        return 0;
    if (bt_is_loop(call)) {
        parse_loop(parser, call);
        return 1 + call->operand_count;
    }
    const BtTerm bare = *call;
    int count = 0;
    do {
        if (folds && call->operand_count == 2) {
            const BtExpr so_far = bt_parser_add_term(parser, *call);
            *call = bare;
            bt_parser_add_operand(parser, call, so_far);
        }
        const BtExpr argument = bt_parse_inner(parser);
        if (count++ < call->function->max_arguments)
            bt_parser_add_operand(parser, call, argument);
    } while (bt_parser_accept(parser, ","));
    return count;
}

static BtExpr fail_for_function(BtParser *parser, const char *name, BtPosition where)
{
    if (is_table(parser->loader, name))
        return bt_parser_fail(parser, where,
                              "%s is a table, so its index goes in square brackets: %s[it]", name,
                              name);
    const BtRegistry *registry = parser->loader->registry;
    BtSuggestion suggestion = bt_suggestion_for(name);
    for (int i = 0; i < registry->functions.count; i++)
        bt_suggestion_offer(&suggestion, registry->functions.items[i]->name);
    for (const BtBuiltin *builtin = bt_builtins; builtin->function.name; builtin++)
        bt_suggestion_offer(&suggestion, builtin->function.name);
    bt_report_unknown(parser->loader->diagnostics, where, "function", &suggestion);
    parser->failed = true;
    return 0;
}

static void check_arguments(BtParser *parser, const BtTerm *call, int count)
{
    const int least = call->function->min_arguments;
    const int most = call->function->max_arguments;
    if (count < least || count > most) {
        const int bound = count < least ? least : most;
        const char *side = count < least ? "at least " : "at most ";
        bt_parser_fail(parser, call->where, "%s takes %s%d argument%s, not %d",
                       call->function->name, least == most ? "" : side, bound,
                       bound == 1 ? "" : "s", count);
    }
    const BtTerm *first = &parser->loader->tree->terms.items[call->left];
    const bool is_unfilled = first->op == BT_OP_CONSTANT && first->constant.kind == BT_UNSET;
    if (call->op == BT_OP_AGE && first->op != BT_OP_KEY && first->op != BT_OP_ENTRY && !is_unfilled)
        bt_parser_fail(parser, call->where, "age takes the name of a key, as in age(noise)");
}

static BtExpr parse_call(BtParser *parser, const char *name, BtPosition where)
{
    const BtFunction *hosts = bt_registry_find_function(parser->loader->registry, name);
    const BtBuiltin *builtin = hosts ? NULL : bt_find_builtin(name);
    if (!hosts && !builtin)
        return fail_for_function(parser, name, where);
    BtTerm call = {.op = hosts ? BT_OP_CALL : builtin->op,
                   .function = hosts ? hosts : &builtin->function,
                   .where = where};
    const int count = parse_arguments(parser, &call, builtin && builtin->folds);
    bt_parser_close_bracket(parser);
    check_arguments(parser, &call, count);
    return bt_parse_shown_after(parser, bt_parser_add_term(parser, call));
}

BtExpr bt_parse_word(BtParser *parser)
{
    const BtPosition where = bt_parser_place(parser);
    char *name = bt_parser_text(parser, 0, 0);
    bt_parser_advance(parser);
    if (bt_parser_accept(parser, "("))
        return parse_call(parser, name, where);
    return parser->failed ? 0 : parse_value(parser, name, where);
}
