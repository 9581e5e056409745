/* Reads one effect, using the fields that its type declares. */
#ifndef GAME_CONTENT_EFFECT_READER_H
#define GAME_CONTENT_EFFECT_READER_H

#include "game/content/species_reader.h"

/* Declares the field "if", for a struct whose `condition` member starts with the field's JSON. */
#define CONDITION(Fields, text)                                                       \
    {                                                                                 \
        .name = "if", .kind = BT_PARAM_JSON, .offset = offsetof(Fields, condition),   \
        .holds = BT_ANY_KIND, .takes = "an expression",                               \
        .schema = "{'type': ['string', 'number', 'boolean', 'array']}", .doc = (text) \
    }

#define EVENT_TAGS(Fields)                                               \
    BT_PARAM(Fields, tags, BT_PARAM_JSON,                                \
             .schema = "{'type': 'array', 'items': {'type': 'string'}}", \
             .takes = "a list of words",                                 \
             .doc = "Words that rules and triggers can ask about, as in `has(event, 'fire')`.")

/* The fields that every effect has. */
extern const BtParam common_effect_params[];

/* The ability that is being read. */
typedef struct {
    const SpeciesReader *reader;
    Species *owner;              // collects the files and keys that the effects name
    BtGiven given[BT_MAX_GIVEN]; // the names that the effects' expressions may use, such as `it`
    const char *name;            // the ability's name
} AbilityReader;

/* Reads the list of effects in another effect's `does` field. */
const Ability *read_nested_effects(const AbilityReader *context, const BtJson *list);

/* Reports an error and returns false if the effect has no known type. */
bool read_effect(const AbilityReader *ability, const BtJson *json, Effect *effect);

/* `json` is NULL for an omitted field. `given` may be NULL. */
Formula read_formula(const SpeciesReader *reader, const BtParam *param, const BtJson *json,
                     const BtGiven *given);

#endif
