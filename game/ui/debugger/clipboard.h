/* A node that was cut or copied, to paste into any creature. */
#ifndef GAME_UI_DEBUGGER_CLIPBOARD_H
#define GAME_UI_DEBUGGER_CLIPBOARD_H

#include "game/files/mounts.h"

/* A zero-initialized Clipboard is empty. */
typedef struct {
    char *text; // the node, with its comments
    char *keys; // a JSON object that declares the blackboard keys that the node uses
    char *path; // the file that the node came from
} Clipboard;

void clipboard_copy(Clipboard *clipboard, const BtTree *tree, BtNodeId node);
/* The text to paste into the file at `path`. Subtree file names are rewritten where needed, so that
 * they still refer to the same files. Caller frees. */
char *clipboard_text_for(const Clipboard *clipboard, const Mounts *mounts, const char *path);
void clipboard_release(Clipboard *clipboard);

#endif
