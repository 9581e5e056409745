/* A tree's keys: those that its files declare, then the host's. */
#ifndef BT_LOAD_KEYS_H
#define BT_LOAD_KEYS_H

#include "ai/load/loader.h"

void bt_declare_keys(BtLoader *loader);
/* BT_NO_KEY after reporting. */
BtKey bt_use_key(BtLoader *loader, const char *name, BtPosition where);

/* A key that stands for the expression; BT_NO_KEY for none. */
BtKey bt_add_computed_key(BtLoader *loader, BtExpr expression);

#endif
