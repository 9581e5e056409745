/* The fields that a file may give a creature, an object, a status or an item. */
#ifndef GAME_CONTENT_SPECIES_FIELDS_H
#define GAME_CONTENT_SPECIES_FIELDS_H

#include "game/sim/world/species.h"

typedef struct {
    const char *creature, *item;
} Looks;

/* A species, plus the raw JSON of fields that need further reading. */
typedef struct {
    Species species;
    const BtJson *enemies;
    const BtJson *tags;
    const BtJson *shows;
    const BtJson *carries;
    const BtJson *depth;
    const BtJson *abilities;
    const BtJson *on;
    const BtJson *offers;
    const BtJson *creature;     // only for a status
    const BtJson *use, *thrown; // only for an item
    const BtJson *incoming, *outgoing, *statuses;
    Looks looks_like;
    const char *start_text, *end_text;
} SpeciesFields;

/* A group of fields for each Kind, in order. */
extern const BtParam kind_sections[];

/* The fields of a creature, of an object, and of a status's `creature`. */
extern const BtParam creature_params[], object_params[], overlay_params[];

/* The fields of a status's `creature` that replace its bearer's Stats. */
extern const BtParam replaced_stat_params[];

#define DEPTH_SCHEMA "{'type': ['integer', 'array'], 'minItems': 2, 'maxItems': 2}"
#define CARRIES_SCHEMA "{'type': 'array', 'items': {'type': 'string'}}"

#endif
