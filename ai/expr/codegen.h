/* Turns terms into the form that evaluate.h runs. */
#ifndef BT_EXPR_CODEGEN_H
#define BT_EXPR_CODEGEN_H

#include "ai/core/tree.h"

/* Once all of a tree's terms are there, and right. */
void bt_generate_code(BtTree *tree);

#endif
