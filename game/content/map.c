#include "game/content/map.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/lesson.h"
#include "game/content/species_reader.h"
#include "game/files/folders.h"

#include <string.h>

static const BtParam tiers_params[] = {
    BT_INTEGER(
        Tiers, near, .fallback = "16", .min = 1,
        .doc =
            "Within this many steps of the player, or in view, a creature thinks on every turn."),
    BT_INTEGER(Tiers, far, .fallback = "40", .min = 1,
               .doc = "Beyond this distance from the player, a creature does not think until "
                      "something, such as a noise or a blow, rouses it."),
    BT_INTEGER(
        Tiers, every, .fallback = "4", .min = 1, .max = 1000,
        .doc = "A creature between the `near` and `far` distances thinks once in this many turns."),
    {0},
};

const BtParam map_params[] = {
    {.name = "$schema",
     .kind = BT_PARAM_STRING,
     .offset = offsetof(Map, schema),
     .doc = "Lets an editor complete and check this file."},
    BT_STRING(Map, title, .doc = "Shown at the top of the screen."),
    BT_STRING(Map, intro, .doc = "Shown when the map opens."),
    BT_PARAM(Map, rows, BT_PARAM_JSON, .schema = "{'type': 'array', 'items': {'type': 'string'}}",
             .required = true, .doc = "A list of texts, with one glyph for each cell."),
    BT_PARAM(Map, legend, BT_PARAM_JSON, .fields = legend_params,
             .schema = "{'type': 'object', 'additionalProperties': {'if': {'type': 'null'}, "
                       "'else': '$fields'}}",
             .names = BT_CONTENT_LABEL, .doc = "What the glyphs stand for."),
    BT_PARAM(Map, creatures, BT_PARAM_JSON,
             .schema = "{'type': 'array', 'items': {'type': 'string'}}",
             .doc = "Extra files or folders in which to look for creatures, objects, items and "
                    "statuses. The paths are relative to the map."),
    BT_FLAG(Map, dark, .fallback = "false", .doc = "Makes the whole map dark, except near lights."),
    BT_INTEGER(Map, scatter, .fallback = "0", .max = MAX_SCATTER,
               .doc = "Starts each creature at a random place up to this many steps away. The "
                      "player and `fixed` creatures do not move."),
    BT_INTEGER(Map, hour, .fallback = "8", .max = HOURS_PER_DAY - 1,
               .doc = "The time of day on turn 0."),
    BT_PARAM(Map, tiers, BT_PARAM_GROUP, .fields = tiers_params,
             .doc = "Makes creatures think less often when they are far from the player. `{}` uses "
                    "the defaults."),
    BT_PARAM(Map, feuds, BT_PARAM_JSON,
             .schema =
                 "{'type': 'array', 'items': {'type': 'array', 'minItems': 2, 'maxItems': 2}}",
             .doc = "A list of pairs of factions that are enemies on this map."),
    {.name = "test",
     .kind = BT_PARAM_JSON,
     .offset = offsetof(Map, test_json),
     .fields = test_params,
     .doc = "The test that `bestiary test` runs on this map."},
    {.name = "lesson",
     .kind = BT_PARAM_JSON,
     .offset = offsetof(Map, lesson_json),
     .fields = lesson_params,
     .doc = "Makes the map a lesson, with hints and a goal."},
    BT_PARAM(Map, opening, BT_PARAM_GROUP, .fields = opening_params,
             .doc = "The display and playback settings with which the map opens."),
    BT_PARAM(Map, depth, BT_PARAM_JSON, .schema = DEPTH_SCHEMA,
             .doc = "For a prebuilt room in `maps/pieces/`: the dungeon level on which it appears, "
                    "or a range written as [first, last]."),
    {0},
};

void read_creature_files(const BtJson *list, Mounts *mounts, BtDiagnostics *diagnostics)
{
    if (!list || !bt_json_expect(list, BT_JSON_ARRAY, "\"creatures\"", diagnostics))
        return;
    Paths files = {0};
    BT_EACH_JSON (name, list) {
        if (!bt_json_expect(name, BT_JSON_STRING, "a creature's file", diagnostics))
            break;
        char *path = bt_path_beside(name->at.path, name->text);
        if (!file_exists(path))
            bt_error(diagnostics, name->at, "cannot read %s: no such file", path);
        if (is_folder(path))
            list_json_files(&files, path, false);
        else
            paths_add(&files, path);
        free(path);
        if (files.count > MAX_SPECIES) {
            bt_error(diagnostics, name->at, "a game may have at most %d kinds of creature",
                     MAX_SPECIES);
            break;
        }
    }
    for (int i = 0; i < files.count; i++)
        mounts_add(mounts, MOUNT_FILE, files.items[i]);
    paths_release(&files);
}

