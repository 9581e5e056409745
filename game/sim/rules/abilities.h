/* Using abilities: aiming them, applying them, and triggering them. */
#ifndef GAME_SIM_RULES_ABILITIES_H
#define GAME_SIM_RULES_ABILITIES_H

#include "game/sim/rules/actions.h"
#include "game/sim/world/chain.h"

/* ACTION_PERFORM uses one of the doer's own `abilities`. ACTION_OPERATE uses one of an object's
 * `offers`, which are the abilities that it lets others set off. */
extern const ActionRules rules_perform, rules_operate;

/* Why the action's ability cannot be started, or NULL if it can. */
const char *check_ability(const World *world, const Actor *actor, Action action);
/* Applies each effect in order. If world_reserve was called first, no actor moves in memory. */
void ability_apply(World *world, const AbilityUse *use);
/* Like ability_apply, but only if the ability's `if` holds and the current chain of triggers has
 * not reached MAX_CHAIN_EFFECTS. */
void ability_apply_if_allowed(World *world, const AbilityUse *use);

/* Whether the ability's `if` holds for this use. */
bool ability_is_allowed(const World *world, const AbilityUse *use);
/* Explains why the ability's `if` is false, with the values that it read. Caller frees. */
char *explain_false_condition(const World *world, const AbilityUse *use);
/* Where an ability is used from, and where it lands. */
typedef struct {
    Cell from, at;
    Direction facing; // a cone or a line points this way if it is aimed at the doer's own cell
} Landing;

/* Where the ability would land if the doer aimed it at `aim` now. */
Landing ability_landing(const World *world, const Ability *ability, const Actor *doer, Cell aim);

/* The cell from which the ability's `radius` is measured. */
Cell ability_centre(const Ability *ability, Landing landing);

bool ability_covers(const World *world, const Ability *ability, Landing landing, Cell cell);

/* --- Offers */

/* Returns offer number `index` on the menu that `owner` shows to `user`, or NULL past the end. The
 * menu lists the offers whose `if` holds, in the file's order. For a follow-up menu, `previous` is
 * the offer whose `then` field opened it; otherwise it is NULL. */
const Ability *nth_offer(const World *world, const Actor *user, const Actor *owner,
                         const Ability *previous, int index);

/* With a NULL `offer`, the action will fail. */
Action action_for_offer(const Actor *owner, const Ability *offer);

/* The action that takes the first offer on the menu. With a NULL `owner`, the action will fail. */
Action action_to_operate(const World *world, const Actor *user, const Actor *owner);
/* The part of explain_refusal that is about offers. */
char *explain_offer_refusal(const World *world, const Actor *user, Action action,
                            const char *problem);

/* Whether `user` can give `offer` to `pet` as an order from a distance: `pet` must be a pet, and
 * within the offer's `range`. */
bool is_order_in_range(const World *world, const Actor *user, const Actor *pet,
                       const Ability *offer);

/* --- Triggered abilities. They are queued, and run after the action that set them off. */

/* Queues the abilities that `occasion` triggers in the bearer and in its statuses. `use` supplies
 * their target, and the values of `other`, `amount` and `event` in their expressions. */
void trigger(World *world, const Actor *bearer, Trigger occasion, AbilityUse use);
void queue_ability(World *world, const AbilityUse *use);

/* Queues the `witness` trigger of everybody who perceives the subject, except the culprit. */
void trigger_witnesses(World *world, const Actor *subject, const Actor *culprit, int32_t amount,
                       EventWords event);

/* Queues the `entered` trigger of each object on the cell that the actor has just entered. */
void trigger_entry(World *world, const Actor *actor);
/* Removes an actor, but keeps its slot in the actor array from being reused until all queued
 * triggers have run. */
void depart(World *world, Actor *actor);
/* Removes an actor whose cell a newcomer needs. */
void make_way(World *world, Actor *actor);
/* Runs the queued triggers, and any that they set off, and then resets the Chain. It may move the
 * actors in memory. */
void settle_triggers(World *world);

#endif
