#include "ai/explain/wording.h"

#include "ai/base/file.h"
#include "ai/core/tick.h"
#include "ai/explain/describe.h"
#include "ai/explain/reasons.h"
#include "ai/expr/evaluate.h"

#include <string.h>

/* One fact, as it is being put into words. */
typedef struct {
    BtText *out;
    const BtAgent *agent;
    const BtFact *fact;
    BtStyle style;
    bool is_dated; // the fact's turn differs from its parent fact's turn
} Speaker;

/* Whether a decorator passed its child's result on, so that naming the child is enough. */
static bool speaks_for_child(const BtAgent *agent, const BtNode *decorator)
{
    const BtVisit *own = bt_latest_visit(agent->trace, decorator);
    const BtVisit *childs = bt_visit_as_child(agent->trace, bt_first_child(decorator));
    return childs ? bt_status_of(childs->event) == bt_status_of(own->event) : !bt_has_failed(own);
}

static void mention_exactly(BtText *out, const BtAgent *agent, BtNodeId id)
{
    const BtNode *node = bt_node_at(agent->tree, id);
    for (; node->type->role == BT_DECORATOR && !bt_node_name(agent->tree, node->id);
         node = bt_first_child(node)) {
        if (!speaks_for_child(agent, node)) {
            bt_text_format(out, "the %s on ", node->type->name);
            break;
        }
    }
    bt_mention_node(out, agent->tree, node->id);
}

static void say_number(const Speaker *speaker, int index)
{
    const BtValue *values = speaker->fact->values;
    const int rival = index == 0 ? 1 : 0;
    bt_describe_number(speaker->out, values[index].number,
                       bt_digits_to_tell_apart(values[index].number, values[rival].number));
}

static void fill_engines_blank(const Speaker *speaker, const char *blank)
{
    const BtFact *fact = speaker->fact;
    const BtTree *tree = speaker->agent->tree;
    const bool is_its = strcmp(blank, "its") == 0;
    if (fact->wording->is_subject && (is_its || strcmp(blank, "it") == 0)) {
        bt_text_add(speaker->out, blank);
    } else if (strcmp(blank, "other") == 0) {
        mention_exactly(speaker->out, speaker->agent, fact->other);
    } else if (strcmp(blank, "parent") == 0) {
        bt_text_add(speaker->out, bt_node_type(tree, bt_node_parent(tree, fact->node))->name);
    } else if (strcmp(blank, "when") == 0) {
        bt_text_add(speaker->out, bt_when_text(speaker->agent, fact->turn).text);
    } else if (strcmp(blank, "since") == 0) {
        bt_text_add(speaker->out,
                    bt_since_text(speaker->agent, (int32_t)fact->values[0].number).text);
    } else if (*blank >= '0' && *blank <= '2') {
        say_number(speaker, *blank - '0');
    } else if (fact->kind == BT_FACT_RESULT && fact->role != BT_FACT_MISSED) {
        mention_exactly(speaker->out, speaker->agent, fact->node);
    } else {
        bt_text_add(speaker->out, is_its ? "for " : "");
        bt_mention_node(speaker->out, tree, fact->node);
        bt_text_add(speaker->out, is_its ? ", the" : "");
    }
}

static void say_each(BtText *out, const BtAgent *agent, const BtFact *facts, BtStyle style);

/* Writes a field's value in the latest visit and, with `asks_why`, the reason for it. */
static void say_field(const Speaker *speaker, const BtParam *param, bool asks_why)
{
    const BtAgent *agent = speaker->agent;
    const BtNode *node = bt_node_at(agent->tree, speaker->fact->node);
    const BtField field = bt_own_field(node, param);
    const BtValue asked = agent->trace->terms[field.formula].belief.value;
    BtFact reasons = {.turn = speaker->fact->turn};
    if (asks_why)
        bt_add_field(&reasons, agent, node, param);

    if (reasons.causes)
        say_each(speaker->out, agent, &reasons, speaker->style);
    else if (field.formula && asked.kind == BT_NUMBER)
        bt_text_format(speaker->out, "%.10g", bt_fit_to_field(param, asked.number));
    else
        bt_describe_field(speaker->out, agent->tree, field);
    bt_drop_causes(&reasons);
}

