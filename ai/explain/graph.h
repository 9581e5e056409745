/* Drawing a tree. */
#ifndef BT_EXPLAIN_GRAPH_H
#define BT_EXPLAIN_GRAPH_H

#include <bestiary/ai.h>

typedef enum {
    BT_GRAPH_TEXT,
    BT_GRAPH_DOT,
    BT_GRAPH_MERMAID,
} BtGraphFormat;

/* Whatever a label holds, it stays a label. To free. */
char *bt_tree_graph(const BtTree *tree, BtGraphFormat format);

#endif
