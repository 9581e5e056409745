#include "ai/core/tick.h"
#include "ai/save/save.h"

#include <stdlib.h>
#include <string.h>

enum {
    MIND_VERSION = 1,
};

/* Detachment is not saved: it follows from the limits' counts. */
static const char *const mark_names[] = {
    [BT_MARK_ACTIVE] = "active",
    [BT_MARK_WAITING] = "waiting",
    [BT_MARK_SUCCEEDED] = "succeeded",
    [BT_MARK_FAILED] = "failed",
};

static void save_node(cJSON *list, const BtAgent *agent, const BtNode *node)
{
    cJSON *json = cJSON_CreateObject();
    for (BtMark mark = 0; mark < BT_MARK_DETACHED; mark++)
        bt_save_number(json, mark_names[mark], bt_has_mark(agent->mind, mark, node->id));
    for (int word = 0; word < node->state_words; word++)
        bt_save_number(json, node->type->state[word].name, bt_state_of(agent, node)[word]);
    if (!json->child) {
        cJSON_Delete(json);
        return;
    }
    cJSON_AddNumberToObject(json, "node", node->id);
    cJSON_AddStringToObject(json, "type", node->type->name);
    cJSON_AddItemToArray(list, json);
}

cJSON *bt_mind_to_json(const BtAgent *agent)
{
    const BtTree *tree = agent->tree;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "random", bt_save_bits(agent->mind->random.state));
    cJSON *board = cJSON_AddObjectToObject(json, "board");
    for (BtKey key = 1; key <= tree->own_keys; key++)
        bt_save_belief(board, bt_key_name(tree, key), tree->registry, bt_own_belief(agent, key));
    cJSON *nodes = cJSON_AddArrayToObject(json, "nodes");
    for (BtNodeId id = 0; id < tree->nodes.count; id++)
        save_node(nodes, agent, bt_node_at(tree, id));
    return json;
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
    for (int word = 0; word < node->state_words; word++) {
        const BtStateField *field = &node->type->state[word];
        const int32_t max = field->is_child ? bt_child_count(tree, node) - 1 : BT_LARGEST + 1;
        bt_state_of(agent, node)[word] = bt_load_field(reader, json, field->name, max);
    }
}

void bt_mind_from_json(const BtReader *reader, const BtAgent *agent, const BtJson *json)
{
    memset(agent->mind, 0, bt_mind_size(agent->tree));
    agent->mind->random.state = bt_load_bits(reader, bt_json_field(json, "random"));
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
    cJSON_AddNumberToObject(json, "version", MIND_VERSION);
    cJSON_AddItemToObject(json, "tree", bt_save_bits(shape_of(agent->tree)));
    char *printed = cJSON_PrintUnformatted(json);
    char *text = bt_duplicate_text(printed);
    cJSON_free(printed);
    cJSON_Delete(json);
    return text;
}

static bool check_heading(const BtReader *reader, const BtTree *tree, const BtJson *top)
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
        return true;
    return false;
}

bool bt_mind_load(BtRegistry *registry, const BtAgent *agent, const char *text,
                  BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    BtDocument *document = bt_document_parse("mind", text, (int)strlen(text), diagnostics);
    BtAgent trial = *agent;
    trial.mind = bt_allocate(1, bt_mind_size(agent->tree));
    const BtReader reader = {registry, diagnostics};
    if (document && check_heading(&reader, agent->tree, document->root))
        bt_mind_from_json(&reader, &trial, document->root);
    const bool is_whole = bt_diagnostics_errors(diagnostics) == errors;
    if (is_whole)
        memcpy(agent->mind, trial.mind, bt_mind_size(agent->tree));
    free(trial.mind);
    bt_document_destroy(document);
    return is_whole;
}
