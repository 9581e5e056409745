/* The read-only keys that the game gives every tree. */
#include "game/leaves/leaves.h"
#include "game/sim/senses.h"

/* The keys that are read straight from the body or the clock. They follow the stored percepts. */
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
        return bt_text(body_names[actor->body]);
    case FACT_AWARENESS:
        return bt_number(actor->awareness);
    case FACT_ALERTNESS:
        return bt_text(alertness_names[actor->alertness]);
    case FACT_TURN:
        return bt_number(world->turn);
    default:
        return bt_number(world_hour(world));
    }
}

static BtBelief read_key(void *host, int id)
{
    const Self *self = host;
    if (id < PERCEPT_COUNT)
        return self->actor->percepts[id];
    const int source = id == FACT_HOME   ? BT_SOURCE_FIRST_VALUE
                       : id >= FACT_TURN ? SOURCE_CLOCK
                                         : SOURCE_BODY;
    return (BtBelief){
        .value = fact_value(self->world, self->actor, (Fact)id),
        .turn = self->world->turn,
        .source = (uint16_t)source,
    };
}

static void forget_key(void *host, int id)
{
    const Self *self = host;
    self->actor->percepts[id] = (BtBelief){0};
}

#define KEY(key_name, key_id, kind, ...)                                                   \
    {                                                                                      \
        .name = (key_name), .id = (key_id), .holds = (kind), .read = read_key, __VA_ARGS__ \
    }
#define MEMORY(key_name, key_id, kind, ...) \
    KEY(key_name, key_id, kind, .forget = forget_key, __VA_ARGS__)
#define NUMBER BT_KINDS(BT_NUMBER)
#define TEXT BT_KINDS(BT_TEXT)
#define PLACE BT_KINDS(BT_PLACE)
#define ENTITY BT_KINDS(BT_ENTITY)

static const BtHostKey keys[] = {
    KEY("enemy", PERCEPT_ENEMY, ENTITY, .when_unset = "it perceived no enemy",
        .doc = "The nearest enemy that it perceives now."),
    KEY("friend", PERCEPT_FRIEND, ENTITY, .when_unset = "it perceived no friend",
        .doc = "The nearest friend that it perceives now."),
    KEY("hurt_friend", PERCEPT_HURT_FRIEND, ENTITY, .when_unset = "it perceived no wounded friend",
        .doc = "The nearest wounded friend that it perceives now."),
    KEY("player", PERCEPT_PLAYER, ENTITY, .when_unset = "it did not perceive the player",
        .doc = "The player, while it perceives them."),
    KEY("owner", PERCEPT_OWNER, ENTITY, .when_unset = "it did not perceive its owner",
        .doc = "For a pet: the player, while it perceives them."),
    KEY("food", PERCEPT_FOOD, ENTITY, .when_unset = "it perceived no food",
        .doc = "The nearest food that it perceives now."),
    KEY("item", PERCEPT_ITEM, ENTITY, .when_unset = "it perceived no item",
        .doc = "The nearest item of any kind that it perceives now."),
    KEY("door", PERCEPT_DOOR, PLACE, .when_unset = "it perceived no door",
        .doc = "The nearest door that it perceives now, open or not."),
    KEY("scent", PERCEPT_SCENT, PLACE, .when_unset = "it smelt no trail",
        .doc = "Where the player's trail, under or beside it, leads next."),
    MEMORY("last_enemy", PERCEPT_LAST_ENEMY, PLACE, .when_unset = "it remembered no enemy",
           .doc = "Where it last perceived an enemy."),
    MEMORY("glimpse", PERCEPT_GLIMPSE, PLACE, .when_unset = "it had glimpsed nothing",
           .doc = "Where it saw something while only suspicious."),
    MEMORY("noise", PERCEPT_NOISE, PLACE, .when_unset = "it remembered no noise",
           .doc = "Where the latest sound came from."),
    MEMORY("attacker", PERCEPT_ATTACKER, ENTITY, .when_unset = "nobody had hurt it lately",
           .doc = "Who last hurt it, and from where."),
    MEMORY("rumor", PERCEPT_RUMOR, BT_SOMEWHERE, .when_unset = "nobody had told it anything",
           .doc = "What a friend last shouted about. It may be wrong."),
    MEMORY("thief", PERCEPT_THIEF, ENTITY, .when_unset = "it had seen no theft",
           .doc = "Whom it last saw stealing."),
    MEMORY("order", PERCEPT_ORDER, TEXT, .when_unset = "it had no order",
           .doc = "Its owner's last order: 'follow', 'stay', 'attack' or 'fetch'. It never fades."),
    MEMORY("order_target", PERCEPT_ORDER_TARGET, ENTITY,
           .when_unset = "it had no target from its owner",
           .doc = "Whom it was told to attack, or what to fetch."),
    KEY("hp", FACT_HP, NUMBER, .doc = "Its health."),
    KEY("max_hp", FACT_MAX_HP, NUMBER, .doc = "Its full health."),
    KEY("home", FACT_HOME, PLACE, .doc = "Where it started."),
    KEY("self", FACT_SELF, ENTITY, .doc = "Itself, as others would know it."),
    KEY("body", FACT_BODY, TEXT, .choices = body_names,
        .doc = "'ready', 'asleep', 'winding_up', 'stunned' or 'dead'."),
    KEY("awareness", FACT_AWARENESS, NUMBER,
        .doc = "From 0 to 100: how sure it is that an enemy is about."),
    KEY("alertness", FACT_ALERTNESS, TEXT, .choices = alertness_names,
        .doc = "'unaware', 'suspicious' or 'alert'."),
    KEY("turn", FACT_TURN, NUMBER, .doc = "The world's turn."),
    KEY("hour", FACT_HOUR, NUMBER, .doc = "The time of day, from 0 to 23. An hour is 25 turns."),
};

Percept percept_of_key(const BtHostKey *key)
{
    return key->id < PERCEPT_COUNT ? (Percept)key->id : PERCEPT_COUNT;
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
    if (entity_item(id, &item))
        return item_names[item];
    const Actor *actor = world_actor(self->world, id);
    return actor ? actor_name(self->world, actor) : "someone";
}

/* In the order of Source. */
static const BtSourceName sources[] = {
    {"body", "felt"},
    {"eye", "seen"},
    {"ear", "heard"},
    {"nose", "smelt"},
    {"touch", "touched"},
    {"pain", "felt as pain"},
    {"word", "told by a friend"},
    {"owner", "ordered"},
    {"clock", "known"},
    {0},
};

static void add_texts(BtRegistry *registry, const char *const *texts)
{
    for (; *texts; texts++)
        bt_registry_text(registry, *texts);
}

void add_percepts(BtRegistry *registry)
{
    for (int i = 0; i < BT_COUNT(keys); i++)
        bt_registry_add_key(registry, &keys[i]);
    bt_registry_set_hooks(registry, &(BtHooks){shared_key, entity_name, sources});
    add_texts(registry, body_names);
    add_texts(registry, alertness_names);
    add_texts(registry, order_names);
}
