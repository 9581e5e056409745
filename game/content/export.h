/* Writes the current level out as a map file. */
#ifndef GAME_CONTENT_EXPORT_H
#define GAME_CONTENT_EXPORT_H

#include "game/content/store.h"
#include "game/sim/world/world.h"

/* The current level as a map file's text, to free; NULL if no legend could hold it. It names
 * `creature_files`, which may be NULL. */
char *map_export(World *world, const ContentStore *content, const Paths *creature_files);

#endif
