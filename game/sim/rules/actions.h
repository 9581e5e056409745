/* The table of actions. The player and every creature go through the same rules. */
#ifndef GAME_SIM_RULES_ACTIONS_H
#define GAME_SIM_RULES_ACTIONS_H

#include "game/sim/world/action.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/species.h"

typedef struct {
    const char *name; // the action's name in traces and saves
    const char *did;  // the action in the past tense, such as "opened a door"
    const char *(*check)(const World *world, const Actor *actor, Action action);
    void (*apply)(World *world, Actor *actor, Action action);
    bool has_item; // the action uses its `item` field
} ActionRules;

const ActionRules *action_rules(ActionKind kind);

/* Returns why the action cannot be done, as a static string, or NULL if it can. */
const char *action_check(const World *world, const Actor *actor, Action action);
/* The action must have passed action_check. Returns what was really done: an attempt to take or eat
 * an actor that is disguised as an item becomes a bump. */
Action action_apply(World *world, Actor *actor, Action action);

/* --- move_rules.c */
extern const ActionRules rules_move, rules_swap, rules_bump, rules_look, rules_open_door,
    rules_close_door, rules_bash_door;

/* --- combat_rules.c */
extern const ActionRules rules_wind_up, rules_attack, rules_shoot, rules_heal, rules_summon;

/* The actor's own ranged attack, or else that of a carried weapon with ammunition. The range is 0
 * if the actor has neither. */
Ranged ranged_of(const World *world, const Actor *actor);
/* The part of explain_refusal that is about shooting. */
char *explain_shot_refusal(const World *world, const Actor *actor, Action action,
                           const char *problem);
/* The cell where a missile stops: at the first creature, before the first obstacle, or at `to`. */
Cell missile_landing(const World *world, Cell from, Cell to);
/* Sets `*cell` to the missile's next cell. If terrain stops the missile, returns false and leaves
 * `*cell` unchanged. */
bool missile_advance(const World *world, Cell from, Cell to, int step, Cell *cell);

/* --- item_rules.c */
enum {
    THROWING_RANGE = 12,
};
extern const ActionRules rules_pick_up, rules_drop, rules_throw, rules_eat, rules_drink,
    rules_steal, rules_use;

/* The action that eats, drinks or uses the item, depending on its tags. */
Action action_to_use(const World *world, const Actor *user, Item item);

/* --- orders.c */
extern const ActionRules rules_order;

/* --- stairs.c */
extern const ActionRules rules_stairs;
/* Moves the player to the next level. Call it once the player has taken the stairs and its tick has
 * ended. */
void finish_climb(World *world);

/* --- damage.c */
/* `event` describes what killed the victim. */
void die(World *world, Actor *victim, const Actor *killer, EventWords event);

/* Returns action_check's `problem` as a new string, with any values that explain it, such as those
 * that a false `if` read. Caller frees. */
char *explain_refusal(const World *world, const Actor *actor, Action action, const char *problem);

#endif
