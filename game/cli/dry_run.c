/* Ticks a tree with no world. */
#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/numbers.h"
#include "ai/base/values.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/worldless.h"

#include <stdlib.h>
#include <string.h>

/* One --set option, after parsing. */
typedef struct {
    long tick;
    BtKey key;
    BtValue value;
    const BtNodeType *leaf; // if set, leaves of this type return `result`, and no key is set
    BtStatus result;
} Write;

typedef BT_LIST(Write) Writes;

static BtKey find_key(const BtTree *tree, const char *name, BtDiagnostics *diagnostics)
{
    const BtKey key = bt_tree_find_key(tree, name);
    if (key == BT_NO_KEY) {
        BtSuggestion suggestion = bt_key_suggestion(tree, name);
        bt_report_unknown(diagnostics, (BtPosition){.path = "--set"}, "key", &suggestion);
    }
    return key;
}

static BtStatus read_result(const BtNodeType *leaf, const BtJson *json, BtDiagnostics *diagnostics)
{
    static const char *const names[] = {
        [BT_FAILURE] = "failure", [BT_SUCCESS] = "success", [BT_RUNNING] = "running", NULL};
    const int result = bt_json_to_choice(json, names, "result", diagnostics);
    if (result == BT_RUNNING && leaf->role != BT_ACTION)
        bt_error(diagnostics, json->at, "only an action can be running, and \"%s\" is none",
                 leaf->name);
    return (BtStatus)bt_max(result, 0);
}

static ExitStatus read_write(const Call *call, const char *given, BtRegistry *registry,
                             const BtTree *tree, Write *write)
{
    char *colon = NULL;
    write->tick = strtol(given, &colon, 10);
    const char *equals = strchr(colon, '=');
    if (write->tick < 1 || *colon != ':' || !equals)
        return call_refuse(
            call, "--set takes TICK:KEY=JSON, such as 2:fear=3, with ticks from 1; not \"%s\"",
            given);

    BtDiagnostics *diagnostics = bt_diagnostics_create();
    char *name = bt_format("%.*s", (int)(equals - colon - 1), colon + 1);
    const BtNodeType *type =
        bt_tree_find_key(tree, name) == BT_NO_KEY ? bt_registry_find_node(registry, name) : NULL;
    write->leaf = type && is_stub_leaf(type) ? type : NULL;
    write->key = write->leaf ? BT_NO_KEY : find_key(tree, name, diagnostics);
    BtDocument *json = bt_document_parse("--set", equals + 1, (int)strlen(equals + 1), diagnostics);
    if (json && write->leaf)
        write->result = read_result(write->leaf, json->root, diagnostics);
    else if (json)
        bt_json_to_value(registry, json->root, &write->value, diagnostics);
    const ExitStatus status = bt_diagnostics_errors(diagnostics) > 0 ? EXIT_BAD_INPUT : EXIT_FINE;
    print_diagnostics(diagnostics);
    bt_document_destroy(json);
    free(name);
    return status;
}

static void apply_write(const BtAgent *agent, const Write *write)
{
    const BtHostKey *host = bt_key_info(agent->tree, write->key)->host;
    if (write->leaf)
        *(BtStatus *)write->leaf->context = write->result;
    else if (host)
        ((StubHost *)agent->host)->percepts[host->id] =
            (BtBelief){.value = write->value, .turn = agent->turn};
    else
        bt_board_set(agent, write->key, write->value);
}

/* Prints the ticks of the scripted leaves and, with `shows_stubs`, those of the host's leaves. */
static void print_tick(const BtAgent *agent, BtStatus status, bool shows_stubs)
{
    static const char *const words[BT_EVENT_NONE] = {
        [BT_EVENT_FAILED] = "F",          [BT_EVENT_SUCCEEDED] = "S",   [BT_EVENT_RAN] = "R",
        [BT_EVENT_DEFERRED] = "deferred", [BT_EVENT_HALTED] = "halted",
    };
    BtText line = {0};
    int count = 0;
    const BtRecord *records = bt_trace_records(agent->trace, &count);
    for (int i = 0; i < count; i++) {
        const BtNodeType *type = bt_node_type(agent->tree, records[i].node);
        if ((strcmp(type->name, "scripted") == 0 || (shows_stubs && is_stub_leaf(type))) &&
            words[records[i].event])
            bt_text_format(&line, " %s=%s", bt_node_label(agent->tree, records[i].node),
                           words[records[i].event]);
    }
    print_line(stdout, "%d %s%s", agent->turn, words[status], bt_text_view(&line));
    bt_text_release(&line);
}

