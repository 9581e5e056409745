/* Trials of one map that differ in the value of one field, as a table with a row for each. */
#ifndef GAME_TOOLS_SWEEP_H
#define GAME_TOOLS_SWEEP_H

#include "game/tools/trial.h"

typedef struct {
    char *address;
    Paths values;
} Sweep;

/* Reads ADDRESS=VALUE,VALUE. A comma in brackets or quotes is part of a value. Returns false if it
 * is not of that form. Release it either way. */
bool sweep_read(Sweep *sweep, const char *text);
void sweep_release(Sweep *sweep);

/* There is a trial for each value. The text is to free. */
char *sweep_report(const Sweep *sweep, const Trial *trials);
void put_sweep_report(BtText *out, const Sweep *sweep, const Trial *trials);

#endif
