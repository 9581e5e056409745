/* Reads JSON into structs, as described by tables of BtParam. */
#ifndef BT_BASE_FIELDS_H
#define BT_BASE_FIELDS_H

#include <bestiary/tools.h>

/* The values of BtContent, which tells an editor what a value in a file refers to. */
enum {
    BT_CONTENT_PLAIN, // the value refers to nothing special
    BT_CONTENT_LABEL, // a name that nothing else refers to
    BT_CONTENT_NODE,
    BT_CONTENT_NODE_FIELDS, // some fields for a node that is written elsewhere
    BT_CONTENT_NODE_TYPE,
    BT_CONTENT_NEW_NODE_NAME, // gives a node its name
    BT_CONTENT_NODE_NAME,
    BT_CONTENT_FILE,
    BT_CONTENT_PARAMETER,
    BT_CONTENT_ARGUMENT, // a subtree's parameter, named in the `with` of a subtree node
    BT_CONTENT_EXPRESSION,
    BT_CONTENT_KEY,
    BT_CONTENT_FUNCTION,
    BT_CONTENT_GROUP,
    BT_CONTENT_HOST, // the game's own values start here
};

/* Finds a field by name, ignoring case. Returns NULL if there is none. `params` may be NULL. */
const BtParam *bt_find_param(const BtParam *params, const char *name);
const BtParam *bt_find_param_among(const BtParam *const *tables, const char *name);

/* Reports unknown fields, and fields that appear twice in different letter cases. `tables` ends
 * with NULL. `owner` names the object in messages, as in "a limit". */
void bt_fields_check(const BtJson *object, const BtParam *const *tables, const char *owner,
                     BtDiagnostics *diagnostics);

/* Checks `object`, which may be NULL, and reads each of `params` into `out`. Strings are not
 * copied: they point into the JSON document. Returns false if it reported a problem. */
bool bt_fields_read(const BtJson *object, const BtParam *params, const char *owner, void *out,
                    BtDiagnostics *diagnostics);

/* Reads only the fields that `object` has, and leaves the rest of `out` as it is. `object` may be
 * NULL, and must have been checked before. */
void bt_fields_update(const BtJson *object, const BtParam *params, void *out);
/* Reads one field, other than a key or an expression, into its place in `out`. If `value` is NULL,
 * the field gets its fallback. */
void bt_field_read(const BtParam *param, const BtJson *value, void *out,
                   BtDiagnostics *diagnostics);

void bt_report_missing(const BtJson *object, const BtParam *param, const char *owner,
                       BtDiagnostics *diagnostics);

/* Returns the index of the choice that `json` names, or -1 after reporting an error. */
int bt_json_to_choice(const BtJson *json, const char *const *choices, const char *what,
                      BtDiagnostics *diagnostics);

#endif
