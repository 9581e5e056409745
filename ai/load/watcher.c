/* Reloads a host's trees when their files are edited. It polls the files' contents, because system
 * notifications miss editors that save by renaming, and timestamps miss two saves in one second. */
#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/random.h"
#include "ai/core/tree.h"

#include <bestiary/record.h>

typedef struct {
    char *path;
    BT_LIST(BtTree *) versions; // the old ones are kept, since the host may still point to them
    uint64_t seen;              // a hash of the files' contents at the latest poll
    uint64_t tried;             // the same hash, at the latest attempt to load the tree
    uint64_t complaint;         // a hash of the tree's current errors, or 0
} Watched;

struct BtWatcher {
    BtRegistry *registry;
    BtLoadOptions options;
    BT_LIST(Watched) trees;
};

BtWatcher *bt_watcher_create(BtRegistry *registry, const BtLoadOptions *options)
{
    BtWatcher *watcher = bt_allocate(1, sizeof *watcher);
    watcher->registry = registry;
    watcher->options = options ? *options : (BtLoadOptions){0};
    return watcher;
}

void bt_watcher_destroy(BtWatcher *watcher)
{
    for (int i = 0; watcher && i < watcher->trees.count; i++) {
        const Watched *watched = &watcher->trees.items[i];
        for (int version = 0; version < watched->versions.count; version++)
            bt_tree_destroy(watched->versions.items[version]);
        bt_free(watched->versions.items);
        bt_free(watched->path);
    }
    if (watcher)
        bt_free(watcher->trees.items);
    bt_free(watcher);
}

static BtTree *latest(const Watched *watched)
{
    return watched->versions.items[watched->versions.count - 1];
}

const BtTree *bt_watcher_tree(BtWatcher *watcher, const char *path, BtDiagnostics *diagnostics)
{
    for (int i = 0; i < watcher->trees.count; i++) {
        if (strcmp(watcher->trees.items[i].path, path) == 0)
            return latest(&watcher->trees.items[i]);
    }
    BtTree *tree = bt_tree_load_with(watcher->registry, path, &watcher->options, diagnostics);
    if (tree) {
        Watched *watched = BT_PUSH(watcher->trees);
        watched->path = bt_duplicate_text(path);
        *BT_PUSH(watched->versions) = tree;
    }
    return tree;
}

static uint64_t hash_on_disk(const BtTree *tree)
{
    uint64_t hash = 0;
    for (int file = 0; file < bt_tree_file_count(tree); file++) {
        const BtFileContent content =
            bt_file_read(bt_tree_file_path(tree, file), BT_MAX_FILE_MEBIBYTES);
        hash = bt_hash_bytes(hash, content.bytes, (size_t)content.length);
        bt_free(content.bytes);
    }
    return hash;
}

/* Passes the problems on, unless they are the same as last time. */
static void complain(Watched *watched, const BtDiagnostics *problems, BtDiagnostics *diagnostics)
{
    uint64_t complaint = 0;
    for (int i = 0; i < bt_diagnostics_count(problems); i++)
        complaint = bt_hash(complaint, bt_symbol(bt_diagnostics_get(problems, i)->text));
    for (int i = 0;
         diagnostics && complaint != watched->complaint && i < bt_diagnostics_count(problems);
         i++) {
        const BtDiagnostic *problem = bt_diagnostics_get(problems, i);
        bt_report(diagnostics, problem->severity, problem->where, "%s", problem->message);
    }
    watched->complaint = complaint;
}

static void poll_files(const BtWatcher *watcher, Watched *watched, BtDiagnostics *diagnostics)
{
    const uint64_t hash = hash_on_disk(latest(watched));
    const bool has_settled = hash == watched->seen;
    watched->seen = hash;
    // Try a broken tree on every poll, since the fix may be in a file that is not watched yet.
    if (!has_settled || (hash == watched->tried && watched->complaint == 0))
        return;
    watched->tried = hash;
    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *tree = bt_tree_load_with(watcher->registry, watched->path, &watcher->options, problems);
    if (!tree)
        complain(watched, problems, diagnostics);
    else
        watched->complaint = 0;
    if (tree && tree->fingerprint != latest(watched)->fingerprint)
        *BT_PUSH(watched->versions) = tree;
    else
        bt_tree_destroy(tree);
    bt_diagnostics_destroy(problems);
}

static void move_agent(BtAgent *agent, const BtReload *reload, const BtTree *tree)
{
    const BtAgent next = {tree, bt_mind_create(tree, 0), agent->host,
                          agent->trace ? bt_trace_create(tree) : NULL, agent->turn};
    bt_reload_apply(reload, agent, &next);
    bt_free(agent->mind);
    bt_trace_destroy(agent->trace);
    *agent = next;
}

static bool is_outdated(const Watched *watched, const BtTree *tree)
{
    for (int i = watched->versions.count - 2; i >= 0 && tree != latest(watched); i--) {
        if (watched->versions.items[i] == tree)
            return true;
    }
    return false;
}

int bt_watcher_update(BtWatcher *watcher, BtAgent *agents, int count, size_t stride,
                      BtDiagnostics *diagnostics)
{
    int moved = 0;
    for (int i = 0; i < watcher->trees.count; i++) {
        Watched *watched = &watcher->trees.items[i];
        poll_files(watcher, watched, diagnostics);
        const BtTree *from = NULL;
        BtReload *reload = NULL;
        for (int at = 0; at < count && watched->versions.count > 1; at++) {
            BtAgent *agent = (void *)((char *)agents + (size_t)at * stride);
            if (!is_outdated(watched, agent->tree))
                continue;
            if (agent->tree != from) {
                from = agent->tree;
                bt_reload_destroy(reload);
                reload = bt_reload_create(from, latest(watched));
            }
            move_agent(agent, reload, latest(watched));
            moved++;
        }
        bt_reload_destroy(reload);
    }
    return moved;
}

bool bt_watcher_has_errors(const BtWatcher *watcher)
{
    for (int i = 0; i < watcher->trees.count; i++) {
        if (watcher->trees.items[i].complaint != 0)
            return true;
    }
    return false;
}
