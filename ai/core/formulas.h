/* Number fields that a file gives as expressions. The node's code is handed a copy of its arguments
 * with the numbers filled in, so it need know nothing of them. */
#ifndef BT_CORE_FORMULAS_H
#define BT_CORE_FORMULAS_H

#include "ai/core/tree.h"

/* The tick of every node that has formulas. */
BtStatus bt_tick_with_formulas(BtTick *tick, const void *args);
/* Calls the `start` or the `halt` of the tick's node with its arguments. */
void bt_call_hook(BtTick *tick, void (*hook)(BtTick *tick, const void *args));
/* Asks the node's fields that are BT_ASKED_ON_DEMAND. Later ticks get those values. */
void bt_ask_fields(const BtTick *tick);

/* What a field makes of a number: rounded if it is whole, and held to its range. */
double bt_fit_to_field(const BtParam *param, double number);

#endif
