/* The timeline screen: a row for each branch or creature, and a column for each turn. */
#ifndef GAME_UI_DEBUGGER_TIMELINE_VIEW_H
#define GAME_UI_DEBUGGER_TIMELINE_VIEW_H

#include "game/debugger/question.h"
#include "game/debugger/tracks.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    TimelineTracks tracks;
    bool is_of_all; // the timeline has a row for each creature
    // The tracks were built from these four values.
    AgentId who;
    const BtTree *tree;
    BtNodeId node;
    int revision;

    int row;
    const Mode *came_from; // the screen to go back to
    Box cells;             // where the cells were last drawn,
    int left_column;       // and the first column and row that were visible
    int top_row;
} TimelineView;

/* Opens the timeline. Unless `node` is BT_NO_NODE, that node gets a row. */
void timeline_view_open(Ui *ui, BtNodeId node);

#endif
