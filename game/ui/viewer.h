/* The debugger's screens without a game: on another game's recording, or on a tree alone. */
#ifndef GAME_UI_VIEWER_H
#define GAME_UI_VIEWER_H

#include "game/debugger/recorded_source.h"

typedef enum {
    VIEWER_QUIT,
    VIEWER_REPLACED, // the host has begun a new recording in the same file
} ViewerEnd;

/* Both need an open terminal, and return when the user quits. */
ViewerEnd view_recording(RecordedSource *recorded, const char *title, bool follows);
void view_lone_tree(FileSource *files, const char *title);

#endif
