/* What the readers of creatures, things and abilities share. */
#ifndef GAME_CONTENT_SPECIES_READER_H
#define GAME_CONTENT_SPECIES_READER_H

#include "ai/base/memory.h"
#include "game/sim/world/species.h"

#include <bestiary/tools.h>

typedef struct {
    BtRegistry *registry;
    BtArena *arena; // owns the results; their strings point into the tree's files
    BtDiagnostics *diagnostics;
    struct BtLoader *loader; // NULL, like the tree, if the tree failed to load
    const BtTree *tree;
} SpeciesReader;

/* Adds to a list whose items belong to the arena. */
#define PUSH_IN_ARENA(arena, list)                                                              \
    (((list).items = grow_in_arena((arena), (list).items, (list).count, sizeof *(list).items)), \
     &(list).items[(list).count++])

/* Returns `items`, or a copy of them, with room for one more. */
void *grow_in_arena(BtArena *arena, void *items, int count, size_t size);

/* Loops over a list, treating a single value as a list of one. `list` may be NULL. */
#define EACH_OF(item, list)                                                                     \
    for (const BtJson *item = (list) && (list)->type == BT_JSON_ARRAY ? (list)->first : (list); \
         item; item = item == (list) ? NULL : item->next)

/* Records that the species needs the file of that name. Does nothing unless `name` is a string. */
void add_mention(const SpeciesReader *reader, Species *species, Kind kind, const BtJson *name);

/* Reports a key that the tree lacks, or that nothing can write. */
void check_writable_key(const BtTree *tree, const char *name, BtPosition where,
                        BtDiagnostics *diagnostics);

#endif
