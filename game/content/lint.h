/* The game's part in warning about a tree: what this body cannot sense or do. */
#ifndef GAME_CONTENT_LINT_H
#define GAME_CONTENT_LINT_H

#include "bestiary/diagnostics.h"
#include "game/content/store.h"

/* Adds the warnings about one of its creatures. */
void content_lint(const ContentStore *content, const Species *species, BtDiagnostics *diagnostics);

#endif
