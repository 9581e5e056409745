#include "ai/core/registry.h"

#include "ai/base/text.h"
#include "ai/core/value.h"
#include "ai/nodes/nodes.h"

#include <string.h>

BtRegistry *bt_registry_create(void)
{
    BtRegistry *registry = bt_allocate(1, sizeof *registry);
    bt_add_engine_nodes(registry);
    return registry;
}

void bt_registry_destroy(BtRegistry *registry)
{
    if (!registry)
        return;
    bt_free(registry->types.items);
    bt_free(registry->keys.items);
    bt_free(registry->functions.items);
    bt_free(registry->groups.items);
    bt_symbols_release(&registry->symbols);
    bt_free(registry);
}

BtVocabulary bt_registry_vocabulary(const BtRegistry *registry)
{
    return (BtVocabulary){
        .nodes = registry->types.items,
        .node_count = registry->types.count,
        .keys = registry->keys.items,
        .key_count = registry->keys.count,
        .functions = registry->functions.items,
        .function_count = registry->functions.count,
        .groups = registry->groups.items,
        .group_count = registry->groups.count,
    };
}

const BtNodeType *bt_registry_find_node(const BtRegistry *registry, const char *name)
{
    for (int i = 0; i < registry->types.count; i++) {
        if (bt_same_word(name, registry->types.items[i]->name))
            return registry->types.items[i];
    }
    return NULL;
}

const BtFunction *bt_registry_find_function(const BtRegistry *registry, const char *name)
{
    for (int i = 0; i < registry->functions.count; i++) {
        if (bt_same_word(name, registry->functions.items[i]->name))
            return registry->functions.items[i];
    }
    return NULL;
}

const BtGroup *bt_registry_find_group(const BtRegistry *registry, const char *name)
{
    for (int i = 0; i < registry->groups.count; i++) {
        if (bt_same_word(name, registry->groups.items[i]->name))
            return registry->groups.items[i];
    }
    return NULL;
}

/* Catches a missing `args_size`, which would let the loader write past the arguments. Also catches
 * a BT_ASKED_AT_START field that does not fit in a state word. */
static bool fits_arguments(const BtParam *params, size_t size)
{
    BT_EACH_PARAM (param, params) {
        const bool can_be_kept = param->kind == BT_PARAM_INTEGER && param->min >= 0;
        if (param->offset >= size || (param->asked == BT_ASKED_AT_START && !can_be_kept))
            return false;
    }
    return true;
}

bool bt_registry_add_node(BtRegistry *registry, const BtNodeType *type)
{
    if (!type->name || !type->tick || (!bt_type_is_leaf(type) && !type->rules) ||
        !fits_arguments(type->params, type->args_size))
        return false;
    for (int i = 0; i < registry->types.count; i++) {
        const BtNodeType **known = &registry->types.items[i];
        if (!bt_same_word(type->name, (*known)->name))
            continue;
        if (!bt_is_engine_node(*known))
            return false;
        *known = type;
        return true;
    }
    *BT_PUSH(registry->types) = type;
    return true;
}

bool bt_registry_add_key(BtRegistry *registry, const BtHostKey *key)
{
    if (!key->name || !key->read)
        return false;
    for (int i = 0; i < registry->keys.count; i++) {
        if (strcmp(key->name, registry->keys.items[i]->name) == 0)
            return false;
    }
    *BT_PUSH(registry->keys) = key;
    return true;
}

bool bt_registry_add_function(BtRegistry *registry, const BtFunction *function)
{
    if (!function->name || !function->call || function->max_arguments > BT_MAX_ARGUMENTS)
        return false;
    if (bt_registry_find_function(registry, function->name))
        return false;
    *BT_PUSH(registry->functions) = function;
    return true;
}

bool bt_registry_add_group(BtRegistry *registry, const BtGroup *group)
{
    if (!group->name || !group->members || bt_registry_find_group(registry, group->name))
        return false;
    *BT_PUSH(registry->groups) = group;
    return true;
}

void bt_registry_set_hooks(BtRegistry *registry, const BtHooks *hooks)
{
    registry->hooks = *hooks;
}

const BtSourceName *bt_registry_source(const BtRegistry *registry, int source)
{
    static const BtSourceName engine_sources[] = {
        [BT_SOURCE_FIRST_VALUE] = {"birth", "its initial value, given"},
        [BT_SOURCE_TREE] = {"self", "written by its own tree"},
        [BT_SOURCE_OUTSIDE] = {"given", "given from outside"},
        [BT_SOURCE_PACK] = {"pack", "shared"},
    };
    if (source >= 0 && source < BT_COUNT(engine_sources))
        return &engine_sources[source];
    const BtSourceName *host_sources = registry->hooks.sources;
    for (int i = 0; host_sources && host_sources[i].name; i++) {
        if (BT_SOURCE_HOST + i == source)
            return &host_sources[i];
    }
    return NULL;
}

BtValue bt_registry_text(BtRegistry *registry, const char *text)
{
    const BtValue value = bt_known_text(text);
    bt_symbols_add(&registry->symbols, value.symbol, text, (int)strlen(text) + 1);
    return value;
}

BtValue bt_registry_route(BtRegistry *registry, const BtPlace *places, int count)
{
    BtSymbol symbol = BT_ROUTE;
    for (int i = 0; i < count; i++)
        symbol = bt_hash_place(symbol, places[i]);
    bt_symbols_add(&registry->symbols, symbol, places, count * (int)sizeof *places);
    return (BtValue){.kind = BT_ROUTE, .symbol = symbol};
}

const char *bt_registry_text_of(const BtRegistry *registry, BtSymbol symbol)
{
    const BtSymbolEntry *entry = bt_symbols_find(&registry->symbols, symbol);
    return entry ? entry->content : "";
}

const BtPlace *bt_registry_route_of(const BtRegistry *registry, BtSymbol symbol, int *count)
{
    const BtSymbolEntry *entry = bt_symbols_find(&registry->symbols, symbol);
    *count = entry ? entry->size / (int)sizeof(BtPlace) : 0;
    return entry ? entry->content : NULL;
}

int bt_version(void)
{
    return BT_VERSION;
}
