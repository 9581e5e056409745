/* Compiled expressions against a plain evaluator, on seeded random ones. The plain one walks a tree
 * of its own, and shares no code with the engine's. */
#include "ai/base/random.h"
#include "tests/support/testing.h"
#include "tests/support/toy.h"

#include <math.h>

enum {
    EXPRESSIONS = 1500,
    BOARDS = 8, // for each
    KEYS = 4,
    MOST_NODES = 400,
};

// clang-format off
typedef enum {
    NUMBER, KEY, IT, WORTH,
    NOT, NEGATE, FLOOR, X,
    AND, OR, ADD, SUBTRACT, MULTIPLY, DIVIDE, LESS, AT_LEAST, EQUAL, UNEQUAL, MIN, FIRST, PLACE,
    IF, CLAMP,
    COUNT, SUM, MEAN,
    FORMS,
} Form;

/* Each @ is an operand. */
static const char *const spellings[FORMS] = {
    [IT] = "it", [WORTH] = "worth(it)",
    [NOT] = "(not @)", [NEGATE] = "(-@)", [FLOOR] = "floor(@)", [X] = "x(@)",
    [AND] = "(@ and @)", [OR] = "(@ or @)", [ADD] = "(@ + @)", [SUBTRACT] = "(@ - @)",
    [MULTIPLY] = "(@ * @)", [DIVIDE] = "(@ / @)", [LESS] = "(@ < @)", [AT_LEAST] = "(@ >= @)",
    [EQUAL] = "(@ == @)", [UNEQUAL] = "(@ != @)", [MIN] = "min(@, @)", [FIRST] = "first(@, @)",
    [PLACE] = "place(@, @)", [IF] = "if(@, @, @)", [CLAMP] = "clamp(@, @, @)",
    [COUNT] = "count(things, @)", [SUM] = "sum(things, @)", [MEAN] = "mean(things, @)",
};
// clang-format on

typedef struct Node {
    Form form;
    int number; // or which key
    const struct Node *operands[3];
} Node;

typedef struct {
    BtRandom random;
    Node nodes[MOST_NODES];
    int count;
    BtText text;
    BtValue keys[KEYS];
    const Toy *toy;
} Trial;

static Form draw_form(Trial *trial, int depth, int loops)
{
    if (depth == 0)
        return (Form)bt_random_below(&trial->random, loops > 0 ? NOT : IT);
    if (bt_random_below(&trial->random, 3) == 0) // the jumps are what is most worth testing
        return (const Form[]){NOT, AND, OR}[bt_random_below(&trial->random, 3)];
    return (Form)(NOT + bt_random_below(&trial->random, (loops < 2 ? FORMS : COUNT) - NOT));
}

/* An operand that is not a key, or a clause of another, is hidden in first(u, ...): the loader then
 * cannot tell its kind, and so lets every mixture through. */
static const Node *grow(Trial *trial, int depth, int loops, bool is_hidden)
{
    Node *node = &trial->nodes[trial->count++];
    *node = (Node){draw_form(trial, depth, loops)};
    node->number = bt_random_below(&trial->random, KEYS);
    is_hidden = is_hidden && node->form != KEY;
    bt_text_add(&trial->text, is_hidden ? "first(u, " : "");
    if (node->form <= KEY)
        bt_text_format(&trial->text, node->form == KEY ? "k%d" : "%d", node->number);
    const bool is_logic =
        node->form == NOT || node->form == AND || node->form == OR || node->form == COUNT;
    int operands = 0;
    for (const char *letter = spellings[node->form]; letter && *letter; letter++) {
        if (*letter == '@')
            node->operands[operands++] =
                grow(trial, bt_random_below(&trial->random, 4) ? depth - 1 : 0,
                     loops + (node->form >= COUNT), !is_logic);
        else
            bt_text_add_part(&trial->text, letter, 1);
    }
    bt_text_add(&trial->text, is_hidden ? ")" : "");
    return node;
}

static BtValue rounded(double x, double y)
{
    const bool fits = fabs(round(x) + 0.5) < 32768 && fabs(round(y) + 0.5) < 32768;
    return fits ? bt_place((BtPlace){(int16_t)round(x), (int16_t)round(y)}) : bt_unset();
}

static BtValue on_numbers(Form form, double a, double b)
{
    switch (form) {
    case ADD:
        return bt_number(a + b);
    case SUBTRACT:
        return bt_number(a - b);
    case MULTIPLY:
        return bt_number(a * b);
    case DIVIDE:
        return bt_number(a / b);
    case LESS:
        return bt_boolean(a < b);
    case AT_LEAST:
        return bt_boolean(a >= b);
    case MIN:
        return bt_number(a < b ? a : b);
    default:
        return rounded(a, b);
    }
}

static BtValue on_two(Form form, BtValue a, BtValue b)
{
    const bool is_a_place = bt_value_has_place(a);
    if (form == EQUAL || form == UNEQUAL)
        return bt_boolean(a.kind == b.kind && a.kind != BT_UNSET &&
                          bt_value_same(a, b) == (form == EQUAL));
    if (a.kind == BT_NUMBER && b.kind == BT_NUMBER)
        return on_numbers(form, a.number, b.number);
    if (form == LESS || form == AT_LEAST)
        return bt_boolean(false);
    if (is_a_place && bt_value_has_place(b) && (form == ADD || form == SUBTRACT)) {
        const int sign = form == ADD ? 1 : -1;
        return rounded(a.place.x + sign * b.place.x, a.place.y + sign * b.place.y);
    }
    if (form == MULTIPLY && a.kind == BT_NUMBER && bt_value_has_place(b))
        return on_two(form, b, a);
    if (form == MULTIPLY && is_a_place && b.kind == BT_NUMBER)
        return rounded(a.place.x * b.number, a.place.y * b.number);
    return form == DIVIDE && is_a_place && b.kind == BT_NUMBER
               ? rounded(a.place.x / b.number, a.place.y / b.number)
               : bt_unset();
}

