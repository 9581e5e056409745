/* Ticks a tree with no world. */
#include "ai/base/json.h"
#include "ai/base/values.h"
#include "game/cli/commands.h"
#include "game/content/tree_files.h"
#include "game/leaves/leaves.h"
#include "game/shell/output.h"

#include <stdlib.h>
#include <string.h>

/* One --set. */
typedef struct {
    long tick;
    BtKey key;
    BtValue value;
} Write;

typedef BT_LIST(Write) Writes;

/* With no senses, the percepts hold only what --set puts there. The host is an array of them. */
static BtBelief read_percept(void *host, int id)
{
    return ((const BtBelief *)host)[id];
}

static void forget_percept(void *host, int id)
{
    ((BtBelief *)host)[id] = (BtBelief){0};
}

static BtValue call_without_world(BT_UNUSED void *host, BT_UNUSED const BtValue *arguments,
                                  BT_UNUSED int count)
{
    return bt_unset();
}

static const BtValue *members_without_world(BT_UNUSED void *host, BT_UNUSED int id, int *count)
{
    *count = 0;
    return NULL;
}

/* An endless plain, so that a pick's scores can be tried around a place that is given. */
static bool is_walkable_without_world(BT_UNUSED void *host, BT_UNUSED BtPlace place)
{
    return true;
}

static BtValue show_without_world(BT_UNUSED void *host, BT_UNUSED BtValue entity,
                                  BT_UNUSED const char *key)
{
    return bt_unset();
}

static BtStatus tick_without_world(BtTick *tick, BT_UNUSED const void *args)
{
    return bt_fail(tick, "there is no world");
}

/* The game's vocabulary, with everything that needs a world stood in for. */
static BtRegistry *worldless_registry(BtArena *arena)
{
    BtRegistry *game = game_registry_create();
    const BtVocabulary vocabulary = bt_registry_vocabulary(game);
    BtRegistry *registry = bt_registry_create();
    for (int i = bt_registry_vocabulary(registry).node_count; i < vocabulary.node_count; i++) {
        BtNodeType *type =
            bt_arena_adopt(arena, bt_duplicate(vocabulary.nodes[i], 1, sizeof *type));
        type->tick = tick_without_world;
        bt_registry_add_node(registry, type);
    }
    for (int i = 0; i < vocabulary.key_count; i++) {
        BtHostKey *key = bt_arena_adopt(arena, bt_duplicate(vocabulary.keys[i], 1, sizeof *key));
        key->id = i;
        key->read = read_percept;
        key->forget = key->forget ? forget_percept : NULL;
        bt_registry_add_key(registry, key);
    }
    for (int i = 0; i < vocabulary.function_count; i++) {
        BtFunction *function =
            bt_arena_adopt(arena, bt_duplicate(vocabulary.functions[i], 1, sizeof *function));
        function->call = call_without_world;
        bt_registry_add_function(registry, function);
    }
    for (int i = 0; i < vocabulary.group_count; i++) {
        BtGroup *group =
            bt_arena_adopt(arena, bt_duplicate(vocabulary.groups[i], 1, sizeof *group));
        group->members = members_without_world;
        bt_registry_add_group(registry, group);
    }
    bt_registry_set_hooks(registry, &(BtHooks){.is_walkable = is_walkable_without_world,
                                               .shown_key = show_without_world});
    bt_registry_destroy(game);
    return registry;
}

static BtKey find_key(const BtTree *tree, const char *name, BtDiagnostics *diagnostics)
{
    const BtKey key = bt_tree_find_key(tree, name);
    if (key == BT_NO_KEY) {
        BtSuggestion suggestion = bt_key_suggestion(tree, name);
        bt_report_unknown(diagnostics, (BtPosition){.path = "--set"}, "key", &suggestion);
    }
    return key;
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
    write->key = find_key(tree, name, diagnostics);
    BtDocument *json = bt_document_parse("--set", equals + 1, (int)strlen(equals + 1), diagnostics);
    if (json)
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
    if (host)
        ((BtBelief *)agent->host)[host->id] =
            (BtBelief){.value = write->value, .turn = agent->turn};
    else
        bt_board_set(agent, write->key, write->value);
}

