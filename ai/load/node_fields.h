/* Reads one field of a node: a constant, a key or an expression. */
#ifndef BT_LOAD_NODE_FIELDS_H
#define BT_LOAD_NODE_FIELDS_H

#include "ai/load/loader.h"

typedef struct {
    BtLoader *loader;
    BtScoped node;
    const BtNodeType *type;
    BtPosition where;
    BT_LIST(BtWrittenField) written;
    BT_LIST(BtFormula) formulas;
    bool is_complete; // all required fields have constant values
} BtNodeReader;

/* Reads `value`, which may be absent, into its place in `out`. */
void bt_read_field(BtNodeReader *reader, const BtParam *param, BtScoped value, void *out);
/* Like bt_read_field, for one of the type's own fields, where a number may be an expression. */
void bt_read_own_field(BtNodeReader *reader, const BtParam *param, void *args);

/* Parses an expression. Unless `kinds` is 0, the expression must be able to give one of those
 * kinds. `field` is the field's name, for the error message. */
BtExpr bt_read_expression(BtLoader *loader, BtScoped value, const char *field, BtKinds kinds);

#endif
