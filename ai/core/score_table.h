/* A score table is a small table in the trace, in which a node keeps the working of its latest
 * choice: a pick's candidates, or a planner's costs. Its size is fixed at load, so a tick allocates
 * nothing. */
#ifndef BT_CORE_SCORE_TABLE_H
#define BT_CORE_SCORE_TABLE_H

#include "ai/core/rules.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include <assert.h>

/* Returns each node the score table that its rules ask for, as far as a tree's room allows. */
void bt_lay_out_score_tables(BtTree *tree);

static inline int bt_score_table_rows(const BtTrace *trace, const BtNode *node)
{
    return trace->score_tables[node->id].rows;
}

static inline BtValue *bt_score_table_row(const BtTrace *trace, const BtNode *node, int row)
{
    assert(row >= 0 && row < node->score_table.rows);
    return &trace->cells[node->score_table_at + row * node->score_table.columns];
}

static inline void bt_score_table_clear(BtTrace *trace, const BtNode *node)
{
    trace->score_tables[node->id] = (BtScoreTableUse){.turn = trace->turn};
}

/* All unset; or NULL if the score table is full. */
BtValue *bt_score_table_add_row(BtTrace *trace, const BtNode *node);

/* A score table may come from a damaged save, so a cell is read through this. */
static inline double bt_cell_number(BtValue cell)
{
    return cell.kind == BT_NUMBER ? cell.number : 0;
}

#endif
