/* Reads the game's section of a file: a creature's body, or an object, status or item. */
#ifndef GAME_CONTENT_CREATURE_H
#define GAME_CONTENT_CREATURE_H

#include "ai/base/memory.h"
#include "bestiary/diagnostics.h"
#include "bestiary/json.h"
#include "bestiary/node.h"
#include "bestiary/tree.h"
#include "game/content/species_fields.h"
#include "game/content/species_reader.h"

/* Reads the top level of a file, and reports its mistakes. The species points into `file`. */
Species *species_read(const SpeciesReader *reader, const BtJson *file);
/* Records the items that the tree's nodes and expressions name, so that they are loaded too. */
void mention_items(const SpeciesReader *reader, Species *species);
/* Turns a creature's species into the player's. */
void creature_wear(Species *species);
/* The player's default species. */
Species *creature_player(BtRegistry *registry, BtArena *arena);

/* `json` may be NULL. */
Depths read_depths(const BtJson *json, BtDiagnostics *diagnostics);
/* A list of item names, which may be NULL. They are not looked up. */
Words read_item_list(const BtJson *list, BtArena *arena, BtDiagnostics *diagnostics);

#endif
