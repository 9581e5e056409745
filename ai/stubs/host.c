#include "ai/stubs/host.h"

#include "ai/base/text.h"
#include "ai/core/flow.h"
#include "ai/core/registry.h"
#include "ai/core/value.h"

BtStubHost *bt_stub_host_create(const BtTree *tree)
{
    BtStubHost *host = bt_allocate(1, sizeof *host);
    host->tree = tree;
    host->percepts = bt_allocate(tree->registry->keys.count, sizeof *host->percepts);
    host->keys = bt_allocate(tree->own_keys + 1, sizeof *host->keys);
    host->key_count = tree->own_keys;
    host->results = bt_allocate(tree->nodes.count, sizeof *host->results);
    return host;
}

void bt_stub_host_destroy(BtStubHost *host)
{
    if (!host)
        return;
    for (BtKey key = 1; key <= host->key_count; key++) {
        bt_free(host->keys[key].indexes.items);
        bt_free(host->keys[key].entries.items);
    }
    bt_stub_forget_names(host);
    bt_free(host->names.items);
    bt_free(host->percepts);
    bt_free(host->keys);
    bt_free(host->calls.items);
    bt_free(host->members.items);
    bt_free(host->results);
    bt_free(host->missing);
    bt_free(host);
}

#define COPY_LIST(to, from)                       \
    do {                                          \
        (to).count = 0;                           \
        for (int at = 0; at < (from).count; at++) \
            *BT_PUSH(to) = (from).items[at];      \
    } while (0)

void bt_stub_host_copy(BtStubHost *to, const BtStubHost *from)
{
    for (int i = 0; i < to->tree->registry->keys.count; i++)
        to->percepts[i] = from->percepts[i];
    for (BtKey key = 1; key <= to->key_count; key++) {
        const BtKey match = bt_tree_find_key(from->tree, bt_key_name(to->tree, key));
        if (match == BT_NO_KEY || match > from->key_count)
            continue;
        to->keys[key].is_shared = from->keys[match].is_shared;
        to->keys[key].shared = from->keys[match].shared;
        COPY_LIST(to->keys[key].indexes, from->keys[match].indexes);
        COPY_LIST(to->keys[key].entries, from->keys[match].entries);
    }
    to->self = from->self;
}

void bt_stub_host_copy_calls(BtStubHost *to, const BtStubHost *from)
{
    COPY_LIST(to->calls, from->calls);
    COPY_LIST(to->members, from->members);
    to->next_call = 0;
    for (const BtEntityName *known = from->names.items;
         known && known < from->names.items + from->names.count; known++) {
        BtEntityName *copy = bt_stub_name(to, known->id);
        copy->name = copy->name || !known->name ? copy->name : bt_duplicate_text(known->name);
        copy->phrase =
            copy->phrase || !known->phrase ? copy->phrase : bt_duplicate_text(known->phrase);
    }
}

/* --- Leaves */

BtStatus bt_stub_tick(BtTick *tick, BT_UNUSED const void *args)
{
    BtStubHost *host = tick->agent.host;
    if (host->tick_leaf)
        return host->tick_leaf(host->context, tick);
    const BtStatus result = host->results[tick->node->id];
    if (result == BT_FAILURE)
        return bt_fail(tick, "it was not told to succeed");
    if (tick->node->spends_turn)
        bt_spend_turn(tick);
    return result;
}

bool bt_is_stub_leaf(const BtNodeType *type)
{
    return type->tick == bt_stub_tick;
}

void bt_stub_set_result(BtStubHost *host, BtTree *tree, BtNodeId node, BtStatus result)
{
    host->results[node] = result;
    if (bt_is_stub_leaf(bt_node_type(tree, node)))
        return;
    tree->nodes.items[node].tick = bt_stub_tick;
    bt_flow_compile(tree);
}

/* --- Keys */

BtBelief bt_stub_read(void *host, int id)
{
    BtStubHost *stub = host;
    if (stub->percepts[id].is_unknown && !stub->missing)
        stub->missing = bt_format("the value of %s in the middle of the tick",
                                  stub->tree->registry->keys.items[id]->name);
    return stub->percepts[id].belief;
}

