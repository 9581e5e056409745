/* Reads the declarations in a file's "tables". */

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/token.h"
#include "ai/base/values.h"
#include "ai/core/registry.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"

#include <string.h>

typedef struct {
    const BtJson *otherwise, *seen;
    double spread, fade;
    const char *note;
} TableFields;

#define VALUE_FIELD(field, member, text)                                                 \
    {                                                                                    \
        .name = (field), .kind = BT_PARAM_JSON, .offset = offsetof(TableFields, member), \
        .takes = "a value", .schema = "{}", .doc = (text)                                \
    }

const BtParam bt_table_params[] = {
    VALUE_FIELD("default", otherwise,
                "The value of every index that has no entry. It is unset if left out."),
    BT_REAL(TableFields, spread, .fallback = "0", .max = 1,
            .doc = "On each turn, a walkable cell or a door takes this share of its highest "
                   "neighbour, if that is more than it has."),
    BT_REAL(TableFields, fade, .fallback = "1", .max = 1,
            .doc = "On each turn, every number is multiplied by this. An entry is dropped when it "
                   "comes within 0.001 of 0."),
    VALUE_FIELD("seen", seen, "On each turn, every cell that the owner sees takes this value."),
    BT_STRING(TableFields, note, .doc = "Free text for readers."),
    {0},
};

static BtValue read_value(BtLoader *loader, const BtJson *json)
{
    BtValue value = bt_unset();
    if (json && bt_loader_charge(loader, json))
        bt_json_to_value(loader->registry, json, &value, loader->diagnostics);
    return value;
}

static void check_name(BtLoader *loader, const BtJson *entry)
{
    const BtToken word = bt_token_next(entry->name);
    if (!loader->registry->hooks.tables)
        bt_error(loader->diagnostics, entry->name_at, "this program keeps no tables");
    else if (word.kind != BT_TOKEN_WORD || word.length != (int)strlen(entry->name))
        bt_error(loader->diagnostics, entry->name_at,
                 "a table's name must be one word that an expression can use, such as \"opinion\"");
}

BtTable *bt_read_table(BtLoader *loader, const BtScope *scope, const BtJson *entry)
{
    check_name(loader, entry);
    TableFields fields = {.fade = 1};
    const BtScoped written = bt_resolve(loader, (BtScoped){.json = entry, .scope = scope});
    if (written.json &&
        bt_json_expect(written.json, BT_JSON_OBJECT, "a table", loader->diagnostics)) {
        bt_fields_check(written.json, (const BtParam *[]){bt_table_params, NULL}, "a table",
                        loader->diagnostics);
        BT_EACH_PARAM (param, bt_table_params)
            bt_field_read(param, bt_scoped_field(loader, written, param->name).json, &fields,
                          loader->diagnostics);
    }

    BtTable *table = bt_arena_allocate(&loader->tree->arena, 1, sizeof *table);
    *table = (BtTable){
        .otherwise = read_value(loader, fields.otherwise),
        .spread = fields.spread,
        .fade = fields.fade,
        .has_seen = fields.seen != NULL,
        .seen = read_value(loader, fields.seen),
        .indexes = {.name = entry->name, .holds = BT_INDEX_KINDS},
    };
    const bool can_spread = table->otherwise.kind == BT_UNSET ||
                            (table->otherwise.kind == BT_NUMBER && table->otherwise.number >= 0);
    if (fields.otherwise && table->spread > 0 && !can_spread)
        bt_error(loader->diagnostics, fields.otherwise->at,
                 "the \"default\" of a table that spreads must be a number that is not below 0");
    return table;
}

const BtParam *bt_table_fields(void)
{
    return bt_table_params;
}
