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
    bt_free(registry->refusal);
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

/* Returns an error message if a field lies outside `size`, where the loader would write past the
 * arguments, or if a BT_ASKED_AT_START field cannot be cached in the node's state. Otherwise
 * NULL. */
static const char *fault_in_fields(const BtParam *params, size_t size)
{
    BT_EACH_PARAM (param, params) {
        const bool can_be_kept = param->kind == BT_PARAM_INTEGER && param->min >= 0;
        if (param->offset >= size)
            return "its `args_size` is too small for its fields";
        if (param->asked == BT_ASKED_AT_START && !can_be_kept)
            return "only an integer field whose `min` is 0 or more can be BT_ASKED_AT_START";
    }
    return NULL;
}

#define NO_NAME "it has no `name`"
#define NAME_TAKEN "that name is already registered"

/* Returns true if there is no fault. */
static bool accepts(BtRegistry *registry, const char *what, const char *name, const char *fault)
{
    bt_free(registry->refusal);
    registry->refusal =
        fault ? bt_format("the %s \"%s\" was refused: %s", what, name ? name : "", fault) : NULL;
    return !fault;
}

const char *bt_registry_refusal(const BtRegistry *registry)
{
    return registry->refusal;
}

static const char *fault_in_node(const BtRegistry *registry, const BtNodeType *type)
{
    if (!type->name)
        return NO_NAME;
    if (!type->tick)
        return "it has no `tick` function";
    if (!bt_type_is_leaf(type) && !type->rules)
        return "a host can add only leaves, and no decorator or composite";
    const BtNodeType *known = bt_registry_find_node(registry, type->name);
    return known && !bt_is_engine_node(known) ? NAME_TAKEN
                                              : fault_in_fields(type->params, type->args_size);
}

bool bt_registry_add_node(BtRegistry *registry, const BtNodeType *type)
{
    if (!accepts(registry, "node type", type->name, fault_in_node(registry, type)))
        return false;
    for (int i = 0; i < registry->types.count; i++) {
        if (bt_same_word(type->name, registry->types.items[i]->name)) {
            registry->types.items[i] = type; // the host's type replaces the engine's type
            return true;
        }
    }
    *BT_PUSH(registry->types) = type;
    return true;
}

bool bt_registry_add_key(BtRegistry *registry, const BtHostKey *key)
{
    const char *fault = !key->name ? NO_NAME : !key->read ? "it has no `read` function" : NULL;
    for (int i = 0; i < registry->keys.count && !fault; i++)
        fault = strcmp(key->name, registry->keys.items[i]->name) == 0 ? NAME_TAKEN : NULL;
    if (!accepts(registry, "key", key->name, fault))
        return false;
    *BT_PUSH(registry->keys) = key;
    return true;
}

static const char *fault_in_function(const BtRegistry *registry, const BtFunction *function)
{
    if (!function->name)
        return NO_NAME;
    if (!function->call && !function->dispatch)
        return "it has no `call` function";
    if (function->max_arguments > BT_MAX_ARGUMENTS)
        return "its `max_arguments` is more than BT_MAX_ARGUMENTS";
    return bt_registry_find_function(registry, function->name) ? NAME_TAKEN : NULL;
}

bool bt_registry_add_function(BtRegistry *registry, const BtFunction *function)
{
    if (!accepts(registry, "function", function->name, fault_in_function(registry, function)))
        return false;
    *BT_PUSH(registry->functions) = function;
    return true;
}

bool bt_registry_add_group(BtRegistry *registry, const BtGroup *group)
{
    const char *fault = !group->name      ? NO_NAME
                        : !group->members ? "it has no `members` function"
                        : bt_registry_find_group(registry, group->name) ? NAME_TAKEN
                                                                        : NULL;
    if (!accepts(registry, "group", group->name, fault))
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
