/* Describes a pick's score table, and exposes it for a host's heat map. */
#include "ai/core/score_table.h"
#include "ai/explain/describe.h"
#include "ai/nodes/nodes.h"
#include "ai/nodes/pick.h"
#include <math.h>

static const BtValue *heading_of(const BtAgent *agent, const BtNode *pick)
{
    return bt_score_table_row(agent->trace, pick, 0);
}

int bt_candidate_count(const BtAgent *agent, BtNodeId node)
{
    const BtNode *pick = bt_node_at(agent->tree, node);
    return pick->type == &bt_pick && agent->trace
               ? bt_max(bt_score_table_rows(agent->trace, pick) - 1, 0)
               : 0;
}

bool bt_node_has_candidates(const BtTree *tree, BtNodeId node)
{
    return bt_node_type(tree, node) == &bt_pick;
}

static const BtValue *row_of(const BtAgent *agent, const BtNode *pick, int index)
{
    return bt_score_table_row(agent->trace, pick, 1 + index);
}

BtCandidate bt_candidate(const BtAgent *agent, BtNodeId node, int index)
{
    const BtNode *pick = bt_node_at(agent->tree, node);
    const BtValue *row = row_of(agent, pick, index);
    return (BtCandidate){
        .value = row[BT_ROW_CANDIDATE],
        .is_kept = row[BT_ROW_SCORE].kind == BT_NUMBER,
        .is_chosen =
            bt_value_same(row[BT_ROW_CANDIDATE], heading_of(agent, pick)[BT_HEADING_CHOSEN]),
        .score = bt_cell_number(row[BT_ROW_SCORE]),
    };
}

/* For example: "-2.5 (near me -4, far from it 1.5)". */
static void describe_score(BtText *out, const BtAgent *agent, const BtNode *pick,
                           const BtValue *row)
{
    const BtPickArgs *args = pick->args;
    const bool has_inertia = row[BT_ROW_INERTIA].kind != BT_UNSET;
    BtText parts = {0};
    for (int i = 0; i < args->part_count; i++) {
        bt_text_separate(&parts, ", ");
        if (args->parts[i].name)
            bt_text_add(&parts, args->parts[i].name);
        else
            bt_describe_expression(&parts, agent->tree, args->parts[i].expression);
        if (args->parts[i].name || has_inertia)
            bt_text_format(&parts, " %.4g", bt_cell_number(row[BT_ROW_PARTS + i]));
    }
    if (has_inertia) {
        bt_text_separate(&parts, ", ");
        bt_text_format(&parts, "inertia %.4g", bt_cell_number(row[BT_ROW_INERTIA]));
    }
    bt_text_format(out, "%.4g", bt_cell_number(row[BT_ROW_SCORE]));
    if (parts.length > 0)
        bt_text_format(out, " (%s)", parts.chars);
    bt_text_release(&parts);
}

/* The clause that rejected the candidate, or 0. */
static BtExpr dropped_by(const BtTree *tree, const BtValue *row)
{
    const double term = bt_cell_number(row[BT_ROW_DROPPED_BY]);
    return term > 0 && term < tree->terms.count ? (BtExpr)term : 0;
}

static const BtScorePart *part_of(const BtPickArgs *args, BtExpr expression)
{
    for (int i = 0; i < args->part_count; i++) {
        if (args->parts[i].expression == expression)
            return &args->parts[i];
    }
    return NULL;
}

/* Describes `cause`, the clause that rejected a candidate. If the candidate's `row` is given, a
 * comparison is shown with its values. */