void read_feuds(const BtJson *list, ContentStore *content, BtDiagnostics *diagnostics)
{
    if (!list || !bt_json_expect(list, BT_JSON_ARRAY, "\"feuds\"", diagnostics))
        return;
    BT_EACH_JSON (pair, list) {
        if (pair->type == BT_JSON_ARRAY && pair->count == 2 && pair->first->text &&
            pair->first->next->text)
            content_add_feud(content, pair->first->text, pair->first->next->text);
        else
            bt_error(diagnostics, pair->at,
                     "a feud is a pair of factions, such as [\"keep\", \"warren\"]");
    }
}

static int glyph_count(const char *text)
{
    int count = 0;
    for (; *text; text += bt_glyph_length(text))
        count++;
    return count;
}

static bool measure(Map *map, BtDiagnostics *diagnostics)
{
    if (!bt_json_expect(map->rows, BT_JSON_ARRAY, "\"rows\"", diagnostics))
        return false;
    BT_EACH_JSON (row, map->rows) {
        if (!bt_json_expect(row, BT_JSON_STRING, "a row", diagnostics))
            return false;
        const int width = glyph_count(row->text);
        map->width = width > map->width ? width : map->width;
        if (++map->height > MAX_LEVEL_SIDE || width > MAX_LEVEL_SIDE) {
            bt_error(diagnostics, row->at, "a map may be at most %d cells a side", MAX_LEVEL_SIDE);
            return false;
        }
    }
    if (map->width == 0)
        bt_error(diagnostics, map->rows->at, "\"rows\" is empty; a map needs at least one cell");
    return map->width > 0;
}

typedef struct {
    Map *map;
    BtDiagnostics *diagnostics;
    uint16_t *by_letter; // for each code point, its index in `meanings` plus one
    int players;
    int creatures;
} RowReader;

/* The code point of the first character. The text must be valid UTF-8. */
static int code_point(const char *glyph)
{
    const int length = bt_glyph_length(glyph);
    int code = length == 1 ? *glyph : *glyph & 0x7f >> length;
    for (int i = 1; i < length; i++)
        code = code << 6 | (glyph[i] & 0x3f);
    return code;
}

static void count_bodies(RowReader *reader, const Legend *meaning, BtPosition where)
{
    const int before = reader->creatures;
    reader->creatures += (meaning->species > PLAYER_SPECIES) + (meaning->underfoot != NO_SPECIES);
    if (before < MAX_ACTORS && reader->creatures >= MAX_ACTORS)
        bt_error(reader->diagnostics, where,
                 "a map may hold at most 200,000 creatures and objects");
}

static void read_row(RowReader *reader, const BtJson *row, uint16_t *cells)
{
    BtStringWalk walk = bt_string_walk(row);
    for (const char *glyph = row->text; *glyph && !bt_diagnostics_are_full(reader->diagnostics);
         glyph += bt_glyph_length(glyph)) {
        const int meaning = reader->by_letter[code_point(glyph)] - 1;
        const int species = meaning < 0 ? NO_SPECIES : reader->map->meanings.items[meaning].species;
        const BtPosition where = bt_string_walk_to(&walk, (int)(glyph - row->text));
        if (meaning < 0)
            bt_error(reader->diagnostics, where, "the glyph \"%.*s\" is not in the legend",
                     bt_glyph_length(glyph), glyph);
        else if (species == PLAYER_SPECIES && ++reader->players == 2)
            bt_error(reader->diagnostics, where,
                     "this is a second @; a map has one player at most");
        else
            count_bodies(reader, &reader->map->meanings.items[meaning], where);
        *cells++ = (uint16_t)(meaning < 0 ? 0 : meaning);
    }
}