static void fill_remarks_blank(const Speaker *speaker, const char *blank)
{
    const BtFact *fact = speaker->fact;
    const BtRegistry *registry = speaker->agent->tree->registry;
    const size_t length = strcspn(blank, "?");
    const BtParam *field = NULL;
    BT_EACH_PARAM (param, bt_node_type(speaker->agent->tree, fact->node)->params) {
        if (strlen(param->name) == length && strncmp(param->name, blank, length) == 0)
            field = param;
    }
    if (strcmp(blank, "n") == 0)
        bt_text_format(speaker->out, "%.0f", fact->values[0].number);
    else if (strcmp(blank, "s") == 0)
        bt_text_add(speaker->out, fact->values[0].number == 1 ? "" : "s");
    else if (strcmp(blank, "about") == 0 && fact->values[1].kind != BT_UNSET)
        bt_describe_value(speaker->out, speaker->agent, fact->values[1]);
    else if (field)
        say_field(speaker, field, blank[length] == '?');
    else if (strcmp(blank, "n_turns") == 0)
        bt_text_add(speaker->out, bt_duration_text(registry, (int32_t)fact->values[0].number).text);
    else if (strcmp(blank, "turn_n") == 0)
        bt_text_add(speaker->out, bt_time_text(registry, (int32_t)fact->values[0].number).text);
    else
        bt_text_format(speaker->out, "{%s}", blank);
}

static void say_phrase(const Speaker *speaker, const char *rest)
{
    for (const char *open; (open = strchr(rest, '{')) && strchr(open, '}');) {
        const char *close = strchr(open, '}');
        char *blank = bt_format("%.*s", (int)(close - open - 1), open + 1);
        bt_text_add_part(speaker->out, rest, (int)(open - rest));
        (speaker->fact->kind == BT_FACT_REMARK ? fill_remarks_blank : fill_engines_blank)(speaker,
                                                                                          blank);
        bt_free(blank);
        rest = close + 1;
    }
    bt_text_add(speaker->out, rest);
}

/* Whether the test held, and has the form `key == constant` or `age(key) < constant` (or <=). Such
 * a test says only what one key holds, or that the key was set recently. */
static bool is_about_one_key(const BtTree *tree, const BtFact *test)
{
    const BtTerm *term = &tree->terms.items[test->expression];
    const BtOp left = tree->terms.items[term->left].op;
    const bool is_recent =
        left == BT_OP_AGE && (term->op == BT_OP_LESS || term->op == BT_OP_AT_MOST);
    return (is_recent || (left == BT_OP_KEY && term->op == BT_OP_EQUAL)) &&
           bt_value_holds(test->values[0]) && tree->terms.items[term->right].op == BT_OP_CONSTANT &&
           test->causes;
}

/* Returns true if the text mentions the turn. */
static bool say_comparison_plainly(const Speaker *speaker)
{
    const BtFact *fact = speaker->fact;
    if (is_about_one_key(speaker->agent->tree, fact) &&
        bt_say_percept(speaker->out, speaker->agent, fact->causes))
        return true;
    bt_describe_comparison_plainly(speaker->out, speaker->agent, fact->expression, fact->values);
    return false;
}

static void say_test(const Speaker *speaker)
{
    const BtFact *fact = speaker->fact;
    const BtTerm *term = &speaker->agent->tree->terms.items[fact->expression];
    const bool is_column = speaker->style == BT_STYLE_COLUMN;
    if (fact->wording->ran_out) {
        bt_text_add(speaker->out, BT_OUT_OF_WORK);
    } else if (bt_binding_of(term) == BT_BINDS_COMPARISON) {
        // The short text beside a node in a debug view does not say whether the test held, so it
        // has to keep an enclosing "not".
        bt_text_add(speaker->out, is_column && fact->wording->is_negated ? "not " : "");
        bt_describe_comparison(speaker->out, speaker->agent, fact->expression, &fact->values[1],
                               bt_value_holds(fact->values[0]) ? ""
                               : !is_column                    ? " was not"
                               : fact->wording->is_negated     ? ""
                                                               : " not");
    } else {
        if (term->op == BT_OP_CONSTANT)
            bt_text_add(speaker->out, "its condition");
        else
            bt_describe_expression(speaker->out, speaker->agent->tree, fact->expression);
        bt_text_add(speaker->out, is_column ? " is " : " was ");
        bt_describe_value(speaker->out, speaker->agent, fact->values[0]);
    }
}

