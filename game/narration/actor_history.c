#include "game/narration/actor_history.h"

static void dossier_destroy(Dossier *dossier)
{
    if (dossier)
        bt_trace_destroy(dossier->trace);
    free(dossier);
}

Dossier *dossier_find(const Dossiers *dossiers, const Actor *actor)
{
    const int slot = actor_slot(actor->id);
    Dossier *dossier = slot < dossiers->count ? dossiers->items[slot] : NULL;
    return dossier && dossier->id == actor->id ? dossier : NULL;
}

Dossier *dossier_open(Dossiers *dossiers, const World *world, const Actor *actor)
{
    Dossier *dossier = dossier_find(dossiers, actor);
    if (!dossier) {
        while (dossiers->count <= actor_slot(actor->id))
            *BT_PUSH(*dossiers) = NULL;
        dossier_close(dossiers, actor);
        dossier = dossiers->items[actor_slot(actor->id)] = bt_allocate(1, sizeof *dossier);
        dossier->id = actor->id;
    }
    const BtTree *tree = species_of(world, actor)->tree;
    if (tree && !dossier->trace)
        dossier->trace = bt_trace_create(tree);
    return dossier;
}

void dossier_close(Dossiers *dossiers, const Actor *actor)
{
    const int slot = actor_slot(actor->id);
    if (slot < dossiers->count) {
        dossier_destroy(dossiers->items[slot]);
        dossiers->items[slot] = NULL;
    }
}

const char *branch_label(const BtTree *tree, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return "nothing";
    const char *label = bt_node_label(tree, node);
    for (; node > 0; node = bt_node_parent(tree, node)) {
        if (bt_node_name(tree, node))
            label = bt_node_name(tree, node);
    }
    return label;
}

void dossier_note(Dossier *dossier, const World *world, const Actor *actor, Go go)
{
    dossier->last = go;
    dossier->last_turn = world->turn;
    if (go.idle != IDLE_NOT)
        return;
    dossier->last_deed = go;
    dossier->last_deed_turn = world->turn;
    if (!go.has_thought)
        return;
    bt_trace_digest(dossier->trace);
    const char *branch =
        branch_label(species_of(world, actor)->tree, bt_trace_decider(dossier->trace));
    dossier->recent[dossier->recent_count++ % RECENT_GOES] =
        (RecentGo){world->turn, branch, go.deed.kind, actor->at};
}

const RecentGo *dossier_recent(const Dossier *dossier, int age)
{
    if (!dossier || age >= dossier->recent_count || age >= RECENT_GOES)
        return NULL;
    return &dossier->recent[(dossier->recent_count - 1 - age) % RECENT_GOES];
}

Dossiers dossiers_copy(const Dossiers *dossiers)
{
    Dossiers copy = {bt_allocate(dossiers->count, sizeof(Dossier *)), dossiers->count,
                     dossiers->count};
    for (int i = 0; i < dossiers->count; i++) {
        const Dossier *dossier = dossiers->items[i];
        if (!dossier)
            continue;
        copy.items[i] = bt_duplicate(dossier, 1, sizeof *dossier);
        copy.items[i]->trace = dossier->trace ? bt_trace_copy(dossier->trace) : NULL;
    }
    return copy;
}

size_t dossiers_size(const Dossiers *dossiers)
{
    size_t size = (size_t)dossiers->count * sizeof(Dossier *);
    for (int i = 0; i < dossiers->count; i++) {
        const Dossier *dossier = dossiers->items[i];
        if (dossier)
            size += sizeof *dossier + (dossier->trace ? bt_trace_size(dossier->trace) : 0);
    }
    return size;
}

void dossiers_release(Dossiers *dossiers)
{
    for (int i = 0; i < dossiers->count; i++)
        dossier_destroy(dossiers->items[i]);
    free(dossiers->items);
    *dossiers = (Dossiers){0};
}
