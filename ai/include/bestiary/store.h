/* Minds, traces and beliefs as pieces of JSON, for a host that puts many in a save of its own. Such
 * a save must record BT_STORE_VERSION, and the text of the trees. For one mind, see bt_mind_save.
 *
 * Each writer returns a new string, for the caller to free. Each reader checks its input, reports
 * values that are out of range, and leaves the mind or trace safe to use. `json` may be NULL. */
#ifndef BESTIARY_STORE_H
#define BESTIARY_STORE_H

#include "json.h"
#include "trace.h"

BT_BEGIN_DECLS

enum {
    BT_STORE_VERSION = 2,
};

typedef struct {
    BtRegistry *registry;
    BtDiagnostics *diagnostics;
    int version; // the BT_STORE_VERSION with which the JSON was written
    /* Optional: converts an entity's stored id to its current id. */
    uint32_t (*entity)(const void *context, uint32_t stored);
    const void *context;
} BtReader;

char *bt_mind_to_json(const BtAgent *agent);
void bt_mind_from_json(const BtReader *reader, const BtAgent *agent, const BtJson *json);
/* Call bt_trace_digest before bt_trace_to_json. bt_trace_from_json needs a newly created trace. */
char *bt_trace_to_json(const BtTrace *trace);
void bt_trace_from_json(const BtReader *reader, BtTrace *trace, const BtJson *json);

BT_END_DECLS

#endif
