#include "game/sim/rules/effects.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/actions.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"

#include <stdlib.h>

enum {
    SNEAK_ATTACK_FACTOR = 3,
};

static const BtParam amount_params[] = {
    EFFECT_NUMBER("amount", AmountArgs, amount, .required = true, .max = MAX_HP,
                  .doc = "How much health."),
    {0},
};

/* Whether the victim is asleep, or has not yet noticed any danger. */
static bool is_off_guard(const World *world, const Actor *victim)
{
    const bool notices_slowly = stats_of(world, victim)->senses.awareness.rise > 0;
    return victim->body == BODY_ASLEEP ||
           (notices_slowly && victim->alertness == ALERTNESS_UNAWARE);
}

static void apply_damage(EffectContext *context, const void *raw)
{
    const AmountArgs *args = raw;
    Actor *victim = context->target;
    const bool is_melee = context->ability->is_melee;
    const int factor = is_melee && is_off_guard(context->world, victim) ? SNEAK_ATTACK_FACTOR : 1;
    const int dealt = hurt(context->world, victim, context->doer, args->amount * factor);
    if (is_melee)
        trigger(context->world, context->doer, TRIGGER_HIT,
                (AbilityUse){.target = victim->id, .at = context->cell, .amount = dealt});
}

const EffectType effect_damage = {
    .name = "damage",
    .doc = "Takes health, less any armor. Damage to another creature wakes it, and makes the doer "
           "its `attacker`. A sneak attack does not triple this effect.",
    .summary = "{amount} damage",
    .apply = apply_damage,
    .is_harmful = true,
    .args_size = sizeof(AmountArgs),
    .params = amount_params,
};

static void apply_heal(EffectContext *context, const void *raw)
{
    const AmountArgs *args = raw;
    Actor *patient = context->target;
    const int32_t gain = bt_min(args->amount, patient->max_hp - patient->hp);
    patient->hp += gain;
    world_note_health(context->world, patient);
    if (gain > 0)
        world_emit(context->world,
                   (Event){EVENT_HEALED, patient, .at = patient->at, .amount = gain});
}

const EffectType effect_heal = {
    .name = "heal",
    .doc = "Gives health back.",
    .summary = "heals {amount}",
    .apply = apply_heal,
    .args_size = sizeof(AmountArgs),
    .params = amount_params,
};

static void apply_stun(EffectContext *context, const void *raw)
{
    const DurationArgs *args = raw;
    stun(context->world, context->target, args->turns);
}

const EffectType effect_stun = {
    .name = "stun",
    .doc =
        "The target loses its next turns, and any wind-up. A longer stun replaces a shorter one.",
    .summary = "stuns for {turns} turns",
    .apply = apply_stun,
    .is_harmful = true,
    BT_FIELDS(DurationArgs,
              EFFECT_NUMBER("turns", DurationArgs, turns, .required = true, .max = LONGEST_DURATION,
                            .doc = "How many turns it loses.")),
};

static void apply_sleep(EffectContext *context, const void *raw)
{
    const DurationArgs *args = raw;
    Actor *sleeper = context->target;
    if (is_object(context->world, sleeper))
        return;
    sleeper->body = BODY_ASLEEP;
    sleeper->body_until =
        args->turns == LEFT_OUT ? 0 : turn_of_recovery(context->world, sleeper, args->turns);
    effect_report(context, sleeper, (Verb){"fall", "falls"}, "asleep");
}

static const EffectType effect_sleep = {
    .name = "sleep",
    .doc = "The target sleeps until a noise or a blow wakes it.",
    .summary = "puts to sleep[ for {turns} turns]",
    .apply = apply_sleep,
    .is_harmful = true,
    BT_FIELDS(DurationArgs,
              EFFECT_DURATION(DurationArgs, "It also wakes after losing this many turns.")),
};

typedef struct {
    const char *name;
    int32_t turns;
} StatusArgs;

#define STATUS_NAME BT_STRING(StatusArgs, name, .required = true, .doc = "Which status.")

static void apply_status(EffectContext *context, const void *raw)
{
    const StatusArgs *args = raw;
    Actor *target = context->target;
    const int status = cast_find(context->world->cast, KIND_STATUS, args->name);
    if (status == NO_SPECIES)
        return;
    const Verb verb =
        actor_status(target, status) ? (Verb){"stay", "stays"} : (Verb){"are now", "is now"};
    if (status_gain(context->world, target, status, turn_after(context->world, args->turns)))
        effect_report(context, target, verb, "%s", args->name);
    else
        effect_report(context, target, (Verb){"have", "has"}, "%d statuses, and can gain no more",
                      MAX_STATUSES);
}

