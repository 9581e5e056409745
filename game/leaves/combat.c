/* The combat leaves. Damage, range and timing come from the creature's file. */
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/rules/actions.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/world.h"

/* Whether the creature can see that the target is not at the place stored in `target`. */
static bool sees_it_missing(const Self *self, BtValue target)
{
    const Actor *there = perceived_at(self->world, self->actor, target.place);
    if (there)
        return target.kind == BT_ENTITY && target.entity.id != there->id;
    return sees_cell(self->world, self->actor, target.place);
}

static BtStatus attack(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    const Self *self = self_of(tick);
    if (bt_is_resuming(tick) && self->actor->body == BODY_WINDING_UP)
        return go_on_winding(tick, (Action){ACTION_ATTACK, .at = self->actor->aim});
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    const int32_t windup = stats_of(self->world, self->actor)->attack.windup;
    const Action blow = {windup > 0 ? ACTION_WIND_UP : ACTION_ATTACK, target.place,
                         .amount = windup};
    if (!action_check(self->world, self->actor, blow) && sees_it_missing(self, target))
        return bt_fail(tick, "{target} is not there");
    if (windup > 0) {
        take_aim(self, target);
        remark_on_wind_up(tick, windup);
    }
    return attempt(tick, blow, windup > 0 ? BT_RUNNING : BT_SUCCESS);
}

static const BtNodeType leaf_attack = {
    .name = "attack",
    .doc = "Strikes an adjacent creature or place, and fails if the target is out of reach. If the "
           "creature has an `attack.windup`, the node first returns running for that many turns. "
           "The blow then lands on the cell that it was aimed at.",
    .example = "`target`: `enemy`",
    .tick = attack,
    .outlook = BT_LONG_DEED,
    .halt = cancel_wind_up,
    .spends_turn = true,
    .habits = BT_NEEDS_REACH,
    BT_FIELDS(TargetArgs, TARGET(TargetArgs, .fallback = "enemy", .doc = "Whom to strike.")),
};

typedef struct {
    int32_t shots;
} ShootState;

static BtStatus shoot(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    ShootState *state = bt_state(tick);
    const Self *self = self_of(tick);
    if (state->shots > 0 && has_lost_quarry(self))
        return fail_for_quarry(tick);
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    const Action shot = {ACTION_SHOOT, .at = target.place};
    const char *problem = action_check(self->world, self->actor, shot);
    if (problem)
        return fail_for_refusal(tick, shot, problem);
    const Actor *bystander =
        sees_somebody_between(self->world, self->actor, self->actor->at, target.place);
    if (bystander)
        return fail_for_actor(tick, "{about} is in the line of fire", bystander);
    const int32_t left = ranged_of(self->world, self->actor).burst - ++state->shots;
    if (left > 0) {
        take_aim(self, target);
        bt_remark(tick, "{n} shot{s} left", left);
    }
    return attempt(tick, shot, left > 0 ? BT_RUNNING : BT_SUCCESS);
}

static const BtNodeType leaf_shoot = {
    .name = "shoot",
    .doc = "Fires one shot a turn, until it has fired the creature's `ranged.burst` shots. Fails "
           "if the target is out of range, or the line of fire is blocked.",
    .example = "`target`: `enemy`",
    .tick = shoot,
    .outlook = BT_LONG_DEED,
    .spends_turn = true,
    BT_FIELDS(TargetArgs, TARGET(TargetArgs, .fallback = "enemy", .doc = "Whom to shoot.")),
    .state = (const BtStateField[]){{.name = "shots"}, {0}},
};

typedef struct {
    BtKey target;
    int32_t amount;
} HealArgs;

static BtStatus heal(BtTick *tick, const void *raw)
{
    const HealArgs *args = raw;
    BtValue patient;
    if (!read_target(tick, args->target, &patient))
        return fail_for_target(tick);
    return attempt(tick, (Action){ACTION_HEAL, patient.place, .amount = args->amount}, BT_SUCCESS);
}

static const BtNodeType leaf_heal = {
    .name = "heal",
    .doc = "Heals the creature itself, or a wounded creature that it perceives.",
    .example = "`target`: `self`, `amount`: 2",
    .tick = heal,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    BT_FIELDS(HealArgs, TARGET(HealArgs, .fallback = "hurt_friend", .doc = "Whom to heal."),
              BT_INTEGER(HealArgs, amount, .fallback = "4", .min = 1, .max = MAX_HP,
                         .doc = "By how much.")),
};

static BtStatus summon(BtTick *tick, BT_UNUSED const void *args)
{
    return attempt(tick, (Action){ACTION_SUMMON, .at = self_of(tick)->actor->at}, BT_SUCCESS);
}

static const BtNodeType leaf_summon = {
    .name = "summon",
    .doc = "Creates one creature on the nearest free cell. The summoner's `summons` field names "
           "the kind. Fails if no cell is free.",
    .example = "`if`: `enemy`",
    .tick = summon,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
};

const BtNodeType *const combat_leaves[] = {
    &leaf_attack, &leaf_shoot, &leaf_heal, &leaf_summon, NULL,
};
