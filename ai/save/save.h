/* Minds and traces as JSON with named fields, which outlives any change to their layout.
 *
 * What is zero or unset is left out. A reader trusts nothing: it reports what is out of range, and
 * leaves its subject safe to use. */
#ifndef BT_SAVE_SAVE_H
#define BT_SAVE_SAVE_H

#include "ai/base/json.h"
#include "ai/core/trace.h"

#include <cJSON.h>

typedef struct {
    BtRegistry *registry;
    BtDiagnostics *diagnostics;
    int mind_version; // of the format that the minds are in
} BtReader;

// pieces.c
/* Adds `item` to an object or, with no name, to a list, and gives it back. It aborts if cJSON found
 * no memory for either, so that nothing is saved in part. */
cJSON *bt_save_item(cJSON *container, const char *name, cJSON *item);
void bt_save_text(cJSON *object, const char *name, const char *text);
void bt_save_number(cJSON *object, const char *name, int32_t number);
/* 64 bits, as a text, since JSON's numbers cannot hold them. */
cJSON *bt_save_bits(uint64_t bits);
/* As a file would write it. An entity gives only its place. */
cJSON *bt_value_to_json(const BtRegistry *registry, BtValue value);
/* An unset belief keeps its source and its turn. */
void bt_save_belief(cJSON *object, const char *name, const BtRegistry *registry,
                    const BtBelief *belief);
/* `json` may be NULL, for zero. `parent` then gives the place of any error. */
int32_t bt_load_number(const BtReader *reader, const BtJson *json, const BtJson *parent,
                       int32_t min, int32_t max);
int32_t bt_load_field(const BtReader *reader, const BtJson *object, const char *name, int32_t max);
uint64_t bt_load_bits(const BtReader *reader, const BtJson *json);
BtBelief bt_load_belief(const BtReader *reader, const BtJson *json);

// mind.c
cJSON *bt_mind_to_json(const BtAgent *agent);
void bt_mind_from_json(const BtReader *reader, const BtAgent *agent, const BtJson *json);

// trace.c
cJSON *bt_trace_to_json(const BtTrace *trace);
/* Into a new trace. */
void bt_trace_from_json(const BtReader *reader, BtTrace *trace, const BtJson *json);

#endif