static void print_tick(const BtAgent *agent, BtStatus status)
{
    static const char *const words[BT_EVENT_NONE] = {
        [BT_EVENT_FAILED] = "F",          [BT_EVENT_SUCCEEDED] = "S",   [BT_EVENT_RAN] = "R",
        [BT_EVENT_DEFERRED] = "deferred", [BT_EVENT_HALTED] = "halted",
    };
    BtText line = {0};
    int count = 0;
    const BtRecord *records = bt_trace_records(agent->trace, &count);
    for (int i = 0; i < count; i++) {
        if (strcmp(bt_node_type(agent->tree, records[i].node)->name, "scripted") == 0 &&
            words[records[i].event])
            bt_text_format(&line, " %s=%s", bt_node_label(agent->tree, records[i].node),
                           words[records[i].event]);
    }
    print_line(stdout, "%d %s%s", agent->turn, words[status], bt_text_view(&line));
    bt_text_release(&line);
}

static void run_ticks(const Call *call, const BtRegistry *registry, const BtTree *tree,
                      const Writes *writes)
{
    BtBelief *percepts = bt_allocate(bt_registry_vocabulary(registry).key_count, sizeof *percepts);
    BtAgent agent = {tree, bt_mind_create(tree, call_number(call, OPTION_SEED, 1)), percepts,
                     bt_trace_create(tree), 0};
    const BtKey turn_key = bt_tree_find_key(tree, "turn");
    while ((uint64_t)agent.turn < call_number(call, OPTION_TICKS, 0) && !ferror(stdout)) {
        agent.turn++;
        if (bt_key_info(tree, turn_key)->host)
            apply_write(&agent, &(Write){.key = turn_key, .value = bt_number(agent.turn)});
        for (int i = 0; i < writes->count; i++) {
            if (writes->items[i].tick == agent.turn)
                apply_write(&agent, &writes->items[i]);
        }
        print_tick(&agent, bt_tick(&agent).status);
    }
    bt_trace_destroy(agent.trace);
    free(agent.mind);
    free(percepts);
}

/* Says so once if some leaves can only fail here. */
static void mention_game_leaves(const BtTree *tree)
{
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        const BtPosition where = bt_node_position(tree, node);
        if (bt_node_type(tree, node)->tick != tick_without_world)
            continue;
        print_line(stderr,
                   "%s:%d:%d: note: \"%s\" needs a world, so in a dry run it fails, as do the "
                   "game's other leaves; use \"scripted\" in its place, or \"bestiary run\"",
                   where.path, where.line, where.column, bt_node_type(tree, node)->name);
        return;
    }
}

static ExitStatus dry_run(const Call *call)
{
    BtArena arena = {0};
    BtRegistry *registry = worldless_registry(&arena);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = load_lone_tree(registry, NULL, call->operands[0], false, diagnostics);
    print_diagnostics(diagnostics);

    ExitStatus status = tree ? EXIT_FINE : EXIT_BAD_INPUT;
    const Paths *given = &call->values[OPTION_SET];
    Writes writes = {0};
    for (int i = 0; i < given->count && status == EXIT_FINE; i++)
        status = read_write(call, given->items[i], registry, tree, BT_PUSH(writes));
    if (status == EXIT_FINE) {
        mention_game_leaves(tree);
        run_ticks(call, registry, tree, &writes);
    }
    free(writes.items);
    bt_tree_destroy(tree);
    bt_registry_destroy(registry);
    bt_arena_release(&arena);
    return status;
}

const CliCommand command_dry_run = {
    .name = "dry-run",
    .usage = "TREE --ticks N [--seed N] [--set TICK:KEY=JSON]...",
    .summary = "Ticks a tree with no world, and prints what its scripted leaves did.",
    .least_operands = 1,
    .most_operands = 1,
    .options = WITH(OPTION_TICKS) | WITH(OPTION_SEED) | WITH(OPTION_SET),
    .required = WITH(OPTION_TICKS),
    .run = dry_run,
};
