/* Version 1 of the format kept a node's last result and a key's last read, and no moments. */
#ifndef BT_SAVE_OLD_TRACE_H
#define BT_SAVE_OLD_TRACE_H

#include "ai/core/trace.h"

#include <bestiary/tools.h>

/* Fills in the visits and the moments of a trace that has been read from such a `json`. */
void bt_date_old_trace(const BtReader *reader, BtTrace *trace, const BtJson *json);

#endif
