#include "game/content/map.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/base/values.h"
#include "game/content/species_reader.h"
#include "game/content/store.h"

#include <string.h>

const BtParam legend_params[] = {
    BT_STRING(Legend, creature, .content = CONTENT_CREATURE,
              .doc = "A creature's name, which is its file's name without .json. In the entry for "
                     "`@`, the player gets that creature's stats, blackboard keys and triggers."),
    BT_STRING(Legend, object, .content = CONTENT_OBJECT,
              .doc =
                  "An object's name. If it shares the cell with a creature, it must not be solid."),
    BT_STRING(Legend, name, .doc = "A name for this one creature."),
    BT_CHOICE(Legend, facing, .choices = direction_names, .fallback = "south",
              .doc = "The direction that it faces at the start."),
    BT_INTEGER(Legend, hp, .min = 1, .max = MAX_HP,
               .doc = "Its starting health. A value above its maximum raises the maximum too."),
    BT_PARAM(Legend, blackboard, BT_PARAM_JSON, .schema = "{'type': 'object'}",
             .names = CONTENT_OTHERS_KEY,
             .doc = "Starting values for the creature's own blackboard keys, or for remembered "
                    "percepts such as `noise`."),
    BT_STRING(Legend, pack,
              .doc = "The name of the creature's pack, whose members share their `pack.` "
                     "blackboard keys. The default is the creature's faction."),
    BT_FLAG(
        Legend, asleep,
        .doc =
            "Whether the creature starts asleep. The default comes from the creature's own file."),
    BT_PARAM(Legend, carries, BT_PARAM_JSON, .schema = CARRIES_SCHEMA, .takes = "a list of names",
             .content = CONTENT_ITEM,
             .doc = "The items that the creature starts with. This replaces the list in the "
                    "creature's own file."),
    BT_PARAM(Legend, statuses, BT_PARAM_JSON,
             .schema = "{'type': 'array', 'items': {'type': 'string'}}", .takes = "a list of names",
             .content = CONTENT_STATUS,
             .doc = "The statuses that the creature starts with, which have no time limit. This "
                    "replaces the list in the creature's own file."),
    BT_STRING(Legend, item, .content = CONTENT_ITEM, .doc = "An item that lies there."),
    BT_INTEGER(Legend, count, .fallback = "1", .min = 1, .max = MAX_STACK,
               .doc = "How many items lie there."),
    BT_FLAG(Legend, owned, .fallback = "false",
            .doc = "Taking the item counts as theft to anyone who sees it."),
    BT_CHOICE(Legend, terrain, .choices = terrain_names, .fallback = "floor", .doc = "The ground."),
    BT_FLAG(Legend, dark, .doc = "Whether the cell is dark. The default is the map's `dark`."),
    {0},
};

static const struct {
    const char *glyph;
    Terrain terrain;
} fixed_glyphs[] = {
    {"#", TERRAIN_WALL},        {" ", TERRAIN_WALL},      {".", TERRAIN_FLOOR},
    {"+", TERRAIN_CLOSED_DOOR}, {"'", TERRAIN_OPEN_DOOR}, {"=", TERRAIN_BARS},
    {"~", TERRAIN_WATER},       {"<", TERRAIN_STAIRS_UP}, {">", TERRAIN_STAIRS_DOWN},
};

static void add_plain_meaning(Map *map, const char *glyph, Terrain terrain, int species)
{
    *BT_PUSH(map->meanings) = (Legend){
        .glyph = glyph,
        .facing = DIRECTION_SOUTH,
        .terrain = terrain,
        .dark = map->dark,
        .item_number = NO_ITEM,
        .species = species,
        .underfoot = NO_SPECIES,
    };
}

static bool is_on_map(const Map *map, Cell cell)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < map->width && cell.y < map->height;
}

static void check_places(const Map *map, const BtRegistry *registry, BtValue value,
                         BtPosition where, BtDiagnostics *diagnostics)
{
    int count = value.kind == BT_PLACE;
    const Cell *cells = value.kind == BT_ROUTE
                            ? bt_registry_route_of(registry, value.symbol, &count)
                            : &value.place;
    for (int i = 0; i < count; i++) {
        if (!is_on_map(map, cells[i]))
            bt_error(
                diagnostics, where,
                "[%d, %d] is off the map, which is %d wide and %d high; a place is [x, y], from 0",
                cells[i].x, cells[i].y, map->width, map->height);
    }
}

