/* The page of facts behind an answer, on which Enter follows one to its cause. */
#ifndef GAME_UI_MODES_FACTS_H
#define GAME_UI_MODES_FACTS_H

#include "game/debugger/question.h"
#include "game/ui/modes/mode.h"

typedef struct {
    Answer answer;
    int cursor; // among its rows
} FactPage;

/* The pages by which the user has come, the latest last. */
typedef BT_LIST(FactPage) FactPages;

void facts_open(Ui *ui, Question question);
void facts_release(FactPages *pages);

#endif
