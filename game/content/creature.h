/* The `creature` part of a tree file: the body beside the mind. */
#ifndef GAME_CONTENT_CREATURE_H
#define GAME_CONTENT_CREATURE_H

#include "ai/base/memory.h"
#include "bestiary/diagnostics.h"
#include "bestiary/json.h"
#include "bestiary/node.h"
#include "bestiary/tree.h"
#include "game/sim/world/species.h"

extern const BtParam creature_params[];

/* Reads the `creature` of a tree file. Gives NULL after reporting. The species lives in `arena`,
 * and points into `file`; its tree is left for the caller to fill in. */
Species *creature_read(BtRegistry *registry, const BtJson *file, BtArena *arena,
                       BtDiagnostics *diagnostics);
/* Gives false after reporting each key in `shows` that the tree lacks. */
bool creature_check_shows(const BtTree *tree, BtDiagnostics *diagnostics);
/* The player's own figures. */
Species *creature_player(BtRegistry *registry, BtArena *arena);

#define DEPTH_SCHEMA "{'type': ['integer', 'array'], 'minItems': 2, 'maxItems': 2}"
/* `json` may be NULL. */
Depths read_depths(const BtJson *json, BtDiagnostics *diagnostics);
/* Adds a list of item names to `counts`. */
void read_item_list(const BtJson *list, int32_t counts[ITEM_COUNT], BtDiagnostics *diagnostics);
/* The length in bytes of the UTF-8 character at `text`. */
int glyph_length(const char *text);

#endif