static void check_preset(const BtTree *tree, const BtJson *entry, BtValue value,
                         BtDiagnostics *diagnostics)
{
    const BtKey key = bt_tree_find_key(tree, entry->name);
    const BtKeyInfo *info = bt_key_info(tree, key);
    if (key == BT_NO_KEY) {
        const BtSuggestion suggestion = bt_key_suggestion(tree, entry->name);
        bt_report_unknown(diagnostics, entry->name_at, "key in this creature's tree named",
                          &suggestion);
    } else if (info->host && !info->host->forget) {
        bt_error(diagnostics, entry->name_at,
                 "\"%s\" comes from its senses on every turn, so a map cannot set it", entry->name);
    } else if (value.kind != BT_UNSET && !(info->holds & BT_KINDS(value.kind))) {
        bt_error(diagnostics, entry->at, "\"%s\" holds %s, not %s", entry->name,
                 bt_kinds_name(info->holds), bt_kinds_name(BT_KINDS(value.kind)));
    }
}

static void read_presets(const Map *map, Legend *meaning, ContentStore *content,
                         BtDiagnostics *diagnostics)
{
    const BtTree *tree = content->latest.items[meaning->species]->tree;
    if (!meaning->blackboard ||
        !bt_json_expect(meaning->blackboard, BT_JSON_OBJECT, "\"blackboard\"", diagnostics))
        return;
    if (!tree) {
        bt_error(diagnostics, meaning->blackboard->name_at, "the player has no blackboard");
        return;
    }
    BT_EACH_JSON (entry, meaning->blackboard) {
        Preset preset = {.key = entry->name};
        if (!bt_json_to_value(content->registry, entry, &preset.value, diagnostics))
            continue;
        check_preset(tree, entry, preset.value, diagnostics);
        check_places(map, content->registry, preset.value, entry->at, diagnostics);
        *BT_PUSH(meaning->presets) = preset;
        paths_add_new(&content->preset_keys, entry->name);
    }
}

/* For a legend entry that lacks the field `needed`, reports each of `fields` that it has, since
 * they mean nothing without `needed`. */
static void refuse_strays(const BtJson *entry, const char *const *fields, const char *needed,
                          BtDiagnostics *diagnostics)
{
    for (; *fields; fields++) {
        const BtJson *field = bt_json_field(entry, *fields);
        if (field)
            bt_error(diagnostics, field->name_at, "\"%s\" means nothing without \"%s\"", *fields,
                     needed);
    }
}

static void check_entry(const Legend *meaning, BtDiagnostics *diagnostics)
{
    const BtJson *entry = meaning->json;
    const bool has_body =
        meaning->creature || meaning->object || meaning->species == PLAYER_SPECIES;
    if (!has_body)
        refuse_strays(entry,
                      (const char *const[]){"name", "facing", "hp", "blackboard", "pack", "asleep",
                                            "carries", "statuses", NULL},
                      "creature", diagnostics);
    if (!bt_json_field(entry, "item"))
        refuse_strays(entry, (const char *const[]){"count", "owned", NULL}, "item", diagnostics);
    if (meaning->species == PLAYER_SPECIES && (meaning->asleep || meaning->name))
        bt_error(diagnostics, entry->name_at,
                 "@ is the player, who takes no \"name\" or \"asleep\"");
}

/* Reports an item or a creature that the legend puts on terrain where it cannot be. An object may
 * be on any terrain, even in a wall. */
static void check_ground(const Legend *meaning, const ContentStore *content,
                         BtDiagnostics *diagnostics)
{
    if ((int)meaning->terrain < 0 || terrain_info[meaning->terrain].is_walkable)
        return;
    const bool has_creature = meaning->creature || meaning->species == PLAYER_SPECIES;
    const bool can_be_there =
        meaning->species != NO_SPECIES &&
        content->latest.items[meaning->species]->body.stats.walks_on >> meaning->terrain & 1;
    if (meaning->item || (has_creature && !can_be_there))
        bt_error(diagnostics, meaning->json->at, "nothing can stand or lie in %s",
                 terrain_info[meaning->terrain].phrase);
}

static void find_statuses(Legend *meaning, ContentStore *content, BtDiagnostics *diagnostics)
{
    meaning->status_names =
        read_words(meaning->statuses, "a status in \"statuses\"", &content->arena, diagnostics);
    EACH_OF (name, meaning->statuses) {
        if (name->text && !bt_diagnostics_are_full(diagnostics))
            content_need(content, KIND_STATUS, name->text, name->at, diagnostics);
    }
}

