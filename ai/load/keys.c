/* A tree's keys: those that its files declare, then the host's. */

#include "ai/base/diagnostics.h"
#include "ai/base/suggest.h"
#include "ai/base/values.h"
#include "ai/core/value.h"
#include "ai/explain/describe.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"

#include "ai/base/json.h"
#include "ai/core/registry.h"
#include <string.h>

static void declare_own_key(BtLoader *loader, const BtScope *scope, const BtJson *entry)
{
    BtTree *tree = loader->tree;
    const BtScoped first = bt_resolve(loader, (BtScoped){.json = entry, .scope = scope});
    BtValue value = bt_unset();
    if (first.json && bt_loader_charge(loader, first.json))
        bt_json_to_value(loader->registry, first.json, &value, loader->diagnostics);
    if (bt_tree_find_key(tree, entry->name) != BT_NO_KEY)
        return;
    if (tree->own_keys == BT_MAX_KEYS) {
        bt_error(loader->diagnostics, entry->name_at, "a tree may declare at most %d keys",
                 BT_MAX_KEYS);
        loader->gave_up = true;
        return;
    }
    const bool is_shared = strncmp(entry->name, "pack.", strlen("pack.")) == 0;
    tree->named_keys = ++tree->own_keys;
    *BT_PUSH(tree->keys) = (BtKeyInfo){
        .name = entry->name,
        .symbol = bt_registry_text(loader->registry, entry->name).symbol,
        .is_shared = is_shared,
        .first_value = value,
        // A shared key may hold any kind, since other trees may write it.
        .holds = value.kind == BT_UNSET || is_shared ? BT_ANY_KIND : BT_KINDS(value.kind),
        .where = entry->name_at,
    };
}

static void declare_blackboard(BtLoader *loader, const BtScope *scope)
{
    const BtJson *blackboard = bt_json_field(scope->top, "blackboard");
    BT_EACH_JSON (entry, blackboard) {
        if (bt_loader_charge(loader, entry))
            declare_own_key(loader, scope, entry);
    }
}

void bt_declare_keys(BtLoader *loader)
{
    // Declare the outer files' keys first, since the outermost initial value wins.
    for (int depth = 0; depth < BT_MAX_DEPTH; depth++) {
        for (int i = 0; i < loader->scopes.count; i++) {
            if (loader->scopes.items[i]->depth == depth)
                declare_blackboard(loader, loader->scopes.items[i]);
        }
    }
    for (int i = 0; i < loader->registry->keys.count; i++) {
        const BtHostKey *host = loader->registry->keys.items[i];
        if (bt_tree_find_key(loader->tree, host->name) != BT_NO_KEY)
            continue;
        loader->tree->named_keys++;
        *BT_PUSH(loader->tree->keys) = (BtKeyInfo){
            .name = host->name,
            .symbol = bt_symbol(host->name),
            .host = host,
            .holds = bt_kinds_or_any(host->holds),
        };
    }
}

BtKey bt_use_key(BtLoader *loader, const char *name, BtPosition where)
{
    BtTree *tree = loader->tree;
    const BtKey key = bt_tree_find_key(tree, name);
    if (key != BT_NO_KEY) {
        tree->keys.items[key].is_used = true;
        return key;
    }
    if (loader->broken_paths.count > 0) // an unreadable file may have declared the key
        return BT_NO_KEY;
    BtSuggestion suggestion = bt_key_suggestion(tree, name);
    for (int i = 0; loader->given && i < BT_MAX_GIVEN; i++) {
        if (loader->given[i].name)
            bt_suggestion_offer(&suggestion, loader->given[i].name);
    }
    loader->work += tree->keys.count * 16LL;
    if (suggestion.best)
        bt_report_unknown(loader->diagnostics, where, "key", &suggestion);
    else
        bt_error(loader->diagnostics, where,
                 "no key \"%s\"; declare it in \"blackboard\", or write a text as '%s'", name,
                 name);
    return BT_NO_KEY;
}

BtKey bt_add_computed_key(BtLoader *loader, BtExpr expression)
{
    BtTree *tree = loader->tree;
    if (!expression)
        return BT_NO_KEY;
    if (tree->terms.items[expression].op == BT_OP_KEY) // just a key, perhaps in brackets
        return tree->terms.items[expression].key;
    BtText name = {0};
    bt_describe_expression(&name, tree, expression);
    *BT_PUSH(tree->keys) = (BtKeyInfo){
        .name = bt_arena_adopt(&tree->arena, bt_text_take(&name)),
        .holds = BT_ANY_KIND,
        .formula = expression,
    };
    return tree->keys.count - 1;
}
