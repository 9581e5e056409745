/* How an ability is aimed, and on whom it falls. */
#ifndef GAME_SIM_RULES_ABILITIES_H
#define GAME_SIM_RULES_ABILITIES_H

#include "game/sim/rules/actions.h"
#include "game/sim/world/chain.h"

/* ACTION_PERFORM is one of the doer's `abilities`, and ACTION_OPERATE one of an object's `offers`.
 */
extern const ActionRules rules_perform, rules_operate;

/* Why the ability that the action names cannot be begun, or NULL. */
const char *check_ability(const World *world, const Actor *actor, Action action);
/* For the first of its offers whose `if` holds. `object` may be NULL, for an action that will
 * fail. */
Action action_to_operate(const World *world, const Actor *user, const Actor *object);

/* Has each effect fall in turn. It moves no actor in memory, given a world_reserve. */
void ability_apply(World *world, const AbilityUse *use);
/* The same, if the ability's `if` holds and the chain has not run out. */
void ability_apply_if_allowed(World *world, const AbilityUse *use);

/* Whether the use's `if` holds. */
bool ability_is_allowed(const World *world, const AbilityUse *use);
/* Whether an ability that lands on `centre` reaches that cell. */
bool ability_covers(const World *world, const Ability *ability, Cell centre, Cell cell);
/* Where one that is aimed at that cell would land now. */
Cell ability_centre(const World *world, const Ability *ability, Cell from, Cell aim);

#endif
