/* A sheet is a small table in the trace, in which a node keeps the working of its latest choice: a
 * pick's candidates, or a planner's costs. Its size is fixed at load, so a tick allocates nothing.
 */
#ifndef BT_CORE_SHEET_H
#define BT_CORE_SHEET_H

#include "ai/core/rules.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include <assert.h>

/* Gives each node the sheet that its rules ask for, as far as a tree's room allows. */
void bt_lay_out_sheets(BtTree *tree);

static inline int bt_sheet_rows(const BtTrace *trace, const BtNode *node)
{
    return trace->sheets[node->id].rows;
}

static inline BtValue *bt_sheet_row(const BtTrace *trace, const BtNode *node, int row)
{
    assert(row >= 0 && row < node->sheet.rows);
    return &trace->cells[node->sheet_at + row * node->sheet.columns];
}

static inline void bt_sheet_clear(BtTrace *trace, const BtNode *node)
{
    trace->sheets[node->id] = (BtSheetUse){.turn = trace->turn};
}

/* All unset; or NULL if the sheet is full. */
BtValue *bt_sheet_add_row(BtTrace *trace, const BtNode *node);

/* A sheet may come from a damaged save, so a cell is read through this. */
static inline double bt_cell_number(BtValue cell)
{
    return cell.kind == BT_NUMBER ? cell.number : 0;
}

#endif
