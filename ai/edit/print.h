/* JSON values as new text, for those that have none of their own. */
#ifndef BT_EDIT_PRINT_H
#define BT_EDIT_PRINT_H

#include "ai/base/text.h"

#include <bestiary/json.h>

/* It starts as {0}, but for `sought`. */
typedef struct {
    BtText out;
    bool breaks_lines;    // between the objects of a list
    const BtJson *sought; // optional: a value whose place in the text is wanted,
    int offset;           // and that place
} BtPrinter;

void bt_print_value(BtPrinter *printer, const BtJson *json, int depth);

#endif
