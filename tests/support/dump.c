#include "tests/support/dump.h"

#include "ai/base/text.h"
#include "ai/core/mind.h"
#include "game/sim/world/items.h"
#include "game/sim/world/tables.h"
#include "game/sim/world/world.h"
#include "tests/support/testing.h"

#include <inttypes.h>

typedef struct {
    const char *name;
    size_t offset, size;
    bool is_apart; // not plain bytes, so it is dumped by code of its own, or is no state
} Field;

#define MEMBER_SIZE(Type, member) sizeof(((Type *)0)->member)
#define PLAIN(Type, member)                                               \
    {                                                                     \
#member, offsetof(Type, member), MEMBER_SIZE(Type, member), false \
    }
#define APART(Type, member)                                              \
    {                                                                    \
#member, offsetof(Type, member), MEMBER_SIZE(Type, member), true \
    }

typedef struct {
    const char *name;
    size_t size;
    const Field *fields; // in the struct's order; ends with {0}
} Layout;

static const Field world_fields[] = {
    APART(World, cast),
    PLAIN(World, seed),
    PLAIN(World, turn),
    PLAIN(World, first_hour),
    PLAIN(World, tiers.near),
    PLAIN(World, tiers.far),
    PLAIN(World, tiers.every),
    PLAIN(World, pack_size),
    PLAIN(World, outcome),
    PLAIN(World, is_ghost),
    PLAIN(World, player),
    PLAIN(World, spawned),
    PLAIN(World, level),
    APART(World, levels),
    APART(World, actors),
    APART(World, minds),
    APART(World, pack_keys),
    APART(World, tables),
    APART(World, table_entries),
    APART(World, limits_reached),
    APART(World, cache),
    APART(World, watcher),
    {0},
};

static const Field level_fields[] = {
    PLAIN(Level, width),
    PLAIN(Level, height),
    PLAIN(Level, title),
    PLAIN(Level, intro),
    APART(Level, terrain),
    APART(Level, tiles),
    PLAIN(Level, changes),
    APART(Level, timed),
    APART(Level, fleeting),
    PLAIN(Level, trail),
    {0},
};

static const Field tile_fields[] = {
    PLAIN(Tile, pile.item),     PLAIN(Tile, pile.count),
    PLAIN(Tile, pile.is_owned), PLAIN(Tile, is_dark),
    PLAIN(Tile, blows),         PLAIN(Tile, seen_terrain),
    PLAIN(Tile, seen_item),     {0},
};

static const Field timer_fields[] = {
    PLAIN(TimedTerrain, at),
    PLAIN(TimedTerrain, became),
    PLAIN(TimedTerrain, was),
    PLAIN(TimedTerrain, until),
    {0},
};

static const Field actor_fields[] = {
    PLAIN(Actor, id),
    PLAIN(Actor, number),
    PLAIN(Actor, species),
    PLAIN(Actor, status_count),
    PLAIN(Actor, gone_after),
    PLAIN(Actor, level),
    PLAIN(Actor, at),
    PLAIN(Actor, home),
    PLAIN(Actor, facing),
    PLAIN(Actor, hp),
    PLAIN(Actor, max_hp),
    PLAIN(Actor, energy),
    PLAIN(Actor, body),
    PLAIN(Actor, body_until),
    PLAIN(Actor, aim),
    PLAIN(Actor, awareness),
    PLAIN(Actor, alertness),
    PLAIN(Actor, felt),
    PLAIN(Actor, felt_on),
    PLAIN(Actor, noise_volume),
    PLAIN(Actor, roused_until),

    PLAIN(Actor, name),
    PLAIN(Actor, pack),

    PLAIN(Actor, plan.kind),
    PLAIN(Actor, plan.goal),
    PLAIN(Actor, plan.within),
    PLAIN(Actor, plan.from),
    PLAIN(Actor, plan.next),
    PLAIN(Actor, plan.length),
    PLAIN(Actor, plan.level_changes),
    PLAIN(Actor, plan.used_on),
    PLAIN(Actor, plan.blocked_for),
    PLAIN(Actor, plan.steps),
    APART(Actor, percepts),
    APART(Actor, carried),
    PLAIN(Actor, winding),
    PLAIN(Actor, light),
    PLAIN(Actor, master),
    PLAIN(Actor, quarry),
    PLAIN(Actor, statuses),
    {0},
};

