#include "game/debugger/question.h"

static void add_rows(FactRows *rows, const BtFact *fact, int depth)
{
    *BT_PUSH(*rows) = (FactRow){fact, depth};
    for (const BtFact *cause = fact->causes; cause; cause = cause->next)
        add_rows(rows, cause, depth + 1);
}

FactRows fact_rows(const BtFact *facts)
{
    FactRows rows = {0};
    add_rows(&rows, facts, 0);
    return rows;
}
