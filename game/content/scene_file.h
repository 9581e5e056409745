/* Writing the current level out as a map that plays the same creatures. */
#ifndef GAME_CONTENT_SCENE_FILE_H
#define GAME_CONTENT_SCENE_FILE_H

#include "game/content/store.h"
#include "game/sim/world/world.h"

/* It never overwrites a file. Returns NULL, or why it failed (caller frees). */
char *scene_write(World *world, const ContentStore *content, const char *path);

/* --- export.c */
/* The current level as the text of a map file (caller frees), or NULL if it needs too many glyphs.
 * `creature_files`, which may be NULL, becomes its `creatures`. */
char *map_export(World *world, const ContentStore *content, const Paths *creature_files);

#endif