static const Field pack_key_fields[] = {
    PLAIN(PackKey, pack),
    PLAIN(PackKey, key),
    PLAIN(PackKey, level),
    PLAIN(PackKey, writer),
    APART(PackKey, belief),
    APART(PackKey, table),
    {0},
};

static const Layout world_layout = {"world", sizeof(World), world_fields};
static const Layout level_layout = {"level", sizeof(Level), level_fields};
static const Layout tile_layout = {"tile", sizeof(Tile), tile_fields};
static const Layout timer_layout = {"timer", sizeof(TimedTerrain), timer_fields};
static const Layout actor_layout = {"actor", sizeof(Actor), actor_fields};
static const Layout pack_key_layout = {"pack_key", sizeof(PackKey), pack_key_fields};
static const Layout *const layouts[] = {&world_layout, &level_layout, &tile_layout,
                                        &timer_layout, &actor_layout, &pack_key_layout};

static const char *const mark_names[BT_MARK_COUNT] = {"active", "waiting", "succeeded", "failed",
                                                      "detached"};

/* Bytes that lie `stride` apart, in hexadecimal, with a count for a long run. Nothing if all are 0.
 */
static void dump_bytes(BtText *out, const char *owner, const char *name, const uint8_t *bytes,
                       size_t count, size_t stride)
{
    while (count > 0 && bytes[(count - 1) * stride] == 0)
        count--;
    if (count == 0)
        return;
    bt_text_format(out, "%s.%s ", owner, name);
    for (size_t start = 0; start < count;) {
        size_t run = 1;
        while (start + run < count && bytes[(start + run) * stride] == bytes[start * stride])
            run++;
        bt_text_format(out, "%02x", bytes[start * stride]);
        if (run > 2)
            bt_text_format(out, "*%zu ", run);
        start += run > 2 ? run : 1;
    }
    bt_text_add(out, "\n");
}

static void dump_struct(BtText *out, const Layout *layout, const void *subject)
{
    for (const Field *field = layout->fields; field->name; field++) {
        if (!field->is_apart)
            dump_bytes(out, layout->name, field->name, (const uint8_t *)subject + field->offset,
                       field->size, 1);
    }
}

static void dump_belief(BtText *out, const char *owner, const char *name, const BtBelief *belief)
{
    const BtValue value = belief->value;
    if (value.kind == BT_UNSET)
        return;
    if (belief->from != 0)
        bt_text_format(out, "%s.%s from %u\n", owner, name, (unsigned)belief->from);
    const bool has_bits = value.kind != BT_BOOLEAN && value.kind != BT_PLACE;
    const BtPlace place = bt_value_has_place(value) ? value.place : (BtPlace){0};
    bt_text_format(out, "%s.%s kind %d (%d,%d) %" PRIx64 " turn %d-%d source %d writer %d\n", owner,
                   name, value.kind, place.x, place.y,
                   has_bits ? value.symbol : bt_value_holds(value), belief->turn, belief->expires,
                   belief->source, belief->writer);
}

static void dump_mind(BtText *out, const BtAgent *agent)
{
    bt_text_format(out, "mind.random %" PRIx64 "\n", agent->mind->random.state);
    for (BtKey key = 1; key <= agent->tree->own_keys; key++) {
        const BtBelief *belief = bt_own_belief(agent, key);
        dump_belief(out, "key", bt_key_name(agent->tree, key), belief);
        if (belief->value.kind == BT_UNSET && belief->source != BT_SOURCE_FIRST_VALUE)
            bt_text_format(out, "key.%s cleared\n", bt_key_name(agent->tree, key));
    }
    for (BtNodeId id = 0; id < bt_tree_node_count(agent->tree); id++) {
        const BtNode *node = bt_node_at(agent->tree, id);
        for (BtMark mark = 0; mark < BT_MARK_COUNT; mark++) {
            if (bt_has_mark(agent->mind, mark, id))
                bt_text_format(out, "mind.%s %d\n", mark_names[mark], id);
        }
        for (int word = 0; word < node->state_words; word++) {
            if (bt_state_of(agent, node)[word] != 0)
                bt_text_format(out, "mind.state %d[%d] %d\n", id, word,
                               bt_state_of(agent, node)[word]);
        }
    }
}

