#include "game/content/dungeon_file.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/file_kinds.h"
#include "game/files/folders.h"

#include <string.h>

enum {
    NO_CHOICE = -1,
};

static const Kind kinds_drawn[] = {
    [DRAW_CREATURE] = KIND_CREATURE, [DRAW_OBJECT] = KIND_OBJECT, [DRAW_ITEM] = KIND_ITEM};

typedef struct {
    Dungeon *dungeon;
    ContentStore *content;
    BtDiagnostics *diagnostics;
    Paths piece_files; // map files of set pieces; the user's come first, and hide shipped ones
    Paths piece_names; // the names of the set pieces that the dungeon uses, in order
} DungeonReader;

bool is_dungeon_file(const BtDocument *file)
{
    return bt_json_field(file->root, "levels") && !bt_json_field(file->root, "rows");
}

char *default_dungeon_path(const ContentStore *content)
{
    EACH_MOUNT (mount, &content->mounts) {
        char *path = path_join(mount->path, "../maps/dungeon.json");
        if (mount->kind == MOUNT_OVERRIDE && file_exists(path))
            return path;
        free(path);
    }
    return shipped_path("maps/dungeon.json");
}

static const char *find_piece_file(const DungeonReader *reader, const char *name)
{
    const char *found = NULL;
    for (int i = 0; i < reader->piece_files.count && !found; i++) {
        char *stem = path_stem(reader->piece_files.items[i]);
        found = strcmp(stem, name) == 0 ? reader->piece_files.items[i] : NULL;
        free(stem);
    }
    return found;
}

static int need_piece(DungeonReader *reader, const char *name, BtPosition where)
{
    for (int i = 0; i < reader->piece_names.count; i++) {
        if (strcmp(reader->piece_names.items[i], name) == 0)
            return i;
    }
    const char *path = find_piece_file(reader, name);
    Map *piece = path ? map_load(reader->content, path, reader->diagnostics) : NULL;
    if (!path)
        bt_error(reader->diagnostics, where,
                 "no piece \"%s\": there is no pieces/%s.json beside the dungeon, or in a maps "
                 "folder next to a folder of creatures",
                 name, name);
    if (!piece)
        return NO_CHOICE;
    paths_add(&reader->piece_names, name);
    *BT_PUSH(reader->dungeon->pieces) = piece;
    return reader->dungeon->pieces.count - 1;
}

static void add_choice(DungeonReader *reader, Draw *draw, const BtJson *name)
{
    if (!bt_json_expect(name, BT_JSON_STRING, "a name", reader->diagnostics))
        return;
    assert(name->text);
    const int choice = draw->kind == DRAW_PIECE
                           ? need_piece(reader, name->text, name->at)
                           : content_need(reader->content, kinds_drawn[draw->kind], name->text,
                                          name->at, reader->diagnostics);
    if (choice < 0)
        return;
    *BT_PUSH(draw->choices) = choice;
    if (draw->kind == DRAW_PIECE)
        map_check_as_piece(reader->dungeon->pieces.items[choice], name->at, reader->diagnostics);
}

static void add_choice_or_table(DungeonReader *reader, Draw *draw, const BtJson *name)
{
    const BtJson *table = name->text ? bt_json_field(reader->dungeon->tables, name->text) : NULL;
    if (!table) {
        add_choice(reader, draw, name);
    } else if (bt_json_expect(table, BT_JSON_ARRAY, "a table", reader->diagnostics)) {
        BT_EACH_JSON (entry, table)
            add_choice(reader, draw, entry);
    }
}

static void read_draw(DungeonReader *reader, Draw *draw, const BtJson *json)
{
    if (!bt_fields_read(json, draw_params, "a draw", draw, reader->diagnostics))
        return;
    int kinds_given = 0;
    for (DrawKind kind = 0; kind < DRAW_KINDS; kind++) {
        draw->kind = draw->names[kind] ? kind : draw->kind;
        kinds_given += draw->names[kind] != NULL;
    }
    const BtJson *names = draw->names[draw->kind];
    if (kinds_given != 1) {
        bt_error(reader->diagnostics, json->at,
                 "a draw needs just one of \"creature\", \"object\", \"item\" and \"piece\"");
    } else if (names->type != BT_JSON_ARRAY) {
        add_choice_or_table(reader, draw, names);
    } else {
        BT_EACH_JSON (name, names)
            add_choice_or_table(reader, draw, name);
    }
}

static void read_draws(DungeonReader *reader, LevelPlan *plan, const BtJson *list)
{
    if (!list || !bt_json_expect(list, BT_JSON_ARRAY, "a level's stock", reader->diagnostics))
        return;
    BT_EACH_JSON (json, list)
        read_draw(reader, BT_PUSH(plan->draws), json);
}

