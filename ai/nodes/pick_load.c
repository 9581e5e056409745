/* Reads a pick's candidates, filter and score. */
#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/numbers.h"
#include "ai/check/lint.h"
#include "ai/core/registry.h"
#include "ai/expr/parser.h"
#include "ai/load/node_fields.h"
#include "ai/load/scope.h"
#include "ai/nodes/pick.h"
#include <string.h>

enum {
    NOTED_MEMBERS = 128, // the most members of a group that the score table records
};

static const BtGroup cells = {.name = "cells", .holds = BT_KINDS(BT_PLACE)};

/* Returns NULL for an unknown group. */
static const BtGroup *read_source(BtLoader *loader, BtScoped node, BtPickArgs *args)
{
    const BtJson *from = bt_scoped_field(loader, node, "from").json;
    if (!from || !from->text)
        return NULL;
    if (!bt_same_word(from->text, cells.name) ||
        bt_registry_find_group(loader->registry, cells.name))
        return args->group = bt_use_group(loader, from->text, from->at, true);
    if (!loader->registry->hooks.is_walkable)
        bt_error(loader->diagnostics, from->at, "this program has no cells to pick from");
    if (args->within > BT_LONGEST_REACH)
        bt_error(loader->diagnostics, bt_scoped_field(loader, node, "within").json->at,
                 "\"within\" may be at most %d for cells, not %d", BT_LONGEST_REACH, args->within);
    return &cells;
}

static void check_name(BtLoader *loader, const BtJson *name)
{
    static const char *const taken[] = {"and", "or", "not", "true", "false"};
    if (!name || !name->text)
        return;
    const BtToken word = bt_token_next(name->text);
    bool is_usable = word.kind == BT_TOKEN_WORD && word.length == (int)strlen(name->text);
    for (int i = 0; i < BT_COUNT(taken); i++)
        is_usable = is_usable && !bt_token_is(word, taken[i]);
    if (!is_usable)
        bt_error(loader->diagnostics, name->at,
                 "\"as\" must be one word that an expression can use, such as \"spot\"");
}

static void add_part(BtLoader *loader, BtPickArgs *args, const char *name, BtScoped value)
{
    if (value.json ? value.json->type != BT_JSON_NULL : value.is_unknown)
        args->parts[args->part_count++] = (BtScorePart){
            name, bt_read_expression(loader, value, name ? name : "score", BT_KINDS(BT_NUMBER))};
}

static void read_score(BtLoader *loader, BtScoped score, BtPickArgs *args)
{
    if (!score.json || score.json->type != BT_JSON_OBJECT) {
        add_part(loader, args, NULL, score);
    } else if (score.json->count > BT_MAX_SCORE_PARTS) {
        bt_error(loader->diagnostics, score.json->at, "a score may have at most %d parts",
                 BT_MAX_SCORE_PARTS);
    } else {
        BT_EACH_JSON (part, score.json)
            add_part(loader, args, part->name,
                     bt_resolve(loader, (BtScoped){.json = part, .scope = score.scope}));
    }
}

void bt_pick_compile(BtLoader *loader, const BtNode *pick, void *raw)
{
    BtPickArgs *args = raw;
    const BtScoped node = loader->nodes.items[pick->id];
    check_name(loader, bt_scoped_field(loader, node, "as").json);
    bt_loader_bind(loader, args->as, read_source(loader, node, args));
    const BtScoped where = bt_scoped_field(loader, node, "where");
    if (where.json || where.is_unknown)
        args->filter = bt_read_expression(loader, where, "where", 0);
    read_score(loader, bt_scoped_field(loader, node, "score"), args);
    loader->loop_depth--;
}

BtScoreTableSize bt_pick_score_table(BT_UNUSED const BtTree *tree, const BtNode *pick)
{
    const BtPickArgs *args = pick->args;
    int reach = args->within == BT_NO_REACH ? BT_USUAL_REACH : args->within;
    if (bt_own_field(pick, bt_find_param(pick->type->params, "within")).formula)
        reach = BT_LONGEST_REACH;
    const int candidates = args->group ? NOTED_MEMBERS : (2 * reach + 1) * (2 * reach + 1);
    return (BtScoreTableSize){
        .rows = 1 + candidates,
        .least_rows = 3, // the heading, the winner and the runner-up
        .columns = bt_max(BT_ROW_PARTS + bt_max(args->part_count, 2), BT_HEADING_COLUMNS),
    };
}

static bool uses_candidate(const BtTree *tree, const BtNode *pick)
{
    const BtNodeSource *source = &tree->sources[pick->id];
    for (BtExpr term = source->first_term; term < source->end_term; term++) {
        if (tree->terms.items[term].op == BT_OP_BOUND && tree->terms.items[term].slot == 0)
            return true;
    }
    return false;
}

void bt_pick_lint(BtLinter *linter, const BtNode *pick)
{
    const BtPickArgs *args = pick->args;
    const BtTerm *terms = linter->tree->terms.items;
    double number = 0;
    const bool has_formula =
        args->part_count > 0 && !bt_written_number(terms, args->parts[0].expression, &number);
    if (bt_constant_truth(linter->tree, args->filter) == 0)
        bt_lint_warn(linter, pick, BT_WARN_UNREACHABLE,
                     "%s can never succeed, because its \"where\" is always false",
                     bt_lint_mention(linter, pick));
    else if (has_formula && !linter->host->is_fragment && !uses_candidate(linter->tree, pick))
        bt_lint_warn(
            linter, pick, BT_WARN_BLIND_PICK,
            "neither \"score\" nor \"where\" mentions the candidate, \"%s\", so all score alike; "
            "inside a count, `it` is the count's member, so name the candidate with \"as\"",
            args->as);
    if (args->near && args->group && args->within == BT_NO_REACH)
        bt_lint_warn(
            linter, pick, BT_WARN_BLIND_PICK,
            "\"near\" does nothing for a group without \"within\"; add that, or score by distance");
}
