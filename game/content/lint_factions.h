/* A misspelt faction would leave two sides at peace without a word. A game cannot tell, since it
 * loads only the creatures that it needs; `check` looks at all that could be found. */
#ifndef GAME_CONTENT_LINT_FACTIONS_H
#define GAME_CONTENT_LINT_FACTIONS_H

#include "game/files/paths.h"

#include <bestiary/ai.h>

/* Warns of each faction that those files name as an enemy, and that no creature belongs to. */
void lint_factions(const Paths *tree_folders, const Paths *files, BtDiagnostics *diagnostics);

#endif