static const char *result_phrase(const BtAgent *agent, const BtFact *fact)
{
    const bool is_question =
        bt_node_type(agent->tree, fact->node)->role == BT_CONDITION && !fact->wording->is_subject;
    switch (fact->event) {
    case BT_EVENT_SUCCEEDED:
        return is_question ? "{it} held" : "{it} succeeded";
    case BT_EVENT_FAILED:
        return "{it} failed";
    case BT_EVENT_IF_FALSE:
    case BT_EVENT_WHILE_FALSE:
        return fact->wording->is_subject ? "its condition was false" : "{it} failed";
    default:
        return "{it} ran";
    }
}

static void say_write(const Speaker *speaker)
{
    const BtFact *fact = speaker->fact;
    const bool clears = fact->belief.value.kind == BT_UNSET;
    bt_text_add(speaker->out, clears ? "it cleared " : "it set ");
    bt_describe_key(speaker->out, speaker->agent, fact);
    bt_text_add(speaker->out, clears ? "" : " to ");
    if (!clears)
        bt_describe_value(speaker->out, speaker->agent, fact->belief.value);
}

/* Returns true if the text already mentions the fact's turn, or does not need to. */
static bool say_itself(const Speaker *speaker)
{
    const BtFact *fact = speaker->fact;
    const BtWording *wording = fact->wording;
    const BtNode *node =
        fact->node == BT_NO_NODE ? NULL : bt_node_at(speaker->agent->tree, fact->node);
    if (wording->say) {
        wording->say(speaker->out, speaker->agent, fact);
        return true;
    }
    if (node && wording->phrase && node->type->rules && node->type->rules->summarize &&
        strcmp(wording->phrase, BT_SUMMARY) == 0) {
        node->type->rules->summarize(speaker->out, speaker->agent, node,
                                     speaker->style == BT_STYLE_COLUMN ? BT_STYLE_COLUMN
                                                                       : BT_STYLE_FULL);
    } else if (wording->phrase) {
        say_phrase(speaker, speaker->style == BT_STYLE_BRIEF && wording->brief_phrase
                                ? wording->brief_phrase
                                : wording->phrase);
        return fact->kind != BT_FACT_REMARK;
    } else if (fact->kind == BT_FACT_KEY) {
        bt_say_key(speaker->out, speaker->agent, fact, speaker->style, speaker->is_dated);
        return true;
    } else if (fact->kind == BT_FACT_TEST) {
        if (speaker->style == BT_STYLE_BRIEF && !wording->ran_out &&
            bt_binding_of(&speaker->agent->tree->terms.items[fact->expression]) ==
                BT_BINDS_COMPARISON)
            return say_comparison_plainly(speaker);
        say_test(speaker);
    } else if (fact->kind == BT_FACT_WRITE) {
        say_write(speaker);
    } else {
        say_phrase(speaker, result_phrase(speaker->agent, fact));
    }
    return false;
}

/* Adds the condition's file and line, if the condition was put on an inherited node by the
 * `changes` of another file. */
static void say_other_file(BtText *out, const BtTree *tree, const BtFact *fact)
{
    if (!fact->expression || fact->node == BT_NO_NODE || !bt_node_is_inherited(tree, fact->node))
        return;
    const BtPosition where = tree->terms.items[fact->expression].where;
    if (where.path && where.path != bt_node_position(tree, fact->node).path)
        bt_text_format(out, " (%s:%d)", bt_path_name(where.path), where.line);
}

static void say(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style,
                int32_t turn_above)
{
    static const char *const ordinals[] = {"first", "second", "third", "fourth", "fifth"};
    const BtWording *wording = fact->wording;
    if (wording->activation > BT_COUNT(ordinals))
        bt_text_format(out, "in activation %d, ", wording->activation);
    else if (wording->activation > 0)
        bt_text_format(out, "in its %s activation, ", ordinals[wording->activation - 1]);
    bt_text_add(out, wording->preface ? wording->preface : "");

    const bool is_dated =
        style != BT_STYLE_COLUMN && (fact->turn != turn_above || wording->is_latched);
    if (!say_itself(&(Speaker){out, agent, fact, style, is_dated}) && is_dated)
        bt_add_when(out, agent, fact->turn);
    if (style == BT_STYLE_FULL)
        say_other_file(out, agent->tree, fact);
    if (wording->is_latched)
        bt_say_latch(out, agent, fact, style);
}

