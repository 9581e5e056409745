/* Values and beliefs as JSON. */
#ifndef BT_SAVE_BELIEF_H
#define BT_SAVE_BELIEF_H

#include "ai/base/text.h"

#include <bestiary/tools.h>

/* Works like the writers in json_writer.h. An unset value keeps its source and its turn. */
void bt_put_belief(BtText *out, const char *name, const BtRegistry *registry,
                   const BtBelief *belief);

/* A value without its history, as an item of a list. */
void bt_put_cell(BtText *out, const BtRegistry *registry, BtValue value);
BtValue bt_load_cell(const BtReader *reader, const BtJson *json);

#endif
