#include "ai/core/tick.h"
#include "ai/save/save.h"

#include <stdlib.h>
#include <string.h>

enum {
    MIND_VERSION = 2,
};

/* Detachment is not saved: it follows from the limits' counts. */
static const char *const mark_names[] = {
    [BT_MARK_ACTIVE] = "active",
    [BT_MARK_WAITING] = "waiting",
    [BT_MARK_SUCCEEDED] = "succeeded",
    [BT_MARK_FAILED] = "failed",
};

/* Its words lie in an object of their own, so that they can have any names. */
static void save_state(cJSON *json, const BtAgent *agent, const BtNode *node)
{
    cJSON *words = NULL;
    for (int word = 0; word < node->state_words; word++) {
        if (bt_state_of(agent, node)[word] != 0 && !words)
            words = bt_save_item(json, "state", cJSON_CreateObject());
        bt_save_number(words, node->type->state[word].name, bt_state_of(agent, node)[word]);
    }
}

static void save_node(cJSON *list, const BtAgent *agent, const BtNode *node)
{
    cJSON *json = bt_must_exist(cJSON_CreateObject());
    for (BtMark mark = 0; mark < BT_MARK_DETACHED; mark++)
        bt_save_number(json, mark_names[mark], bt_has_mark(agent->mind, mark, node->id));
    save_state(json, agent, node);
    if (!json->child) {
        cJSON_Delete(json);
        return;
    }
    bt_save_item(json, "node", cJSON_CreateNumber(node->id));
    bt_save_text(json, "type", node->type->name);
    bt_save_item(list, NULL, json);
}

cJSON *bt_mind_to_json(const BtAgent *agent)
{
    const BtTree *tree = agent->tree;
    cJSON *json = cJSON_CreateObject();
    bt_save_item(json, "random", bt_save_bits(agent->mind->random.state));
    cJSON *board = bt_save_item(json, "board", cJSON_CreateObject());
    for (BtKey key = 1; key <= tree->own_keys; key++) {
        const BtBelief *belief = bt_own_belief(agent, key);
        if (belief->value.kind != BT_UNSET || belief->source != BT_SOURCE_FIRST_VALUE)
            bt_save_belief(board, bt_key_name(tree, key), tree->registry, belief);
    }
    cJSON *nodes = bt_save_item(json, "nodes", cJSON_CreateArray());
    for (BtNodeId id = 0; id < tree->nodes.count; id++)
        save_node(nodes, agent, bt_node_at(tree, id));
    return json;
}

static void load_state(const BtReader *reader, const BtAgent *agent, const BtNode *node,
                       const BtJson *json)
{
    const BtJson *words = bt_json_item(json, "state");
    if (!words || words->type != BT_JSON_OBJECT)
        words = reader->mind_version == 1 ? json : NULL; // which had them among the marks
    for (int word = 0; word < node->state_words; word++) {
        const BtStateField *field = &node->type->state[word];
        const int32_t max =
            field->is_child ? bt_child_count(agent->tree, node) - 1 : BT_LARGEST + 1;
        bt_state_of(agent, node)[word] =
            bt_load_number(reader, bt_json_item(words, field->name), json, 0, max);
    }
}

static void load_node(const BtReader *reader, const BtAgent *agent, const BtJson *json)
{
    const BtTree *tree = agent->tree;
    const BtNode *node =
        bt_node_at(tree, bt_load_field(reader, json, "node", tree->nodes.count - 1));
    const BtJson *type = bt_json_field(json, "type");
    if (!type || !type->text || strcmp(type->text, node->type->name) != 0) {
        bt_error(reader->diagnostics, json->at,
                 "this mind was saved for another tree: node %d is a %s", node->id,
                 node->type->name);
        return;
    }
    for (BtMark mark = 0; mark < BT_MARK_DETACHED; mark++) {
        if (!bt_load_field(reader, json, mark_names[mark], 1))
            continue;
        if (mark == BT_MARK_ACTIVE)
            bt_mind_activate(agent, node);
        else
            bt_set_mark(agent->mind, mark, node->id);
    }
    load_state(reader, agent, node, json);
}

