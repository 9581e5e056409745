/* Abilities as loaded from files: each is a list of effects. They are immutable, and live as long
 * as their species. The code that applies them is in ../rules/. */
#ifndef GAME_SIM_WORLD_ABILITY_H
#define GAME_SIM_WORLD_ABILITY_H

#include "game/sim/world/level.h"

#include <bestiary/tools.h>

/* A field that takes an expression. */
typedef struct {
    const BtJson *json; // NULL if omitted; must come first, so that a BtParam can fill it in
    const BtParam *param;
    const BtTree *tree; // the tree whose keys the expression was compiled against
    BtExpr expression;
} Formula;

/* The extra names that a formula can use, such as `it`. */
typedef enum {
    GIVEN_IT,
    GIVEN_OTHER,
    GIVEN_AMOUNT,
    GIVEN_EVENT,
} Given;

typedef enum {
    ON_TARGET,
    ON_SELF,
} Recipient;

/* The words that describe an event: `has(event, word)` is true for each of them. */
typedef struct {
    const char *type;   // the effect's type, or "theft"; NULL if there is no event
    const char *status; // the name of the status that the effect gives, or NULL
    const BtJson *tags; // may be NULL
    bool is_melee, is_missile, is_death;
} EventWords;

/* One effect of an ability. */
typedef struct {
    const struct EffectType *type;
    const void *args; // the type's argument struct, with only its constant fields
    Recipient on;
    const BtJson *tags; // a list of words, or NULL
    Formula condition;
    const Formula *formulas; // the fields that are evaluated on each use
    int formula_count;
    const char *written_key; // the blackboard key that the effect sets, or NULL
    const BtJson *json;      // NULL in a built-in ability
} Effect;

typedef enum {
    HITS_ALL,
    HITS_ENEMIES,
    HITS_FRIENDS,
} Hits;

typedef enum {
    SHAPE_CIRCLE,
    SHAPE_CONE,
    SHAPE_LINE,
} Shape;

enum {
    MAX_RADIUS = 20,
    MAX_LOUDNESS = 60,
};

typedef enum {
    ABILITY_BUILT_IN, // a blow, a shot, or the `heal` or `summon` leaf; it has no file
    ABILITY_PERFORMED,
    ABILITY_OFFER,
    ABILITY_TRIGGER,
    ABILITY_OF_ITEM,
    ABILITY_OF_RULE,  // the `does` of an `incoming` or `outgoing` rule
    ABILITY_OF_SPAWN, // the `does` of a `spawn`
} AbilityKind;

typedef struct {
    AbilityKind kind;
    const char *name; // for a trigger: "hurt", "death" and so on
    const BtJson *json;
    const struct Species *owner;
    Formula condition;
    int32_t range, radius, windup, loudness;
    const char *sounds_like; // what the player hears from out of sight, or NULL for nothing
    bool through_walls, missile;
    bool spreads, lands;
    bool is_melee;
    Hits hits;
    Shape shape;
    const char *says, *note;
    // The next three fields are only for an offer: an ability that another actor picks from a menu.
    const char *text;
    const BtJson *then; // the offers that the menu lists next, or NULL if it closes
    bool is_follow_up;  // this offer is listed in some offer's `then`
    const BtJson *does;
    const Effect *effects;
    int count;
} Ability;

typedef struct {
    const Ability *items;
    int count;
} Abilities;

/* A rule in `incoming` or `outgoing`, which changes an effect before it lands. */
typedef struct {
    Ability ability; // has the rule's `if` and `does`
    const struct EffectType *type;
    Formula amount;
} EffectRule;

typedef struct {
    const EffectRule *items;
    int count;
} EffectRules;

typedef enum {
    RULES_OUTGOING,
    RULES_INCOMING,
    RULES_COUNT,
} RuleSide;

typedef enum {
    TRIGGER_TURN,
    TRIGGER_HURT,
    TRIGGER_DEATH,
    TRIGGER_HIT,
    TRIGGER_ENTERED,
    TRIGGER_DEALT,
    TRIGGER_WITNESS,
    TRIGGER_COUNT,
} Trigger;

/* Returns the ability with that name, or NULL. */
const Ability *abilities_find(Abilities abilities, BtSymbol name);

#endif