static void say_each(BtText *out, const BtAgent *agent, const BtFact *facts, BtStyle style)
{
    BT_EACH_CAUSE (fact, facts) {
        if (fact != facts->causes)
            bt_text_add(out, style == BT_STYLE_COLUMN ? ", " : " and ");
        say(out, agent, fact, style, facts->turn);
    }
}

static char *words_for(const BtAgent *agent, const BtFact *fact, BtStyle style, int32_t turn_above)
{
    BtText text = {0};
    say(&text, agent, fact, style, turn_above);
    return bt_text_take(&text);
}

/* An earlier cause of the fact with the same text as `cause`, or NULL. */
static BtFact *twin_of(const BtFact *fact, const BtFact *cause)
{
    if (cause->kind != BT_FACT_KEY && cause->kind != BT_FACT_TEST && cause->kind != BT_FACT_WRITE)
        return NULL;
    BT_EACH_CAUSE (earlier, fact) {
        if (earlier->kind == cause->kind && strcmp(earlier->text, cause->text) == 0)
            return earlier;
    }
    return NULL;
}

static void word(BtFact *fact, const BtAgent *agent, int32_t turn_above)
{
    fact->text = words_for(agent, fact, BT_STYLE_FULL, turn_above);
    if (fact->kind == BT_FACT_KEY || fact->kind == BT_FACT_TEST || fact->wording->is_latched ||
        fact->wording->brief_phrase)
        fact->brief = words_for(agent, fact, BT_STYLE_BRIEF, turn_above);
    if (fact->brief && strcmp(fact->brief, fact->text) == 0) {
        bt_free(fact->brief);
        fact->brief = NULL;
    }

    BtFact *rest = fact->causes;
    fact->causes = NULL;
    while (rest) {
        BtFact *cause = rest;
        rest = rest->next;
        word(cause, agent, fact->turn);
        BtFact *twin = twin_of(fact, cause);
        if (!twin) {
            bt_fact_add(fact, cause->role, cause);
            continue;
        }
        twin->role = cause->role < twin->role ? cause->role : twin->role;
        bt_fact_destroy(cause);
    }
}

BtFact *bt_put_into_words(BtFact *answer, const BtAgent *agent)
{
    word(answer, agent,
         agent->trace && answer->kind != BT_FACT_KEY ? agent->trace->turn : answer->turn);
    return answer;
}

BtFact *bt_excuse(const BtAgent *agent, const char *when_blank)
{
    BtTrace *trace = agent->trace;
    if (trace)
        bt_trace_digest(trace);
    const char *excuse = bt_is_empty(agent->tree)   ? "it has no tree"
                         : !trace                   ? "it has no trace"
                         : bt_trace_is_blank(trace) ? when_blank
                         : trace->count == trace->capacity
                             ? "it did more in one tick than a trace can hold"
                             : NULL;
    return excuse ? bt_fact_create("excuse", agent->turn, bt_duplicate_text(excuse)) : NULL;
}

void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style)
{
    BtFact tests = {.turn = agent->trace->terms[condition].moment.turn};
    bt_add_tests(&tests, agent, NULL, condition);
    say_each(out, agent, &tests, style);
    bt_drop_causes(&tests);
}

void bt_describe_reasons(BtText *out, const BtAgent *agent, const BtNode *node)
{
    BtFact *result = bt_add_outcome(NULL, agent, node, bt_latest_visit(agent->trace, node));
    result->wording->is_subject = true;
    result->joiner = result->event == BT_EVENT_FAILED ? ", as " : ": ";
    bt_text_add_owned(out, bt_fact_sentence(bt_put_into_words(result, agent), NULL));
    bt_fact_destroy(result);
}

bool bt_describe_remark(BtText *out, const BtAgent *agent, const BtNode *node, BtStyle style)
{
    BtFact said = {.turn = agent->trace->remarks[node->id].moment.turn};
    const bool has_remark = bt_add_remark(&said, agent, node, bt_latest_visit(agent->trace, node));
    say_each(out, agent, &said, style);
    bt_drop_causes(&said);
    return has_remark;
}
