#include "game/tools/node_changes.h"

#include "ai/base/json.h"
#include "game/narration/explain.h"
#include "game/narration/narrate.h"
#include "game/sim/world/entities.h"

#include <string.h>

/* One species' tree in both games. */
typedef struct {
    const BtTree *old, *fresh;
    BtNodeId *counterparts; // for each node of `fresh`: its node in `old`, or BT_NO_NODE
    bool *is_reached;       // for each node of `fresh`
} TreePair;

struct NodeChanges {
    Game *original, *edited;
    BT_LIST(TreePair) pairs;        // indexed by the edited game's species
    char *heading, *before, *after; // the texts that describe the first difference
};

/* Finds the old node with the same name. This is needed for a node whose type was changed, since
 * bt_reload_node does not match such a node. */
static BtNodeId namesake(const BtTree *old, const BtTree *fresh, BtNodeId node)
{
    const char *name = bt_node_name(fresh, node);
    for (BtNodeId other = 0; name && other < bt_tree_node_count(old); other++) {
        if (bt_node_name(old, other) && strcmp(bt_node_name(old, other), name) == 0)
            return other;
    }
    return BT_NO_NODE;
}

static TreePair pair_up(const BtTree *old, const BtTree *fresh)
{
    if (!old || !fresh)
        return (TreePair){0};
    const int count = bt_tree_node_count(fresh);
    const TreePair pair = {old, fresh, bt_allocate(count, sizeof(BtNodeId)),
                           bt_allocate(count, sizeof(bool))};
    BtReload *match = bt_reload_create(fresh, old);
    for (BtNodeId node = 0; node < count; node++) {
        const BtNodeId same = bt_reload_node(match, node);
        pair.counterparts[node] = same == BT_NO_NODE ? namesake(old, fresh, node) : same;
    }
    bt_reload_destroy(match);
    return pair;
}

NodeChanges *node_changes_create(Game *original, Game *edited)
{
    NodeChanges *changes = bt_allocate(1, sizeof *changes);
    *changes = (NodeChanges){original, edited};
    const Cast *before = game_world(original)->cast;
    const Cast *now = game_world(edited)->cast;
    for (int i = 0; i < now->count; i++) {
        const int old = cast_find(before, now->species[i]->kind, now->species[i]->name);
        *BT_PUSH(changes->pairs) =
            pair_up(old == NO_SPECIES ? NULL : before->species[old]->tree, now->species[i]->tree);
    }
    return changes;
}

static BtEvent result_now(const BtTrace *trace, BtNodeId node, int32_t turn)
{
    const BtReport report = bt_trace_report(trace, node);
    return report.turn == turn ? report.event : BT_EVENT_NONE;
}

/* The first node that both traces visited with different results. If a descendant of that node also
 * differs, returns the descendant. */
static BtNodeId first_to_differ(const TreePair *pair, const BtTrace *old, const BtTrace *fresh,
                                int32_t turn)
{
    BtNodeId found = BT_NO_NODE;
    for (BtNodeId node = 0; node < (found == BT_NO_NODE ? bt_tree_node_count(pair->fresh)
                                                        : bt_node_end(pair->fresh, found));
         node++) {
        const BtEvent now = result_now(fresh, node, turn);
        const BtEvent before = pair->counterparts[node] == BT_NO_NODE
                                   ? BT_EVENT_NONE
                                   : result_now(old, pair->counterparts[node], turn);
        // Ignore a halted node: a halt is only the result of a difference in another node.
        const bool are_results = now != BT_EVENT_NONE && before != BT_EVENT_NONE &&
                                 now != BT_EVENT_HALTED && before != BT_EVENT_HALTED;
        const bool both_failed =
            (now == BT_EVENT_FAILED || now == BT_EVENT_IF_FALSE || now == BT_EVENT_WHILE_FALSE) &&
            (before == BT_EVENT_FAILED || before == BT_EVENT_IF_FALSE ||
             before == BT_EVENT_WHILE_FALSE);
        if (are_results && now != before && !both_failed)
            found = node;
    }
    return found;
}

