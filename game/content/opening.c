#include "game/content/opening.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"

const char *const layer_names[] = {"sight", "sound",  "scent", "light", "path",
                                   "flee",  "scores", "table", "none",  NULL};

const BtParam shot_params[] = {
    BT_STRING(Shot, caption, .required = true, .doc = "Shown under the scene."),
    BT_FLAG(Shot, restart, .fallback = "false", .doc = "Goes back to turn 0, and keeps any edits."),
    BT_STRING(
        Shot, node, .content = BT_CONTENT_NODE_NAME,
        .doc =
            "The name of a node in the selected creature's tree. The shot shows that node's JSON."),
    BT_PARAM(Shot, set, BT_PARAM_JSON, .schema = "{'type': 'object'}",
             .takes = "an object of fields", .content = BT_CONTENT_NODE_FIELDS,
             .doc = "New values for fields of the node that `node` names. No file is written."),
    BT_STRING(Shot, keys, .doc = "The player's key presses, written as for `--keys`."),
    BT_INTEGER(Shot, turns, .fallback = "0", .max = 1000, .doc = "How many turns are played."),
    BT_REAL(Shot, seconds, .fallback = "3", .min = 0.1, .max = 600, .doc = "How long it lasts."),
    {0},
};

const BtParam opening_params[] = {
    BT_CHOICE(Opening, layer, .choices = layer_names, .absent = -1,
              .doc = "The layer that the debugger draws over the map. The default is `sight`, or "
                     "`none` on a map with more than 20 creatures."),
    BT_FLAG(Opening, hide_overlay, .fallback = "false",
            .doc = "Starts with the overlay off, which leaves more room for the map."),
    BT_INTEGER(Opening, speed, .fallback = "0", .max = 1000,
               .doc = "Makes the game run by itself as soon as the map opens, at about this many "
                      "turns a second."),
    BT_STRING(Opening, keys,
              .doc = "Key presses that control the player while the game runs by itself, written "
                     "as for `--keys`."),
    BT_FLAG(Opening, autopilot, .fallback = "false",
            .doc = "After the key presses in `keys`, a behavior tree controls the player until the "
                   "user stops it."),
    {.name = "shots",
     .kind = BT_PARAM_JSON,
     .offset = offsetof(Opening, shots_json),
     .fields = shot_params,
     .schema = "{'type': 'array', 'items': '$fields'}",
     .takes = "a list of shots",
     .doc = "Makes the map a title screen, which plays these shots (short scenes) in a loop."},
    {0},
};

void opening_read_shots(Opening *opening, BtDiagnostics *diagnostics)
{
    const BtJson *list = opening->shots_json;
    if (!list || !bt_json_expect(list, BT_JSON_ARRAY, "\"shots\"", diagnostics))
        return;
    BT_EACH_JSON (json, list) {
        Shot *shot = BT_PUSH(opening->shots);
        if (bt_fields_read(json, shot_params, "a shot", shot, diagnostics) && shot->set &&
            bt_json_expect(shot->set, BT_JSON_OBJECT, "\"set\"", diagnostics) && !shot->node)
            bt_error(diagnostics, shot->set->name_at, "\"set\" needs a \"node\"");
    }
}
