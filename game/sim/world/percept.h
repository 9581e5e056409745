/* Percepts are the beliefs that the senses write. Trees read each percept as a key. */
#ifndef GAME_SIM_WORLD_PERCEPT_H
#define GAME_SIM_WORLD_PERCEPT_H

#include <bestiary/tools.h>

typedef enum {
    // These percepts are rewritten each time the actor perceives, so they hold only what it senses
    // now.
    PERCEPT_ENEMY,
    PERCEPT_FRIEND,
    PERCEPT_HURT_FRIEND,
    PERCEPT_PLAYER,
    PERCEPT_OWNER,
    PERCEPT_FOOD,
    PERCEPT_ITEM,
    PERCEPT_DOOR,
    PERCEPT_SCENT,
    // These percepts expire after the creature's `memory`.
    PERCEPT_LAST_ENEMY,
    PERCEPT_GLIMPSE,
    PERCEPT_NOISE,
    PERCEPT_ATTACKER,
    PERCEPT_RUMOR,
    PERCEPT_THIEF,
    // These percepts never expire.
    PERCEPT_ORDER,
    PERCEPT_ORDER_TARGET,
    PERCEPT_SUMMONER,
    PERCEPT_COUNT,
} Percept;

enum {
    FIRST_REMEMBERED_PERCEPT = PERCEPT_LAST_ENEMY,
    FIRST_STANDING_PERCEPT = PERCEPT_ORDER,
};

/* The blackboard key for each percept. A key's id is its Percept value. */
extern const BtHostKey percept_keys[PERCEPT_COUNT];

typedef enum {
    SOURCE_BODY = BT_SOURCE_HOST,
    SOURCE_EYE,
    SOURCE_EAR,
    SOURCE_NOSE,
    SOURCE_TOUCH,
    SOURCE_PAIN,
    SOURCE_WORD,
    SOURCE_OWNER,
    SOURCE_CLOCK,
    SOURCE_DEATH, // DEATH, ABSENCE and STAIRS are reasons for unsetting a belief
    SOURCE_ABSENCE,
    SOURCE_STAIRS,
    SOURCE_SPREAD, // a table's entry came from a neighbouring cell
    SOURCE_END,
} Source;

/* The name of each Source, indexed from SOURCE_BODY. The list ends with {0}. */
extern const BtSourceName source_names[];

#endif
