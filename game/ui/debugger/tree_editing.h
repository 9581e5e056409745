/* The keyboard commands that edit the tree in the diagram. */
#ifndef GAME_UI_DEBUGGER_TREE_EDITING_H
#define GAME_UI_DEBUGGER_TREE_EDITING_H

#include "game/debugger/question.h"
#include "game/session/keys.h"
#include "game/ui/debugger/clipboard.h"
#include "game/ui/debugger/mode.h"

#include <bestiary/tools.h>

/* The nodes that were chosen before and after an edit, so that undo and redo can restore them. */
typedef struct {
    int revision;
    AgentId who;
    BtNodeId before, after;
} EditedNode;

typedef struct {
    Clipboard clipboard;
    BT_LIST(EditedNode) edited;
    char *agreed_file;  // a shared file that the user has agreed to edit, or NULL
    bool spares_base;   // the user chose to leave the inherited file unchanged
    Command pending;    // the command that waits for the user to confirm it
    BtEdit adding;      // the new node whose type is being chosen
    const BtTree *tree; // the tree that `pending` or `adding` refers to
} TreeEditing;

/* Applies an edit command to the diagram's chosen node. Returns false for any other command. */
bool edit_tree(Ui *ui, Command command);

/* Writes the edit to the file, reports the result, and selects the edited node. */
void apply_edit(Ui *ui, const BtTree *tree, const BtEdit *edit);

/* Whether nodes of this type have a `child` or `children`. */
bool takes_children(const BtNodeType *type);

void tree_editing_release(TreeEditing *editing);

#endif
