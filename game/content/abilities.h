/* Reading abilities, triggers and offers. */
#ifndef GAME_CONTENT_ABILITIES_H
#define GAME_CONTENT_ABILITIES_H

#include "game/content/species_reader.h"

extern const BtParam ability_params[];
/* Ends with NULL. */
extern const char *const trigger_names[];

#define ABILITIES(Fields, field, text)                                                   \
    BT_PARAM(Fields, field, BT_PARAM_JSON, .fields = ability_params,                     \
             .schema = "{'type': 'object', 'additionalProperties': {'anyOf': [{'type': " \
                       "'null'}, {'if': true, 'then': '$fields'}]}}",                    \
             .takes = "an object of named abilities", .doc = (text))

#define TRIGGERS(Fields)                                                                           \
    BT_PARAM(Fields, on, BT_PARAM_JSON, .fields = ability_params, .choices = trigger_names,        \
             .schema = "{'type': 'object', 'propertyNames': '$choices', 'additionalProperties': "  \
                       "{'anyOf': [{'type': 'null'}, {'if': true, 'then': '$fields'}]}}",          \
             .takes = "an object of abilities, named `turn`, `hurt`, `death`, `hit` or `entered`", \
             .doc = "Triggers: abilities that happen by themselves.")

/* Each function records in `owner` the files that the abilities name. `json` may be NULL. */
Abilities read_abilities(const SpeciesReader *reader, Species *owner, AbilityKind kind,
                         const BtJson *json);
/* An item's `use` or `thrown`; NULL if `json` is. */
const Ability *read_item_ability(const SpeciesReader *reader, Species *owner, const BtJson *json);
void read_triggers(const SpeciesReader *reader, Species *owner, const BtJson *json);

/* Reports each `perform` in the tree that names an ability which the species lacks. */
void check_performances(const SpeciesReader *reader, const Species *species);

#endif