static const EffectType effect_status = {
    .name = "status",
    .doc = "The target gains a status. If it has that status already, the later end is kept.",
    .summary = "makes {name}[ for {turns} turns]",
    .apply = apply_status,
    BT_FIELDS(StatusArgs, STATUS_NAME,
              EFFECT_DURATION(StatusArgs, "How long it lasts; forever, if left out.")),
    .file_fields = {[KIND_STATUS] = "name"},
};

static void apply_cure(EffectContext *context, const void *raw)
{
    const StatusArgs *args = raw;
    const Status *status =
        actor_status(context->target, cast_find(context->world->cast, KIND_STATUS, args->name));
    if (status)
        end_status(context->world, context->target, status);
}

static const EffectType effect_cure = {
    .name = "cure",
    .doc = "The target loses a status.",
    .summary = "cures {name}",
    .apply = apply_cure,
    BT_FIELDS(StatusArgs, STATUS_NAME),
    .file_fields = {[KIND_STATUS] = "name"},
};

typedef struct {
    const char *item;
    int32_t count;
} GiveArgs;

static void apply_give(EffectContext *context, const void *raw)
{
    const GiveArgs *args = raw;
    const Item item = item_named(context->world->cast, args->item);
    if (item == NO_ITEM)
        return;
    uint8_t *carried = &context->target->carried[item];
    if (*carried + args->count > MAX_STACK)
        world_note_limit(context->world, LIMIT_STACK);
    const int change = bt_clamp(*carried + args->count, 0, MAX_STACK) - *carried;
    *carried = (uint8_t)(*carried + change);

    const ItemTraits *traits = &item_of(context->world, item)->item;
    const Verb verb = change > 0 ? (Verb){"gain", "gains"} : (Verb){"lose", "loses"};
    if (abs(change) == 1)
        effect_report(context, context->target, verb, "%s", traits->one);
    else if (change != 0)
        effect_report(context, context->target, verb, "%d %s", abs(change), traits->many);
}

static const EffectType effect_give = {
    .name = "give",
    .doc = "The target gains or loses items.",
    .summary = "gives[ {count}] {item}",
    .apply = apply_give,
    BT_FIELDS(GiveArgs, BT_STRING(GiveArgs, item, .required = true, .doc = "Which item."),
              EFFECT_NUMBER("count", GiveArgs, count, .min = -MAX_STACK, .max = MAX_STACK,
                            .absent = 1,
                            .doc = "How many; 1 if left out. A negative number takes them away.")),
    .file_fields = {[KIND_ITEM] = "item"},
};

typedef struct {
    const char *key;
    BtValue value;
    int32_t turns;
} SetArgs;

static void apply_set(EffectContext *context, const void *raw)
{
    const SetArgs *args = raw;
    World *world = context->world;
    const BtAgent agent = AGENT_OF(world, context->target, NULL);
    if (!agent.tree)
        return;
    const BtValue before = bt_board_get(&agent, bt_tree_find_key(agent.tree, args->key)).value;
    const BtBelief entry = {args->value, .from = context->doer->id,
                            .expires = args->turns == LEFT_OUT ? 0 : world->turn + args->turns + 1};
    if (!actor_give_key(world, context->target, args->key, entry) ||
        bt_value_same(before, args->value))
        return;
    char *text = bt_value_text(&agent, args->value);
    effect_report(context, context->target, (Verb){"have", "has"}, "%s set to %s", args->key, text);
    free(text);
}

static const EffectType effect_set = {
    .name = "set",
    .doc = "Writes a key on the target's blackboard, if it has that key.",
    .summary = "sets {key} to {value}",
    .apply = apply_set,
    BT_FIELDS(SetArgs,
              BT_STRING(SetArgs, key, .required = true, .use = BT_KEY_WRITES,
                        .doc = "One of the target's keys."),
              EFFECT_VALUE(SetArgs, value, BT_ANY_KIND, .required = true, .doc = "What to write."),
              EFFECT_NUMBER("for", SetArgs, turns, .max = LONGEST_DURATION, .absent = LEFT_OUT,
                            .doc = "The key is unset again after this many more turns.")),
};

const EffectType *const body_effects[] = {
    &effect_damage, &effect_heal, &effect_stun, &effect_sleep, &effect_status,
    &effect_cure,   &effect_give, &effect_set,  NULL,
};