static void describe_drop(BtText *out, const BtAgent *agent, const BtNode *pick, BtExpr cause,
                          const BtValue *row)
{
    const BtScorePart *part = part_of(pick->args, cause);
    if (part && part->name)
        bt_text_format(out, "\"%s\", ", part->name);
    else if (part)
        bt_text_add(out, "the score, ");
    if (!part && row && bt_binding_of(&agent->tree->terms.items[cause]) == BT_BINDS_COMPARISON) {
        bt_describe_comparison(out, agent, cause, &row[BT_ROW_PARTS], " was not");
        return;
    }
    bt_describe_expression(out, agent->tree, cause);
    bt_text_add(out, part ? ", had no number" : " did not hold");
}

/* The best candidate that was accepted but not chosen, or NULL. */
static const BtValue *runner_up(const BtAgent *agent, const BtNode *pick)
{
    const BtValue self = heading_of(agent, pick)[BT_HEADING_SELF];
    const BtValue *best = NULL;
    for (int i = 0; i < bt_candidate_count(agent, pick->id); i++) {
        const BtCandidate candidate = bt_candidate(agent, pick->id, i);
        if (candidate.is_kept && !candidate.is_chosen &&
            (!best || bt_outscores(candidate.value, candidate.score, best[BT_ROW_CANDIDATE],
                                   best[BT_ROW_SCORE].number, self)))
            best = row_of(agent, pick, i);
    }
    return best;
}

/* If the candidate tied with the chosen one, says why it lost. */
static void describe_tie(BtText *out, const BtAgent *agent, const BtValue *heading,
                         const BtValue *row)
{
    const BtValue chosen = heading[BT_HEADING_CHOSEN];
    if (!bt_value_same(row[BT_ROW_SCORE], heading[BT_HEADING_SCORE]) ||
        bt_value_same(row[BT_ROW_CANDIDATE], chosen))
        return;
    const BtValue self = heading[BT_HEADING_SELF];
    const bool is_further =
        bt_value_has_place(self) && bt_steps_between(self.place, row[BT_ROW_CANDIDATE].place) >
                                        bt_steps_between(self.place, chosen.place);
    bt_text_add(out, ": a tie, and ");
    bt_describe_briefly(out, agent, chosen);
    bt_text_add(out, is_further ? " was nearer" : " came first in reading order");
}

/* Writes, for example, "scored 3 (...)". For a weighted draw, the odds are added. */
static void describe_standing(BtText *out, const BtAgent *agent, const BtNode *pick,
                              const BtValue *row)
{
    const BtPickArgs *args = pick->args;
    const BtValue *heading = heading_of(agent, pick);
    const double score = bt_cell_number(row[BT_ROW_SCORE]);
    bt_text_add(out, "scored ");
    describe_score(out, agent, pick, row);
    if (args->choose == BT_CHOOSE_BEST)
        describe_tie(out, agent, heading, row);
    else if (score > 0)
        bt_text_format(out, ", for odds of %.3g%%",
                       fmin(score / bt_cell_number(heading[BT_HEADING_TOTAL]), 1) * 100);
    else
        bt_text_add(out, ", and a draw needs more than 0");
}

char *bt_candidate_text(const BtAgent *agent, BtNodeId node, int index)
{
    const BtNode *pick = bt_node_at(agent->tree, node);
    const BtValue *row = row_of(agent, pick, index);
    const BtCandidate candidate = bt_candidate(agent, node, index);
    BtText out = {0};
    bt_describe_value(&out, agent, candidate.value);
    if (candidate.is_kept) {
        bt_text_add(&out, candidate.is_chosen ? " was picked: it " : " ");
        describe_standing(&out, agent, pick, row);
    } else {
        bt_text_add(&out, " was dropped, as ");
        describe_drop(&out, agent, pick, dropped_by(agent->tree, row), row);
    }
    return bt_text_take(&out);
}

