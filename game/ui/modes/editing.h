/* Changing the chosen creature: in the user's editor, or one number at a time. */
#ifndef GAME_UI_MODES_EDITING_H
#define GAME_UI_MODES_EDITING_H

#include "ai/base/text.h"
#include "game/ui/debugger/mode.h"

#include <bestiary/tree.h>

/* The number that + and - change. */
typedef struct {
    int species;
    BtNodeId node; // the node whose numbers are tuned, or BT_NO_NODE for the whole creature
    int tunable;
    bool has_number;
    int way;
} Tuning;

typedef struct {
    Tuning tuning;
    // A notice that gives the path of the user's copy of the file being edited. It is shown again
    // when the edit is reloaded.
    BtText whereabouts;
    bool has_outdated_copy; // the user has been warned of an outdated copy
} Editing;

void edit_node(Ui *ui, BtNodeId node);
/* Steps the tuned number up (`way` is 1) or down (-1). With 0, only asks which number to tune. */
void edit_number(Ui *ui, BtNodeId node, int way);
/* Writes the tuned numbers to their files. */
void keep_numbers(Ui *ui);
/* Saves the turn in view as a map with a test about `node`. If `node` is BT_NO_NODE, the test is
 * about the branch that chose the latest action. */
void keep_as_test(Ui *ui, BtNodeId node);
/* Warns once that the original of an edited copy has changed. Returns true if it warned now. */
bool notice_outdated_copy(Ui *ui);
/* Reloads the files that have been edited, and tells the user. Returns whether there were any. */
bool take_in_edits(Ui *ui);
void editing_release(Editing *editing);

#endif
