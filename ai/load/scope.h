/* A subtree's $parameters. */
#ifndef BT_LOAD_SCOPE_H
#define BT_LOAD_SCOPE_H

#include "ai/base/json.h"
#include "ai/load/loader.h"

#include <bestiary/json.h>

/* Checks a subtree node's `with` against the file's `params`. `use` is that node. */
void bt_check_parameters(BtLoader *loader, const BtScope *scope, const BtJson *use);
/* Looks up a parameter's value. If the name is unknown, reports an error and returns false. */
bool bt_find_parameter(BtLoader *loader, const BtScope *scope, const char *name, BtPosition where,
                       BtScoped *value);
/* Follows "$name" to the value that it stands for. */
BtScoped bt_resolve(BtLoader *loader, BtScoped value);
/* Returns an object's field, with any "$name" resolved. */
BtScoped bt_scoped_field(BtLoader *loader, BtScoped object, const char *name);
/* Adds the cost of reading `json` to the load's total work. The total is limited, because subtrees
 * and parameters can make a small file be read many times. Past the limit, reports an error and
 * returns false. */
bool bt_loader_charge(BtLoader *loader, const BtJson *json);
/* Like bt_loader_charge, but counts the memory that a whole file takes. */
bool bt_loader_charge_file(BtLoader *loader, const BtDocument *file);

#endif
