#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "ai/base/stored.h"
#include "ai/core/tick.h"
#include "ai/save/save.h"

#include <string.h>

/* The detached mark is not saved. bt_restore_detached works it out from the tree and node state. */
static const char *const mark_names[] = {
    [BT_MARK_ACTIVE] = "active",
    [BT_MARK_WAITING] = "waiting",
    [BT_MARK_SUCCEEDED] = "succeeded",
    [BT_MARK_FAILED] = "failed",
};

static bool has_marks(const BtAgent *agent, const BtNode *node)
{
    for (BtMark mark = 0; mark < BT_MARK_DETACHED; mark++) {
        if (bt_has_mark(agent->mind, mark, node->id))
            return true;
    }
    return false;
}

static bool has_state(const BtAgent *agent, const BtNode *node)
{
    for (int word = 0; word < node->state_words; word++) {
        if (bt_state_of(agent, node)[word] != 0)
            return true;
    }
    return false;
}

/* The name of one int32_t of a node's state; caller frees. If the node has one for each child, the
 * name ends in the child's position: "turns.2". */
static char *word_name(const BtNode *node, int word)
{
    const BtStateWord meaning = bt_state_word(node, word);
    return meaning.child == BT_OWN_WORD ? bt_duplicate_text(meaning.field->name)
                                        : bt_format("%s.%d", meaning.field->name, meaning.child);
}

/* Writes a node's state as an object of its own, so that the names of its members cannot clash with
 * other fields. */
static void put_state(BtText *out, const BtAgent *agent, const BtNode *node)
{
    bt_put_open(out, "state", '{');
    for (int word = 0; word < node->state_words; word++) {
        char *name = word_name(node, word);
        bt_put_nonzero(out, name, bt_state_of(agent, node)[word]);
        bt_free(name);
    }
    bt_put_close(out, '}');
}

static void put_node(BtText *out, const BtAgent *agent, const BtNode *node)
{
    bt_put_open(out, NULL, '{');
    bt_put_nonzero(out, "node", node->id);
    bt_put_text(out, "type", node->type->name);
    for (BtMark mark = 0; mark < BT_MARK_DETACHED; mark++)
        bt_put_nonzero(out, mark_names[mark], bt_has_mark(agent->mind, mark, node->id));
    if (has_state(agent, node))
        put_state(out, agent, node);
    bt_put_close(out, '}');
}

/* Adds the mind's fields to the open object. */
static void put_mind(BtText *out, const BtAgent *agent)
{
    const BtTree *tree = agent->tree;
    bt_put_bits(out, "random", agent->mind->random.state);
    bt_put_open(out, "board", '{');
    for (BtKey key = 1; key <= tree->own_keys; key++) {
        const BtBelief *belief = bt_own_belief(agent, key);
        if (!bt_belief_is_blank(belief))
            bt_put_belief(out, bt_key_name(tree, key), tree->registry, belief);
    }
    bt_put_close(out, '}');
    bt_put_open(out, "nodes", '[');
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(tree, id);
        if (has_marks(agent, node) || has_state(agent, node))
            put_node(out, agent, node);
    }
    bt_put_close(out, ']');
}

char *bt_mind_to_json(const BtAgent *agent)
{
    BtText out = {0};
    bt_put_open(&out, NULL, '{');
    put_mind(&out, agent);
    bt_put_close(&out, '}');
    return bt_text_take(&out);
}

static void load_state(const BtReader *reader, const BtAgent *agent, const BtNode *node,
                       const BtJson *json)
{
    const BtJson *words = bt_json_item(json, "state");
    if (!words || words->type != BT_JSON_OBJECT)
        words = reader->version == 1 ? json : NULL; // version 1 had no separate "state" object
    for (int word = 0; word < node->state_words; word++) {
        const bool is_child = bt_state_word(node, word).field->is_child;
        const int32_t max = is_child ? bt_child_count(agent->tree, node) - 1 : BT_LARGEST + 1;
        char *name = word_name(node, word);
        bt_state_of(agent, node)[word] =
            bt_load_number(reader, bt_json_item(words, name), json, 0, max);
        bt_free(name);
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
    // Version 1 omitted every unset key. If such a key has an initial value, it must have been
    // cleared. Mark it as cleared, because otherwise a reload would restore the initial value.
    for (BtKey key = 1; key <= agent->tree->own_keys && reader->version == 1; key++) {
        if (agent->tree->keys.items[key].first_value.kind != BT_UNSET)
            bt_own_belief(agent, key)->source = BT_SOURCE_TREE;
    }
    BT_EACH_JSON (entry, bt_json_field(json, "board")) {
        const BtKey key = entry->name ? bt_tree_find_key(agent->tree, entry->name) : BT_NO_KEY;
        const BtBelief belief = bt_belief_from_json(reader, entry);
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

/* A hash of the tree's structure. It is saved with each mind, so it must never change. It ignores
 * the nodes' fields, so that a mind still fits after numbers and conditions are tuned. */
static uint64_t shape_of(const BtTree *tree)
{
    uint64_t shape = 0;
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        shape = bt_hash(shape, bt_symbol(bt_node_type(tree, id)->name));
        // Read the field directly. If a host's node type has its own "name" field, bt_node_name
        // does not return it.
        const BtJson *name = bt_node_field(tree, id, "name");
        const bool has_name = name && name->text && *name->text;
        shape = bt_hash(shape, bt_symbol(has_name ? name->text : bt_node_label(tree, id)));
        shape = bt_hash(shape, (uint64_t)bt_node_end(tree, id));
    }
    return shape;
}

char *bt_mind_save(const BtAgent *agent)
{
    BtText out = {0};
    bt_put_open(&out, NULL, '{');
    bt_put_nonzero(&out, "version", BT_STORE_VERSION);
    bt_put_bits(&out, "tree", shape_of(agent->tree));
    put_mind(&out, agent);
    bt_put_close(&out, '}');
    return bt_text_take(&out);
}

/* Checks the format and the tree's shape, and sets the reader's version. */
static bool read_heading(BtReader *reader, const BtTree *tree, const BtJson *top)
{
    BtDiagnostics *diagnostics = reader->diagnostics;
    const BtJson *version = bt_json_field(top, "version");
    if (!version || version->number < 1)
        bt_error(diagnostics, top->at, "this is not a saved mind");
    else if (version->number > BT_STORE_VERSION)
        bt_error(diagnostics, version->at, "this mind was saved by a newer release of the library");
    else if (!bt_is_empty(tree) &&
             bt_load_bits(reader, bt_json_field(top, "tree")) != shape_of(tree))
        bt_error(diagnostics, top->at,
                 "this mind was saved for another tree, or before its nodes were changed");
    else
        reader->version = (int)version->number;
    return reader->version > 0;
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
    bt_free(trial.mind);
    bt_document_destroy(document);
    return is_whole;
}
