/* JSON Schemas, from the same declarations that the loader reads. */
#ifndef BT_EXPLAIN_SCHEMA_H
#define BT_EXPLAIN_SCHEMA_H

#include <bestiary/ai.h>

#include <cJSON.h>

/* For a whole file whose top level is `params`. To delete. */
cJSON *bt_file_schema(const char *title, const BtParam *params);
/* `creature` describes the host's part of a tree file. */
cJSON *bt_tree_schema(const BtRegistry *registry, const BtParam *creature);

#endif
