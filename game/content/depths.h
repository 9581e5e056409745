/* A file with a `depth` joins any dungeon that does not place it by name. */
#ifndef GAME_CONTENT_DEPTHS_H
#define GAME_CONTENT_DEPTHS_H

#include "game/content/dungeon_file.h"

/* Adds draws for such creatures, things and pieces to the levels. All of them must be loaded. */
void add_draws_by_depth(Dungeon *dungeon, const ContentStore *content);

#endif