static void read_levels(DungeonReader *reader)
{
    Dungeon *dungeon = reader->dungeon;
    if (!bt_json_expect(dungeon->levels_json, BT_JSON_ARRAY, "\"levels\"", reader->diagnostics))
        return;
    if (dungeon->levels_json->count < 2 || dungeon->levels_json->count > MAX_LEVELS) {
        bt_error(reader->diagnostics, dungeon->levels_json->at, "a dungeon has from 2 to %d levels",
                 MAX_LEVELS);
        return;
    }
    const int errors = bt_diagnostics_errors(reader->diagnostics);
    BT_EACH_JSON (json, dungeon->levels_json) {
        LevelPlan *plan = BT_PUSH(dungeon->levels);
        if (bt_fields_read(json, level_plan_params, "a level", plan, reader->diagnostics))
            read_draws(reader, plan, plan->stock);
        // Stop reading `every_level` after an error, so that its errors are reported only once.
        if (bt_diagnostics_errors(reader->diagnostics) == errors)
            read_draws(reader, plan, dungeon->every_level);
    }
}

/* Loads each file of that kind that has a `depth` field. A file that cannot be parsed is loaded
 * too, so that its error is reported. */
static void load_those_with_depth(DungeonReader *reader, Kind kind)
{
    const Mounts *mounts = &reader->content->mounts;
    Paths names = names_of_kind(&reader->content->mounts, kind);
    for (int i = 0; i < names.count; i++) {
        char *path = find_file_of_kind(mounts, kind, names.items[i]);
        BtDocument *file = path ? mounts_parse(mounts, path) : NULL;
        if (!file || bt_json_field(bt_json_field(file->root, kind_names[kind]), "depth"))
            content_need(reader->content, kind, names.items[i], (BtPosition){.path = "trees"},
                         reader->diagnostics);
        bt_document_destroy(file);
        free(path);
    }
    paths_release(&names);
}

/* Loads every file with a `depth`, and all items, since any item may be the quest item. */
static void load_volunteers(DungeonReader *reader)
{
    load_those_with_depth(reader, KIND_CREATURE);
    load_those_with_depth(reader, KIND_OBJECT);
    content_need_all(reader->content, KIND_ITEM, reader->diagnostics);
    const Paths files = reader->piece_files;
    BtDiagnostics *ignored = bt_diagnostics_create();
    for (int i = 0; i < files.count; i++) {
        BtDocument *file = bt_document_load(files.items[i], MAX_MAP_MEBIBYTES, ignored);
        char *name = path_stem(files.items[i]);
        if (!file || bt_json_field(file->root, "depth"))
            need_piece(reader, name, (BtPosition){.path = files.items[i]});
        free(name);
        bt_document_destroy(file);
    }
    bt_diagnostics_destroy(ignored);
}

/* Takes ownership of `folder`. */
static void list_pieces(DungeonReader *reader, char *folder)
{
    list_json_files(&reader->piece_files, folder, false);
    free(folder);
}

static void list_pieces_near(DungeonReader *reader, MountKind kind)
{
    EACH_MOUNT (mount, &reader->content->mounts) {
        if (mount->kind == kind)
            list_pieces(reader, path_join(mount->path, "../maps/pieces"));
    }
}

static void find_piece_files(DungeonReader *reader)
{
    list_pieces_near(reader, MOUNT_OVERRIDE);
    list_pieces(reader, bt_path_beside(reader->dungeon->file->path, "pieces"));
    list_pieces_near(reader, MOUNT_FOLDER);
    list_pieces_near(reader, MOUNT_SHIPPED);
}

Dungeon *dungeon_read(ContentStore *content, BtDocument *file, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    Dungeon *dungeon = bt_allocate(1, sizeof *dungeon);
    dungeon->file = file;
    DungeonReader reader = {dungeon, content, diagnostics};
    if (bt_fields_read(file->root, dungeon_params, "a dungeon", dungeon, diagnostics) &&
        (!dungeon->tables ||
         bt_json_expect(dungeon->tables, BT_JSON_OBJECT, "\"tables\"", diagnostics))) {
        find_piece_files(&reader);
        read_creature_files(dungeon->creatures, &content->mounts, diagnostics);
        read_feuds(dungeon->feuds, content, diagnostics);
        read_levels(&reader);
        load_volunteers(&reader);
        add_draws_by_depth(dungeon, content);
    }
    paths_release(&reader.piece_files);
    paths_release(&reader.piece_names);
    if (bt_diagnostics_errors(diagnostics) == errors)
        return dungeon;
    dungeon_destroy(dungeon);
    return NULL;
}

void dungeon_destroy(Dungeon *dungeon)
{
    if (!dungeon)
        return;
    for (int i = 0; i < dungeon->levels.count; i++) {
        Draws *draws = &dungeon->levels.items[i].draws;
        for (int j = 0; j < draws->count; j++)
            free(draws->items[j].choices.items);
        free(draws->items);
    }
    for (int i = 0; i < dungeon->pieces.count; i++)
        map_destroy(dungeon->pieces.items[i]);
    free(dungeon->levels.items);
    free(dungeon->pieces.items);
    bt_document_destroy(dungeon->file);
    free(dungeon);
}
