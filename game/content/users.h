/* Who uses a file, and whether they could do with another text of it. The game's own creatures are
 * left as they are. */
#ifndef GAME_CONTENT_USERS_H
#define GAME_CONTENT_USERS_H

#include "game/content/store.h"

/* The files of all the creatures and things that are made from this one, whether or not they are in
 * the game. */
Paths users_of_file(const ContentStore *content, const char *path);

/* The first error that those would have, to free; or NULL. */
char *problem_with_text(const ContentStore *content, const Paths *users, const char *path,
                        const char *text);

#endif
