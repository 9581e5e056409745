/* Changing the chosen creature: in the user's editor, or one number at a time. */
#ifndef GAME_UI_MODES_EDITING_H
#define GAME_UI_MODES_EDITING_H

#include "game/ui/debugger/mode.h"

#include <bestiary/tree.h>

/* The number that + and - change. */
typedef struct {
    int species;
    BtNodeId node; // the node whose numbers are tuned, or BT_NO_NODE for all of the creature's
    int tunable;
    bool has_number;
    int way;
} Tuning;

typedef struct {
    Tuning tuning;
    BtText whereabouts;     // where the last edited file is, repeated when it reloads
    bool has_outdated_copy; // the user has been warned about it
} Editing;

void edit_node(Ui *ui, BtNodeId node);
/* Steps the number up or down by `way`. With 0, it only asks which number to tune. */
void edit_number(Ui *ui, BtNodeId node, int way);
/* Writes the tuned numbers to their files. */
void keep_numbers(Ui *ui);
/* Writes the moment in view as a map with a test about that node, or else about its branch. */
void keep_as_test(Ui *ui, BtNodeId node);
/* Warns, once, that the original of an edited copy has changed. Returns whether it did. */
bool notice_outdated_copy(Ui *ui);
/* Loads the files that have been edited, and says so. Returns whether there were any. */
bool take_in_edits(Ui *ui);
/* Frees and zeroes it. */
void editing_release(Editing *editing);

#endif
