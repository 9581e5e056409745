/* The rules of blows, missiles and spells. Damage is never random, so a fight can be reasoned out.
 */
#ifndef GAME_SIM_RULES_COMBAT_RULES_H
#define GAME_SIM_RULES_COMBAT_RULES_H

#include "game/sim/rules/actions.h"
#include "game/sim/world/species.h"

extern const ActionRules rules_wind_up, rules_attack, rules_shoot, rules_heal, rules_summon;

/* What it shoots with: its own means, or a bow with an arrow. The range is 0 if it has neither. */
Ranged ranged_of(const World *world, const Actor *actor);
/* Where a missile from `from` stops: at the first creature, before the first obstacle, or at `to`.
 */
Cell missile_landing(const World *world, Cell from, Cell to);
/* The cell of the line's next step, or `*cell` unchanged and false if terrain stops a missile. */
bool missile_advance(const World *world, Cell from, Cell to, int step, Cell *cell);

#endif
