#include "game/sim/rules/effects.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/actions.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"

#include <stdlib.h>
#include <string.h>

static const BtParam amount_params[] = {
    EFFECT_NUMBER("amount", AmountArgs, amount, .required = true, .max = MAX_HP,
                  .doc = "How much health."),
    {0},
};

static void heal(EffectContext *context, int32_t amount)
{
    World *world = context->world;
    Actor *patient = context->target;
    const int32_t gain = bt_min(amount, patient->max_hp - patient->hp);
    if (gain == 0)
        return;
    patient->hp += gain;
    world_note_health(world, patient);
    world_emit(world, (Event){EVENT_HEALED, patient, .at = patient->at, .amount = gain});
    trigger_witnesses(world, patient, context->doer, gain, context->event);
}

static void apply_damage(EffectContext *context, const void *raw)
{
    const AmountArgs *args = raw;
    const int dealt = hurt(context, args->amount);
    if (context->event.is_melee)
        trigger(context->world, context->doer, TRIGGER_HIT,
                (AbilityUse){.target = context->target->id,
                             .at = context->cell,
                             .amount = dealt,
                             .event = context->event});
}

static void cancel_damage(EffectContext *context, int32_t amount)
{
    context->event.type = effect_heal.name;
    if (amount < 0)
        heal(context, -amount);
    else
        provoke(context);
}

const EffectType effect_damage = {
    .name = "damage",
    .doc = "Lowers the target's health by `amount` minus its armor. Damage to another creature "
           "wakes it, and makes the doer its `attacker`. Unlike a melee blow, this damage is not "
           "tripled against a sleeping or unaware target.",
    .summary = "{amount} damage",
    .past = "dealt {n} damage to {to}",
    .apply = apply_damage,
    .amount_field = "amount",
    .cancel = cancel_damage,
    .is_harmful = true,
    .args_size = sizeof(AmountArgs),
    .params = amount_params,
};

static void apply_heal(EffectContext *context, const void *raw)
{
    const AmountArgs *args = raw;
    heal(context, args->amount);
}

const EffectType effect_heal = {
    .name = "heal",
    .doc = "Gives health back.",
    .summary = "heals {amount}",
    .past = "gave {to} {n} health",
    .apply = apply_heal,
    .amount_field = "amount",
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
    .doc = "The target loses its next turns, and any attack that it was winding up is cancelled. A "
           "longer stun replaces a shorter one.",
    .summary = "stuns for {turns} turns",
    .past = "stunned {to} for {n} turn{s}",
    .apply = apply_stun,
    .amount_field = "turns",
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
    .past = "put {to} to sleep[ for {n} turn{s}]",
    .apply = apply_sleep,
    .amount_field = "turns",
    .is_harmful = true,
    BT_FIELDS(DurationArgs,
              EFFECT_DURATION(
                  DurationArgs,
                  "If nothing wakes the target earlier, it wakes after losing this many turns.")),
};

typedef struct {
    const char *name;
    int32_t turns;
} StatusArgs;

#define STATUS_NAME \
    BT_STRING(StatusArgs, name, .required = true, .content = CONTENT_STATUS, .doc = "Which status.")

static void apply_status(EffectContext *context, const void *raw)
{
    const StatusArgs *args = raw;
    Actor *target = context->target;
    const int status = cast_find(context->world->cast, KIND_STATUS, args->name);
    if (status == NO_SPECIES)
        return;
    const Verb verb =
        actor_status(target, status) ? (Verb){"stay", "stays"} : (Verb){"are now", "is now"};
    const char *own_text = context->world->cast->species[status]->status.start_text;
    if (!status_gain(context->world, target, status, turn_after(context->world, args->turns)))
        effect_report(context, target, (Verb){"have", "has"}, "%d statuses, and can gain no more",
                      MAX_STATUSES);
    else if (own_text)
        effect_report(context, target, (Verb){0}, "%s", own_text);
    else
        effect_report(context, target, verb, "%s", args->name);
}

static const EffectType effect_status = {
    .name = "status",
    .doc = "The target gains a status. If it has that status already, the status lasts until the "
           "later of the two end times.",
    .summary = "makes {name}[ for {turns} turns]",
    .past = "gave {to} the status \"{name}\"[ for {n} turn{s}]",
    .apply = apply_status,
    .amount_field = "turns",
    BT_FIELDS(StatusArgs, STATUS_NAME,
              EFFECT_DURATION(StatusArgs, "How long it lasts; forever, if left out.")),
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
    .past = "cured {to} of \"{name}\"",
    .apply = apply_cure,
    BT_FIELDS(StatusArgs, STATUS_NAME),
};

