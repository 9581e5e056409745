/* Works out what kinds each key and term may hold, and refuses what can never make sense. */
#ifndef BT_EXPR_KINDS_H
#define BT_EXPR_KINDS_H

#include "ai/load/loader.h"

void bt_check_kinds(BtLoader *loader);
/* The part of that which is about expressions alone. */
void bt_check_terms(BtLoader *loader);

#endif
