/* The game's part in warning about a tree: what this body cannot sense or do. */
#ifndef GAME_CONTENT_LINT_H
#define GAME_CONTENT_LINT_H

#include "bestiary/diagnostics.h"
#include "game/content/known_words.h"
#include "game/content/store.h"

/* Adds the warnings about one of its species. With `words`, it also warns of words that no file
 * has. */
void content_lint(const ContentStore *content, const Species *species, const KnownWords *words,
                  BtDiagnostics *diagnostics);
/* Warns of each faction in a list, or in a list of pairs, that no creature belongs to. */
void lint_factions(const BtJson *list, const KnownWords *words, BtDiagnostics *diagnostics);

#endif
