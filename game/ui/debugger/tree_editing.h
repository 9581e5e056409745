/* The keys of the diagram that change the tree. */
#ifndef GAME_UI_DEBUGGER_TREE_EDITING_H
#define GAME_UI_DEBUGGER_TREE_EDITING_H

#include "game/debugger/question.h"
#include "game/session/keys.h"
#include "game/ui/debugger/clipboard.h"
#include "game/ui/debugger/mode.h"

#include <bestiary/tools.h>

/* Which node was chosen around an edit, so that undoing and redoing it can choose that again. */
typedef struct {
    int revision;
    AgentId who;
    BtNodeId before, after;
} EditedNode;

typedef struct {
    Clipboard clipboard;
    BT_LIST(EditedNode) edited;
    char *agreed_file;  // another than the creature's own, whose users have been named; or NULL
    bool spares_base;   // what was agreed for it
    Command pending;    // while that is being asked
    BtEdit adding;      // the new node whose type is being chosen
    const BtTree *tree; // and the tree that either is about
} TreeEditing;

/* On the diagram's chosen node. Returns false for a command that is no edit. */
bool edit_tree(Ui *ui, Command command);

/* Writes it, says how that went, and chooses the node that it was about. */
void apply_edit(Ui *ui, const BtTree *tree, const BtEdit *edit);

/* Whether it has a `child` or `children`. */
bool takes_children(const BtNodeType *type);

void tree_editing_release(TreeEditing *editing);

#endif
