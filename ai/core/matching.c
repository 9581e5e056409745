#include "ai/core/matching.h"

#include "ai/base/random.h"

#include <stdlib.h>
#include <string.h>

/* The old tree or the new one, with hashes to match nodes by. */
typedef struct {
    const BtTree *tree;
    BtNodeId *match;
    uint64_t *names;    // a hash of each node's name and type; 0 if unnamed
    uint64_t *contents; // a hash of each node's subtree, without names
} Side;

static uint64_t hash_json(uint64_t hash, const BtJson *json)
{
    uint64_t bits = json->truth;
    if (json->type == BT_JSON_NUMBER)
        memcpy(&bits, &json->number, sizeof bits);
    hash = bt_hash(hash, json->text ? bt_symbol(json->text) : bits);
    BT_EACH_JSON (item, json)
        hash = hash_json(hash, item);
    return hash;
}

static Side side_for(const BtTree *tree)
{
    const int count = tree->nodes.count;
    const Side side = {tree, bt_allocate(count, sizeof *side.match),
                       bt_allocate(count, sizeof *side.names),
                       bt_allocate(count, sizeof *side.contents)};
    for (BtNodeId id = count - 1; id >= 0; id--) {
        const BtNodeSource *source = &tree->sources[id];
        uint64_t hash = bt_symbol(bt_node_type(tree, id)->name);
        side.match[id] = BT_NO_NODE;
        side.names[id] = source->name ? bt_hash(hash, bt_symbol(source->name)) : 0;
        for (const BtWrittenField *field = source->fields;
             field && field < source->fields + source->field_count; field++) {
            if (strcmp(field->name, "name") != 0)
                hash = hash_json(bt_hash(hash, bt_symbol(field->name)), field->value);
        }
        BT_EACH_FROM (below, tree, id + 1, bt_node_end(tree, id))
            hash = bt_hash(hash, side.contents[below->id]);
        side.contents[id] = hash;
    }
    return side;
}

static bool try_pair(const Side *old, BtNodeId a, const Side *next, BtNodeId b)
{
    if (old->match[a] != BT_NO_NODE || next->match[b] != BT_NO_NODE ||
        bt_node_type(old->tree, a) != bt_node_type(next->tree, b))
        return false;
    old->match[a] = b;
    next->match[b] = a;
    return true;
}

typedef struct {
    uint64_t mark;
    const Side *side;
    BtNodeId node;
} Marked;

static int by_mark(const void *a, const void *b)
{
    const uint64_t one = ((const Marked *)a)->mark;
    const uint64_t other = ((const Marked *)b)->mark;
    return (one > other) - (one < other);
}

/* Pairs the nodes whose hash occurs exactly once in each tree. */
static void pair_unique(const Side *old, const uint64_t *old_marks, const Side *next,
                        const uint64_t *next_marks)
{
    const int old_count = old->tree->nodes.count;
    const int count = old_count + next->tree->nodes.count;
    Marked *all = bt_allocate(count, sizeof *all);
    for (int i = 0; i < count; i++)
        all[i] = i < old_count ? (Marked){old_marks[i], old, i}
                               : (Marked){next_marks[i - old_count], next, i - old_count};
    qsort(all, (size_t)count, sizeof *all, by_mark);

    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].mark == all[first].mark)
            end++;
        if (all[first].mark == 0 || end - first != 2 || all[first].side == all[first + 1].side)
            continue;
        const int old_at = all[first].side == old ? first : first + 1;
        try_pair(old, all[old_at].node, next, all[2 * first + 1 - old_at].node);
    }
    bt_free(all);
}

/* A node's children, its services, or the nodes in its `finally`. */
typedef struct {
    const Side *side;
    BtNodeId first, end;
} Siblings;

typedef enum {
    LIKENESS_NAME,
    LIKENESS_CONTENT,
    LIKENESS_TYPE, // nodes of the same type match, unless both have names
    LIKENESS_ANY,
} Likeness;

static bool are_alike(const Side *old, BtNodeId a, const Side *next, BtNodeId b, Likeness likeness)
{
    switch (likeness) {
    case LIKENESS_NAME:
        return old->names[a] != 0 && old->names[a] == next->names[b];
    case LIKENESS_CONTENT:
        return old->contents[a] == next->contents[b];
    default:
        return likeness == LIKENESS_ANY || old->names[a] == 0 || next->names[b] == 0;
    }
}

static int count_of(Siblings siblings)
{
    int count = 0;
    BT_EACH_FROM (sibling, siblings.side->tree, siblings.first, siblings.end)
        count++;
    return count;
}

static void pair_in_place(Siblings old, Siblings next, Likeness likeness)
{
    if (count_of(old) != count_of(next))
        return;
    BtNodeId opposite = next.first;
    BT_EACH_FROM (node, old.side->tree, old.first, old.end) {
        if (are_alike(old.side, node->id, next.side, opposite, likeness))
            try_pair(old.side, node->id, next.side, opposite);
        opposite = bt_node_end(next.side->tree, opposite);
    }
}

static void pair_in_order(Siblings old, Siblings next, Likeness likeness)
{
    BT_EACH_FROM (node, old.side->tree, old.first, old.end) {
        if (old.side->match[node->id] != BT_NO_NODE ||
            (likeness == LIKENESS_NAME && old.side->names[node->id] == 0))
            continue;
        BT_EACH_FROM (candidate, next.side->tree, next.first, next.end) {
            if (are_alike(old.side, node->id, next.side, candidate->id, likeness) &&
                try_pair(old.side, node->id, next.side, candidate->id))
                break;
        }
    }
}

static void pair_siblings(Siblings old, Siblings next)
{
    pair_in_order(old, next, LIKENESS_NAME);
    pair_in_place(old, next, LIKENESS_CONTENT);
    pair_in_order(old, next, LIKENESS_CONTENT);
    pair_in_place(old, next, LIKENESS_ANY);
    pair_in_order(old, next, LIKENESS_TYPE);
}

BtNodeId *bt_match_nodes(const BtTree *from, const BtTree *to)
{
    const Side old = side_for(from);
    const Side next = side_for(to);
    pair_unique(&old, old.names, &next, next.names);
    pair_unique(&old, old.contents, &next, next.contents);
    try_pair(&old, 0, &next, 0);
    for (BtNodeId id = 0; id < from->nodes.count; id++) {
        if (old.match[id] == BT_NO_NODE)
            continue;
        const BtNode *a = bt_node_at(from, id);
        const BtNode *b = bt_node_at(to, old.match[id]);
        pair_siblings((Siblings){&old, a->id + 1, a->first_final},
                      (Siblings){&next, b->id + 1, b->first_final});
        pair_siblings((Siblings){&old, a->first_final, a->first_child},
                      (Siblings){&next, b->first_final, b->first_child});
        pair_siblings((Siblings){&old, a->first_child, a->end},
                      (Siblings){&next, b->first_child, b->end});
    }

    bt_free(old.names);
    bt_free(old.contents);
    bt_free(next.match);
    bt_free(next.names);
    bt_free(next.contents);
    return old.match;
}