static void note_actor(NodeChanges *changes, Actor *actor)
{
    World *world = game_world(changes->edited);
    const TreePair *pair = &changes->pairs.items[actor->species];
    const ActorHistory *history = game_history(changes->edited, actor);
    if (!pair->fresh || !history || !history->trace ||
        species_of(world, actor)->tree != pair->fresh)
        return;
    for (BtNodeId node = 0; node < bt_tree_node_count(pair->fresh); node++)
        pair->is_reached[node] |= bt_trace_report(history->trace, node).event != BT_EVENT_NONE;

    World *old_world = game_world(changes->original);
    Actor *twin = world_actor(old_world, actor->id);
    const ActorHistory *old = twin && species_of(old_world, twin)->tree == pair->old
                                  ? game_history(changes->original, twin)
                                  : NULL;
    const BtNodeId node = old && old->trace && !changes->heading
                              ? first_to_differ(pair, old->trace, history->trace, world->turn)
                              : BT_NO_NODE;
    if (node == BT_NO_NODE)
        return;
    BtText heading = {0};
    bt_text_format(&heading, "The first node whose result differed, on turn %d, for ", world->turn);
    add_exact_phrase(&heading, world, actor);
    changes->heading = bt_text_take(&heading);
    changes->before = explain_node(old_world, twin, old, pair->counterparts[node]);
    changes->after = explain_node(world, actor, history, node);
}

void node_changes_note_turn(NodeChanges *changes)
{
    const World *world = game_world(changes->edited);
    for (int slot = 0; slot < world->actors.count; slot++) // the dead may have acted in this turn
        note_actor(changes, &world->actors.items[slot]);
}

/* The node's type and fields, without its children. */
static char *own_text(const BtTree *tree, BtNodeId node)
{
    BtText text = {0};
    bt_text_add(&text, bt_node_type(tree, node)->name);
    int count = 0;
    const BtWrittenField *fields = bt_node_fields(tree, node, &count);
    for (int i = 0; i < count; i++) {
        bt_text_add(&text, fields[i].name);
        bt_text_add_owned(&text, bt_json_print(fields[i].value));
    }
    return bt_text_take(&text);
}

static bool is_edited(const TreePair *pair, BtNodeId node)
{
    if (pair->counterparts[node] == BT_NO_NODE)
        return true;
    char *before = own_text(pair->old, pair->counterparts[node]);
    char *now = own_text(pair->fresh, node);
    const bool differs = strcmp(before, now) != 0;
    free(before);
    free(now);
    return differs;
}

/* A subtree that several creatures share counts as reached if any of them reached it. */
static bool is_reached_anywhere(const NodeChanges *changes, BtPosition where)
{
    for (const TreePair *pair = changes->pairs.items;
         pair < changes->pairs.items + changes->pairs.count; pair++) {
        for (BtNodeId node = 0; pair->fresh && node < bt_tree_node_count(pair->fresh); node++) {
            const BtPosition other = bt_node_position(pair->fresh, node);
            if (pair->is_reached[node] && other.line == where.line &&
                other.column == where.column && strcmp(other.path, where.path) == 0)
                return true;
        }
    }
    return false;
}

static void add_unreached(BtText *out, const NodeChanges *changes, const TreePair *pair)
{
    for (BtNodeId node = 0; pair->fresh && node < bt_tree_node_count(pair->fresh); node++) {
        const BtPosition where = bt_node_position(pair->fresh, node);
        if (pair->is_reached[node] || bt_node_is_off(pair->fresh, node) || !is_edited(pair, node) ||
            is_reached_anywhere(changes, where))
            continue;
        char *title = bt_node_text(pair->fresh, node);
        BtText line = {0};
        bt_text_add_line(&line, "%s:%d:%d: \"%s\" is edited, but was never reached.", where.path,
                         where.line, where.column, title);
        if (!strstr(bt_text_view(out), line.chars))
            bt_text_add(out, line.chars);
        bt_text_release(&line);
        free(title);
        node = bt_node_end(pair->fresh, node) - 1;
    }
}

char *node_changes_finish(NodeChanges *changes, const char *folder)
{
    BtText out = {0};
    if (changes->heading) {
        bt_text_add_line(&out, "%s:", changes->heading);
        bt_text_add_line(&out, "  Before: %s", changes->before);
        bt_text_add_line(&out, "  With %s: %s", folder, changes->after);
    }
    for (int i = 0; i < changes->pairs.count; i++)
        add_unreached(&out, changes, &changes->pairs.items[i]);
    for (int i = 0; i < changes->pairs.count; i++) {
        free(changes->pairs.items[i].counterparts);
        free(changes->pairs.items[i].is_reached);
    }
    free(changes->pairs.items);
    free(changes->heading);
    free(changes->before);
    free(changes->after);
    free(changes);
    return bt_text_take(&out);
}
