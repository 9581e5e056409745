/* Reading a tree's files: its own, its subtrees', and those that they extend. */
#ifndef BT_LOAD_FILES_H
#define BT_LOAD_FILES_H

#include "ai/load/loader.h"

/* Reads each file once, and checks its top level. `request` is the field that names it, or NULL for
 * the tree's own. Gives NULL after reporting. */
const BtDocument *bt_open_file(BtLoader *loader, const char *path, const BtJson *request);
/* The same for the file that a field names: beside the file in which that is written, unless the
 * host finds it elsewhere. */
const BtDocument *bt_open_named_file(BtLoader *loader, const BtJson *request);

/* Whether the top level has one of the options' `host_fields`, and so needs no root. */
bool bt_has_host_field(const BtLoader *loader, const BtJson *top);

#endif
