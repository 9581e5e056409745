/* A score table is part of the trace, and holds the details of a node's latest choice, such as a
 * pick's candidates or a planner's costs. The table's size is fixed at load time, so that a tick
 * allocates nothing. */
#ifndef BT_CORE_SCORE_TABLE_H
#define BT_CORE_SCORE_TABLE_H

#include "ai/core/rules.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include <assert.h>

/* Reserves room for each node's score table, up to a limit for the whole tree. */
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

/* Returns a row of unset values, or NULL if the table is full. */
BtValue *bt_score_table_add_row(BtTrace *trace, const BtNode *node);

/* Reads a cell's number safely. A table from a damaged save may hold values of other kinds. */
static inline double bt_cell_number(BtValue cell)
{
    return cell.kind == BT_NUMBER ? cell.number : 0;
}

#endif
