#include "ai/core/tree.h"
#include "game/cli/cli.h"
#include "game/content/creature.h"

#include <limits.h>
#include <string.h>

typedef struct {
    const Call *call;
    BtDiagnostics *diagnostics;
    Paths used; // the real paths of the subtrees that checked trees include
} Checker;

static void note_subtrees(Checker *checker, const BtTree *tree)
{
    for (int file = 1; file < bt_tree_file_count(tree); file++) {
        char *real = realpath(bt_tree_file_path(tree, file), NULL);
        if (real && !paths_contain(&checker->used, real))
            paths_add(&checker->used, real);
        free(real);
    }
}

static void check_tree(Checker *checker, Library *library, const BtDocument *file)
{
    if (bt_json_field(file->root, "creature")) {
        library_load(library, NO_SPECIES, file->path, checker->diagnostics);
        return;
    }
    const BtLoadOptions options = {.without_params = true};
    BtTree *tree = bt_tree_load_with(library->registry, file->path, &options, checker->diagnostics);
    if (tree)
        *BT_PUSH(library->trees) = tree;
}

static void check_document(Checker *checker, BtDocument *file)
{
    Library *library =
        library_create(creature_folders(&checker->call->values[OPTION_TREES], file->path));
    if (bt_json_field(file->root, "rows") || bt_json_field(file->root, "legend")) {
        map_destroy(map_read(library, file, checker->diagnostics));
    } else {
        check_tree(checker, library, file);
        bt_document_destroy(file);
    }
    for (int i = 0; i < library->trees.count; i++)
        note_subtrees(checker, library->trees.items[i]);
    library_destroy(library);
}

static bool was_checked_in_use(const Checker *checker, const char *path)
{
    char *real = realpath(path, NULL);
    const bool was = real && paths_contain(&checker->used, real);
    free(real);
    return was;
}

/* Bare trees come last. One that another file includes has been checked there, where the keys of
 * the includer are known, and is not checked again on its own. */
static void check_files(Checker *checker, const Paths *files)
{
    BT_LIST(BtDocument *) bare_trees = {0};
    for (int i = 0; i < files->count; i++) {
        BtDocument *file =
            bt_document_load(files->items[i], MAX_MAP_MEBIBYTES, checker->diagnostics);
        if (file && bt_json_field(file->root, "root") && !bt_json_field(file->root, "creature"))
            *BT_PUSH(bare_trees) = file;
        else if (file)
            check_document(checker, file);
    }
    BtDiagnostics *shown = checker->diagnostics;
    checker->diagnostics = bt_diagnostics_create(); // a first pass only learns who includes whom
    for (int i = 0; i < bare_trees.count && bare_trees.count > 1; i++) {
        const BtDocument *file = bare_trees.items[i];
        check_document(checker, bt_document_parse(file->path, file->text, (int)strlen(file->text),
                                                  checker->diagnostics));
    }
    bt_diagnostics_destroy(checker->diagnostics);
    checker->diagnostics = shown;
    for (int i = 0; i < bare_trees.count; i++) {
        if (was_checked_in_use(checker, bare_trees.items[i]->path))
            bt_document_destroy(bare_trees.items[i]);
        else
            check_document(checker, bare_trees.items[i]);
    }
    free(bare_trees.items);
}

static ExitStatus check(const Call *call)
{
    if (check_tree_folders(call) != EXIT_FINE)
        return EXIT_BAD_INPUT;
    Checker checker = {.call = call, .diagnostics = bt_diagnostics_create()};
    Paths files = gather_json_files(call, checker.diagnostics);
    check_files(&checker, &files);

    const int count = bt_diagnostics_count(checker.diagnostics);
    const bool has_failed = bt_diagnostics_errors(checker.diagnostics) > 0;
    print_diagnostics(checker.diagnostics);
    if (count == 0)
        printf("%d file%s checked, with no problems.\n", files.count, files.count == 1 ? "" : "s");
    paths_release(&files);
    paths_release(&checker.used);
    return has_failed ? EXIT_BAD_INPUT : EXIT_FINE;
}

const CliCommand command_check = {
    .name = "check",
    .usage = "PATH...",
    .summary = "Finds mistakes in trees, maps, or folders of them.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = WITH(OPTION_TREES),
    .run = check,
};