static void dump_actor(BtText *out, World *world, Actor *actor)
{
    bt_text_format(out, "# %s %d\n", actor_name(world, actor), actor->number);
    dump_struct(out, &actor_layout, actor);
    EACH_ITEM (item, world->cast) {
        if (actor->carried[item] > 0)
            bt_text_format(out, "carried.%s %d\n", item_of(world, item)->name,
                           actor->carried[item]);
    }
    for (Percept percept = 0; percept < PERCEPT_COUNT; percept++)
        dump_belief(out, "percept", percept_keys[percept].name, &actor->percepts[percept]);
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (agent.tree)
        dump_mind(out, &agent);
}

static void dump_level(BtText *out, const Level *level)
{
    const size_t size = (size_t)level_size(level);
    dump_struct(out, &level_layout, level);
    dump_bytes(out, "level", "terrain", level->terrain, size, 1);
    for (const Field *field = tile_fields; field->name; field++)
        dump_bytes(out, "tile", field->name, (const uint8_t *)level->tiles + field->offset, size,
                   sizeof(Tile));
    for (int i = 0; i < level->timed.count; i++)
        dump_struct(out, &timer_layout, &level->timed.items[i]);
    for (int i = 0; i < level->fleeting.count; i++) {
        const FleetingPile *fleeting = &level->fleeting.items[i];
        bt_text_format(out, "fleeting (%d,%d) %d x%d until %d\n", fleeting->at.x, fleeting->at.y,
                       fleeting->pile.item, fleeting->pile.count, fleeting->gone_after);
    }
}

static void dump_table(Table *table, const Actor *owner, void *out)
{
    for (int i = 0; i < table->count; i++) {
        dump_belief(out, "entry", "index", &(BtBelief){table->indexes[i]});
        dump_belief(out, "entry", "belief", &table->beliefs[i]);
    }
}

char *dump_world(World *world)
{
    BtText out = {0};
    dump_struct(&out, &world_layout, world);
    for (int i = 0; i < world->levels.count; i++)
        dump_level(&out, &world->levels.items[i]);
    for (int i = 0; i < world->pack_keys.count; i++) {
        dump_struct(&out, &pack_key_layout, &world->pack_keys.items[i]);
        dump_belief(&out, "pack_key", "belief", &world->pack_keys.items[i].belief);
    }
    for (int i = 0; i < world->actors.count; i++)
        dump_actor(&out, world, &world->actors.items[i]);
    world_visit_tables(world, dump_table, &out);
    return bt_text_take(&out);
}

char *dump_field_names(void)
{
    BtText out = {0};
    for (int i = 0; i < BT_COUNT(layouts); i++) {
        for (const Field *field = layouts[i]->fields; field->name; field++) {
            if (!field->is_apart)
                bt_text_format(&out, "%s.%s\n", layouts[i]->name, field->name);
        }
    }
    static const char *const first_items[] = {"stone", "meat",       "potion", "gold",
                                              "torch", "smoke_bomb", "musk",   "key",
                                              "bow",   "arrow",      "amulet"};
    for (int i = 0; i < BT_COUNT(first_items); i++)
        bt_text_format(&out, "carried.%s\n", first_items[i]);
    for (Percept percept = 0; percept < PERCEPT_COUNT; percept++)
        bt_text_format(&out, "percept.%s\n", percept_keys[percept].name);
    for (BtMark mark = 0; mark < BT_MARK_COUNT; mark++)
        bt_text_format(&out, "mind.%s\n", mark_names[mark]);
    bt_text_add(&out, "mind.state\nlevel.terrain\npack_key.belief\n");
    return bt_text_take(&out);
}

/* A gap is padding if what follows could not have started any earlier. */
static bool is_padding(size_t gap, size_t next_size)
{
    const size_t alignment = next_size & -next_size;
    return gap < (alignment < sizeof(uint64_t) ? alignment : sizeof(uint64_t));
}

void assert_dump_covers_structs(void)
{
    for (int i = 0; i < BT_COUNT(layouts); i++) {
        size_t end = 0;
        for (const Field *field = layouts[i]->fields; field->name; field++) {
            if (!is_padding(field->offset - end, field->size))
                fail_msg("dump.c lacks a member before %s.%s", layouts[i]->name, field->name);
            end = field->offset + field->size;
        }
        if (!is_padding(layouts[i]->size - end, layouts[i]->size))
            fail_msg("dump.c lacks the last member of a %s", layouts[i]->name);
    }
}
