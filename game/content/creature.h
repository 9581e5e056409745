/* The part of a file that is the game's: a creature's body beside its mind, or a thing. */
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
/* Notes the items that the tree's nodes name, and its expressions ask after. */
void mention_items(const SpeciesReader *reader, Species *species);
/* Makes a creature's body the player's. */
void creature_wear(Species *species);
/* The player's own figures. */
Species *creature_player(BtRegistry *registry, BtArena *arena);

/* `json` may be NULL. */
Depths read_depths(const BtJson *json, BtDiagnostics *diagnostics);
/* A list of item names, which may be NULL. They are not looked up. */
Words read_item_list(const BtJson *list, BtArena *arena, BtDiagnostics *diagnostics);

#endif
