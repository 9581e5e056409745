/* Problems found in files, each with its position. */
#ifndef BESTIARY_DIAGNOSTICS_H
#define BESTIARY_DIAGNOSTICS_H

#include "system.h"

BT_BEGIN_DECLS

typedef struct {
    const char *path;
    int line;   // from 1, or 0 for the file as a whole
    int column; // from 1, in characters
} BtPosition;

typedef enum {
    BT_ERROR,
    BT_WARNING, // certainly a mistake
    BT_NOTE,    // probably a mistake
} BtSeverity;

typedef struct {
    BtSeverity severity;
    BtPosition where;
    const char *message;
    const char *text; // "path:line:column: error: message", free of control codes
} BtDiagnostic;

/* A list without repeats, in which each file's problems are in line order. It owns its strings. */
typedef struct BtDiagnostics BtDiagnostics;

BtDiagnostics *bt_diagnostics_create(void);
void bt_diagnostics_destroy(BtDiagnostics *diagnostics);
int bt_diagnostics_count(const BtDiagnostics *diagnostics);
const BtDiagnostic *bt_diagnostics_get(const BtDiagnostics *diagnostics, int index);
/* Counts every reported error, even repeats. If the count rises during a step, that step failed. */
int bt_diagnostics_errors(const BtDiagnostics *diagnostics);

BT_END_DECLS

#endif
