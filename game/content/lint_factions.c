#include "game/content/lint_factions.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "game/files/folders.h"
#include "game/files/mounts.h"

#include <stdlib.h>

/* Taken when the first faction is named, since it reads whole folders. */
typedef struct {
    const Paths *tree_folders, *checked_files;
    Paths folders; // that have been counted
    Paths factions;
    BtDiagnostics *ignored; // a file that cannot be read is reported elsewhere
} Census;

static void count_file(Census *census, const char *path)
{
    BtDocument *file = bt_document_load(path, MAX_MAP_MEBIBYTES, census->ignored);
    if (file && (bt_json_field(file->root, "root") || bt_json_field(file->root, "extends"))) {
        const BtJson *faction = bt_json_field(bt_json_field(file->root, "creature"), "faction");
        *BT_PUSH(census->factions) =
            faction && faction->text ? bt_duplicate_text(faction->text) : path_stem(path);
    }
    bt_document_destroy(file);
}

static void count_folder(Census *census, const char *folder)
{
    if (paths_contain(&census->folders, folder))
        return;
    paths_add(&census->folders, folder);
    Paths files = {0};
    list_json_files(&files, folder, false);
    for (int i = 0; i < files.count; i++)
        count_file(census, files.items[i]);
    paths_release(&files);
}

static void take_census(Census *census)
{
    paths_add(&census->factions, "player");
    for (int i = 0; i < census->checked_files->count; i++) {
        Mounts mounts = mounts_for_map(census->tree_folders, census->checked_files->items[i]);
        EACH_MOUNT (mount, &mounts)
            count_folder(census, mount->path);
        mounts_release(&mounts);
    }
}

static void check_name(Census *census, const BtJson *name, BtDiagnostics *diagnostics)
{
    if (census->factions.count == 0)
        take_census(census);
    for (int i = 0; i < census->factions.count; i++) {
        if (bt_same_word(name->text, census->factions.items[i]))
            return;
    }
    BtSuggestion suggestion = bt_suggestion_for(name->text);
    for (int i = 0; i < census->factions.count; i++)
        bt_suggestion_offer(&suggestion, census->factions.items[i]);
    char *cure = suggestion.best
                     ? bt_format("did you mean \"%s\"?", suggestion.best)
                     : bt_format("if one lives elsewhere, name its folder with --trees");
    bt_warning(diagnostics, name->at, "no creature was found of the faction \"%s\"; %s", name->text,
               cure);
    free(cure);
}

/* A list of factions, or of pairs of them. */
static void check_names(Census *census, const BtJson *list, BtDiagnostics *diagnostics)
{
    BT_EACH_JSON (item, list) {
        if (bt_diagnostics_are_full(diagnostics))
            return;
        if (item->text)
            check_name(census, item, diagnostics);
        else
            check_names(census, item, diagnostics);
    }
}

void lint_factions(const Paths *tree_folders, const Paths *files, BtDiagnostics *diagnostics)
{
    Census census = {tree_folders, files, .ignored = bt_diagnostics_create()};
    for (int i = 0; i < files->count; i++) {
        BtDocument *file = bt_document_load(files->items[i], MAX_MAP_MEBIBYTES, census.ignored);
        const BtJson *top = file ? file->root : NULL;
        check_names(&census, bt_json_field(bt_json_field(top, "creature"), "enemies"), diagnostics);
        if (bt_json_field(top, "rows"))
            check_names(&census, bt_json_field(top, "feuds"), diagnostics);
        bt_document_destroy(file);
    }
    paths_release(&census.folders);
    paths_release(&census.factions);
    bt_diagnostics_destroy(census.ignored);
}
