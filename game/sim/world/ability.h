/* What can happen in the world, as files give it: abilities, each a list of consequences. They
 * never change, and last as long as their species. What they do is in ../rules/. */
#ifndef GAME_SIM_WORLD_ABILITY_H
#define GAME_SIM_WORLD_ABILITY_H

#include "game/sim/world/level.h"

#include <bestiary/ai.h>

/* A field that takes an expression. */
typedef struct {
    const BtJson *json; // NULL if it was left out; first, so that a BtParam can fill it in
    const BtParam *param;
    BtExpr expression;
} Formula;

/* The names that a formula may be given, by position. */
typedef enum {
    GIVEN_IT,
    GIVEN_OTHER,
    GIVEN_AMOUNT,
} Given;

typedef enum {
    ON_TARGET,
    ON_SELF,
} Recipient;

/* A first value for a key of something that is spawned. */
typedef struct {
    const char *key;
    Formula value;
} Assignment;

/* It has the fields of every type, of which each reads a few. */
typedef struct {
    const BtJson *json;
    int type; // its row in effect_types
    Recipient on;
    Formula condition;
    Formula amount, turns, steps, count, loudness, about, value, lasts;
    const char *name, *creature, *object, *item, *key, *note;
    int outcome; // 0 for won, 1 for died
    Terrain terrain;
    const BtJson *blackboard;
    Assignment *assignments;
    int assignment_count;
} Effect;

typedef enum {
    HITS_ALL,
    HITS_ENEMIES,
    HITS_FRIENDS,
} Hits;

enum {
    MAX_RADIUS = 20,
    MAX_PUSH = 64,
};

typedef struct {
    const char *name; // a trigger's is that of its occasion
    const BtJson *json;
    const BtTree *tree; // of its file, with which its formulas were compiled
    const struct Species *owner;
    Formula condition;
    int32_t range, radius, windup, loudness;
    bool through_walls, missile;
    bool spreads, lands;
    bool is_trigger;
    Hits hits;
    const char *says, *note;
    const BtJson *does;
    Effect *effects;
    int count;
} Ability;

typedef struct {
    const Ability *items;
    int count;
} Abilities;

typedef enum {
    TRIGGER_TURN,
    TRIGGER_HURT,
    TRIGGER_DEATH,
    TRIGGER_HIT,
    TRIGGER_ENTERED,
    TRIGGER_COUNT,
} Trigger;

/* By its name's symbol; NULL if there is none. */
const Ability *abilities_find(Abilities abilities, BtSymbol name);

#endif