typedef struct {
    const char *item, *tag;
    int32_t count;
} GiveArgs;

/* Adds `count` of the item to the target's inventory. Returns the actual change, which is negative
 * for a loss. */
static int give(EffectContext *context, Item item, int count)
{
    uint8_t *carried = &context->target->carried[item];
    if (*carried + count > MAX_STACK)
        world_note_limit(context->world, LIMIT_STACK);
    const int change = bt_clamp(*carried + count, 0, MAX_STACK) - *carried;
    *carried = (uint8_t)(*carried + change);

    const ItemTraits *traits = &item_of(context->world, item)->item;
    const Verb verb = change > 0 ? (Verb){"gain", "gains"} : (Verb){"lose", "loses"};
    if (abs(change) == 1)
        effect_report(context, context->target, verb, "%s", traits->one);
    else if (change != 0)
        effect_report(context, context->target, verb, "%d %s", abs(change), traits->many);
    return change;
}

static void apply_give(EffectContext *context, const void *raw)
{
    const GiveArgs *args = raw;
    const World *world = context->world;
    int left = args->count;
    EACH_ITEM (item, world->cast) {
        const bool fits = args->tag ? item_has_tag(world, item, args->tag)
                                    : strcmp(item_of(world, item)->name, args->item) == 0;
        if (fits && left != 0)
            left -= give(context, item, left);
    }
}

static const char *verify_give(const void *raw, BT_UNUSED const BtJson *json)
{
    const GiveArgs *args = raw;
    return !args->item != !args->tag ? NULL : "give needs either an \"item\" or a \"tag\"";
}

static const EffectType effect_give = {
    .name = "give",
    .doc = "The target gains or loses items.",
    .summary = "gives[ {count}][ {item}][ {tag}]",
    .past = "changed the[ {item}][ {tag}] that {to} carried",
    .apply = apply_give,
    .verify = verify_give,
    BT_FIELDS(GiveArgs, BT_STRING(GiveArgs, item, .content = CONTENT_ITEM, .doc = "Which item."),
              BT_STRING(GiveArgs, tag,
                        .doc = "Use this instead of `item` to give or take items that have this "
                               "tag. The cheapest such item is chosen first."),
              EFFECT_NUMBER("count", GiveArgs, count, .min = -MAX_STACK, .max = MAX_STACK,
                            .absent = 1,
                            .doc = "How many; 1 if left out. A negative number takes them away.")),
};

typedef struct {
    WrittenKey key;
    BtValue value;
    int32_t turns;
} SetArgs;

static void apply_set(EffectContext *context, const void *raw)
{
    const SetArgs *args = raw;
    World *world = context->world;
    const BtBelief entry = {args->value, .from = context->doer->id,
                            .expires = args->turns == LEFT_OUT ? 0 : world->turn + args->turns + 1};
    const WrittenKey *key = &args->key;
    if (key->has_index ? actor_give_entry(world, context->target, key->name, key->index, entry)
                       : actor_give_key(world, context->target, key->name, entry))
        world_emit(world,
                   (Event){EVENT_WROTE, context->target, .text = key->name, .index = key->index,
                           .value = args->value, .amount = entry.expires});
    else
        world_emit(world, (Event){EVENT_SKIPPED, context->target, context->doer,
                                  .text = key->has_index && key->index.kind == BT_UNSET
                                              ? "its index was unset"
                                              : "the target has no such key"});
}

static const EffectType effect_set = {
    .name = "set",
    .doc = "Writes a key on the target's blackboard, if it has that key.",
    .summary = "sets {key} to {value}",
    .past = "set {what} for {to}",
    .apply = apply_set,
    BT_FIELDS(
        SetArgs,
        BT_STRING(SetArgs, key, .required = true, .use = BT_KEY_WRITES,
                  .content = CONTENT_OTHERS_KEY,
                  .doc = "One of the target's keys, or a table entry such as `opinion[self]`. The "
                         "index is evaluated on the doer's blackboard, so `self` is the doer."),
        EFFECT_VALUE(SetArgs, value, BT_ANY_KIND, .required = true, .doc = "What to write."),
        EFFECT_NUMBER("for", SetArgs, turns, .max = LONGEST_DURATION, .absent = LEFT_OUT,
                      .doc = "The key is unset again after this many more turns.")),
};

const EffectType *const body_effects[] = {
    &effect_damage, &effect_heal, &effect_stun, &effect_sleep, &effect_status,
    &effect_cure,   &effect_give, &effect_set,  NULL,
};
