/* The leaves that need nothing from the host's world. */
#include "ai/check/lint.h"
#include "ai/expr/evaluate.h"

#include "ai/core/mind.h"
#include "ai/nodes/nodes.h"
#include <string.h>

typedef struct {
    BtExpr that;
} CheckArgs;

static BtStatus check(BtTick *tick, const void *raw)
{
    const CheckArgs *args = raw;
    bt_remark(tick, "{that?}", 0);
    return bt_holds(tick, args->that) ? BT_SUCCESS : BT_FAILURE;
}

const BtNodeType bt_check = {
    .name = "check",
    .doc = "Succeeds if an expression holds, and otherwise fails.",
    .example = "`that`: `hp / max_hp < 0.3`",
    .role = BT_CONDITION,
    .tick = check,
    BT_FIELDS(CheckArgs, BT_EXPRESSION(CheckArgs, that, .required = true, .doc = "The question.")),
};

typedef struct {
    double percent;
} ChanceArgs;

static BtStatus chance(BtTick *tick, const void *raw)
{
    const ChanceArgs *args = raw;
    if (bt_random_fraction(&tick->agent.mind->random) * 100 >= args->percent)
        return bt_fail(tick, "its {percent}% chance did not come up");
    bt_remark(tick, "its {percent}% chance came up", 0);
    return BT_SUCCESS;
}

static void lint_chance(BtLinter *linter, const BtNode *node)
{
    const double percent = ((const ChanceArgs *)node->args)->percent;
    if (percent > 0 && percent < 1)
        bt_lint_note(linter, node, BT_WARN_FRACTION,
                     "\"percent\" is out of 100, so this comes up once in %.0f times; for %g times "
                     "in 100, write %g",
                     100 / percent, percent * 100, percent * 100);
}

const BtNodeType bt_chance = {
    .name = "chance",
    .doc = "Succeeds at random.",
    .example = "`percent`: 25",
    .role = BT_CONDITION,
    .tick = chance,
    BT_FIELDS(ChanceArgs, BT_REAL(ChanceArgs, percent, .required = true, .max = 100,
                                  .doc = "The chance of success, from 0 to 100.")),
    .rules = &(const BtRules){.lint = lint_chance},
};

typedef struct {
    BtKey key;
    BtExpr value;
    int32_t turns; // negative if the value never expires
} SetArgs;

static BtStatus set(BtTick *tick, const void *raw)
{
    const SetArgs *args = raw;
    const BtValue value = bt_evaluate(tick, args->value);
    if (value.kind == BT_UNSET)
        return bt_fail(tick, bt_is_out_of_work(tick) ? "{value?}" : "{value} is unset");
    const int32_t expires = args->turns < 0 ? 0 : tick->agent.turn + args->turns + 1;
    return bt_try_write(tick, args->key, value, expires)
               ? BT_SUCCESS
               : bt_fail(tick, "{key} has no index: {key?}");
}

static BtOutlook set_outcomes(const BtTree *tree, const void *raw)
{
    const SetArgs *args = raw;
    const bool is_constant = tree->terms.items[args->value].constant.kind != BT_UNSET;
    const bool has_index = tree->keys.items[args->key].formula != 0;
    return BT_MAY_SUCCEED_FREE | (is_constant && !has_index ? 0 : BT_MAY_FAIL);
}

const BtNodeType bt_set = {
    .name = "set",
    .doc = "Writes a value to a key. If the value is unset, or the index of a table entry is "
           "unset, the node writes nothing and fails.",
    .example = "`key`: `goal`, `value`: `enemy`, `for`: 20",
    .role = BT_EFFECT,
    .tick = set,
    .outlook_of = set_outcomes,
    BT_FIELDS(
        SetArgs,
        BT_KEY(SetArgs, key, .required = true, .use = BT_KEY_WRITES, .copies = "value",
               .doc = "One of the tree's own keys, or an entry such as `opinion[enemy]`."),
        BT_EXPRESSION(SetArgs, value, .required = true,
                      .doc = "A number, a boolean, a place or an expression. A JSON string is read "
                             "as an expression, so put literal text in single quotes: \"'sit'\"."),
        {.name = "for",
         .kind = BT_PARAM_INTEGER,
         .offset = offsetof(SetArgs, turns),
         .absent = -1,
         .doc = "Unsets the key after this many more turns, unless a later write replaces it.",
         .asked = BT_ASKED_EACH_TICK}),
};

typedef struct {
    BtKey key;
} ClearArgs;

static BtStatus clear(BtTick *tick, const void *raw)
{
    const ClearArgs *args = raw;
    bt_write(tick, args->key, bt_unset(), 0);
    return BT_SUCCESS;
}

