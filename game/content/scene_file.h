/* Writing the current level out as a map that plays the same creatures. */
#ifndef GAME_CONTENT_SCENE_FILE_H
#define GAME_CONTENT_SCENE_FILE_H

#include "game/content/store.h"
#include "game/sim/world/world.h"

/* It replaces no file. Gives NULL; or why it failed, to free. */
char *scene_write(World *world, const ContentStore *content, const char *path);

#endif
