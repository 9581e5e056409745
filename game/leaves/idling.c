/* The leaves that do not move the creature: waiting, looking and talking. */
#include "game/grid/line.h"
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/world/watcher.h"
#include "game/sim/world/world.h"

typedef struct {
    int32_t turns;
} TurnsArgs;

typedef struct {
    int32_t spent;      // wait actions so far; nonzero only if it came from a version 1 save
    int32_t started_on; // 0 in a save of version 1
} WaitState;

static BtStatus wait_turns(BtTick *tick, const void *raw)
{
    const TurnsArgs *args = raw;
    WaitState *state = bt_state(tick);
    const Actor *actor = self_of(tick)->actor;
    const int32_t turn = tick->agent.turn;
    if (state->started_on == 0)
        state->started_on = bt_max(turn - state->spent, 1);
    const int32_t left = state->started_on + args->turns - 1 - turn;
    if (left < 0 && args->turns > 0) { // the wait ended on a turn when the creature did not act
        bt_remark(tick, "its {turns} turns were up", 0);
        return BT_SUCCESS;
    }
    if (left > 0)
        bt_remark(tick, "{n} turn{s} left", left);
    const bool acts_again = actor->energy >= NORMAL_SPEED;
    const bool is_over = left < 0 || (left == 0 && !acts_again);
    return attempt(tick, (Action){ACTION_WAIT, .at = actor->at}, is_over ? BT_SUCCESS : BT_RUNNING);
}

static BtOutlook wait_outcomes(BT_UNUSED const BtTree *tree, const void *raw)
{
    const TurnsArgs *args = raw;
    return BT_MAY_SUCCEED_SPENDING | BT_MAY_SPEND |
           (args->turns > 0 ? BT_MAY_SUCCEED_FREE | BT_MAY_RUN : 0);
}

static const BtNodeType leaf_wait = {
    .name = "wait",
    .doc = "Does nothing for some turns, and succeeds on the last of them. A slow creature may not "
           "get to act on that last turn. The node then succeeds at the creature's next tick, "
           "without spending the turn.",
    .example = "`turns`: 3",
    .tick = wait_turns,
    .outlook_of = wait_outcomes,
    .spends_turn = true,
    BT_FIELDS(TurnsArgs, BT_INTEGER(TurnsArgs, turns, .min = 1,
                                    .doc = "How many game turns to wait, whatever the creature's "
                                           "speed. By default, the creature skips one action.",
                                    .asked = BT_ASKED_AT_START)),
    .state = (const BtStateField[]){{.name = "spent"}, {.name = "started_on"}, {0}},
};

typedef struct {
    int32_t spent;
} LookState;

static BtStatus look_around(BtTick *tick, const void *raw)
{
    const TurnsArgs *args = raw;
    LookState *state = bt_state(tick);
    const Actor *actor = self_of(tick)->actor;
    const int32_t left = args->turns - ++state->spent;
    if (left > 0)
        bt_remark(tick, "{n} turn{s} left", left);
    const Cell ahead = cell_step(actor->at, direction_turned((int)actor->facing, 2));
    return attempt(tick, (Action){ACTION_LOOK, .at = ahead}, left > 0 ? BT_RUNNING : BT_SUCCESS);
}

static const BtNodeType leaf_look_around = {
    .name = "look_around",
    .doc = "Turns its cone of sight a quarter of a circle each turn.",
    .example = "",
    .tick = look_around,
    .outlook = BT_MAY_SUCCEED_SPENDING | BT_MAY_RUN | BT_MAY_SPEND,
    .spends_turn = true,
    BT_FIELDS(TurnsArgs,
              BT_INTEGER(TurnsArgs, turns, .fallback = "4", .min = 1,
                         .doc = "How many quarter circles to turn.", .asked = BT_ASKED_AT_START)),
    .state = (const BtStateField[]){{.name = "spent"}, {0}},
};

