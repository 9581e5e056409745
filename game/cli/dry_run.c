/* Ticks a tree with no world. */
#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/numbers.h"
#include "ai/base/values.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/content/expectation.h"

#include <stdlib.h>
#include <string.h>

/* One parsed --set option. It sets a blackboard key, a function's return value, or the result of
 * the nodes that match `name`. */
typedef struct {
    long tick;
    char *name;
    BtKey key;
    const BtFunction *function;
    BtValue value;
    BtStatus result;
} Write;

typedef BT_LIST(Write) Writes;

/* Whether `name` is the node's name or path. A leaf that the game implements also matches by the
 * name of its type. */
static bool is_meant(const BtTree *tree, BtNodeId node, const char *name)
{
    const BtNodeType *type = bt_node_type(tree, node);
    return bt_same_word(name, type->name) ? bt_is_stub_leaf(type) : node_is_named(tree, node, name);
}

static bool is_about_nodes(const Write *write)
{
    return write->key == BT_NO_KEY && !write->function;
}

/* Looks up `write->name`, and sets `write->key` or `write->function` if it names one. Reports an
 * error if it names no key, function or node. */
static void find_subject(Write *write, const BtTree *tree, BtDiagnostics *diagnostics)
{
    const BtVocabulary words = bt_registry_vocabulary(bt_tree_registry(tree));
    const BtNodeType *type = bt_registry_find_node(bt_tree_registry(tree), write->name);
    BtSuggestion suggestion = bt_key_suggestion(tree, write->name);
    write->key = bt_tree_find_key(tree, write->name);
    bool is_known = write->key != BT_NO_KEY || (type && bt_is_stub_leaf(type));
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        bt_suggestion_offer(&suggestion, bt_node_label(tree, node));
        is_known |= is_meant(tree, node, write->name);
    }
    for (int i = 0; i < words.function_count && !is_known; i++) {
        char *called = bt_format("%s()", words.functions[i]->name);
        is_known = bt_same_word(write->name, words.functions[i]->name) ||
                   bt_same_word(write->name, called);
        write->function = is_known ? words.functions[i] : NULL;
        bt_suggestion_offer(&suggestion, words.functions[i]->name);
        free(called);
    }
    if (!is_known)
        bt_report_unknown(diagnostics, (BtPosition){.path = "--set"}, "key, node or function",
                          &suggestion);
}

static void read_result(Write *write, const BtTree *tree, const BtJson *json,
                        BtDiagnostics *diagnostics)
{
    static const char *const names[] = {
        [BT_FAILURE] = "failure", [BT_SUCCESS] = "success", [BT_RUNNING] = "running", NULL};
    write->result = (BtStatus)bt_max(bt_json_to_choice(json, names, "result", diagnostics), 0);
    for (BtNodeId node = 0; node < bt_tree_node_count(tree) && write->result == BT_RUNNING;
         node++) {
        const BtRole role = bt_node_type(tree, node)->role;
        if (is_meant(tree, node, write->name) && (role == BT_CONDITION || role == BT_EFFECT))
            bt_error(diagnostics, json->at, "only an action can be running, and \"%s\" is none",
                     write->name);
    }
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
    write->name = bt_format("%.*s", (int)(equals - colon - 1), colon + 1);
    find_subject(write, tree, diagnostics);
    BtDocument *json =
        bt_diagnostics_errors(diagnostics) == 0
            ? bt_document_parse("--set", equals + 1, (int)strlen(equals + 1), diagnostics)
            : NULL;
    if (json && is_about_nodes(write))
        read_result(write, tree, json->root, diagnostics);
    else if (json)
        bt_json_to_value(registry, json->root, &write->value, diagnostics);
    const ExitStatus status = bt_diagnostics_errors(diagnostics) > 0 ? EXIT_BAD_INPUT : EXIT_FINE;
    print_diagnostics(diagnostics);
    bt_document_destroy(json);
    return status;
}

static void apply_write(const BtAgent *agent, BtTree *tree, const Write *write)
{
    if (write->key != BT_NO_KEY)
        bt_stub_set_key(agent, write->key, write->value);
    if (write->function)
        bt_stub_set_function(agent->host, write->function, write->value);
    for (BtNodeId node = 0; is_about_nodes(write) && node < bt_tree_node_count(tree); node++) {
        if (is_meant(tree, node, write->name))
            bt_stub_set_result(agent->host, tree, node, write->result);
    }
}

static bool sets_any_result(const Writes *writes)
{
    for (int i = 0; i < writes->count; i++) {
        if (is_about_nodes(&writes->items[i]))
            return true;
    }
    return false;
}

/* Whether the output shows the node's results. It shows "scripted" leaves and the nodes that --set
 * names. With --nodes, or if --set gives any node a result, it also shows the game's own leaves. */
static bool is_listed(const Call *call, const Writes *writes, const BtTree *tree, BtNodeId node)
{
    const BtNodeType *type = bt_node_type(tree, node);
    bool is_listed =
        strcmp(type->name, "scripted") == 0 ||
        (bt_is_stub_leaf(type) && (call_has(call, OPTION_NODES) || sets_any_result(writes)));
    for (int i = 0; i < writes->count; i++)
        is_listed |=
            is_about_nodes(&writes->items[i]) && is_meant(tree, node, writes->items[i].name);
    return is_listed;
}

