#include "ai/core/score_table.h"

#include "ai/base/numbers.h"

#include <string.h>

enum {
    // The limit for a whole tree. Once it is used up, each further table gets only `least_rows`
    // rows.
    ROOM_FOR_CELLS = 65536,
};

void bt_lay_out_score_tables(BtTree *tree)
{
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        BtNode *node = &tree->nodes.items[id];
        if (!node->type->rules || !node->type->rules->score_table)
            continue;
        node->score_table = node->type->rules->score_table(tree, node);
        const int room = (ROOM_FOR_CELLS - tree->score_table_cells) / node->score_table.columns;
        node->score_table.rows =
            bt_clamp(room, node->score_table.least_rows, node->score_table.rows);
        node->score_table_at = tree->score_table_cells;
        tree->score_table_cells += node->score_table.rows * node->score_table.columns;
    }
}

BtValue *bt_score_table_add_row(BtTrace *trace, const BtNode *node)
{
    if (bt_score_table_rows(trace, node) == node->score_table.rows)
        return NULL;
    BtValue *row = bt_score_table_row(trace, node, trace->score_tables[node->id].rows++);
    return memset(row, 0, (size_t)node->score_table.columns * sizeof *row);
}
