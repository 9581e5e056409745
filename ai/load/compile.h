/* Reads each node's fields, by its type's declaration. */
#ifndef BT_LOAD_COMPILE_H
#define BT_LOAD_COMPILE_H

#include "ai/load/loader.h"

void bt_compile_nodes(BtLoader *loader);

#endif
