/* The `incoming` and `outgoing` rules, which change an effect before it lands. */
#include "game/sim/rules/effects.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/world/entities.h"

#include <math.h>

/* The state of an effect while the `outgoing` and `incoming` rules are applied to it in turn. */
typedef struct {
    EffectContext *context;
    const EffectType *type;
    double amount;
    const Ability *last_rule; // the last rule that set `amount`, or NULL
} Passage;

static bool has_stopped(const Passage *passage)
{
    return passage->last_rule && passage->amount <= 0;
}

static int32_t rounded(double amount)
{
    return (int32_t)round(fmax(-MAX_HP, fmin(amount, BT_LARGEST)));
}

/* Applies one of `owner`'s rules to the effect. `other` is the other party to the effect, or NULL
 * if `owner` applies the effect to itself. */
static void apply_rule(Passage *passage, const EffectRule *rule, Actor *owner, const Actor *other)
{
    EffectContext *context = passage->context;
    World *world = context->world;
    const BtValue party = other ? actor_value(world, other) : bt_unset();
    FormulaContext formulas = {world,
                               owner,
                               {party, party, bt_number(passage->amount), event_value(world)},
                               context->formulas->work,
                               &context->event};
    const bool holds = formula_holds(&formulas, &rule->ability.condition);
    const BtValue amount = holds ? formula_value(&formulas, &rule->amount) : bt_unset();
    context->formulas->work = formulas.work;
    const bool applies = holds && (!rule->amount.json || amount.kind == BT_NUMBER);
    if (world->watcher && (!applies || rule->amount.json))
        world_emit(world, (Event){applies ? EVENT_RULED : EVENT_SKIPPED, owner,
                                  .amount = applies ? rounded(amount.number) : 0,
                                  .formula = holds ? &rule->amount : &rule->ability.condition,
                                  .formulas = &formulas, .rule = &rule->ability});
    if (!applies)
        return;
    if (rule->ability.count > 0 || rule->ability.says)
        queue_ability(world, &(AbilityUse){&rule->ability, owner->id, other ? other->id : 0,
                                           other ? other->at : owner->at, other ? other->id : 0,
                                           rounded(passage->amount), context->event});
    if (rule->amount.json) {
        passage->amount = amount.number;
        passage->last_rule = &rule->ability;
    }
}

/* Applies the rules of the owner's species, and then those of its statuses. */
static void apply_rules_of(Passage *passage, RuleSide side, Actor *owner, const Actor *other)
{
    const Cast *cast = passage->context->world->cast;
    for (int status = -1; status < owner->status_count; status++) {
        const int species = status < 0 ? owner->species : owner->statuses[status].species;
        const EffectRules rules = cast->species[species]->rules[side];
        for (int i = 0; i < rules.count && !has_stopped(passage); i++) {
            if (rules.items[i].type == passage->type)
                apply_rule(passage, &rules.items[i], owner, other);
        }
    }
}

const Ability *apply_effect_rules(EffectContext *context, const EffectType *type, int32_t *amount)
{
    Passage passage = {context, type, .amount = *amount};
    Actor *doer = context->doer == context->target ? NULL : context->doer;
    if (doer)
        apply_rules_of(&passage, RULES_OUTGOING, doer, context->target);
    apply_rules_of(&passage, RULES_INCOMING, context->target, doer);
    *amount = rounded(passage.amount);
    return *amount > 0 ? NULL : passage.last_rule;
}
