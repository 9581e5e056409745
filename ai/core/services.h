/* Services: nodes that hang from another, ahead of its children, and keep keys up to date. */
#ifndef BT_CORE_SERVICES_H
#define BT_CORE_SERVICES_H

#include "ai/core/tree.h"

/* Runs the services of `owner`, which has some, unless they have run in this turn. */
void bt_run_services(BtTick *tick, const BtNode *owner);

#endif
