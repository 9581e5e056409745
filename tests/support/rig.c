#include "tests/support/rig.h"

#include "ai/base/memory.h"
#include "tests/support/testing.h"

static Rig current;

/* Adds a line for each, and destroys them. */
static void add_messages(BtText *out, BtDiagnostics *diagnostics)
{
    for (int i = 0; i < bt_diagnostics_count(diagnostics); i++)
        bt_text_format(out, "%s\n", bt_diagnostics_get(diagnostics, i)->text);
    bt_diagnostics_destroy(diagnostics);
}

static BtTree *load(BtRegistry *registry, const char *json, BtText *errors)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = bt_tree_parse(registry, scratch_path("tree.json"), requote(json), diagnostics);
    add_messages(errors, diagnostics);
    return tree;
}

static Rig rig_on(BtRegistry *registry, const char *json)
{
    BtText errors = {0};
    BtTree *tree = load(registry, json, &errors);
    assert_string_equal(keep(bt_text_take(&errors)), "");
    return (Rig){
        registry, tree, {tree, bt_allocate(1, bt_mind_size(tree)), .trace = bt_trace_create(tree)}};
}

static void release_tree(Rig *rig)
{
    bt_trace_destroy(rig->agent.trace);
    free(rig->agent.mind);
    bt_tree_destroy(rig->tree);
}

Rig *rig_start(const char *json)
{
    return rig_start_with(bt_registry_create(), json);
}

Rig *rig_start_with(BtRegistry *registry, const char *json)
{
    release_tree(&current);
    bt_registry_destroy(current.registry);
    current = (Rig){0};
    current = rig_on(registry, json);
    bt_mind_reset(&current.agent, 1);
    return &current;
}

const char *rig_tick(Rig *rig)
{
    static const char *const words[BT_EVENT_NONE] = {
        "F", "S", "R", [BT_EVENT_DEFERRED] = "deferred", [BT_EVENT_HALTED] = "halted"};
    rig->agent.turn++;
    BtText line = {0};
    bt_text_add(&line, words[bt_tick(&rig->agent).status]);
    bt_trace_digest(rig->agent.trace);
    int count = 0;
    const BtRecord *records = bt_trace_records(rig->agent.trace, &count);
    for (int i = 0; i < count; i++) {
        if (words[records[i].event] &&
            strcmp(bt_node_type(rig->tree, records[i].node)->name, "scripted") == 0)
            bt_text_format(&line, " %s=%s", bt_node_label(rig->tree, records[i].node),
                           words[records[i].event]);
    }
    return keep(bt_text_take(&line));
}

void rig_set(Rig *rig, const char *key, BtValue value)
{
    assert_true(bt_board_set(&rig->agent, bt_tree_find_key(rig->tree, key), value));
}

BtValue rig_get(const Rig *rig, const char *key)
{
    return bt_board_get(&rig->agent, bt_tree_find_key(rig->tree, key)).value;
}

BtNodeId rig_node(const Rig *rig, const char *name)
{
    const BtNodeId node = bt_tree_find_node(rig->tree, name);
    if (node == BT_NO_NODE)
        fail_msg("no node %s", name);
    return node;
}

void rig_reload(Rig *rig, const char *json)
{
    Rig next = rig_on(rig->registry, json);
    next.agent.turn = rig->agent.turn;
    next.agent.host = rig->agent.host;
    BtReload *reload = bt_reload_create(rig->tree, next.tree);
    bt_reload_apply(reload, &rig->agent, &next.agent);
    bt_reload_destroy(reload);
    release_tree(rig);
    *rig = next;
}

const char *rig_errors(const Rig *rig, const char *json)
{
    BtText errors = {0};
    BtTree *tree = load(rig->registry, json, &errors);
    assert_int_equal(tree == NULL, errors.length > 0);
    bt_tree_destroy(tree);
    return keep(bt_text_take(&errors));
}

const char *load_errors(const char *json)
{
    const Rig plain = {.registry = bt_registry_create()};
    const char *errors = rig_errors(&plain, json);
    bt_registry_destroy(plain.registry);
    return errors;
}

const char *rig_warnings(const Rig *rig)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    bt_tree_check(rig->tree, diagnostics);
    BtText warnings = {0};
    add_messages(&warnings, diagnostics);
    return keep(bt_text_take(&warnings));
}

const char *rig_why(const Rig *rig)
{
    return keep(bt_explain_tick(&rig->agent));
}

const char *rig_why_node(const Rig *rig, const char *name)
{
    return keep(bt_explain_node(&rig->agent, rig_node(rig, name), NULL));
}