void bt_stub_forget(void *host, int id)
{
    ((BtStubHost *)host)->percepts[id] = (BtStubPercept){0};
}

void bt_stub_set_key(const BtAgent *agent, BtKey key, BtValue value)
{
    const BtHostKey *percept = bt_key_info(agent->tree, key)->host;
    if (percept)
        ((BtStubHost *)agent->host)->percepts[percept->id].belief =
            (BtBelief){.value = value, .turn = agent->turn};
    else
        bt_board_set(agent, key, value);
}

static BtBelief *shared_key(void *host, BtSymbol name, BT_UNUSED bool for_writing)
{
    BtStubHost *stub = host;
    for (BtKey key = 1; key <= stub->key_count; key++) {
        if (stub->keys[key].is_shared && stub->tree->keys.items[key].symbol == name)
            return &stub->keys[key].shared;
    }
    return NULL;
}

/* --- Tables */

static BtStubKey *table_of(void *host, const BtKeyInfo *key)
{
    return &((BtStubHost *)host)->keys[key->table->indexes.id];
}

static const BtBelief *find_entry(void *host, const BtKeyInfo *key, BtValue index)
{
    const BtStubKey *table = table_of(host, key);
    for (int i = 0; i < table->indexes.count; i++) {
        if (bt_value_same(table->indexes.items[i], index))
            return &table->entries.items[i];
    }
    return NULL;
}

static void drop_entry(BtStubKey *table, int position)
{
    table->entries.count = --table->indexes.count;
    for (int i = position; i < table->indexes.count; i++) {
        table->indexes.items[i] = table->indexes.items[i + 1];
        table->entries.items[i] = table->entries.items[i + 1];
    }
}

static void write_entry(void *host, const BtKeyInfo *key, BtValue index, BtBelief belief)
{
    BtStubKey *table = table_of(host, key);
    const BtBelief *old = find_entry(host, key, index);
    const int position = old ? (int)(old - table->entries.items) : table->entries.count;
    if (!old) {
        (void)BT_PUSH(table->indexes);
        (void)BT_PUSH(table->entries);
    }
    table->indexes.items[position] = index;
    table->entries.items[position] = belief;
    if (belief.value.kind == BT_UNSET || bt_value_same(belief.value, key->table->otherwise))
        drop_entry(table, position);
}

static const BtValue *list_indexes(void *host, const BtKeyInfo *key, int *count)
{
    *count = table_of(host, key)->indexes.count;
    return table_of(host, key)->indexes.items;
}

void bt_stub_expire(BtStubHost *host, int32_t turn)
{
    for (BtStubKey *table = host->keys + 1; table <= host->keys + host->key_count; table++) {
        for (int i = table->entries.count - 1; i >= 0; i--) {
            if (bt_has_expired(&table->entries.items[i], turn))
                drop_entry(table, i);
        }
    }
}

/* --- Calls */

static bool answers(const BtCall *known, const BtCall *asked)
{
    bool is_same = known->kind == asked->kind && known->subject == asked->subject;
    for (int i = 0; i < BT_MAX_ARGUMENTS && !known->takes_anything; i++)
        is_same = is_same && bt_value_is_identical(&known->arguments[i], &asked->arguments[i]);
    return is_same;
}

/* Finds the stored call that matches `asked`. If there is none, returns NULL and sets
 * `host->missing` to `what` followed by `name`, unless it is set already. */
static const BtCall *find_call(BtStubHost *host, BtCall asked, const char *what, const char *name)
{
    for (int i = 0; i < host->calls.count; i++) {
        const int position = (host->next_call + i) % host->calls.count;
        if (answers(&host->calls.items[position], &asked)) {
            host->next_call = position + 1;
            return &host->calls.items[position];
        }
    }
    if (!host->missing)
        host->missing = bt_format("%s%s", what, name);
    return NULL;
}

