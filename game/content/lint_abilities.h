/* Warnings about abilities and triggers that can never do what they say. */
#ifndef GAME_CONTENT_LINT_ABILITIES_H
#define GAME_CONTENT_LINT_ABILITIES_H

#include "game/content/known_words.h"
#include "game/sim/world/species.h"

/* `words` may be NULL. */
void lint_abilities(const Species *species, const KnownWords *words, BtDiagnostics *diagnostics);
/* The ability that a node performs; NULL for any other node. */
const Ability *performed_by(const Species *species, BtNodeId node);

#endif
