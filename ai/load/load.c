#include "ai/base/random.h"
#include "ai/core/flow.h"
#include "ai/core/mind.h"
#include "ai/core/score_table.h"
#include "ai/core/tick.h"
#include "ai/expr/evaluate.h"
#include "ai/load/loader.h"
#include <bestiary/tools.h>

#include <string.h>

static void run_steps(BtLoader *loader, const char *path)
{
    bt_expand(loader, path);
    if (!loader->gave_up)
        bt_declare_keys(loader);
    if (!loader->gave_up)
        bt_compile_nodes(loader);
    loader->tree->node_terms = loader->tree->terms.count;
    if (!loader->gave_up && loader->tree->top && loader->options->read_host_fields)
        loader->options->read_host_fields(loader->options->context, loader, loader->tree);
    if (!loader->gave_up)
        bt_check_kinds(loader);
}

BtTree *bt_tree_load_with(BtRegistry *registry, const char *path, const BtLoadOptions *options,
                          BtDiagnostics *diagnostics)
{
    BtTree *tree = bt_allocate(1, sizeof *tree);
    tree->registry = registry;
    *BT_PUSH(tree->terms) = (BtTerm){.kinds = BT_ANY_KIND};
    *BT_PUSH(tree->keys) = (BtKeyInfo){.name = "", .holds = BT_ANY_KIND};

    const int errors = bt_diagnostics_errors(diagnostics);
    BtLoader loader = {
        .registry = registry, .tree = tree, .diagnostics = diagnostics, .options = options};
    run_steps(&loader, path);
    bt_free(loader.nodes.items);
    bt_free(loader.needs.items);
    bt_free(loader.scopes.items);
    bt_free(loader.broken_paths.items);
    bt_arena_release(&loader.scratch);

    if (loader.gave_up || bt_diagnostics_errors(diagnostics) > errors) {
        bt_tree_destroy(tree);
        return NULL;
    }
    for (int file = 0; file < tree->files.count; file++)
        tree->fingerprint =
            bt_hash(bt_hash(tree->fingerprint, bt_symbol(bt_tree_file_path(tree, file))),
                    bt_symbol(bt_tree_file_text(tree, file)));
    bt_generate_code(tree);
    bt_find_detachable(tree);
    bt_mind_lay_out(tree);
    bt_lay_out_score_tables(tree);
    bt_lay_out_notes(tree);
    bt_flow_compile(tree);
    return tree;
}

BtTree *bt_tree_load(BtRegistry *registry, const char *path, BtDiagnostics *diagnostics)
{
    return bt_tree_load_with(registry, path, &(BtLoadOptions){0}, diagnostics);
}

typedef struct {
    const char *path;
    const char *text;
} NamedText;

static const char *provide_text(void *context, const char *path)
{
    const NamedText *named = context;
    return strcmp(named->path, path) == 0 ? named->text : NULL;
}

BtTree *bt_tree_parse(BtRegistry *registry, const char *path, const char *text,
                      BtDiagnostics *diagnostics)
{
    NamedText named = {path, text};
    const BtLoadOptions options = {.provide = provide_text, .context = &named};
    return bt_tree_load_with(registry, path, &options, diagnostics);
}