void bt_stub_set_function(BtStubHost *host, const BtFunction *function, BtValue value)
{
    BtCall call = bt_function_call(host->tree->registry, function, NULL, 0);
    const BtCall *old = find_call(host, call, "", "");
    call.result = value;
    call.takes_anything = true;
    *(old ? &host->calls.items[old - host->calls.items] : BT_PUSH(host->calls)) = call;
}

BtCall bt_function_call(const BtRegistry *registry, const BtFunction *function,
                        const BtValue *arguments, int count)
{
    BtCall call = {BT_CALL_FUNCTION};
    while (call.subject < (uint64_t)registry->functions.count &&
           registry->functions.items[call.subject] != function)
        call.subject++;
    for (int i = 0; i < count && i < BT_MAX_ARGUMENTS; i++)
        call.arguments[i] = arguments[i];
    return call;
}

BtValue bt_stub_call(void *host, const BtFunction *function, const BtValue *arguments, int count)
{
    const BtCall asked =
        bt_function_call(((BtStubHost *)host)->tree->registry, function, arguments, count);
    const BtCall *call = find_call(host, asked, "a result of the function ", function->name);
    return call ? call->result : bt_unset();
}

const BtValue *bt_stub_members(void *host, int id, int *count)
{
    BtStubHost *stub = host;
    const BtCall *call = find_call(stub, (BtCall){BT_CALL_GROUP, (uint64_t)id}, "the members of ",
                                   stub->tree->registry->groups.items[id]->name);
    *count = call ? call->member_count : 0;
    return *count > 0 ? stub->members.items + call->first_member : NULL;
}

static bool is_walkable(void *host, BtPlace place)
{
    const BtCall *call = find_call(host, (BtCall){BT_CALL_WALKABLE, .arguments = {bt_place(place)}},
                                   "whether a cell is walkable", "");
    return !call || bt_value_holds(call->result);
}

static BtValue shown_entry(void *host, BtValue entity, const char *key, BtValue index)
{
    const BtCall *call = find_call(host, (BtCall){BT_CALL_SHOWN, bt_symbol(key), {entity, index}},
                                   "another entity's ", key);
    return call ? call->result : bt_unset();
}

static BtValue shown_key(void *host, BtValue entity, const char *key)
{
    return shown_entry(host, entity, key, bt_unset());
}

/* --- Entities */

/* The position of the first name whose id is not less than this one. */
static int name_position(const BtStubHost *host, uint32_t id)
{
    int low = 0;
    for (int high = host->names.count; low < high;) {
        const int middle = (low + high) / 2;
        if (host->names.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

BtEntityName *bt_stub_name(BtStubHost *host, uint32_t id)
{
    const int position = name_position(host, id);
    if (position == host->names.count || host->names.items[position].id != id) {
        (void)BT_PUSH(host->names);
        BtEntityName *names = host->names.items;
        memmove(names + position + 1, names + position,
                (size_t)(host->names.count - 1 - position) * sizeof *names);
        names[position] = (BtEntityName){id};
    }
    return &host->names.items[position];
}

void bt_stub_forget_names(BtStubHost *host)
{
    for (; host->names.count > 0; host->names.count--) {
        bt_free(host->names.items[host->names.count - 1].name);
        bt_free(host->names.items[host->names.count - 1].phrase);
    }
}

static const char *entity_name(void *host, uint32_t id)
{
    return bt_stub_name(host, id)->name;
}

static const char *entity_phrase(void *host, uint32_t id)
{
    return bt_stub_name(host, id)->phrase;
}

static BtValue own_value(void *host)
{
    return ((const BtStubHost *)host)->self;
}

BtHooks bt_stub_hooks(void)
{
    static const BtTableHooks tables = {find_entry, write_entry, list_indexes, shown_entry};
    return (BtHooks){shared_key,
                     entity_name,
                     .self = own_value,
                     .is_walkable = is_walkable,
                     .shown_key = shown_key,
                     .tables = &tables,
                     .entity_phrase = entity_phrase};
}
