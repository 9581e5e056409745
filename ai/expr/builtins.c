#include "ai/expr/builtins.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "ai/core/value.h"

#include <bestiary/tools.h>

#include <math.h>

enum {
    LARGEST_EXPONENT = 64,
    MOST_ARGUMENTS = 1000,
    MOST_POINTS = 32,
};

#define BUILTIN(name) \
    static BtValue name(BT_UNUSED void *host, const BtValue *arguments, BT_UNUSED int count)

BUILTIN(absolute)
{
    return bt_number(fabs(arguments[0].number));
}

BUILTIN(least)
{
    return arguments[0].number < arguments[1].number ? arguments[0] : arguments[1];
}

BUILTIN(greatest)
{
    return arguments[0].number > arguments[1].number ? arguments[0] : arguments[1];
}

/* If the lower bound is above the upper bound, the result is the lower bound. */
BUILTIN(clamp)
{
    return bt_number(fmax(fmin(arguments[0].number, arguments[2].number), arguments[1].number));
}

BUILTIN(round_down)
{
    return bt_number(floor(arguments[0].number));
}

BUILTIN(round_off)
{
    return bt_number(round(arguments[0].number));
}

BUILTIN(square_root)
{
    return bt_number(sqrt(arguments[0].number));
}

static bool is_exponent(double number)
{
    return number == floor(number) && fabs(number) <= LARGEST_EXPONENT;
}

/* Uses multiplication, because libm's pow differs between machines. */
BUILTIN(power)
{
    const double exponent = arguments[1].number;
    if (!is_exponent(exponent))
        return bt_unset();
    double product = 1;
    for (int i = 0; i < (int)fabs(exponent); i++)
        product *= arguments[0].number;
    return bt_number(exponent < 0 ? 1 / product : product);
}

static const char *verify_power(const BtTerm *terms, const BtTerm *call)
{
    double exponent = 0;
    return bt_written_number(terms, call->right, &exponent) && !is_exponent(exponent)
               ? "the power in pow must be a whole number from -64 to 64; for a root, use sqrt"
               : NULL;
}

BUILTIN(curve)
{
    const double x = arguments[0].number;
    double y = arguments[2].number;
    for (int i = 3; i < count; i += 2) {
        const double x0 = arguments[i - 2].number;
        const double y0 = arguments[i - 1].number;
        const double x1 = arguments[i].number;
        const double y1 = arguments[i + 1].number;
        if (x1 <= x0)
            return bt_unset();
        if (x > x0)
            y = x >= x1 ? y1 : y0 + (y1 - y0) * (x - x0) / (x1 - x0);
    }
    return bt_number(y);
}

static const char *verify_curve(const BtTerm *terms, const BtTerm *call)
{
    if (call->operand_count % 2 == 0)
        return "curve takes a value, and then an x and a y for each point; one of those is missing";
    double highest = -INFINITY;
    for (BtExpr point = call->right; point; point = terms[terms[point].next].next) {
        double x = 0;
        if (!bt_written_number(terms, point, &x))
            continue;
        if (x <= highest)
            return "the x of each point in a curve must be above the one before it";
        highest = x;
    }
    return NULL;
}

BUILTIN(place)
{
    if (count == 1)
        return bt_value_has_place(arguments[0]) ? bt_place(arguments[0].place) : bt_unset();
    return arguments[0].kind == BT_NUMBER
               ? bt_rounded_place(arguments[0].number, arguments[1].number)
               : bt_unset();
}

static const char *verify_place(const BtTerm *terms, const BtTerm *call)
{
    const BtKinds needed = call->operand_count == 1 ? BT_SOMEWHERE : BT_KINDS(BT_NUMBER);
    return terms[call->left].kinds & needed ? NULL : "place takes two numbers, or one entity";
}

BUILTIN(x_of)
{
    return bt_number(arguments[0].place.x);
}

BUILTIN(y_of)
{
    return bt_number(arguments[0].place.y);
}

#define NUMBER BT_KINDS(BT_NUMBER)

