/* Finds how the blackboards of two worlds differ. The trees may differ, so keys are compared by
 * name. Each function returns a text (caller frees), or NULL if there is no difference. */
#include "game/timeline/comparison.h"

#include "game/sim/world/entities.h"
#include "game/sim/world/tables.h"

static bool are_alike(BtBelief a, BtBelief b)
{
    if (a.value.kind != b.value.kind || a.value.kind == BT_UNSET)
        return a.value.kind == b.value.kind;
    if (a.expires != b.expires)
        return false;
    if (a.value.kind != BT_ENTITY)
        return bt_value_same(a.value, b.value);
    // The id of a pile of items includes the item's number, which may differ between the worlds.
    const bool are_piles =
        pile_item_number(a.value.entity.id) >= 0 && pile_item_number(b.value.entity.id) >= 0;
    return same_cell(a.value.place, b.value.place) &&
           (are_piles || bt_value_same(a.value, b.value));
}

static void add_belief(BtText *out, const Self *owner, BtBelief belief)
{
    const BtAgent agent = AGENT_OF(owner->world, owner->actor, NULL);
    bt_text_add_owned(out, agent.tree
                               ? bt_value_text(&agent, belief.value)
                               : bt_value_to_json(owner->world->cast->registry, belief.value));
    if (belief.value.kind != BT_UNSET && belief.expires != 0)
        bt_text_format(out, " until turn %d", belief.expires - 1);
}

/* Takes ownership of `start`. */
static char *describe(char *start, const Self *now, BtBelief a, const Self *before, BtBelief b)
{
    BtText text = {0};
    bt_text_add_owned(&text, start);
    add_belief(&text, now, a);
    bt_text_add(&text, "; before, ");
    add_belief(&text, before, b);
    return bt_text_take(&text);
}

static BtBelief belief_of(const Self *owner, const char *key)
{
    const BtAgent agent = AGENT_OF(owner->world, owner->actor, NULL);
    return agent.tree ? bt_board_get(&agent, bt_tree_find_key(agent.tree, key)) : (BtBelief){0};
}

static Words shown_by(const Self *owner)
{
    return traits_of(owner->world, owner->actor)->shows;
}

static BtBelief shown_belief(const Self *owner, const char *key)
{
    return words_have(shown_by(owner), key) ? belief_of(owner, key) : (BtBelief){0};
}

/* Describes the first entry that differs between tables `a` and `b`. A missing entry counts as
 * unset. `start` is a phrase that says whose table it is. Either table may be NULL. */
static char *table_difference(const char *start, const char *name, const Self *now, const Table *a,
                              const Self *before, const Table *b)
{
    const Table *const tables[] = {a, b};
    for (int side = 0; side < BT_COUNT(tables); side++) {
        for (int i = 0; tables[side] && i < tables[side]->count; i++) {
            const BtValue index = tables[side]->indexes[i];
            const BtBelief *in_a = a ? table_find(a, index) : NULL;
            const BtBelief *in_b = b ? table_find(b, index) : NULL;
            if (in_a && in_b && are_alike(*in_a, *in_b))
                continue;
            BtText text = {0};
            bt_text_format(&text, "%s\"%s\", for ", start, name);
            add_belief(&text, side == 0 ? now : before, (BtBelief){index});
            bt_text_add(&text, ", at ");
            return describe(bt_text_take(&text), now, in_a ? *in_a : (BtBelief){0}, before,
                            in_b ? *in_b : (BtBelief){0});
        }
    }
    return NULL;
}

/* Describes how the actor's own table `name` differs between the worlds. Returns NULL if it is the
 * same, or if either world lacks it. */
static char *own_table_difference(const char *start, const char *name, const Self *now,
                                  const Self *before)
{
    const BtKeyInfo key = {.symbol = bt_symbol(name)};
    const Table *a = table_of(now->world, now->actor, &key);
    const Table *b = table_of(before->world, before->actor, &key);
    return a && b ? table_difference(start, name, now, a, before, b) : NULL;
}

char *shown_key_difference(const Self *now, const Self *before)
{
    const Words lists[] = {shown_by(now), shown_by(before)};
    for (int list = 0; list < BT_COUNT(lists); list++) {
        for (int i = 0; i < lists[list].count; i++) {
            const char *key = lists[list].items[i];
            const BtBelief a = shown_belief(now, key);
            const BtBelief b = shown_belief(before, key);
            if (!are_alike(a, b))
                return describe(bt_format("shows \"%s\" as ", key), now, a, before, b);
            char *entry = own_table_difference("shows ", key, now, before);
            if (entry)
                return entry;
        }
    }
    return NULL;
}

char *private_key_difference(const Self *now, const Self *before)
{
    const BtTree *tree = species_of(now->world, now->actor)->tree;
    const BtTree *old_tree = species_of(before->world, before->actor)->tree;
    for (BtKey key = 1; tree && old_tree && key <= bt_tree_own_key_count(tree); key++) {
        const char *name = bt_key_name(tree, key);
        if (bt_tree_find_key(old_tree, name) == BT_NO_KEY)
            continue;
        const BtBelief a = belief_of(now, name);
        const BtBelief b = belief_of(before, name);
        if (!are_alike(a, b))
            return describe(bt_format("has its key \"%s\" at ", name), now, a, before, b);
        char *entry = own_table_difference("has its table ", name, now, before);
        if (entry)
            return entry;
    }
    return NULL;
}

/* The world's key with the same pack, level and name; or NULL. */
static const PackKey *pack_key_like(const World *world, const PackKey *like)
{
    return pack_key(world, &(Actor){.pack = like->pack, .level = like->level}, like->key);
}

/* Returns an unset belief if `entry` is NULL, or has expired. */
static BtBelief pack_belief(const World *world, const PackKey *entry)
{
    const bool is_there =
        entry && (entry->belief.expires == 0 || world->turn < entry->belief.expires);
    return is_there ? entry->belief : (BtBelief){0};
}

/* Returns an actor to pass to the functions that describe a value: `writer` if it exists, or else
 * the world's first actor. */
static Self spokesman(const World *world, ActorId writer)
{
    Actor *actor = world_actor(world, writer);
    return (Self){(World *)world, .actor = actor ? actor : world->actors.items};
}

static char *one_pack_key_difference(const World *now, const World *before, const PackKey *like)
{
    const BtRegistry *registry = now->cast->registry;
    const char *name = bt_registry_text_of(registry, like->key);
    const Self speakers[] = {spokesman(now, like->writer), spokesman(before, like->writer)};
    const PackKey *a = pack_key_like(now, like);
    const PackKey *b = pack_key_like(before, like);
    if (are_alike(pack_belief(now, a), pack_belief(before, b)))
        return table_difference("a pack has its table ", name, &speakers[0], a ? &a->table : NULL,
                                &speakers[1], b ? &b->table : NULL);
    char *start =
        bt_format("\"%s\" of the pack \"%s\" is ", name, bt_registry_text_of(registry, like->pack));
    return describe(start, &speakers[0], pack_belief(now, a), &speakers[1], pack_belief(before, b));
}

char *pack_key_difference(const World *now, const World *before, ActorId *writer)
{
    const World *const worlds[] = {now, before};
    for (int side = 0; side < BT_COUNT(worlds); side++) {
        for (int i = 0; i < worlds[side]->pack_keys.count; i++) {
            const PackKey *entry = &worlds[side]->pack_keys.items[i];
            char *text = one_pack_key_difference(now, before, entry);
            *writer = text ? entry->writer : *writer;
            if (text)
                return text;
        }
    }
    return NULL;
}
