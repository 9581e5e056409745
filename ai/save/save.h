/* Declarations shared by the files that save and load minds and traces. */
#ifndef AI_SAVE_SAVE_H
#define AI_SAVE_SAVE_H

#include "ai/base/text.h"
#include "ai/core/trace.h"

#include <bestiary/tools.h>

/* --- Values and beliefs as JSON. */

/* Works like the writers in json_writer.h. An unset value keeps its source and its turn. */
void bt_put_belief(BtText *out, const char *name, const BtRegistry *registry,
                   const BtBelief *belief);

/* Appends a plain value to the open list. */
void bt_put_cell(BtText *out, const BtRegistry *registry, BtValue value);
BtValue bt_load_cell(const BtReader *reader, const BtJson *json);

/* Converts a version 1 trace, by filling in the node visits and timestamps that it lacks. */
void bt_date_old_trace(const BtReader *reader, BtTrace *trace, const BtJson *json);

#endif