const BtBuiltin bt_builtins[] = {
    {{"if",
      "`if(c, a, b)`: `a` if `c` is true, and otherwise `b`. Only the chosen argument is "
      "evaluated.",
      3, 3},
     .op = BT_OP_IF},
    {{"first",
      "`first(a, b, ...)`: the first argument that is not unset, even if its value is false.", 2,
      MOST_ARGUMENTS},
     .op = BT_OP_FIRST},
    {{"age", "`age(key)`: how many turns ago the key was written.", 1, 1, .gives = NUMBER,
      .range = {0, INFINITY}},
     .op = BT_OP_AGE},
    {{"abs", "`abs(v)`: v without its sign.", 1, 1, NUMBER, NUMBER, .call = absolute,
      .range = {0, INFINITY}},
     .op = BT_OP_CALL},
    {{"min", "`min(a, b, ...)`: the least.", 2, MOST_ARGUMENTS, NUMBER, NUMBER, .call = least},
     BT_OP_CALL,
     .folds = true},
    {{"max", "`max(a, b, ...)`: the greatest.", 2, MOST_ARGUMENTS, NUMBER, NUMBER,
      .call = greatest},
     BT_OP_CALL,
     .folds = true},
    {{"clamp", "`clamp(v, lo, hi)`: v, limited to the range from lo to hi.", 3, 3, NUMBER, NUMBER,
      .call = clamp},
     .op = BT_OP_CALL},
    {{"floor", "`floor(v)`: v rounded down.", 1, 1, NUMBER, NUMBER, .call = round_down},
     .op = BT_OP_CALL},
    {{"round", "`round(v)`: the nearest whole number. Halves go away from zero.", 1, 1, NUMBER,
      NUMBER, .call = round_off},
     .op = BT_OP_CALL},
    {{"sqrt", "`sqrt(v)`: the square root. The result is unset if v is negative.", 1, 1, NUMBER,
      NUMBER, .call = square_root},
     .op = BT_OP_CALL},
    {{"pow", "`pow(v, n)`: v to the power n, where n is a whole number from -64 to 64.", 2, 2,
      NUMBER, NUMBER, .call = power},
     BT_OP_CALL,
     .verify = verify_power},
    {{"curve",
      "`curve(v, x1, y1, x2, y2, ...)`: the y at x = v, interpolated linearly between up to 32 "
      "points. The x values must increase. The curve is flat beyond its ends.",
      3, 1 + 2 * MOST_POINTS, NUMBER, NUMBER, .call = curve},
     BT_OP_CALL,
     .verify = verify_curve},
    {{"place", "`place(x, y)`: a place, rounded to a cell. `place(a)`: the place of an entity.", 1,
      2, NUMBER | BT_SOMEWHERE, BT_KINDS(BT_PLACE), .call = place, .takes_second = NUMBER},
     BT_OP_CALL,
     .verify = verify_place},
    {{"x", "`x(a)`: the column of a place or an entity.", 1, 1, BT_SOMEWHERE, NUMBER, .call = x_of},
     .op = BT_OP_CALL},
    {{"y", "`y(a)`: the row of a place or an entity.", 1, 1, BT_SOMEWHERE, NUMBER, .call = y_of},
     .op = BT_OP_CALL},
    {{"count",
      "`count(GROUP)`: the number of members. `count(GROUP, c)`: the number for which c holds, "
      "where `it` is the member.",
      1, 2, .gives = NUMBER, .range = {0, INFINITY}},
     .op = BT_OP_COUNT},
    {{"sum",
      "`sum(GROUP, v)`: the sum of v over the group's members, skipping those for which v is "
      "unset. v is a number or a place. An empty sum of numbers is 0.",
      2, 2, .takes = NUMBER | BT_SOMEWHERE},
     .op = BT_OP_SUM},
    {{"mean",
      "`mean(GROUP, v)`: the average of v over the group's members, skipping those for which v is "
      "unset. The result is unset if no member has a value.",
      2, 2, .takes = NUMBER | BT_SOMEWHERE},
     .op = BT_OP_MEAN},
    {{0}},
};

const BtBuiltin *bt_find_builtin(const char *name)
{
    for (const BtBuiltin *builtin = bt_builtins; builtin->function.name; builtin++) {
        if (bt_same_word(name, builtin->function.name))
            return builtin;
    }
    return NULL;
}

const BtFunction *bt_engine_function(int index)
{
    return index < BT_COUNT(bt_builtins) - 1 ? &bt_builtins[index].function : NULL;
}
