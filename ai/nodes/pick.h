/* The `pick` node, shared by the files that load, tick and explain it. */
#ifndef BT_NODES_PICK_H
#define BT_NODES_PICK_H

#include "ai/base/numbers.h"
#include "ai/core/tree.h"
#include "ai/explain/describe.h"
#include <stdlib.h>

enum {
    BT_USUAL_REACH = 5, // the default `within` when picking from cells
    BT_LONGEST_REACH = 20,
    BT_NO_REACH = -1,
    BT_MAX_SCORE_PARTS = 16,
};

typedef enum {
    BT_CHOOSE_BEST,
    BT_CHOOSE_WEIGHTED,
} BtChoosing;

typedef struct {
    const char *name; // NULL for a score that is one expression
    BtExpr expression;
} BtScorePart;

typedef struct {
    const char *from;
    BtKey into;
    BtKey near;
    int32_t within;
    const struct BtJson *where;
    const struct BtJson *score;
    const char *as;
    double inertia;
    BtChoosing choose;

    const BtGroup *group; // NULL for cells
    BtExpr filter;        // the compiled `where`, or 0 if there is none
    BtScorePart parts[BT_MAX_SCORE_PARTS];
    int part_count;
} BtPickArgs;

/* A pick's score table is its storage in the trace. It has a heading row, with these columns, and
 * then a row for each of the best candidates. */
typedef enum {
    BT_HEADING_CHOSEN,
    BT_HEADING_SCORE,
    BT_HEADING_CANDIDATES,
    BT_HEADING_KEPT,
    BT_HEADING_TOTAL, // the sum of the scores in a weighted draw
    BT_HEADING_SELF,
    BT_HEADING_COLUMNS,
} BtPickHeading;

typedef enum {
    BT_ROW_CANDIDATE,
    BT_ROW_SCORE,      // unset if the candidate was rejected
    BT_ROW_INERTIA,    // the bonus added for being the previous choice, if any
    BT_ROW_DROPPED_BY, // the BtExpr in `where` or `score` that rejected the candidate
    BT_ROW_PARTS,      // the score's parts, or the two sides of the rejecting comparison
} BtPickColumn;

/* The distance in steps, ignoring walls. */
static inline int bt_steps_between(BtPlace a, BtPlace b)
{
    return bt_max(abs(a.x - b.x), abs(a.y - b.y));
}

/* Whether one candidate beats another: by score, then by being nearer to `self`, then by coming
 * first in reading order. */
bool bt_outscores(BtValue candidate, double score, BtValue other, double others_score,
                  BtValue self);

/* Hooks for BtRules. */
void bt_pick_compile(BtLoader *loader, const BtNode *pick, void *raw);
BtScoreTableSize bt_pick_score_table(const BtTree *tree, const BtNode *pick);
void bt_pick_lint(BtLinter *linter, const BtNode *pick);
void bt_pick_summarize(BtText *out, const BtAgent *agent, const BtNode *pick, BtStyle style);

#endif