static BtStatus fall_asleep(BtTick *tick, const void *raw)
{
    const TurnsArgs *args = raw;
    return attempt(tick, (Action){ACTION_SLEEP, self_of(tick)->actor->at, .amount = args->turns},
                   BT_SUCCESS);
}

static const BtNodeType leaf_sleep = {
    .name = "sleep",
    .doc = "Falls asleep, and succeeds. Its tree is not ticked until a noise or a blow wakes it.",
    .example = "`if`: `hour >= 22`",
    .tick = fall_asleep,
    .outlook = BT_MAY_SUCCEED_SPENDING | BT_MAY_SPEND,
    .spends_turn = true,
    BT_FIELDS(TurnsArgs, BT_INTEGER(TurnsArgs, turns, .min = 1,
                                    .doc = "Wakes by itself after this many turns, counting "
                                           "the one on which it falls asleep.")),
};

static BtStatus face(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    Actor *actor = self_of(tick)->actor;
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    if (!same_cell(actor->at, target.place))
        actor->facing = (Direction)direction_towards(actor->at, target.place);
    return BT_SUCCESS;
}

static const BtNodeType leaf_face = {
    .name = "face",
    .doc = "Turns the creature towards a target. The creature sees in the new direction the next "
           "time that it acts.",
    .example = "`target`: `noise`",
    .role = BT_EFFECT,
    .tick = face,
    BT_FIELDS(TargetArgs, TARGET(TargetArgs, .fallback = "enemy", .doc = "What to face.")),
};

typedef struct {
    const char *text;
    BtKey about;
    int32_t loudness;
} SpeechArgs;

static BtStatus say(BtTick *tick, const void *raw)
{
    const SpeechArgs *args = raw;
    const Self *self = self_of(tick);
    world_emit(self->world, (Event){EVENT_SAID, self->actor, .at = self->actor->at,
                                    .amount = LOUDNESS_SPEECH, .text = args->text});
    return BT_SUCCESS;
}

static const BtNodeType leaf_say = {
    .name = "say",
    .doc = "Adds a line to the message log, if the player is near enough to hear. Other creatures "
           "do not react.",
    .example = "`text`: `Who goes there?`",
    .role = BT_EFFECT,
    .tick = say,
    .outlook = BT_MAY_SUCCEED_FREE,
    BT_FIELDS(SpeechArgs, BT_STRING(SpeechArgs, text, .required = true, .doc = "The words.")),
};

static BtStatus shout(BtTick *tick, const void *raw)
{
    const SpeechArgs *args = raw;
    const Self *self = self_of(tick);
    BtValue news = bt_unset();
    if (args->about && !read_target(tick, args->about, &news))
        return bt_fail(tick, "{about?}");
    const Cell at = self->actor->at;
    world_emit(self->world, (Event){EVENT_SHOUTED, self->actor, .at = at, .amount = args->loudness,
                                    .text = args->text});
    make_noise(self->world, &(Noise){at, args->loudness, self->actor, .word = news});
    return BT_SUCCESS;
}

static const BtNodeType leaf_shout = {
    .name = "shout",
    .doc = "Makes a noise. Friends who hear it get the value of `about` in their `rumor` key.",
    .example = "`text`: `Over here!`, `about`: `enemy`",
    .role = BT_EFFECT,
    .tick = shout,
    BT_FIELDS(
        SpeechArgs, BT_STRING(SpeechArgs, text, .required = true, .doc = "The words."),
        BT_KEY(SpeechArgs, about, .holds = BT_SOMEWHERE,
               .doc = "The place or creature to tell friends about. The information does not have "
                      "to be true."),
        BT_INTEGER(
            SpeechArgs, loudness, .fallback = "16", .min = 1, .max = 60,
            .doc =
                "How many steps away a creature with the default `hearing` can hear the shout.")),
};

const BtNodeType *const idling_leaves[] = {
    &leaf_wait, &leaf_look_around, &leaf_sleep, &leaf_face, &leaf_say, &leaf_shout, NULL,
};
