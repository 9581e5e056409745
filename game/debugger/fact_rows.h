/* An answer's facts as an indented list. */
#ifndef GAME_DEBUGGER_FACT_ROWS_H
#define GAME_DEBUGGER_FACT_ROWS_H

#include <bestiary/facts.h>

#include "ai/base/memory.h"

typedef struct {
    const BtFact *fact;
    int depth;
} FactRow;

typedef BT_LIST(FactRow) FactRows;

/* Flattens the facts, each before its causes. Caller frees. */
FactRows fact_rows(const BtFact *facts);

#endif
