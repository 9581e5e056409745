/* A pass that runs first, because cJSON cannot report positions, skip comments or explain errors.
 *
 * The pass blanks comments, trailing commas and a byte order mark in a copy of the text. It records
 * where each key and value starts, and names the cause of a syntax error. */
#ifndef BT_BASE_SCAN_H
#define BT_BASE_SCAN_H

#include "ai/base/memory.h"

#include <bestiary/tools.h>

typedef struct {
    int offset;
    int length;
    int line;
    int column;
} BtSpot;

typedef BT_LIST(BtSpot) BtSpots;

/* Changes the UTF-8 `text` in place, and adds the position of each key and value to `spots`.
 * Returns false after reporting the first syntax error. */
bool bt_scan(BtPosition start, char *text, int most_values, BtSpots *spots,
             BtDiagnostics *diagnostics);

#endif
