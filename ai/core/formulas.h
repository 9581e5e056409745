/* Number fields that a file gives as expressions. A node gets a copy of its arguments with the
 * numbers filled in, so its code does not need to know about them. */
#ifndef BT_CORE_FORMULAS_H
#define BT_CORE_FORMULAS_H

#include "ai/core/tree.h"

/* The tick of every node that has formulas. */
BtStatus bt_tick_with_formulas(BtTick *tick, const void *args);
/* Calls the `start` or the `halt` of the tick's node with its arguments. */
void bt_call_hook(BtTick *tick, void (*hook)(BtTick *tick, const void *args));
/* Evaluates the node's BT_ASKED_ON_DEMAND fields. Later ticks use those values. */
void bt_ask_fields(const BtTick *tick);

/* Rounds the number if the field is an integer, and clamps it to the field's range. */
double bt_fit_to_field(const BtParam *param, double number);

#endif
