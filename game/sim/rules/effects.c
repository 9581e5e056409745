#include "game/sim/rules/effects.h"

#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "game/sim/world/body.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGS_SIZE = 128,
};

const EffectType *effect_type_at(int index)
{
    static const EffectType *const *const lists[] = {body_effects, movement_effects, world_effects};
    for (int list = 0; list < BT_COUNT(lists); list++) {
        for (const EffectType *const *type = lists[list]; *type; type++) {
            if (index-- == 0)
                return *type;
        }
    }
    return NULL;
}

/* Evaluates the effect's fields into `args`. Returns NULL on success, or else the formula that
 * should have given a number and did not. */
static const Formula *fill_in_args(EffectContext *context, const Effect *effect, void *args)
{
    assert(effect->type->args_size <= MAX_ARGS_SIZE);
    if (effect->type->args_size > 0)
        memcpy(args, effect->args, effect->type->args_size);
    for (int i = 0; i < effect->formula_count; i++) {
        const Formula *formula = &effect->formulas[i];
        void *field = (char *)args + formula->param->offset;
        if (formula->param->use == BT_KEY_WRITES)
            ((WrittenKey *)field)->index = formula_value(context->formulas, formula);
        else if (formula->param->kind == BT_PARAM_EXPRESSION)
            *(BtValue *)field = formula_value(context->formulas, formula);
        else if (!formula_number(context->formulas, formula, field))
            return formula;
    }
    return NULL;
}

static int32_t amount_in(const EffectType *type, const void *args)
{
    if (!type->amount_field)
        return LEFT_OUT;
    return *(const int32_t *)((const char *)args +
                              bt_find_param(type->params, type->amount_field)->offset);
}

static EventWords event_of(const EffectContext *context, const Effect *effect)
{
    const Ability *ability = context->use->ability;
    const char *status = NULL;
    BT_EACH_PARAM (param, effect->type->params) {
        if (param->content == CONTENT_STATUS)
            status = bt_json_text(effect->json, param->name);
    }
    const bool is_thrown =
        ability->kind == ABILITY_OF_ITEM && ability == ability->owner->item.thrown;
    return (EventWords){effect->type->name, status, effect->tags, ability->is_melee,
                        .is_missile = ability->missile || is_thrown};
}

/* For example: "The dragon is unaffected by the fire damage." */
static void report_no_effect(EffectContext *context, const EffectType *type, const Ability *rule)
{
    if (!context->world->watcher)
        return;
    const EventWords *event = &context->event;
    BtText text = {0};
    bt_text_add(&text, "the ");
    BT_EACH_JSON (tag, event->tags)
        bt_text_format(&text, "%s ", tag->text);
    if (event->status)
        bt_text_format(&text, "%s ", event->status);
    bt_text_add(&text, type->name);
    if (rule->owner->kind == KIND_STATUS)
        bt_text_format(&text, ", because of the %s status", rule->owner->name);
    effect_report(context, context->target, (Verb){"are", "is"}, "unaffected by %s", text.chars);
    bt_text_release(&text);
}

/* Lets the rules change the effect's amount. Returns false if they have cancelled the effect. */
static bool passes_rules(EffectContext *context, const EffectType *type, void *args)
{
    if (!type->amount_field || !context->world->cast->has_rules)
        return true;
    const BtParam *param = bt_find_param(type->params, type->amount_field);
    int32_t *field = (int32_t *)((char *)args + param->offset);
    const bool is_endless = param->absent == LEFT_OUT && *field == LEFT_OUT;
    // The rules get the amount without its sign. An endless duration (LEFT_OUT) becomes 1.
    int32_t amount = abs(*field);
    const Ability *cancelling_rule = apply_effect_rules(context, type, &amount);
    if (!cancelling_rule) {
        amount = bt_min(amount, bt_max(abs(*field), (int32_t)param->max));
        *field = is_endless ? LEFT_OUT : *field < 0 ? -amount : amount;
        return true;
    }
    context->is_cancelled = true;
    if (type->cancel)
        type->cancel(context, amount);
    const Ability *ability = context->use->ability;
    const bool recurs = ability->owner && ability == ability->owner->on[TRIGGER_TURN];
    if (!recurs && !cancelling_rule->says && (amount == 0 || !type->cancel))
        report_no_effect(context, type, cancelling_rule);
    return false;
}

void effect_apply(EffectContext *context, const Effect *effect)
{
    World *world = context->world;
    Chain *chain = &world->cache->chain;
    if ((effect->type->scope == EACH_TARGET && context->target->body == BODY_DEAD) ||
        !chain_charge(chain))
        return;
    chain->cause.effect = effect;
    chain->cause.number = chain->effects;
    max_align_t args[MAX_ARGS_SIZE / sizeof(max_align_t)];
    const Formula *obstacle = formula_holds(context->formulas, &effect->condition)
                                  ? fill_in_args(context, effect, args)
                                  : &effect->condition;
    if (!obstacle)
        context->event = event_of(context, effect);
    if (world->watcher) // for speed, build the event only if somebody is watching
        world_emit(world, (Event){obstacle ? EVENT_SKIPPED : EVENT_EFFECT, context->target,
                                  context->doer, .at = context->cell,
                                  .amount = obstacle ? 0 : amount_in(effect->type, args),
                                  .words = &context->event, .formula = obstacle,
                                  .formulas = context->formulas});
    if (!obstacle && passes_rules(context, effect->type, args))
        effect->type->apply(context, args);
}

void effect_report(EffectContext *context, const Actor *subject, Verb verb, const char *format, ...)
{
    if (!context->world->watcher)
        return;
    BtText text = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&text, format, arguments);
    va_end(arguments);
    world_emit(context->world,
               (Event){EVENT_AFFECTED, subject, .at = subject ? subject->at : context->cell,
                       .amount = context->events++, .text = bt_text_view(&text), .verb = verb});
    bt_text_release(&text);
}

int32_t turn_after(const World *world, int32_t turns)
{
    return turns == LEFT_OUT ? FOREVER : world->turn + turns;
}
