#include "ai/load/node_fields.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/values.h"
#include "ai/expr/parser.h"
#include "ai/load/scope.h"

#include <string.h>

BtExpr bt_read_expression(BtLoader *loader, BtScoped value, const char *field, BtKinds kinds)
{
    const BtExpr expression = bt_parse_expression(loader, value);
    if (expression && kinds && value.json)
        *BT_PUSH(loader->needs) = (BtNeed){field, value.json->at, kinds, .expression = expression};
    return expression;
}

/* Reads a field that names a table entry to write to, such as opinion[it]. Returns a hidden key
 * that stands for the entry, or BT_NO_KEY. */
static BtKey read_written_entry(BtLoader *loader, const BtParam *param, BtScoped value)
{
    const BtExpr entry = bt_parse_expression(loader, value);
    const BtTerm *term = &loader->tree->terms.items[entry];
    if (term->op == BT_OP_ENTRY)
        return bt_add_computed_key(loader, entry);
    if (term->op != BT_OP_CONSTANT) // a constant means an earlier error, or a missing parameter
        bt_error(
            loader->diagnostics, value.json->at,
            "\"%s\" is written to, so it must be a key, or an entry in one of this tree's tables",
            param->name);
    return BT_NO_KEY;
}

static BtKey read_written_key(BtLoader *loader, const BtParam *param, BtScoped value)
{
    const BtJson *name = value.json;
    if (name->type != BT_JSON_STRING) {
        bt_error(loader->diagnostics, name->at,
                 "\"%s\" must be the name of a blackboard key, not %s", param->name,
                 bt_json_type_name(name->type));
        return BT_NO_KEY;
    }
    if (bt_tree_find_key(loader->tree, name->text) == BT_NO_KEY && strchr(name->text, '['))
        return read_written_entry(loader, param, value);
    const BtToken first = bt_token_next(name->text);
    if (bt_tree_find_key(loader->tree, name->text) == BT_NO_KEY &&
        bt_token_next(first.start + first.length).kind == BT_TOKEN_SIGN) {
        bt_error(loader->diagnostics, name->at,
                 "\"%s\" is written to, so it must be a key that \"blackboard\" declares, not an "
                 "expression",
                 param->name);
        return BT_NO_KEY;
    }
    const BtKey key = bt_use_key(loader, name->text, name->at);
    if (loader->tree->keys.items[key].table && param->use == BT_KEY_WRITES)
        bt_error(loader->diagnostics, name->at, "%s is a table; give an index, as in %s[enemy]",
                 name->text, name->text);
    const BtHostKey *host = loader->tree->keys.items[key].host;
    if (!host || (param->use == BT_KEY_CLEARS && host->forget))
        return key;
    bt_error(loader->diagnostics, name->at,
             "\"%s\" is read-only; copy it to a key that \"blackboard\" declares", name->text);
    return BT_NO_KEY;
}

/* Reads a field that names a key. If it holds an expression instead, adds a hidden key whose value
 * is that expression, so that a leaf can read it like any other key. */
static BtKey read_key(BtLoader *loader, const BtParam *param, BtScoped value)
{
    if (param->use != BT_KEY_READS)
        return read_written_key(loader, param, value);
    const BtKey named =
        value.json->text ? bt_tree_find_key(loader->tree, value.json->text) : BT_NO_KEY;
    if (named == BT_NO_KEY || loader->tree->keys.items[named].table)
        return bt_add_computed_key(loader,
                                   bt_read_expression(loader, value, param->name, param->holds));
    const BtKey key = bt_use_key(loader, value.json->text, value.json->at);
    if (param->holds)
        *BT_PUSH(loader->needs) = (BtNeed){param->name, value.json->at, param->holds, .key = key};
    return key;
}

void bt_read_field(BtNodeReader *reader, const BtParam *param, BtScoped value, void *out)
{
    BtLoader *loader = reader->loader;
    if (value.json)
        *BT_PUSH(reader->written) = (BtWrittenField){param->name, value.json};
    else if (param->required && !value.is_unknown && reader->node.json)
        bt_report_missing(reader->node.json, param, reader->type->name, loader->diagnostics);
    if (!value.json && (param->required || value.is_unknown))
        reader->is_complete = false;
    if (param->kind != BT_PARAM_KEY && param->kind != BT_PARAM_EXPRESSION) {
        bt_field_read(param, value.json, out, loader->diagnostics);
        return;
    }
    const BtJson fallback = {.type = BT_JSON_STRING, .text = param->fallback, .at = reader->where};
    if (!value.json && !value.is_unknown && param->fallback)
        value = (BtScoped){.json = &fallback, .scope = reader->node.scope};
    int *place = (int *)((char *)out + param->offset);
    if (param->kind == BT_PARAM_EXPRESSION && (value.json || value.is_unknown))
        *place = bt_read_expression(loader, value, param->name, param->holds);
    else if (value.json && bt_loader_charge(loader, value.json))
        *place = read_key(loader, param, value);
}

static bool is_formula(const BtParam *param, const BtJson *value)
{
    double number = 0;
    return (param->kind == BT_PARAM_INTEGER || param->kind == BT_PARAM_REAL) && value &&
           value->text && !bt_json_to_number(value, &number);
}

static bool must_be_constant(const BtNodeType *type, const BtParam *param)
{
    const bool reads_arguments_at_load = type->verify || type->spends_turn_if || type->outlook_of;
    return param->asked == BT_ASKED_AT_LOAD ||
           (param->asked == BT_ASKED_AS_USUAL && reads_arguments_at_load);
}

bool bt_takes_expression(const BtNodeType *type, const BtParam *param)
{
    if (param->kind == BT_PARAM_INTEGER || param->kind == BT_PARAM_REAL)
        return !must_be_constant(type, param);
    return param->kind == BT_PARAM_EXPRESSION ||
           (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS);
}

void bt_read_own_field(BtNodeReader *reader, const BtParam *param, void *args)
{
    BtLoader *loader = reader->loader;
    const BtScoped value = bt_scoped_field(loader, reader->node, param->name);
    if (!is_formula(param, value.json)) {
        bt_read_field(reader, param, value, args);
        return;
    }
    reader->is_complete = false;
    if (must_be_constant(reader->type, param)) {
        bt_error(loader->diagnostics, value.json->at,
                 "\"%s\" must be a plain number, not \"%s\": %s reads it once, at load",
                 param->name, value.json->text, reader->type->name);
        return;
    }
    *BT_PUSH(reader->written) = (BtWrittenField){param->name, value.json};
    // The expression is evaluated only during a tick. Store the field's minimum for any code that
    // reads the arguments at other times.
    bt_field_read(param, &(BtJson){BT_JSON_NUMBER, .number = param->min, .at = value.json->at},
                  args, loader->diagnostics);
    *BT_PUSH(reader->formulas) = (BtFormula){
        .param = param,
        .expression = bt_read_expression(loader, value, param->name, BT_KINDS(BT_NUMBER)),
        .word = BT_NO_WORD,
        .when_unset =
            bt_arena_adopt(&loader->tree->arena,
                           bt_format("its \"%s\" had no number: {%s?}", param->name, param->name)),
    };
}
