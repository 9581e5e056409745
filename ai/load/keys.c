/* A tree's keys: those that its files declare, then the host's. */

#include "ai/base/diagnostics.h"
#include "ai/base/suggest.h"
#include "ai/base/values.h"
#include "ai/core/value.h"
#include "ai/explain/describe.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/core/registry.h"
#include <string.h>

/* Adds the key that `entry`, a field of "blackboard" or "tables", declares. Returns NULL if the
 * tree already has that key, or has too many keys. */
static BtKeyInfo *add_own_key(BtLoader *loader, const BtJson *entry, bool is_table)
{
    BtTree *tree = loader->tree;
    const BtKeyInfo *old = &tree->keys.items[bt_tree_find_key(tree, entry->name)];
    if (old != tree->keys.items) {
        if (is_table != (old->table != NULL))
            bt_error(loader->diagnostics, entry->name_at,
                     "\"%s\" is also declared in \"%s\", at %s:%d; rename one", entry->name,
                     is_table ? "blackboard" : "tables", bt_path_name(old->where.path),
                     old->where.line);
        return NULL;
    }
    if (tree->own_keys == BT_MAX_KEYS) {
        bt_error(loader->diagnostics, entry->name_at, "a tree may declare at most %d keys",
                 BT_MAX_KEYS);
        loader->gave_up = true;
        return NULL;
    }

    tree->named_keys = ++tree->own_keys;
    *BT_PUSH(tree->keys) = (BtKeyInfo){
        .name = entry->name,
        .symbol = bt_registry_text(loader->registry, entry->name).symbol,
        .is_shared = strncmp(entry->name, "pack.", strlen("pack.")) == 0,
        .holds = BT_ANY_KIND,
        .where = entry->name_at,
    };
    return &tree->keys.items[tree->own_keys];
}

static void declare_own_key(BtLoader *loader, const BtScope *scope, const BtJson *entry)
{
    const BtScoped first = bt_resolve(loader, (BtScoped){.json = entry, .scope = scope});
    BtValue value = bt_unset();
    if (first.json && bt_loader_charge(loader, first.json))
        bt_json_to_value(loader->registry, first.json, &value, loader->diagnostics);
    BtKeyInfo *key = add_own_key(loader, entry, false);
    if (!key)
        return;
    key->first_value = value;
    // A shared key may hold any kind, since other trees may write it.
    if (value.kind != BT_UNSET && !key->is_shared)
        key->holds = BT_KINDS(value.kind);
}

static void declare_table(BtLoader *loader, const BtScope *scope, const BtJson *entry)
{
    BtTable *table = bt_read_table(loader, scope, entry);
    BtKeyInfo *key = add_own_key(loader, entry, true);
    if (!key)
        return;
    table->indexes.id = loader->tree->own_keys;
    key->table = table;
    loader->tree->table_count++;
}

static void declare_blackboard(BtLoader *loader, const BtScope *scope)
{
    const BtJson *blackboard = bt_json_field(scope->top, "blackboard");
    BT_EACH_JSON (entry, blackboard) {
        if (bt_loader_charge(loader, entry))
            declare_own_key(loader, scope, entry);
    }
    BT_EACH_JSON (entry, bt_json_field(scope->top, "tables")) {
        if (bt_loader_charge(loader, entry))
            declare_table(loader, scope, entry);
    }
}

void bt_declare_keys(BtLoader *loader)
{
    // Declare a file's keys before those of its subtrees, since the first initial value wins.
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

void bt_report_no_table(BtLoader *loader, const char *name, BtPosition where)
{
    const BtTree *tree = loader->tree;
    BtSuggestion suggestion = bt_suggestion_for(name);
    for (BtKey key = 1; key <= tree->own_keys; key++) {
        if (tree->keys.items[key].table)
            bt_suggestion_offer(&suggestion, bt_key_name(tree, key));
    }
    loader->work += tree->keys.count * 16LL;
    if (suggestion.best && bt_tree_find_key(tree, name) == BT_NO_KEY)
        bt_report_unknown(loader->diagnostics, where, "table", &suggestion);
    else if (loader->broken_paths.count == 0)
        bt_error(loader->diagnostics, where,
                 "\"%s\" has an index, so it must be declared in \"tables\"%s", name,
                 bt_tree_find_key(tree, name) != BT_NO_KEY ? ", but it is a plain key" : "");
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
