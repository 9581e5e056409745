/* What the readers of creatures, things and abilities share. */
#ifndef GAME_CONTENT_SPECIES_READER_H
#define GAME_CONTENT_SPECIES_READER_H

#include "ai/base/memory.h"
#include "game/content/species_fields.h"
#include "game/sim/world/species.h"

#include <bestiary/tools.h>

typedef struct {
    BtRegistry *registry;
    BtArena *arena; // owns the results, whose strings point into the tree's files
    BtDiagnostics *diagnostics;
    struct BtLoader *loader; // `loader` and `tree` are NULL if the tree failed to load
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

/* Reports each item of the list that is not a text. `what` is the noun for one item. */
void check_words(const BtJson *list, const char *what, BtDiagnostics *diagnostics);

/* Reports a key that the tree does not have, or that is read-only. */
void check_writable_key(const BtTree *tree, const char *name, bool has_index, BtPosition where,
                        BtDiagnostics *diagnostics);

/* --- Reads the game's section of a file: a creature's body, or an object, status or item. */

/* Reads the top level of a file, and reports its mistakes. The species points into `file`. */
Species *species_read(const SpeciesReader *reader, const BtJson *file);
/* Records the items that the tree's nodes and expressions name, so that they are loaded too. */
void mention_items(const SpeciesReader *reader, Species *species);
/* Turns a creature's species into the player's species, so that the user plays as that creature. */
void creature_wear(Species *species);
/* Creates the player's default species. */
Species *creature_player(BtRegistry *registry, BtArena *arena);

/* Reads a `depth` field: one level, or [first, last]. `json` may be NULL. */
Depths read_depths(const BtJson *json, BtDiagnostics *diagnostics);
/* `what` is the noun for one word, for error messages. `list` may be NULL. */
Words read_words(const BtJson *list, const char *what, BtArena *arena, BtDiagnostics *diagnostics);

/* Reads a list of item names, without checking that the items exist. `list` may be NULL. */
Words read_item_list(const BtJson *list, BtArena *arena, BtDiagnostics *diagnostics);

/* --- Reading abilities, triggers and offers. */

extern const BtParam ability_params[];
/* Ends with NULL. */
extern const char *const trigger_names[];

#define ABILITIES(Fields, field, named, text)                                            \
    BT_PARAM(Fields, field, BT_PARAM_JSON, .fields = ability_params,                     \
             .schema = "{'type': 'object', 'additionalProperties': {'anyOf': [{'type': " \
                       "'null'}, {'if': true, 'then': '$fields'}]}}",                    \
             .takes = "an object of named abilities", .names = (named), .doc = (text))

#define TRIGGERS(Fields)                                                                          \
    BT_PARAM(Fields, on, BT_PARAM_JSON, .fields = ability_params, .choices = trigger_names,       \
             .schema = "{'type': 'object', 'propertyNames': '$choices', 'additionalProperties': " \
                       "{'anyOf': [{'type': 'null'}, {'if': true, 'then': '$fields'}]}}",         \
             .takes = "an object of abilities, named `turn`, `hurt`, `death`, `hit`, `dealt`, "   \
                      "`witness` or `entered`",                                                   \
             .names = BT_CONTENT_LABEL, .doc = "Triggers: abilities that happen by themselves.")

extern const BtParam effect_rule_params[];

#define EFFECT_RULES(Fields, field, text)                                                   \
    BT_PARAM(Fields, field, BT_PARAM_JSON, .fields = effect_rule_params,                    \
             .schema = "{'type': 'array', 'items': '$fields'}", .takes = "a list of rules", \
             .doc = (text))

/* Each function records in `owner` the files that the abilities name. `json` may be NULL. */
Abilities read_abilities(const SpeciesReader *reader, Species *owner, AbilityKind kind,
                         const BtJson *json);
/* Reads an item's `use` or `thrown` ability. Returns NULL if `json` is NULL. */
const Ability *read_item_ability(const SpeciesReader *reader, Species *owner, const BtJson *json);
void read_triggers(const SpeciesReader *reader, Species *owner, const BtJson *json);
EffectRules read_effect_rules(const SpeciesReader *reader, Species *owner, const BtJson *json);

/* Reports each `perform` in the tree that names an ability which the species lacks. */
void check_performances(const SpeciesReader *reader, const Species *species);

#endif
