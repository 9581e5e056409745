#include "game/content/worldless.h"

#include "game/content/store.h"
#include "game/leaves/leaves.h"

bool worldless_open_file(Worldless *worldless, const char *path, BtDiagnostics *diagnostics)
{
    BtStubs *stubs = bt_stubs_load(path, diagnostics);
    *worldless =
        stubs ? (Worldless){stubs, bt_stubs_registry(stubs), path, bt_stubs_file_fields(stubs)}
              : (Worldless){0};
    return stubs != NULL;
}

void worldless_open_game(Worldless *worldless)
{
    BtRegistry *game = game_registry_create();
    BtStubs *stubs = bt_stubs_copy(game);
    *worldless =
        (Worldless){stubs, bt_stubs_registry(stubs), .file_fields = &kind_names[KIND_OBJECT]};
    bt_registry_destroy(game);
}

void worldless_close(Worldless *worldless)
{
    bt_stubs_destroy(worldless->stubs);
}

BtTree *worldless_load(const Worldless *worldless, const char *path, bool without_params,
                       BtDiagnostics *diagnostics)
{
    Mounts mounts = worldless->path ? (Mounts){0} : mounts_for_tree(NULL, path);
    const BtLoadOptions options = {.without_params = without_params,
                                   .host_fields = worldless->file_fields};
    BtTree *tree = load_through_mounts(worldless->registry, &mounts, path, options, diagnostics);
    mounts_release(&mounts);
    return tree;
}