static bool sets_any_leaf(const Writes *writes)
{
    for (int i = 0; i < writes->count; i++) {
        if (writes->items[i].leaf)
            return true;
    }
    return false;
}

static void run_ticks(const Call *call, const BtRegistry *registry, const BtTree *tree,
                      const Writes *writes)
{
    const int table_slots = bt_tree_own_key_count(tree) + 1;
    StubHost host = {bt_allocate(bt_registry_vocabulary(registry).key_count, sizeof(BtBelief)),
                     bt_allocate(table_slots, sizeof(Table))};
    BtAgent agent = {tree, bt_mind_create(tree, call_number(call, OPTION_SEED, 1)), &host,
                     bt_trace_create(tree), 0};
    const BtKey turn_key = bt_tree_find_key(tree, "turn");
    while ((uint64_t)agent.turn < call_number(call, OPTION_TICKS, 0) && !ferror(stdout)) {
        agent.turn++;
        for (int i = 0; i < table_slots; i++)
            table_drop_unset(&host.tables[i], agent.turn);
        if (bt_key_info(tree, turn_key)->host)
            apply_write(&agent, &(Write){.key = turn_key, .value = bt_number(agent.turn)});
        for (int i = 0; i < writes->count; i++) {
            if (writes->items[i].tick == agent.turn)
                apply_write(&agent, &writes->items[i]);
        }
        print_tick(&agent, bt_tick(&agent).status,
                   call_has(call, OPTION_NODES) || sets_any_leaf(writes));
    }
    bt_trace_destroy(agent.trace);
    free(agent.mind);
    free(host.percepts);
    for (int i = 0; i < table_slots; i++)
        table_release(&host.tables[i]);
    free(host.tables);
}

/* Warns once that the game's leaves always fail without a world. */
static void mention_game_leaves(const BtTree *tree)
{
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        const BtPosition where = bt_node_position(tree, node);
        if (!is_stub_leaf(bt_node_type(tree, node)))
            continue;
        print_line(stderr,
                   "%s:%d:%d: note: \"%s\" needs a world, so in a dry run it fails, as do the "
                   "game's other leaves; use \"scripted\" in its place, or give it a result with "
                   "--set '1:%s=\"success\"'",
                   where.path, where.line, where.column, bt_node_type(tree, node)->name,
                   bt_node_type(tree, node)->name);
        return;
    }
}

static ExitStatus dry_run(const Call *call)
{
    Worldless host;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = worldless_open(&host, call)
                       ? worldless_load(&host, call->operands[0], false, diagnostics)
                       : NULL;
    print_diagnostics(diagnostics);

    ExitStatus status = tree ? EXIT_FINE : EXIT_BAD_INPUT;
    const Paths *given = &call->values[OPTION_SET];
    Writes writes = {0};
    for (int i = 0; i < given->count && status == EXIT_FINE; i++)
        status = read_write(call, given->items[i], host.registry, tree, BT_PUSH(writes));
    if (status == EXIT_FINE) {
        if (!sets_any_leaf(&writes))
            mention_game_leaves(tree);
        run_ticks(call, host.registry, tree, &writes);
    }
    free(writes.items);
    bt_tree_destroy(tree);
    worldless_close(&host);
    return status;
}

const CliCommand command_dry_run = {
    .name = "dry-run",
    .usage = "TREE --ticks N [--seed N] [--set TICK:KEY=JSON]... [--nodes FILE]",
    .summary = "Ticks a tree with no world, and prints what its scripted leaves did.",
    .least_operands = 1,
    .most_operands = 1,
    .options = WITH(OPTION_TICKS) | WITH(OPTION_SEED) | WITH(OPTION_SET) | WITH(OPTION_NODES),
    .required = WITH(OPTION_TICKS),
    .run = dry_run,
};
