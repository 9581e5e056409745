/* Reads a state machine's states and transitions. */
#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/expr/parser.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"
#include "ai/nodes/machine.h"

#include <string.h>

enum {
    MAX_STATES = 1000,
};

static const char *const trigger_names[] = {
    [BT_ON_FAILURE] = "failure", [BT_ON_SUCCESS] = "success", NULL};

const BtParam bt_transition_params[] = {
    {.name = "from",
     .kind = BT_PARAM_STRING,
     .content = BT_CONTENT_NODE_NAME,
     .doc = "The state that this transition leaves. If left out, it applies in any state."},
    {.name = "to",
     .kind = BT_PARAM_STRING,
     .required = true,
     .content = BT_CONTENT_NODE_NAME,
     .doc = "The state that it leads to."},
    {.name = "if",
     .kind = BT_PARAM_EXPRESSION,
     .doc = "The transition applies only if this expression is true."},
    {.name = "on",
     .kind = BT_PARAM_CHOICE,
     .choices = trigger_names,
     .doc = "Applies when the state finishes with this result, instead of before each tick."},
    {.name = "note", .kind = BT_PARAM_STRING, .doc = "Free text for readers."},
    {0},
};

/* The position of the first state of that name, or BT_ANY_STATE. */
static int find_state(const BtTree *tree, const BtNode *machine, const char *name)
{
    int position = 0;
    BT_EACH_CHILD (state, tree, machine) {
        const char *state_name = bt_node_name(tree, state->id);
        if (state_name && strcmp(state_name, name) == 0)
            return position;
        position++;
    }
    return BT_ANY_STATE;
}

static void check_states(BtLoader *loader, const BtNode *machine)
{
    const BtTree *tree = loader->tree;
    int position = 0;
    BT_EACH_CHILD (state, tree, machine) {
        const BtNodeSource *source = &tree->sources[state->id];
        if (!source->name && state->type != &bt_placeholder)
            bt_error(loader->diagnostics, source->where,
                     "each state of a state_machine needs a \"name\"");
        else if (source->name && find_state(tree, machine, source->name) != position)
            bt_error(loader->diagnostics, source->where,
                     "duplicate state \"%s\"; each needs a name of its own", source->name);
        position++;
    }
}

static int read_state(BtLoader *loader, const BtNode *machine, const BtJson *name)
{
    if (!name || !bt_json_expect(name, BT_JSON_STRING, "a state's name", loader->diagnostics))
        return BT_ANY_STATE;
    const int position = find_state(loader->tree, machine, name->text);
    if (position == BT_ANY_STATE) {
        BtSuggestion suggestion = bt_suggestion_for(name->text);
        BT_EACH_CHILD (state, loader->tree, machine)
            bt_suggestion_offer(&suggestion, bt_node_label(loader->tree, state->id));
        bt_report_unknown(loader->diagnostics, name->at, "state", &suggestion);
    }
    return position;
}

static BtTransition read_transition(BtLoader *loader, const BtNode *machine, BtScoped written)
{
    BtDiagnostics *diagnostics = loader->diagnostics;
    bt_fields_check(written.json, (const BtParam *[]){bt_transition_params, NULL}, "a transition",
                    diagnostics);
    if (!bt_json_field(written.json, "to"))
        bt_error(diagnostics, written.json->at, "a transition needs \"to\"");

    BtTransition rule = {.trigger = BT_ON_EVERY_TICK};
    rule.from = read_state(loader, machine, bt_scoped_field(loader, written, "from").json);
    const int to = read_state(loader, machine, bt_scoped_field(loader, written, "to").json);
    rule.to = to == BT_ANY_STATE ? 0 : to;
    const BtScoped condition = bt_scoped_field(loader, written, "if");
    if (condition.json || condition.is_unknown)
        rule.condition = bt_parse_expression(loader, condition);
    const BtJson *on = bt_scoped_field(loader, written, "on").json;
    if (on)
        rule.trigger = (BtTrigger)bt_json_to_choice(on, trigger_names, "on", diagnostics);
    return rule;
}

void bt_machine_compile(BtLoader *loader, const BtNode *machine, void *args)
{
    if (bt_child_count(loader->tree, machine) > MAX_STATES) {
        bt_error(loader->diagnostics, loader->tree->sources[machine->id].where,
                 "a state_machine may have at most %d states", MAX_STATES);
        return;
    }
    check_states(loader, machine);
    const BtScoped list = bt_scoped_field(loader, loader->nodes.items[machine->id], "transitions");
    if (!list.json || !bt_loader_charge(loader, list.json) ||
        !bt_json_expect(list.json, BT_JSON_ARRAY, "\"transitions\"", loader->diagnostics))
        return;
    BtTransition *rules = bt_arena_allocate(&loader->tree->arena, list.json->count, sizeof *rules);
    BtMachineArgs *machine_args = args;
    machine_args->rules = rules;
    BT_EACH_JSON (item, list.json) {
        if (bt_loader_charge(loader, item) &&
            bt_json_expect(item, BT_JSON_OBJECT, "a transition", loader->diagnostics))
            rules[machine_args->rule_count++] =
                read_transition(loader, machine, (BtScoped){.json = item, .scope = list.scope});
    }
}