static BtValue plain(const Trial *trial, const Node *node, BtValue it);

static BtValue over_things(const Trial *trial, const Node *node)
{
    int held = 0, set = 0, numbers = 0, places = 0;
    double total = 0, x = 0, y = 0;
    for (int i = 0; i < trial->toy->count; i++) {
        const BtValue value = plain(trial, node->operands[0], trial->toy->things[i]);
        held += bt_value_holds(value);
        set += value.kind != BT_UNSET;
        if (value.kind == BT_NUMBER) {
            numbers++;
            total += value.number;
        } else if (bt_value_has_place(value)) {
            places++;
            x += value.place.x;
            y += value.place.y;
        }
    }
    const double shares = node->form == MEAN ? set : 1;
    if (node->form == COUNT)
        return bt_number(held);
    if (numbers == set)
        return bt_number(total / shares);
    return places == set ? rounded(x / shares, y / shares) : bt_unset();
}

static BtValue plain(const Trial *trial, const Node *node, BtValue it)
{
    if (node->form >= COUNT)
        return over_things(trial, node);
    BtValue values[3] = {0};
    for (int i = 0; i < 3 && node->operands[i]; i++)
        values[i] = plain(trial, node->operands[i], it);
    const BtValue a = values[0], b = values[1], c = values[2];
    switch (node->form) {
    case NUMBER:
        return bt_number(node->number);
    case KEY:
        return trial->keys[node->number];
    case IT:
        return it;
    case WORTH:
        return trial->toy->worths[it.entity.id];
    case NOT:
        return bt_boolean(!bt_value_holds(a));
    case NEGATE:
        return on_two(MULTIPLY, a, bt_number(-1));
    case FLOOR:
        return a.kind == BT_NUMBER ? bt_number(floor(a.number)) : bt_unset();
    case X:
        return bt_value_has_place(a) ? bt_number(a.place.x) : bt_unset();
    case AND:
        return bt_boolean(bt_value_holds(a) && bt_value_holds(b));
    case OR:
        return bt_boolean(bt_value_holds(a) || bt_value_holds(b));
    case FIRST:
        return a.kind != BT_UNSET ? a : b;
    case IF:
        return bt_value_holds(a) ? b : c;
    case CLAMP:
        if (a.kind != BT_NUMBER || b.kind != BT_NUMBER || c.kind != BT_NUMBER)
            return bt_unset();
        return a.number < b.number || c.number < b.number ? b : a.number > c.number ? c : a;
    default:
        return on_two(node->form, a, b);
    }
}

static BtValue any_value(Trial *trial)
{
    const int number = bt_random_below(&trial->random, 9) - 3;
    const BtValue values[] = {bt_unset(),
                              bt_boolean(number > 0),
                              bt_number(number),
                              bt_number(number),
                              bt_number(number / 4.0),
                              bt_place((BtPlace){(int16_t)number, 9000}),
                              bt_place((BtPlace){3, (int16_t)number}),
                              trial->toy->things[0]};
    return values[bt_random_below(&trial->random, BT_COUNT(values))];
}

/* As a value and as a condition, with a trace and without. */
static void compare(Trial *trial, Rig *rig, const Node *expression)
{
    for (int key = 0; key < KEYS; key++) {
        trial->keys[key] = any_value(trial);
        rig_set(rig, (const char[]){'k', (char)('0' + key), '\0'}, trial->keys[key]);
    }
    const BtValue expected = plain(trial, expression, bt_unset());
    for (int is_traced = 0; is_traced < 2; is_traced++) {
        BtAgent agent = rig->agent;
        agent.trace = is_traced ? agent.trace : NULL;
        rig_set(rig, "out", bt_unset());
        const bool held = bt_tick(&agent).status == BT_SUCCESS;
        if (!bt_value_same(rig_get(rig, "out"), expected) || held != bt_value_holds(expected))
            fail_msg("%s gave %s, not %s", trial->text.chars, rig_value(rig, "out"),
                     keep(bt_value_text(&agent, expected)));
    }
    free(bt_explain_tick(&rig->agent));
}

static void compiled_expressions_agree_with_a_plain_evaluator(void **state)
{
    static Trial trial;
    int set = 0;
    for (uint64_t seed = 0; seed < EXPRESSIONS; seed++) {
        trial = (Trial){.random = {seed}};
        const Node *expression = grow(&trial, 1 + (int)(seed % 4), 0, false);
        Rig *rig =
            toy_start(text_of("{`blackboard`: {`out`: null, `u`: null, `k0`: null, `k1`: null, "
                              "`k2`: null, `k3`: null}, `root`: {`type`: `sequence`, `children`: ["
                              "{`type`: `succeed`, `child`: {`type`: `set`, `key`: `out`, `value`: "
                              "`%s`}}, {`type`: `check`, `that`: `%s`}]}}",
                              trial.text.chars, trial.text.chars));
        trial.toy = toy_of(rig);
        for (int i = 0; i < (int)(seed % 5); i++)
            toy_add(toy_of(rig), i, 7 - 3 * i, i == 2 ? bt_unset() : bt_number(i));
        for (int board = 0; board < BOARDS; board++) {
            compare(&trial, rig, expression);
            set += rig_get(rig, "out").kind != BT_UNSET;
        }
        bt_text_release(&trial.text);
    }
    assert_in_range(set, EXPRESSIONS * BOARDS / 2, EXPRESSIONS * BOARDS); // so it is not all unset
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiled_expressions_agree_with_a_plain_evaluator),
    };
    return RUN_TESTS(tests);
}
