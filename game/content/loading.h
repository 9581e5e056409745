/* Loading one species, from its files or from what stands in for them: a save's texts, a lesson's
 * copies, or a value on trial. */
#ifndef GAME_CONTENT_LOADING_H
#define GAME_CONTENT_LOADING_H

#include "game/content/store.h"

/* `number` is the species that it is to be, or NO_SPECIES; `saved` is NULL unless it comes from a
 * save. The store keeps its tree, but does not list it. Gives NULL after reporting. */
const Species *load_species(ContentStore *content, SavedFiles *saved, int number, const char *path,
                            BtDiagnostics *diagnostics);

#endif