/* Lists each clause that rejected candidates, in source order: "for 3 of them, x did not hold". */
static void describe_drops(BtText *out, const BtAgent *agent, const BtNode *pick)
{
    const BtNodeSource *source = &agent->tree->sources[pick->id];
    const int rows = bt_candidate_count(agent, pick->id);
    const char *separator = ": ";
    for (BtExpr cause = source->first_term; cause < source->end_term; cause++) {
        const BtValue *example = NULL;
        int count = 0;
        for (int i = 0; i < rows; i++) {
            if (dropped_by(agent->tree, row_of(agent, pick, i)) == cause && ++count == 1)
                example = row_of(agent, pick, i);
        }
        if (count == 0)
            continue;
        bt_text_format(out, "%sfor ", separator);
        if (count == 1)
            bt_describe_value(out, agent, example[BT_ROW_CANDIDATE]);
        else
            bt_text_format(out, "%d of them", count);
        bt_text_add(out, ", ");
        describe_drop(out, agent, pick, cause, count == 1 ? example : NULL);
        separator = "; ";
    }
}

static void describe_failure(BtText *out, const BtAgent *agent, const BtNode *pick, BtStyle style)
{
    const BtPickArgs *args = pick->args;
    const BtValue *heading = heading_of(agent, pick);
    const double candidates = bt_cell_number(heading[BT_HEADING_CANDIDATES]);
    const char *source = args->group ? args->group->name : "cells";
    if (candidates == 0) {
        bt_text_format(out, style == BT_STYLE_FULL ? "there were no %s%s to pick from" : "no %s%s",
                       source, args->within == BT_NO_REACH ? "" : " near enough");
    } else if (bt_cell_number(heading[BT_HEADING_KEPT]) > 0) {
        bt_text_format(out, "none of the %s scored above 0", source);
    } else {
        bt_text_format(out, "of %.0f among the %s, none was kept", candidates, source);
        if (style == BT_STYLE_FULL)
            describe_drops(out, agent, pick);
    }
}

static void describe_choice(BtText *out, const BtAgent *agent, const BtNode *pick)
{
    const BtPickArgs *args = pick->args;
    const BtValue *heading = heading_of(agent, pick);
    const double candidates = bt_cell_number(heading[BT_HEADING_CANDIDATES]);
    const double kept = bt_cell_number(heading[BT_HEADING_KEPT]);
    bt_text_add(out, args->choose == BT_CHOOSE_BEST ? "it picked " : "it drew ");
    bt_describe_value(out, agent, heading[BT_HEADING_CHOSEN]);
    if (kept == 1) {
        bt_text_format(
            out, candidates == 1 ? ", the only candidate" : ", the only one of %.0f that was kept",
            candidates);
        if (candidates == 1 && args->group)
            bt_text_format(out, " in \"%s\"%s", args->group->name,
                           args->within == BT_NO_REACH ? "" : " that was near enough");
        describe_drops(out, agent, pick);
        return;
    }
    for (int i = 0; i < bt_candidate_count(agent, pick->id); i++) {
        if (!bt_candidate(agent, pick->id, i).is_chosen)
            continue;
        bt_text_add(out, ", which ");
        describe_standing(out, agent, pick, row_of(agent, pick, i));
        break;
    }
    const BtValue *second = runner_up(agent, pick);
    if (!second)
        return;
    bt_text_add(out, ", over ");
    bt_describe_value(out, agent, second[BT_ROW_CANDIDATE]);
    bt_text_add(out, ", which ");
    describe_standing(out, agent, pick, second);
}

void bt_pick_summarize(BtText *out, const BtAgent *agent, const BtNode *pick, BtStyle style)
{
    if (bt_score_table_rows(agent->trace, pick) == 0)
        return;
    const BtValue *heading = heading_of(agent, pick);
    if (heading[BT_HEADING_CHOSEN].kind == BT_UNSET) {
        describe_failure(out, agent, pick, style);
    } else if (style == BT_STYLE_FULL) {
        describe_choice(out, agent, pick);
    } else {
        bt_describe_value(out, agent, heading[BT_HEADING_CHOSEN]);
        bt_text_format(out, ": %.4g", bt_cell_number(heading[BT_HEADING_SCORE]));
    }
}