void bt_mind_from_json(const BtReader *reader, const BtAgent *agent, const BtJson *json)
{
    memset(agent->mind, 0, bt_mind_size(agent->tree));
    agent->mind->random.state = bt_load_bits(reader, bt_json_field(json, "random"));
    // Version 1 left out every unset key. One that has a first value can only have been cleared,
    // and must not get that value back on a reload.
    for (BtKey key = 1; key <= agent->tree->own_keys && reader->mind_version == 1; key++) {
        if (agent->tree->keys.items[key].first_value.kind != BT_UNSET)
            bt_own_belief(agent, key)->source = BT_SOURCE_TREE;
    }
    BT_EACH_JSON (entry, bt_json_field(json, "board")) {
        const BtKey key = entry->name ? bt_tree_find_key(agent->tree, entry->name) : BT_NO_KEY;
        const BtBelief belief = bt_load_belief(reader, entry);
        if (key == BT_NO_KEY || key > agent->tree->own_keys ||
            belief.writer > agent->tree->nodes.count)
            bt_error(reader->diagnostics, entry->at,
                     "this mind was saved for another tree, which had this key");
        else
            *bt_own_belief(agent, key) = belief;
    }
    BT_EACH_JSON (entry, bt_json_field(json, "nodes"))
        load_node(reader, agent, entry);
    bt_restore_detached(agent);
}

/* Saved with each mind, so it must never change. It leaves out the nodes' fields: a mind fits a
 * tree whose numbers and conditions were tuned. */
static uint64_t shape_of(const BtTree *tree)
{
    uint64_t shape = 0;
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        shape = bt_hash(shape, bt_symbol(bt_node_type(tree, id)->name));
        shape = bt_hash(shape, bt_symbol(bt_node_label(tree, id)));
        shape = bt_hash(shape, (uint64_t)bt_node_end(tree, id));
    }
    return shape;
}

char *bt_mind_save(const BtAgent *agent)
{
    cJSON *json = bt_mind_to_json(agent);
    bt_save_number(json, "version", MIND_VERSION);
    bt_save_item(json, "tree", bt_save_bits(shape_of(agent->tree)));
    char *printed = bt_must_exist(cJSON_PrintUnformatted(json));
    char *text = bt_duplicate_text(printed);
    cJSON_free(printed);
    cJSON_Delete(json);
    return text;
}

/* Fills in the reader's version. */
static bool read_heading(BtReader *reader, const BtTree *tree, const BtJson *top)
{
    BtDiagnostics *diagnostics = reader->diagnostics;
    const BtJson *version = bt_json_field(top, "version");
    if (!version || version->number < 1)
        bt_error(diagnostics, top->at, "this is not a saved mind");
    else if (version->number > MIND_VERSION)
        bt_error(diagnostics, version->at, "this mind was saved by a newer release of the library");
    else if (bt_load_bits(reader, bt_json_field(top, "tree")) != shape_of(tree))
        bt_error(diagnostics, top->at,
                 "this mind was saved for another tree, or before its nodes were changed");
    else
        reader->mind_version = (int)version->number;
    return reader->mind_version > 0;
}

bool bt_mind_load(BtRegistry *registry, const BtAgent *agent, const char *text,
                  BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    BtDocument *document = bt_document_parse_stored("mind", text, diagnostics);
    BtAgent trial = *agent;
    trial.mind = bt_allocate(1, bt_mind_size(agent->tree));
    BtReader reader = {.registry = registry, .diagnostics = diagnostics};
    if (document && read_heading(&reader, agent->tree, document->root))
        bt_mind_from_json(&reader, &trial, document->root);
    const bool is_whole = bt_diagnostics_errors(diagnostics) == errors;
    if (is_whole)
        memcpy(agent->mind, trial.mind, bt_mind_size(agent->tree));
    free(trial.mind);
    bt_document_destroy(document);
    return is_whole;
}
