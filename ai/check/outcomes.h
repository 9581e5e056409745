/* Which results a node can return, worked out from declarations alone. */
#ifndef BT_CHECK_OUTCOMES_H
#define BT_CHECK_OUTCOMES_H

#include "ai/core/tree.h"

/* 1 or 0 if the condition is constant, otherwise -1. An absent condition counts as true. */
int bt_constant_truth(const BtTree *tree, BtExpr condition);

/* The results that some of a node's children can return, and those that all of them can. */
typedef struct {
    BtOutlook some;
    bool all_may_succeed, all_may_succeed_free, all_may_fail;
} BtFamily;

/* Combines the outcomes of the reachable children. The parent moves past a child only on a result
 * in `to_pass`; with 0, all children are reachable. */
BtFamily bt_family_of(const BtTree *tree, const BtNode *parent, const BtOutlook *outcomes,
                      BtOutlook to_pass);
/* The outcomes of a parent that succeeds as soon as any child does. */
BtOutlook bt_outcomes_of_any(BtFamily family);

#endif