const BtNodeType bt_clear = {
    .name = "clear",
    .doc = "Unsets a key. A remembered percept is forgotten until it is sensed again.",
    .example = "`key`: `noise`",
    .role = BT_EFFECT,
    .tick = clear,
    .outlook = BT_MAY_SUCCEED_FREE,
    BT_FIELDS(ClearArgs,
              BT_KEY(ClearArgs, key, .required = true, .use = BT_KEY_CLEARS,
                     .doc = "A key, an entry such as `opinion[enemy]`, or a whole table.")),
};

typedef struct {
    BtKey into;
    int32_t min, max;
} RollArgs;

static BtStatus roll(BtTick *tick, const void *raw)
{
    const RollArgs *args = raw;
    const int32_t rolled = args->min + bt_draw(tick, args->max - args->min + 1);
    bt_write(tick, args->into, bt_number(rolled), 0);
    bt_remark(tick, "it rolled {n}", rolled);
    return BT_SUCCESS;
}

static const char *verify_roll(const void *raw)
{
    const RollArgs *args = raw;
    return args->min <= args->max ? NULL : "\"min\" must not be above \"max\"";
}

#define ROLL_END(field, text)                                                        \
    BT_INTEGER(RollArgs, field, .required = true, .min = -BT_LARGEST, .doc = (text), \
               .asked = BT_ASKED_EACH_TICK)

const BtNodeType bt_roll = {
    .name = "roll",
    .doc = "Writes a random whole number to a key. Each creature has its own random numbers.",
    .example = "`min`: 1, `max`: 6, `into`: `goal`",
    .role = BT_EFFECT,
    .tick = roll,
    .outlook = BT_MAY_SUCCEED_FREE,
    BT_FIELDS(RollArgs,
              BT_KEY(RollArgs, into, .required = true, .use = BT_KEY_WRITES,
                     .holds = BT_KINDS(BT_NUMBER), .doc = "The key to write."),
              ROLL_END(min, "The lowest result."), ROLL_END(max, "The highest result.")),
    .verify = verify_roll,
};

typedef struct {
    const char *results;
    bool spends;
} ScriptedArgs;

typedef struct {
    int32_t calls;
} ScriptedState;

static BtStatus scripted(BtTick *tick, const void *raw)
{
    const ScriptedArgs *args = raw;
    ScriptedState *state = bt_state(tick);
    const int32_t length = (int32_t)strlen(args->results);
    if (state->calls < length)
        state->calls++;
    const char letter = args->results[(state->calls < length ? state->calls : length) - 1];
    if (letter == 'F')
        return BT_FAILURE;
    if (args->spends)
        bt_spend_turn(tick);
    return letter == 'S' ? BT_SUCCESS : BT_RUNNING;
}

static const char *verify_scripted(const void *raw)
{
    const ScriptedArgs *args = raw;
    const bool is_valid = *args->results && !args->results[strspn(args->results, "SFR")];
    return is_valid ? NULL
                    : "\"results\" must be one or more of the capitals S, F and R, such as \"RRS\"";
}

static bool scripted_spends(const void *raw)
{
    const ScriptedArgs *args = raw;
    return args->spends;
}

static BtOutlook scripted_outcomes(BT_UNUSED const BtTree *tree, const void *raw)
{
    const ScriptedArgs *args = raw;
    if (!args->results) // `results` is a subtree parameter that was not given
        return BT_MAY_ANYTHING;
    const BtOutlook success = args->spends ? BT_MAY_SUCCEED_SPENDING : BT_MAY_SUCCEED_FREE;
    return (strchr(args->results, 'F') ? BT_MAY_FAIL : 0) |
           (strchr(args->results, 'R') ? BT_MAY_RUN : 0) |
           (strchr(args->results, 'S') ? success : 0) |
           (args->spends && strpbrk(args->results, "SR") ? BT_MAY_SPEND : 0);
}

const BtNodeType bt_scripted = {
    .name = "scripted",
    .doc = "A stub for an action, for trying a tree's logic with `dry-run`.",
    .example = "`name`: `Walk`, `results`: `RRS`, `spends`: true",
    .role = BT_ACTION,
    .tick = scripted,
    .outlook_of = scripted_outcomes,
    BT_FIELDS(
        ScriptedArgs,
        BT_STRING(ScriptedArgs, results, .required = true,
                  .doc = "One letter for each tick: S is success, F is failure and R is running. "
                         "The last letter repeats. A halt does not reset to the first letter."),
        BT_FLAG(ScriptedArgs, spends, .fallback = "false",
                .doc = "Makes the leaf spend the turn whenever it succeeds or runs.")),
    .state = (const BtStateField[]){{"calls", .lasting = true}, {0}},
    .verify = verify_scripted,
    .spends_turn_if = scripted_spends,
};
