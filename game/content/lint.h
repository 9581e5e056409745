/* The game's warnings about a tree: things that this creature cannot sense or do. */
#ifndef GAME_CONTENT_LINT_H
#define GAME_CONTENT_LINT_H

#include "game/content/known_words.h"
#include "game/content/store.h"
#include "game/sim/world/species.h"

#include <bestiary/diagnostics.h>

/* Adds the warnings for one species. With `words`, it also warns of names that no file defines. */
void content_lint(const ContentStore *content, const Species *species, const KnownWords *words,
                  BtDiagnostics *diagnostics);
/* Warns of each faction in a list, or in a list of pairs, that no creature belongs to. */
void lint_factions(const BtJson *list, const KnownWords *words, BtDiagnostics *diagnostics);

/* --- lint_abilities.c */
/* `words` may be NULL. */
void lint_abilities(const Species *species, const KnownWords *words, BtDiagnostics *diagnostics);
/* The ability that a node performs; NULL for any other node. */
const Ability *performed_by(const Species *species, BtNodeId node);

#endif
