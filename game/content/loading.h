/* Loading one tree file through the mounts. */
#ifndef GAME_CONTENT_LOADING_H
#define GAME_CONTENT_LOADING_H

#include "game/content/store.h"

/* `number` is the species that it is to be, or NO_SPECIES. The store keeps its tree, but does not
 * list it. Gives NULL after reporting. */
const Species *load_species(ContentStore *content, int number, const char *path,
                            BtDiagnostics *diagnostics);

/* Loads a tree outside any game, and leaves its body unread. Gives NULL after reporting. */
BtTree *load_lone_tree(BtRegistry *registry, const Mounts *mounts, const char *path,
                       bool without_params, BtDiagnostics *diagnostics);

#endif
