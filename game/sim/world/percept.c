#include "game/sim/world/percept.h"

#include "game/sim/world/world.h"

static BtBelief read_percept(void *host, int id)
{
    const Self *self = host;
    return self->actor->percepts[id];
}

static void forget_percept(void *host, int id)
{
    const Self *self = host;
    self->actor->percepts[id] = (BtBelief){.turn = self->world->turn, .source = BT_SOURCE_TREE};
}

#define SENSED(percept, key_name, kinds, ...) \
    [percept] = {                             \
        .name = (key_name), .id = (percept), .holds = (kinds), .read = read_percept, __VA_ARGS__}
#define REMEMBERED(percept, name, kinds, ...) \
    SENSED(percept, name, kinds, .forget = forget_percept, __VA_ARGS__)

/* Saves store percepts and sources by these names. */
const BtHostKey percept_keys[PERCEPT_COUNT] = {
    SENSED(PERCEPT_ENEMY, "enemy", BT_KINDS(BT_ENTITY), .when_unset = "it perceived no enemy",
           .when_set = "it perceived {value}", .doc = "The nearest enemy that it perceives now."),
    SENSED(PERCEPT_FRIEND, "friend", BT_KINDS(BT_ENTITY), .when_unset = "it perceived no friend",
           .when_set = "it perceived {value}", .doc = "The nearest friend that it perceives now."),
    SENSED(PERCEPT_HURT_FRIEND, "hurt_friend", BT_KINDS(BT_ENTITY),
           .when_unset = "it perceived no wounded friend",
           .when_set = "it perceived that {value} was wounded",
           .doc = "The nearest wounded friend that it perceives now."),
    SENSED(PERCEPT_PLAYER, "player", BT_KINDS(BT_ENTITY),
           .when_unset = "it did not perceive the player", .when_set = "it perceived {value}",
           .doc = "The player, while it perceives them."),
    SENSED(PERCEPT_OWNER, "owner", BT_KINDS(BT_ENTITY),
           .when_unset = "it did not perceive its owner", .when_set = "it perceived its owner",
           .doc = "For a pet: the player, while it perceives them."),
    SENSED(PERCEPT_FOOD, "food", BT_KINDS(BT_ENTITY), .when_unset = "it perceived no food",
           .when_set = "it perceived {value}", .doc = "The nearest food that it perceives now."),
    SENSED(PERCEPT_ITEM, "item", BT_KINDS(BT_ENTITY), .when_unset = "it perceived no item",
           .when_set = "it perceived {value}",
           .doc = "The nearest item of any kind that it perceives now."),
    SENSED(PERCEPT_DOOR, "door", BT_KINDS(BT_PLACE), .when_unset = "it perceived no door",
           .when_set = "it perceived a door at {value}",
           .doc = "The nearest door that it perceives now, open or not."),
    SENSED(PERCEPT_SCENT, "scent", BT_KINDS(BT_PLACE), .when_unset = "it smelt no trail",
           .when_set = "it smelt a trail to {value}",
           .doc = "The next cell along the player's scent trail, if the creature is on or beside "
                  "that trail."),
    REMEMBERED(PERCEPT_LAST_ENEMY, "last_enemy", BT_KINDS(BT_PLACE),
               .when_unset = "it remembered no enemy",
               .when_set = "it had perceived an enemy at {value}",
               .doc = "Where it last perceived an enemy."),
    REMEMBERED(PERCEPT_GLIMPSE, "glimpse", BT_KINDS(BT_PLACE),
               .when_unset = "it had glimpsed nothing",
               .when_set = "it glimpsed something at {value}",
               .doc = "Where the creature saw an enemy while it was suspicious but not yet alert."),
    REMEMBERED(PERCEPT_NOISE, "noise", BT_KINDS(BT_PLACE), .when_unset = "it remembered no noise",
               .when_set = "it heard a noise at {value}",
               .doc = "Where the latest sound came from."),
    REMEMBERED(PERCEPT_ATTACKER, "attacker", BT_KINDS(BT_ENTITY),
               .when_unset = "nobody had hurt it lately", .when_set = "{value} hurt it",
               .doc = "Who last hurt it, and from where."),
    REMEMBERED(PERCEPT_RUMOR, "rumor", BT_SOMEWHERE,
               .when_unset = "nobody had told it anything lately",
               .when_set = "a friend shouted about {value}",
               .doc = "What a friend last shouted about. The information may be wrong."),
    REMEMBERED(PERCEPT_THIEF, "thief", BT_KINDS(BT_ENTITY), .when_unset = "it had seen no theft",
               .when_set = "it saw {value} steal", .doc = "Whom it last saw stealing."),
    REMEMBERED(PERCEPT_ORDER, "order", BT_KINDS(BT_TEXT), .when_unset = "it had no order",
               .when_set = "it was ordered to {value}", .range = {.texts = order_names},
               .doc = "The last order from a pet's owner: 'follow', 'stay', 'attack' or 'fetch'. "
                      "This key does not expire."),
    REMEMBERED(PERCEPT_ORDER_TARGET, "order_target", BT_KINDS(BT_ENTITY),
               .when_unset = "it had no target from its owner",
               .doc = "Whom it was told to attack, or what to fetch."),
    REMEMBERED(PERCEPT_SUMMONER, "summoner", BT_KINDS(BT_ENTITY),
               .when_unset = "it knew of no summoner",
               .doc = "Who spawned or summoned the creature. This key does not expire."),
};

const BtSourceName source_names[] = {
    [SOURCE_BODY - BT_SOURCE_HOST] = {"body", "felt", .is_routine = true},
    [SOURCE_EYE - BT_SOURCE_HOST] = {"eye", "seen"},
    [SOURCE_EAR - BT_SOURCE_HOST] = {"ear", "heard"},
    [SOURCE_NOSE - BT_SOURCE_HOST] = {"nose", "smelt"},
    [SOURCE_TOUCH - BT_SOURCE_HOST] = {"touch", "touched"},
    [SOURCE_PAIN - BT_SOURCE_HOST] = {"pain", "felt as pain"},
    [SOURCE_WORD - BT_SOURCE_HOST] = {"word", "told"},
    [SOURCE_OWNER - BT_SOURCE_HOST] = {"owner", "ordered"},
    [SOURCE_CLOCK - BT_SOURCE_HOST] = {"clock", "known", .is_routine = true},
    [SOURCE_DEATH - BT_SOURCE_HOST] = {"death", "seen to die", .unsets = true},
    [SOURCE_ABSENCE - BT_SOURCE_HOST] = {"absence", "found to be gone", .unsets = true},
    [SOURCE_STAIRS - BT_SOURCE_HOST] = {"stairs", "left on another level", .unsets = true},
    [SOURCE_SPREAD - BT_SOURCE_HOST] = {"spread", "spread from a neighbour"},
    [SOURCE_END - BT_SOURCE_HOST] = {0},
};