static bool check_glyph(const BtJson *entry, BtDiagnostics *diagnostics)
{
    if (!*entry->name || entry->name[bt_glyph_length(entry->name)]) {
        bt_error(diagnostics, entry->name_at, "a legend's key is one character, not \"%s\"",
                 entry->name);
        return false;
    }
    for (int i = 0; i < BT_COUNT(fixed_glyphs); i++) {
        if (strcmp(entry->name, fixed_glyphs[i].glyph) == 0) {
            bt_error(diagnostics, entry->name_at, "\"%s\" is a fixed glyph, for %s; pick another",
                     entry->name, terrain_info[fixed_glyphs[i].terrain].phrase);
            return false;
        }
    }
    return true;
}

static void find_bodies(Legend *meaning, ContentStore *content, BtDiagnostics *diagnostics)
{
    const BtJson *creature = bt_json_field(meaning->json, "creature");
    const BtJson *object = bt_json_field(meaning->json, "object");
    const bool is_player = meaning->species == PLAYER_SPECIES;
    // A "creature" field that is not a string has been reported already.
    const bool names_creature = creature && creature->text;
    if (names_creature && is_player)
        content_wear(content, creature, diagnostics);
    else if (names_creature)
        meaning->species =
            content_need(content, KIND_CREATURE, meaning->creature, creature->at, diagnostics);
    if (!object || !object->text)
        return;
    const int found = content_need(content, KIND_OBJECT, meaning->object, object->at, diagnostics);
    *(meaning->creature || is_player ? &meaning->underfoot : &meaning->species) = found;
    if (meaning->underfoot != NO_SPECIES && content->latest.items[found]->body.solid)
        bt_error(diagnostics, object->at, "\"%s\" is solid, so nobody can stand on it",
                 meaning->object);
}

static void find_items(Legend *meaning, ContentStore *content, BtDiagnostics *diagnostics)
{
    const BtJson *item = bt_json_field(meaning->json, "item");
    meaning->item_number = item && item->text
                               ? content_need_item(content, item->text, item->at, diagnostics)
                               : NO_ITEM;
    meaning->carried = read_item_list(meaning->carries, &content->arena, diagnostics);
    EACH_OF (name, meaning->carries) {
        if (name->text && !bt_diagnostics_are_full(diagnostics))
            content_need_item(content, name->text, name->at, diagnostics);
    }
}

static void read_entry(Map *map, const BtJson *entry, ContentStore *content,
                       BtDiagnostics *diagnostics)
{
    Legend *meaning = BT_PUSH(map->meanings);
    *meaning =
        (Legend){.glyph = entry->name, .json = entry, .dark = map->dark, .underfoot = NO_SPECIES};
    meaning->species = strcmp(entry->name, "@") == 0 ? PLAYER_SPECIES : NO_SPECIES;
    bt_fields_read(entry, legend_params, "a legend entry", meaning, diagnostics);
    check_entry(meaning, diagnostics);

    if (meaning->name)
        bt_registry_text(content->registry, meaning->name);
    if (meaning->pack)
        bt_registry_text(content->registry, meaning->pack);
    find_bodies(meaning, content, diagnostics);
    check_ground(meaning, content, diagnostics);
    find_items(meaning, content, diagnostics);
    find_statuses(meaning, content, diagnostics);
    if (meaning->species != NO_SPECIES)
        read_presets(map, meaning, content, diagnostics);
}

void map_read_legend(Map *map, ContentStore *content, BtDiagnostics *diagnostics)
{
    for (int i = 0; i < BT_COUNT(fixed_glyphs); i++)
        add_plain_meaning(map, fixed_glyphs[i].glyph, fixed_glyphs[i].terrain, NO_SPECIES);
    // A legend may redefine these glyphs, since the later definition wins.
    add_plain_meaning(map, ";", TERRAIN_GRASS, NO_SPECIES);
    add_plain_meaning(map, "@", TERRAIN_FLOOR, PLAYER_SPECIES);

    if (!map->legend || !bt_json_expect(map->legend, BT_JSON_OBJECT, "\"legend\"", diagnostics))
        return;
    if (map->legend->count > MAX_LEGEND_ENTRIES) {
        bt_error(diagnostics, map->legend->at, "a legend may have at most %d entries",
                 MAX_LEGEND_ENTRIES);
        return;
    }
    // Species are numbered in load order. Sort the entries, so that the numbers do not depend on
    // the order of the legend.
    const BtJson **entries = bt_json_sorted_fields(map->legend);
    for (int i = 0; i < map->legend->count; i++) {
        const BtJson *entry = entries[i];
        if (entry->type != BT_JSON_NULL && check_glyph(entry, diagnostics) &&
            !bt_diagnostics_are_full(diagnostics))
            read_entry(map, entry, content, diagnostics);
    }
    free(entries);
}
