/* The page that lists an answer's facts. Enter on a fact asks about its cause. */
#ifndef GAME_UI_DEBUGGER_FACTS_H
#define GAME_UI_DEBUGGER_FACTS_H

#include "ai/base/memory.h"
#include "game/debugger/question.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    Answer answer;
    int cursor; // the selected row of the answer
} FactPage;

/* The stack of pages that the user has followed. */
typedef BT_LIST(FactPage) FactPages;

void facts_open(Ui *ui, Question question);
void facts_release(FactPages *pages);

#endif
