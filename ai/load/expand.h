/* Reads a tree's files, and lays out its nodes in pre-order with every subtree in place. */
#ifndef BT_LOAD_EXPAND_H
#define BT_LOAD_EXPAND_H

#include "ai/load/loader.h"

/* Stands in for a node that could not be read. */
extern const BtNodeType bt_placeholder;

void bt_expand(BtLoader *loader, const char *path);

#endif
