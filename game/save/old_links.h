/* Saves of versions 1 and 2 list a creature's files, but do not say which name meant which. */
#ifndef GAME_SAVE_OLD_LINKS_H
#define GAME_SAVE_OLD_LINKS_H

#include "game/files/mounts.h"

/* Works that out from the texts in `files`, and adds it to `links`. `paths` are where those files
 * are now. */
void infer_old_links(const BtJson *files, const Paths *paths, Links *links);

#endif