/* A row that is too short is padded with wall. */
static void read_rows(Map *map, BtDiagnostics *diagnostics)
{
    // The lookup table is large, but only the pages that are touched use memory.
    enum {
        CODE_POINTS = 1 << 21
    };
    RowReader reader = {map, diagnostics, .by_letter = bt_allocate(CODE_POINTS, sizeof(uint16_t))};
    for (int i = 0; i < map->meanings.count; i++)
        reader.by_letter[code_point(map->meanings.items[i].glyph)] = (uint16_t)(i + 1);
    map->cells = bt_allocate(map->width * map->height, sizeof *map->cells);
    uint16_t *cells = map->cells;
    BT_EACH_JSON (row, map->rows) {
        read_row(&reader, row, cells);
        cells += map->width;
    }
    free(reader.by_letter);
}

void map_check_as_piece(const Map *map, BtPosition where, BtDiagnostics *diagnostics)
{
    if (map->width > MAX_PIECE_WIDTH || map->height > MAX_PIECE_HEIGHT)
        bt_error(diagnostics, where, "a set piece may be at most %d wide and %d high",
                 MAX_PIECE_WIDTH, MAX_PIECE_HEIGHT);
}

Map *map_read(ContentStore *content, BtDocument *file, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    Map *map = bt_allocate(1, sizeof *map);
    map->file = file;
    if (bt_json_field(file->root, "world") && bt_json_field(file->root, "format"))
        bt_error(diagnostics, file->root->at, "this is a save, not a map; open it with --load");
    else if (bt_json_field(file->root, "root") && !bt_json_field(file->root, "rows"))
        bt_error(
            diagnostics, file->root->at,
            "this is a tree, not a map; a map has \"rows\", and names its creatures in \"legend\"");
    else
        bt_fields_read(file->root, map_params, "a map", map, diagnostics);
    if (!bt_json_field(file->root, "tiers"))
        map->tiers = (Tiers){0};
    read_creature_files(map->creatures, &content->mounts, diagnostics);
    read_feuds(map->feuds, content, diagnostics);
    opening_read_shots(&map->opening, diagnostics);
    if (map->rows && measure(map, diagnostics)) {
        map_read_legend(map, content, diagnostics);
        read_rows(map, diagnostics);
    }
    map->depths = read_depths(map->depth, diagnostics);
    if (map->depth)
        map_check_as_piece(map, map->depth->name_at, diagnostics);
    if (map->lesson_json && bt_diagnostics_errors(diagnostics) == errors)
        map->lesson = lesson_read(map, diagnostics);
    if (map->test_json && bt_diagnostics_errors(diagnostics) == errors)
        map->test = map_test_read(map->test_json, diagnostics);
    if (bt_diagnostics_errors(diagnostics) == errors)
        return map;
    map_destroy(map);
    return NULL;
}

Map *map_load(ContentStore *content, const char *path, BtDiagnostics *diagnostics)
{
    BtDocument *file = bt_document_load(path, MAX_MAP_MEBIBYTES, diagnostics);
    return file ? map_read(content, file, diagnostics) : NULL;
}

static void check_names_in_test(const MapTest *test, const Map *map, ContentStore *content,
                                BtDiagnostics *diagnostics)
{
    for (int i = 0; test && i < test->expectations.count; i++)
        expectation_check_names(&test->expectations.items[i], map, content, diagnostics);
}

void map_check_claims(const Map *map, ContentStore *content, BtDiagnostics *diagnostics)
{
    for (int i = 0; map->lesson && i < map->lesson->steps.count; i++) {
        const LessonStep *step = &map->lesson->steps.items[i];
        if (step->until)
            expectation_check_names(&step->claim, map, content, diagnostics);
        check_names_in_test(step->check, map, content, diagnostics);
    }
    check_names_in_test(map->test, map, content, diagnostics);
}

bool map_needs_autopilot(const Map *map)
{
    bool needs = map->opening.autopilot || (map->test && map->test->autopilot);
    for (int i = 0; map->lesson && i < map->lesson->steps.count; i++)
        needs |= map->lesson->steps.items[i].check && map->lesson->steps.items[i].check->autopilot;
    return needs;
}

void map_destroy(Map *map)
{
    if (!map)
        return;
    for (int i = 0; i < map->meanings.count; i++)
        free(map->meanings.items[i].presets.items);
    free(map->meanings.items);
    free(map->cells);
    free(map->opening.shots.items);
    map_test_destroy(map->test);
    lesson_destroy(map->lesson);
    bt_document_destroy(map->file);
    free(map);
}

char *map_title(const BtDocument *file)
{
    return bt_json_field(file->root, "title") ? bt_duplicate_text(bt_json_text(file->root, "title"))
                                              : path_stem(file->path);
}