static void print_tick(const Call *call, const Writes *writes, const BtAgent *agent,
                       BtStatus status)
{
    static const char *const words[BT_EVENT_NONE] = {
        [BT_EVENT_FAILED] = "F",          [BT_EVENT_SUCCEEDED] = "S",   [BT_EVENT_RAN] = "R",
        [BT_EVENT_DEFERRED] = "deferred", [BT_EVENT_HALTED] = "halted",
    };
    BtText line = {0};
    int count = 0;
    const BtRecord *records = bt_trace_records(agent->trace, &count);
    for (int i = 0; i < count; i++) {
        if (words[records[i].event] && is_listed(call, writes, agent->tree, records[i].node))
            bt_text_format(&line, " %s=%s", bt_node_label(agent->tree, records[i].node),
                           words[records[i].event]);
    }
    print_line(stdout, "%d %s%s", agent->turn, words[status], bt_text_view(&line));
    bt_text_release(&line);
}

static void print_reasons(const Call *call, const BtAgent *agent)
{
    bt_trace_digest(agent->trace);
    if (call_has(call, OPTION_WHY)) {
        char *reason = bt_explain_tick(agent);
        print_line(stdout, "  %s", reason);
        free(reason);
    }
    for (BtNodeId node = 0; call_has(call, OPTION_NOT) && node < bt_tree_node_count(agent->tree);
         node++) {
        char *reason = node_is_named(agent->tree, node, call_text(call, OPTION_NOT))
                           ? bt_explain_node(agent, node, NULL)
                           : NULL;
        if (reason)
            print_line(stdout, "  \"%s\": %s", bt_node_label(agent->tree, node), reason);
        free(reason);
    }
}

static void run_ticks(const Call *call, BtTree *tree, const Writes *writes)
{
    BtAgent agent = {tree, bt_mind_create(tree, call_number(call, OPTION_SEED, 1)),
                     bt_stub_host_create(tree), bt_trace_create(tree), 0};
    const BtKey turn_key = bt_tree_find_key(tree, "turn");
    while ((uint64_t)agent.turn < call_number(call, OPTION_TICKS, 0) && !ferror(stdout)) {
        bt_stub_expire(agent.host, ++agent.turn);
        if (bt_key_info(tree, turn_key)->host)
            bt_stub_set_key(&agent, turn_key, bt_number(agent.turn));
        for (int i = 0; i < writes->count; i++) {
            if (writes->items[i].tick == agent.turn)
                apply_write(&agent, tree, &writes->items[i]);
        }
        print_tick(call, writes, &agent, bt_tick(&agent).status);
        print_reasons(call, &agent);
    }
    bt_trace_destroy(agent.trace);
    free(agent.mind);
    bt_stub_host_destroy(agent.host);
}

static ExitStatus check_not(const Call *call, const BtTree *tree)
{
    const char *name = call_text(call, OPTION_NOT);
    BtSuggestion suggestion = bt_suggestion_for(name ? name : "");
    for (BtNodeId node = 0; name && node < bt_tree_node_count(tree); node++) {
        if (node_is_named(tree, node, name))
            return EXIT_FINE;
        bt_suggestion_offer(&suggestion, bt_node_label(tree, node));
    }
    return name ? print_unknown("--not", "node is called", &suggestion) : EXIT_FINE;
}

/* Warns once that the game's leaves always fail without a world. */
static void mention_game_leaves(const BtTree *tree)
{
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        const BtPosition where = bt_node_position(tree, node);
        if (!bt_is_stub_leaf(bt_node_type(tree, node)))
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
    BtTree *tree = open_vocabulary(&host, call)
                       ? worldless_load(&host, call->operands[0], false, diagnostics)
                       : NULL;
    print_diagnostics(diagnostics);

    ExitStatus status = tree ? check_not(call, tree) : EXIT_BAD_INPUT;
    const Paths *given = &call->values[OPTION_SET];
    Writes writes = {0};
    for (int i = 0; i < given->count && status == EXIT_FINE; i++)
        status = read_write(call, given->items[i], host.registry, tree, BT_PUSH(writes));
    if (status == EXIT_FINE) {
        if (!sets_any_result(&writes))
            mention_game_leaves(tree);
        run_ticks(call, tree, &writes);
    }
    for (int i = 0; i < writes.count; i++)
        free(writes.items[i].name);
    free(writes.items);
    bt_tree_destroy(tree);
    worldless_close(&host);
    return status;
}

const CliCommand command_dry_run = {
    .name = "dry-run",
    .usage =
        "TREE --ticks N [--seed N] [--set TICK:NAME=JSON]... [--why] [--not NODE] [--nodes FILE]",
    .summary = "Ticks a tree with no world, and prints what its scripted leaves did.",
    .least_operands = 1,
    .most_operands = 1,
    .options = WITH(OPTION_TICKS) | WITH(OPTION_SEED) | WITH(OPTION_SET) | WITH(OPTION_NODES) |
               WITH(OPTION_WHY) | WITH(OPTION_NOT),
    .required = WITH(OPTION_TICKS),
    .run = dry_run,
};
