/* What a node may give, worked out from declarations alone. */
#ifndef BT_CHECK_OUTCOMES_H
#define BT_CHECK_OUTCOMES_H

#include "ai/core/tree.h"

/* 1 or 0 for a condition that is a constant; otherwise -1. No condition at all holds. */
int bt_constant_truth(const BtTree *tree, BtExpr condition);

/* What some, and what all, of a node's children may give. */
typedef struct {
    BtOutlook some;
    bool all_may_succeed, all_may_succeed_free, all_may_fail;
} BtFamily;

/* Over the children that can be reached, if the parent gets past a child only when that gives one
 * of `to_pass`; 0 reaches them all. */
BtFamily bt_family_of(const BtTree *tree, const BtNode *parent, const BtOutlook *outcomes,
                      BtOutlook to_pass);
/* For a parent that succeeds as soon as one of them does. */
BtOutlook bt_outcomes_of_any(BtFamily family);

#endif
