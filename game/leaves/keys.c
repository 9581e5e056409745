/* The keys that the game gives every tree: percepts, the actor's own state such as `hp`, and the
 * keys that its pack shares. */
#include "game/leaves/leaves.h"

#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"

#include <string.h>

/* The keys that are read from the actor or the clock. Their ids come after the percepts' ids. */
typedef enum {
    FACT_HP = PERCEPT_COUNT,
    FACT_MAX_HP,
    FACT_HOME,
    FACT_SELF,
    FACT_BODY,
    FACT_AWARENESS,
    FACT_ALERTNESS,
    FACT_TURN,
    FACT_HOUR,
} Fact;

static BtValue fact_value(const World *world, const Actor *actor, Fact fact)
{
    switch (fact) {
    case FACT_HP:
        return bt_number(actor->hp);
    case FACT_MAX_HP:
        return bt_number(actor->max_hp);
    case FACT_HOME:
        return bt_place(actor->home);
    case FACT_SELF:
        return actor_value(world, actor);
    case FACT_BODY:
        return bt_known_text(body_names[actor->body]);
    case FACT_AWARENESS:
        return bt_number(actor->awareness);
    case FACT_ALERTNESS:
        return bt_known_text(alertness_names[actor->alertness]);
    case FACT_TURN:
        return bt_number(world->turn);
    default:
        return bt_number(world_hour(world));
    }
}

static BtBelief read_fact(void *host, int id)
{
    const Self *self = host;
    const int source = id == FACT_HOME   ? BT_SOURCE_FIRST_VALUE
                       : id >= FACT_TURN ? SOURCE_CLOCK
                                         : SOURCE_BODY;
    return (BtBelief){
        .value = fact_value(self->world, self->actor, (Fact)id),
        .turn = self->world->turn,
        .source = (uint16_t)source,
    };
}

#define KEY(key_name, key_id, kind, ...)                                                    \
    {                                                                                       \
        .name = (key_name), .id = (key_id), .holds = (kind), .read = read_fact, __VA_ARGS__ \
    }
#define NUMBER BT_KINDS(BT_NUMBER)
#define TEXT BT_KINDS(BT_TEXT)
#define PLACE BT_KINDS(BT_PLACE)
#define ENTITY BT_KINDS(BT_ENTITY)

static const BtHostKey facts[] = {
    KEY("hp", FACT_HP, NUMBER, .range = {1, MAX_HP}, .doc = "Its health."),
    KEY("max_hp", FACT_MAX_HP, NUMBER, .range = {1, MAX_HP}, .doc = "Its full health."),
    KEY("home", FACT_HOME, PLACE, .doc = "Where it started."),
    KEY("self", FACT_SELF, ENTITY, .doc = "The creature itself, as an entity."),
    KEY("body", FACT_BODY, TEXT, .choices = body_names,
        .doc =
            "The creature's physical state: 'ready', 'asleep', 'winding_up', 'stunned' or 'dead'."),
    KEY("awareness", FACT_AWARENESS, NUMBER, .range = {0, MAX_AWARENESS},
        .doc = "How sure the creature is that an enemy is near, from 0 to 100."),
    KEY("alertness", FACT_ALERTNESS, TEXT, .choices = alertness_names,
        .doc = "'unaware', 'suspicious' or 'alert'."),
    KEY("turn", FACT_TURN, NUMBER, .range = {0, BT_LARGEST}, .doc = "The world's turn."),
    KEY("hour", FACT_HOUR, NUMBER, .range = {0, HOURS_PER_DAY - 1},
        .doc = "The time of day, from 0 to 23. An hour is 25 turns."),
};

BtValue body_key(const World *world, const Actor *actor, const char *name)
{
    for (int i = 0; i < BT_COUNT(facts); i++) {
        if (strcmp(facts[i].name, name) == 0)
            return fact_value(world, actor, (Fact)facts[i].id);
    }
    return bt_unset();
}

static BtBelief *shared_key(void *host, BtSymbol name, bool for_writing)
{
    const Self *self = host;
    PackKey *entry = pack_key(self->world, self->actor, name);
    if (entry && for_writing)
        entry->writer = self->actor->id;
    return entry ? &entry->belief : NULL;
}

static const char *entity_name(void *host, uint32_t id)
{
    const Self *self = host;
    Item item = 0;
    if (entity_item(self->world, id, &item))
        return item_of(self->world, item)->name;
    const Actor *actor = world_actor(self->world, id);
    if (!actor)
        return "someone";
    BtText *label = &self->world->cache->label;
    bt_text_clear(label);
    add_actor_label(label, self->world, actor);
    return bt_text_view(label);
}

static const char *entity_phrase(void *host, uint32_t id)
{
    const Self *self = host;
    const Actor *actor = world_actor(self->world, id);
    Item item = 0;
    const bool takes_article = entity_item(self->world, id, &item) || (actor && !actor->name);
    char *name = bt_duplicate_text(entity_name(host, id));
    BtText *phrase = &self->world->cache->label;
    bt_text_clear(phrase);
    bt_text_format(phrase, "%s%s", takes_article && !strchr(name, '#') ? "the " : "", name);
    free(name);
    return bt_text_view(phrase);
}

static BtValue own_value(void *host)
{
    const Self *self = host;
    return actor_value(self->world, self->actor);
}

static bool is_walkable(void *host, BtPlace place)
{
    const Self *self = host;
    return can_enter(self->world, self->actor, place);
}

static void add_texts(BtRegistry *registry, const char *const *texts)
{
    for (; *texts; texts++)
        bt_registry_text(registry, *texts);
}

void add_keys(BtRegistry *registry)
{
    for (Percept percept = 0; percept < PERCEPT_COUNT; percept++)
        bt_registry_add_key(registry, &percept_keys[percept]);
    for (int i = 0; i < BT_COUNT(facts); i++)
        bt_registry_add_key(registry, &facts[i]);
    bt_registry_set_hooks(registry,
                          &(BtHooks){shared_key, entity_name, source_names, own_value, is_walkable,
                                     shown_key, &table_hooks, entity_phrase});
    add_texts(registry, body_names);
    add_texts(registry, alertness_names);
    add_texts(registry, order_names);
    add_texts(registry, terrain_names);
}
