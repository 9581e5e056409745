/* What trees can ask about creatures and items. It is unset unless the thing is the creature
 * itself, or is perceived now. */
#ifndef GAME_LEAVES_THINGS_H
#define GAME_LEAVES_THINGS_H

#include <bestiary/registry.h>

/* The groups, and the functions. */
void add_things(BtRegistry *registry);
/* For BtHooks: `a.key`. */
BtValue shown_key(void *host, BtValue thing, const char *key);

#endif
