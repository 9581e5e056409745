/* Effects are what abilities do. Each type of effect is declared once, beside its code. The loader,
 * the schema, the reference and the descriptions on the screen all read that declaration. */
#ifndef GAME_SIM_RULES_EFFECTS_H
#define GAME_SIM_RULES_EFFECTS_H

#include "game/sim/world/chain.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/world.h"

/* One effect, as it is applied to one target or cell. */
typedef struct {
    World *world;
    Actor *doer;
    Actor *target; // alive, if the type's scope is EACH_TARGET; otherwise it may be NULL
    Cell cell;
    FormulaContext *formulas;
    int events; // how many events this effect has emitted so far
    const AbilityUse *use;
    EventWords event;
    bool is_cancelled; // by an `incoming` or `outgoing` rule
} EffectContext;

/* How often an effect is applied, when its ability covers an area. */
typedef enum {
    EACH_TARGET,
    EACH_CELL,
    ONCE,
} EffectScope;

typedef struct EffectType {
    const char *name;
    const char *doc;
    /* A description for players. {field} is replaced by that field's value. Text in [] is dropped
     * if it names a field that the file omits. */
    const char *summary;
    /* Optional: the summary in the past tense, for explanations. {to} is the target, {n} the final
     * amount, and {what} the actor that was spawned or the key that was written. */
    const char *past;
    const char *in_vain; // optional: why the effect might change nothing
    void (*apply)(EffectContext *context, const void *args);
    EffectScope scope;
    bool is_harmful;
    const char *amount_field; // the field that `incoming` and `outgoing` rules can change, or NULL
    /* Optional: called instead of `apply` if a rule brings the amount to 0 or below. */
    void (*cancel)(EffectContext *context, int32_t amount);
    size_t args_size;
    /* The effect's fields, ending with {0}. If a field names a file, such as a creature's (see its
     * `content`), the loader also loads that file. */
    const BtParam *params;
    /* Optional: returns what is wrong with these fields, or NULL. */
    const char *(*verify)(const void *args, const BtJson *json);
} EffectType;

enum {
    LEFT_OUT = -1, // the value of an optional number that the file leaves out
    LONGEST_DURATION = 1000000,
};

/* An int32_t field that a file may give as an expression. `apply` gets a plain number, and is not
 * called if the expression is unset. */
#define EFFECT_NUMBER(field_name, Args, member, ...)                                           \
    {                                                                                          \
        .name = (field_name), .kind = BT_PARAM_INTEGER, .offset = offsetof(Args, member),      \
        .holds = BT_KINDS(BT_NUMBER), .schema = "{'type': ['integer', 'string']}", __VA_ARGS__ \
    }
/* A BtValue field that a file gives as an expression. It is unset if the file leaves it out. */
#define EFFECT_VALUE(Args, member, kinds, ...) \
    BT_EXPRESSION(Args, member, .holds = (kinds), __VA_ARGS__)
/* Declares an optional "turns" field. `Args` must have a member called `turns`. */
#define EFFECT_DURATION(Args, text) \
    EFFECT_NUMBER("turns", Args, turns, .max = LONGEST_DURATION, .absent = LEFT_OUT, .doc = (text))

/* A field of the kind BT_PARAM_JSON: an object with an expression for each blackboard key. */
typedef struct {
    const BtJson *json;    // must come first, so that a BtParam can fill it in
    const Formula *values; // one for each field of `json`
} KeyValues;

/* A string field, declared with BT_KEY_WRITES, that names what an effect writes: a blackboard key,
 * or a table entry such as "opinion[other]". */
typedef struct {
    const char *name; // must come first, so that a BtParam can fill it in
    bool has_index;
    BtValue index;
} WrittenKey;

/* A field of the kind BT_PARAM_JSON that is called "does": it holds a further list of effects. */
typedef struct {
    const Ability *ability; // NULL if the field is left out
} NestedEffects;

#define EFFECTS_SCHEMA "{'type': 'array', 'items': {'$ref': '#/definitions/effect'}}"

/* The list of effect types in each file. Each list ends with NULL. */
extern const EffectType *const body_effects[], *const movement_effects[], *const world_effects[];

/* Returns the effect type with that index, or NULL if the index is past the last type. */
const EffectType *effect_type_at(int index);

/* Every effect in the game is applied by this function. It does nothing if the effect's `if` is
 * false, or if the chain of triggers has reached MAX_CHAIN_EFFECTS. Otherwise it emits an
 * EVENT_EFFECT, and each event that follows from the effect names the effect as its cause. */
void effect_apply(EffectContext *context, const Effect *effect);

/* Applies the doer's `outgoing` rules and the target's `incoming` rules to the amount, and queues
 * the rules' `does` and `says`. Returns the rule that cancelled the effect, or NULL. After a
 * cancellation, the amount is 0 or less. */
const Ability *apply_effect_rules(EffectContext *context, const EffectType *type, int32_t *amount);

/* Reports an effect's result, if no specific kind of event fits. `subject` is NULL for a change to
 * the map. */
void effect_report(EffectContext *context, const Actor *subject, Verb verb, const char *format, ...)
    BT_PRINTF(4, 5);

/* The last turn of something that starts now and lasts `turns`. LEFT_OUT gives FOREVER. */
int32_t turn_after(const World *world, int32_t turns);

/* --- The effects that change the target itself. Built-in abilities use these three. */

typedef struct {
    int32_t amount;
} AmountArgs;

typedef struct {
    int32_t turns;
} DurationArgs;

extern const EffectType effect_damage, effect_heal; // AmountArgs
extern const EffectType effect_stun;                // DurationArgs

/* --- The effect that brings creatures, objects and items into the world. */

enum {
    FREE_CELL_SEARCH = 8, // in steps
};

typedef struct {
    const char *creature, *object, *item; // at most one is set; none means the doer's species
    int32_t count, turns;
    KeyValues blackboard;
    BtValue kind; // the name of the creature to spawn, computed by an expression
    NestedEffects does;
    bool bound;
    bool is_summons; // the new creature is awake, and not in the doer's pack
} SpawnArgs;

extern const EffectType effect_spawn;

/* Deals `damage`, minus armor, to the context's target. Returns the damage dealt. */
int hurt(EffectContext *context, int damage);

/* Wakes the context's target and tells it who attacked it, as any damage does. */
void provoke(const EffectContext *context);

/* Whether the ability only spawns creatures or objects, and there is no room for any. */
bool only_spawns_with_no_room(const World *world, const AbilityUse *use);

#endif
