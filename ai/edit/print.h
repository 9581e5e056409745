/* Formats JSON values that have no source text. */
#ifndef BT_EDIT_PRINT_H
#define BT_EDIT_PRINT_H

#include "ai/base/text.h"

#include <bestiary/json.h>

/* Zero-initialize it, and optionally set `sought`. */
typedef struct {
    BtText out;
    bool breaks_lines;    // between the objects of a list
    const BtJson *sought; // optional: a value whose offset in the output is wanted,
    int offset;           // and that place
} BtPrinter;

void bt_print_value(BtPrinter *printer, const BtJson *json, int depth);

#endif
