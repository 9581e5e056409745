#include "ai/core/sheet.h"

#include "ai/base/numbers.h"
#include "ai/core/rules.h"
#include "ai/core/tree.h"

#include <string.h>

enum {
    ROOM_FOR_CELLS = 65536, // once these are shared out, a sheet gets only its least rows
};

void bt_lay_out_sheets(BtTree *tree)
{
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        BtNode *node = &tree->nodes.items[id];
        if (!node->type->rules || !node->type->rules->sheet)
            continue;
        node->sheet = node->type->rules->sheet(tree, node);
        const int room = (ROOM_FOR_CELLS - tree->sheet_cells) / node->sheet.columns;
        node->sheet.rows = bt_clamp(room, node->sheet.least_rows, node->sheet.rows);
        node->sheet_at = tree->sheet_cells;
        tree->sheet_cells += node->sheet.rows * node->sheet.columns;
    }
}

BtValue *bt_sheet_add_row(BtTrace *trace, const BtNode *node)
{
    if (bt_sheet_rows(trace, node) == node->sheet.rows)
        return NULL;
    BtValue *row = bt_sheet_row(trace, node, trace->sheets[node->id].rows++);
    return memset(row, 0, (size_t)node->sheet.columns * sizeof *row);
}
