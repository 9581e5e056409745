#include "ai/nodes/pick.h"

#include "ai/core/score_table.h"
#include "ai/expr/evaluate.h"

#include "ai/base/fields.h"
#include "ai/core/mind.h"
#include "ai/core/registry.h"
#include "ai/nodes/nodes.h"
#include "ai/stubs/host.h"
#include <string.h>

/* Caps each score in a weighted draw, so that the sum of the scores stays finite. */
static const double highest_odds = 1e300;

/* The state of one pick while it scores its candidates. */
typedef struct {
    BtTick tick; // a copy of the tick, with tracing turned off
    BtTrace *trace;
    const BtPickArgs *args;
    const BtTerm *terms;
    int work_for_each;
    BtValue self, held;

    BtValue chosen;
    double chosen_score, total;
    int candidates, kept;
} Search;

bool bt_outscores(BtValue candidate, double score, BtValue other, double others_score, BtValue self)
{
    if (score != others_score || !bt_value_has_place(candidate) || !bt_value_has_place(other))
        return score > others_score;
    const BtPlace a = candidate.place;
    const BtPlace b = other.place;
    const int lead = bt_value_has_place(self)
                         ? bt_steps_between(self.place, b) - bt_steps_between(self.place, a)
                         : 0;
    return lead != 0 ? lead > 0 : a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* Records the first false clause of `where`. The extra evaluation has its own work budget. */
static void note_false_clause(const Search *search, BtValue *row)
{
    BtFrame frame = *search->tick.frame;
    frame.work = 0;
    BtTick aside = search->tick;
    aside.frame = &frame;
    const BtTerm *clause = &search->terms[search->args->filter];
    while (clause->op == BT_OP_AND)
        clause = clause->operands[bt_value_holds(bt_term_value(&aside, clause->operands[0]))];
    row[BT_ROW_DROPPED_BY] = bt_number((double)(clause - search->terms));
    for (int side = 0; side < 2 && bt_binding_of(clause) == BT_BINDS_COMPARISON; side++)
        row[BT_ROW_PARTS + side] = bt_term_value(&aside, clause->operands[side]);
}

/* Returns an unset value if the candidate is rejected. `row` may be NULL. */
static inline BtValue score_of(const Search *search, BtValue candidate, BtValue *row)
{
    const BtPickArgs *args = search->args;
    if (args->filter && !bt_follow_jumps(&search->tick, search->terms[args->filter].first_test)) {
        if (row)
            note_false_clause(search, row);
        return bt_unset();
    }
    double score = args->part_count > 0 ? 0 : 1;
    for (int i = 0; i < args->part_count; i++) {
        const BtValue part =
            bt_term_value(&search->tick, &search->terms[args->parts[i].expression]);
        score += part.kind == BT_NUMBER ? part.number : NAN;
        if (row)
            row[BT_ROW_PARTS + i] = part;
        if (isfinite(score))
            continue;
        if (row)
            row[BT_ROW_DROPPED_BY] = bt_number(args->parts[i].expression);
        return bt_unset();
    }
    if (args->inertia != 0 && bt_value_same(candidate, search->held)) {
        score += args->inertia;
        if (row)
            row[BT_ROW_INERTIA] = bt_number(args->inertia);
    }
    return bt_finite_number(score);
}

static bool is_better_row(const Search *search, const BtValue *row, const BtValue *other)
{
    if (row[BT_ROW_SCORE].kind == BT_UNSET || other[BT_ROW_SCORE].kind == BT_UNSET)
        return row[BT_ROW_SCORE].kind != BT_UNSET;
    return bt_outscores(row[BT_ROW_CANDIDATE], row[BT_ROW_SCORE].number, other[BT_ROW_CANDIDATE],
                        other[BT_ROW_SCORE].number, search->self);
}

/* Where to store `row` in the score table: a free row, or else the worst row if `row` is better.
 * Returns NULL if `row` is not worth keeping. */
static BtValue *place_for(const Search *search, const BtValue *row)
{
    const BtNode *pick = search->tick.node;
    BtValue *place = bt_score_table_add_row(search->trace, pick);
    if (place || row[BT_ROW_SCORE].kind == BT_UNSET)
        return place;
    place = bt_score_table_row(search->trace, pick, 1);
    for (int i = 2; i < pick->score_table.rows; i++) {
        if (is_better_row(search, place, bt_score_table_row(search->trace, pick, i)))
            place = bt_score_table_row(search->trace, pick, i);
    }
    return is_better_row(search, row, place) ? place : NULL;
}

static BtValue score_and_note(const Search *search, BtValue candidate)
{
    BtValue row[BT_ROW_PARTS + BT_MAX_SCORE_PARTS] = {[BT_ROW_CANDIDATE] = candidate};
    row[BT_ROW_SCORE] = score_of(search, candidate, row);
    BtValue *place = place_for(search, row);
    if (place)
        memcpy(place, row, (size_t)search->tick.node->score_table.columns * sizeof *row);
    return row[BT_ROW_SCORE];
}

/* Whether the candidate replaces the one chosen so far. A weighted draw uses reservoir sampling:
 * the chance is the candidate's score divided by the total of the scores so far. */
static bool takes_lead(Search *search, BtValue candidate, double score)
{
    if (search->args->choose == BT_CHOOSE_BEST)
        return search->chosen.kind == BT_UNSET ||
               bt_outscores(candidate, score, search->chosen, search->chosen_score, search->self);
    if (score <= 0)
        return false;
    const double odds = fmin(score, highest_odds);
    search->total += odds;
    return bt_random_fraction(&search->tick.agent.mind->random) * search->total < odds;
}

static inline void consider(Search *search, BtValue candidate)
{
    if (!bt_charge(&search->tick, search->work_for_each))
        return;
    search->tick.frame->bound[0] = candidate;
    search->candidates++;
    const BtValue score =
        search->trace ? score_and_note(search, candidate) : score_of(search, candidate, NULL);
    if (score.kind == BT_UNSET)
        return;
    search->kept++;
    if (takes_lead(search, candidate, score.number)) {
        search->chosen = candidate;
        search->chosen_score = score.number;
    }
}

static void search_cells(Search *search, BtPlace middle)
{
    const BtAgent *agent = &search->tick.agent;
    BtStubHost *listener = search->tick.frame->listener;
    const int reach = search->args->within == BT_NO_REACH
                          ? BT_USUAL_REACH
                          : bt_min(search->args->within, BT_LONGEST_REACH);
    const int right = bt_min(middle.x + reach, INT16_MAX);
    const int bottom = bt_min(middle.y + reach, INT16_MAX);
    for (int y = bt_max(middle.y - reach, INT16_MIN); y <= bottom; y++) {
        for (int x = bt_max(middle.x - reach, INT16_MIN); x <= right; x++) {
            const BtPlace cell = {(int16_t)x, (int16_t)y};
            const bool is_walkable = agent->tree->registry->hooks.is_walkable(agent->host, cell);
            if (listener)
                *BT_PUSH(listener->calls) =
                    (BtCall){BT_CALL_WALKABLE, .arguments = {bt_place(cell)},
                             .result = bt_boolean(is_walkable)};
            if (is_walkable)
                consider(search, (BtValue){.kind = BT_PLACE, .place = cell});
        }
    }
}

static void search_group(Search *search, BtPlace middle)
{
    const int reach = search->args->within;
    const BtMembers members = bt_members_of(&search->tick, search->args->group);
    for (int i = 0; i < members.count; i++) {
        const BtValue member = members.items[i];
        if (reach == BT_NO_REACH
                ? member.kind != BT_UNSET
                : bt_value_has_place(member) && bt_steps_between(middle, member.place) <= reach)
            consider(search, member);
    }
}

static Search begin_search(const BtTick *tick, const BtPickArgs *args)
{
    const BtHooks *hooks = &tick->agent.tree->registry->hooks;
    Search search = {
        .tick = bt_untraced(tick),
        .trace = tick->agent.trace,
        .args = args,
        .terms = tick->agent.tree->terms.items,
        .self = hooks->self ? hooks->self(tick->agent.host) : bt_unset(),
        .held = bt_board_get(&tick->agent, args->into).value,
    };
    search.work_for_each = search.terms[args->filter].size;
    for (int i = 0; i < args->part_count; i++)
        search.work_for_each += search.terms[args->parts[i].expression].size;
    if (search.trace)
        bt_score_table_clear(search.trace, tick->node);
    return search;
}

static BtExpr filter_of(const BtNode *pick)
{
    return ((const BtPickArgs *)pick->args)->filter;
}

bool bt_pick_accepts(const BtAgent *agent, BtNodeId pick, BtValue candidate)
{
    const BtPickArgs *args = bt_node_at(agent->tree, pick)->args;
    BtTick tick = {*agent, .frame = &(BtFrame){.bound = {candidate}}};
    tick.agent.trace = NULL;
    return !args->filter || bt_holds(&tick, args->filter);
}

static void note_heading(const Search *search, BtValue *heading)
{
    heading[BT_HEADING_CHOSEN] = search->chosen;
    heading[BT_HEADING_SCORE] = bt_number(search->chosen_score);
    heading[BT_HEADING_CANDIDATES] = bt_number(search->candidates);
    heading[BT_HEADING_KEPT] = bt_number(search->kept);
    heading[BT_HEADING_TOTAL] = bt_number(search->total);
    heading[BT_HEADING_SELF] = search->self;
}

static void choose_nothing(const BtTick *tick, const void *raw)
{
    const BtPickArgs *args = raw;
    if (tick->agent.trace)
        bt_score_table_clear(tick->agent.trace, tick->node);
    bt_write(tick, args->into, bt_unset(), 0);
}

static BtStatus give_up(const BtTick *tick, const BtPickArgs *args, const char *reason)
{
    const BtStatus failure =
        bt_fail(tick, reason); // must come before choose_nothing, which may unset `near`
    choose_nothing(tick, args);
    return failure;
}

static BtStatus pick(BtTick *tick, const void *raw)
{
    const BtPickArgs *args = raw;
    Search search = begin_search(tick, args);
    const BtValue middle = args->near ? bt_read(tick, args->near) : search.self;
    if (!bt_value_has_place(middle) && (!args->group || args->within != BT_NO_REACH))
        return give_up(tick, args,
                       args->near ? "{near?}" : "it has no place of its own to look around");

    BtValue *heading = search.trace ? bt_score_table_add_row(search.trace, tick->node) : NULL;
    bt_forget_groups(tick);
    if (args->group)
        search_group(&search, middle.place);
    else
        search_cells(&search, middle.place);
    if (bt_is_out_of_work(tick))
        return give_up(tick, args, BT_OUT_OF_WORK);

    if (heading)
        note_heading(&search, heading);
    bt_write(tick, args->into, search.chosen, 0);
    bt_remark(tick, BT_SUMMARY, 0);
    return search.chosen.kind == BT_UNSET ? BT_FAILURE : BT_SUCCESS;
}

#define EXPRESSION_SCHEMA "['string', 'number', 'boolean']"

const BtNodeType bt_pick = {
    .name = "pick",
    .doc = "Chooses the best of some candidates, and writes it to a key. If no candidate "
           "qualifies, the node unsets the key and fails. Ties go to the nearest candidate, and "
           "then to the first on the map in reading order.",
    .example =
        "`from`: `friends`, `where`: `health(it) < 1`, `score`: `-health(it)`, `into`: `goal`",
    .role = BT_EFFECT,
    .tick = pick,
    BT_FIELDS(
        BtPickArgs,
        BT_KEY(BtPickArgs, into, .required = true, .use = BT_KEY_WRITES,
               .doc = "The key to write."),
        BT_STRING(BtPickArgs, from, .required = true, .content = BT_CONTENT_GROUP,
                  .doc = "The candidates: a group such as `enemies`, or `cells` for the walkable "
                         "cells around `near`, including occupied ones."),
        BT_KEY(BtPickArgs, near, .holds = BT_SOMEWHERE,
               .doc = "The place from which `within` is measured. If left out, it is the creature "
                      "itself."),
        BT_INTEGER(BtPickArgs, within, .absent = BT_NO_REACH,
                   .doc = "The greatest distance in steps, ignoring walls. For cells it is 5 if "
                          "left out, and at most 20."),
        BT_PARAM(BtPickArgs, where, BT_PARAM_JSON, .takes = "an expression",
                 .schema = "{'type': " EXPRESSION_SCHEMA "}", .content = BT_CONTENT_EXPRESSION,
                 .doc = "Keeps only the candidates for which this holds."),
        BT_PARAM(BtPickArgs, score, BT_PARAM_JSON,
                 .takes = "an expression, or an object of named ones",
                 .schema = "{'type': ['string', 'number', 'object'], 'maxProperties': 16, "
                           "'additionalProperties': {'type': ['string', 'number', 'null']}}",
                 .content = BT_CONTENT_EXPRESSION, .names = BT_CONTENT_LABEL,
                 .doc = "The highest score wins, and an unset score drops the candidate. If this "
                        "is an object, its expressions are added up. The default score is 1."),
        BT_STRING(BtPickArgs, as, .fallback = "it",
                  .doc = "The candidate's name in `where` and `score`."),
        BT_REAL(BtPickArgs, inertia, .fallback = "0",
                .doc = "Added to the score of the candidate that `into` already holds, so that the "
                       "choice does not flicker."),
        BT_CHOICE(BtPickArgs, choose, .choices = ((const char *const[]){"best", "weighted", NULL}),
                  .fallback = "best",
                  .doc = "`weighted` draws at random among the candidates that score above 0.")),
    .rules = &(const BtRules){.compile = bt_pick_compile,
                              .score_table = bt_pick_score_table,
                              .lint = bt_pick_lint,
                              .lacks_number = choose_nothing,
                              .filter_of = filter_of,
                              .summarize = bt_pick_summarize},
};
