/* Saves: JSON with named fields and a format version. Every later release must open each one. */
#ifndef GAME_SAVE_SAVE_H
#define GAME_SAVE_SAVE_H

#include "game/content/store.h"
#include "game/save/archive.h"
#include "game/timeline/timeline.h"

#define SAVE_FORMAT "bestiary save"

enum {
    SAVE_VERSION = 3,
};

typedef enum {
    SAVED_BY_HAND,
    SAVED_ON_LEAVING,
} SaveReason;

/* All that a save holds. It owns none of it. */
typedef struct {
    char *title;
    int lesson_step;
    SaveReason reason;
    ContentStore *content;
    Timeline *timeline; // of which it holds the moment in view
} SavedGame;

/* All of a history but its trace. */
void archive_history(Archive *archive, const Cast *cast, ActorHistory *history);

#endif
