/* The pass before cJSON, which keeps no positions, knows no comments and gives no reasons.
 *
 * It blanks comments, trailing commas and a byte order mark in a copy of the text, notes where each
 * key and value starts, and names the cause of a syntax error. */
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

/* Edits `text`, which is UTF-8 and begins on the line of `start`, in place. Adds a spot for each
 * key and value, in document order. Returns false after reporting the first syntax error. */
bool bt_scan(BtPosition start, char *text, int most_values, BtSpots *spots,
             BtDiagnostics *diagnostics);

#endif
