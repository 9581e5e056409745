/* The page that shows the answer to a "why" question as a list of facts. Pressing Enter on a fact
 * asks about its cause. */
#ifndef GAME_UI_DEBUGGER_FACTS_H
#define GAME_UI_DEBUGGER_FACTS_H

#include "ai/base/memory.h"
#include "game/debugger/question.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    Answer answer;
    int cursor; // the selected row of the answer
} FactPage;

/* The stack of open pages. Each follow-up question adds one. */
typedef BT_LIST(FactPage) FactPages;

void facts_open(Ui *ui, Question question);
void facts_release(FactPages *pages);

#endif
