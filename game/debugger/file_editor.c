#include "game/debugger/file_editor.h"

#include "ai/base/diagnostics.h"
#include "game/content/species_fields.h"
#include "game/files/folders.h"

static FileSource *files_of(DebugSource *source)
{
    return (FileSource *)source;
}

void file_source_poll(FileSource *files)
{
    BtDiagnostics *problems = bt_diagnostics_create();
    bt_watcher_update(files->watcher, NULL, 0, 0, problems);
    const bool is_news =
        bt_diagnostics_count(problems) > 0 || !bt_watcher_has_errors(files->watcher);
    bt_diagnostics_destroy(is_news ? files->problems : problems);
    files->problems = is_news ? problems : files->problems;
}

/* Polls twice, since the watcher accepts a change only after reading the same text twice. */
static void take_own_edit(FileSource *files)
{
    file_source_poll(files);
    file_source_poll(files);
}

static EditorState state(DebugSource *source)
{
    const FileSource *files = files_of(source);
    return (EditorState){&files->mounts, &files->log, .problems = files->problems};
}

static const BtTree *latest_tree(DebugSource *source, AgentId id)
{
    const BtTree *shown = source->get_agent(source, id).tree;
    BtDiagnostics *ignored = bt_diagnostics_create(); // the next edit will report any errors
    const BtTree *latest =
        bt_watcher_tree(files_of(source)->watcher, bt_tree_file_path(shown, 0), ignored);
    bt_diagnostics_destroy(ignored);
    return latest && bt_tree_fingerprint(latest) != bt_tree_fingerprint(shown) ? latest : shown;
}

static const BtParam *body_fields(DebugSource *source, AgentId id)
{
    const BtJson *top = bt_tree_json(latest_tree(source, id));
    BT_EACH_PARAM (section, files_of(source)->content ? kind_sections : NULL) {
        if (bt_json_field(top, section->name))
            return section;
    }
    return files_of(source)->content ? &kind_sections[KIND_CREATURE] : NULL;
}

static Paths users_of(DebugSource *source, const char *path)
{
    Paths users = {0};
    const AgentId first = source->next_agent(source, 0, 1);
    for (AgentId id = first; id;
         id = source->next_agent(source, id, 1) == first ? 0 : source->next_agent(source, id, 1)) {
        const BtTree *tree = source->get_agent(source, id).tree;
        for (int file = 0; tree && file < bt_tree_file_count(tree); file++) {
            if (strcmp(bt_tree_file_path(tree, file), path) == 0)
                paths_add_new(&users, bt_tree_file_path(tree, 0));
        }
    }
    return users;
}

/* Why one of the trees would not load if the file had this text, or NULL. */
static char *problem_with(const FileSource *files, const Paths *users, const char *path,
                          const char *text)
{
    if (!file_exists(path))
        return bt_format("there is no file %s here, so the tree can be studied but not edited",
                         path);
    if (files->content)
        return problem_with_text(files->content, users, path, text);
    Mounts mounts = mounts_duplicate(&files->mounts);
    mounts_set_buffer(&mounts, path, text, 0);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    for (int i = 0; i < users->count; i++)
        bt_tree_destroy(load_through_mounts(files->source.registry, &mounts, users->items[i],
                                            files->options, diagnostics));
    char *problem = bt_diagnostics_errors(diagnostics) > 0
                        ? bt_duplicate_text(bt_diagnostics_gravest(diagnostics)->message)
                        : NULL;
    bt_diagnostics_destroy(diagnostics);
    mounts_release(&mounts);
    return problem;
}

static char *try_edit(DebugSource *source, const BtTree *tree, const BtEdit *edit)
{
    const BtEdited edited = bt_tree_edit(tree, edit);
    if (!edited.text)
        return bt_duplicate_text(edited.problem);
    Paths user = {0};
    paths_add(&user, bt_tree_file_path(tree, 0));
    char *problem =
        problem_with(files_of(source), &user, bt_tree_file_path(tree, edited.file), edited.text);
    paths_release(&user);
    free(edited.text);
    return problem;
}

static char *apply(DebugSource *source, const BtTree *tree, BtEdited edited)
{
    if (!edited.text)
        return bt_duplicate_text(edited.problem);
    FileSource *files = files_of(source);
    const char *path = bt_tree_file_path(tree, edited.file);
    const char *old = bt_tree_file_text(tree, edited.file);
    Paths users = users_of(source, path);
    paths_add_new(&users, bt_tree_file_path(tree, 0));
    char *problem = problem_with(files, &users, path, edited.text);
    if (!problem && strcmp(old, edited.text) != 0)
        problem =
            edit_log_write(&files->log, &files->mounts, path, text_hash(old), edited.text).problem;
    paths_release(&users);
    take_own_edit(files);
    return problem;
}

static char *step(DebugSource *source, int way)
{
    FileSource *files = files_of(source);
    char *problem = NULL;
    edit_log_step(&files->log, &files->mounts, way, &problem);
    take_own_edit(files);
    return problem;
}

static AgentId chosen(DebugSource *source)
{
    return files_of(source)->chosen;
}

static void choose(DebugSource *source, AgentId id)
{
    files_of(source)->chosen = id;
}

void file_source_open(FileSource *files, BtRegistry *registry, Mounts mounts,
                      const char *const *file_fields)
{
    static const DebugEditor editor = {state,    latest_tree, body_fields, users_of,
                                       try_edit, apply,       .step = step};
    *files = (FileSource){.source = {registry, &editor, .chosen = chosen, .choose = choose},
                          .mounts = mounts};
    files->load = (TreeLoad){&files->mounts, .diagnostics = bt_diagnostics_create()};
    files->options = tree_load_options(&files->load);
    files->options.host_fields = file_fields;
    files->options.without_params = true;
    files->watcher = bt_watcher_create(registry, &files->options);
}

void file_source_close(FileSource *files)
{
    bt_watcher_destroy(files->watcher);
    bt_diagnostics_destroy(files->problems);
    bt_diagnostics_destroy(files->load.diagnostics);
    tree_load_release(&files->load);
    edit_log_release(&files->log);
    mounts_release(&files->mounts);
}
