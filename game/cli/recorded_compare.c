/* `compare` on a recording: ticks the edited trees on the recorded inputs. */
#include "game/cli/opening.h"
#include "game/cli/recorded.h"
#include "game/content/meter.h"
#include "game/files/folders.h"

#include <inttypes.h>

typedef struct {
    const BtTree *recorded;
    BtTree *edited; // NULL if it has errors
} TreePair;

typedef struct {
    const Call *call;
    RecordedSource *recorded;
    BT_LIST(TreePair) trees;
    BtDiagnostics *diagnostics;
    bool uses_folder;
} Comparing;

static BtTree *load_edited(Comparing *comparing, const BtTree *tree)
{
    Mounts mounts = {0};
    char *folder = path_folder(bt_tree_file_path(tree, 0));
    mounts_add_overrides(&mounts, &comparing->call->values[OPTION_AGAINST]);
    mounts_add(&mounts, MOUNT_FOLDER, folder);
    link_as_recorded(&mounts, tree);
    // Each file's text comes from the recording, unless the file is inside the first --against
    // folder. That happens if the user edited the recorded game's own files in place.
    char *against = path_real(mounts_first(&mounts, MOUNT_OVERRIDE)->full_path);
    for (int file = 0; file < bt_tree_file_count(tree); file++) {
        char *path = path_real(bt_tree_file_path(tree, file));
        if (strncmp(path, against, strlen(against)) != 0 || !file_exists(path))
            mounts_set_buffer(&mounts, bt_tree_file_path(tree, file), bt_tree_file_text(tree, file),
                              0);
        else
            comparing->uses_folder = true;
        free(path);
    }
    for (int file = 0; file < bt_tree_file_count(tree); file++)
        comparing->uses_folder |= is_overridden(&mounts, bt_tree_file_path(tree, file));
    const BtRecordingInfo info = bt_recording_info(comparing->recorded->recording);
    char *path = lookup_file(&mounts, NULL, "", bt_tree_file_path(tree, 0));
    BtTree *edited = load_through_mounts(info.registry, &mounts, path,
                                         (BtLoadOptions){.host_fields = info.file_fields},
                                         comparing->diagnostics);
    free(path);
    free(against);
    free(folder);
    mounts_release(&mounts);
    return edited;
}

static const BtTree *edited_tree(void *context, const BtTree *recorded)
{
    Comparing *comparing = context;
    for (int i = 0; i < comparing->trees.count; i++) {
        if (comparing->trees.items[i].recorded == recorded)
            return comparing->trees.items[i].edited;
    }
    BtTree *edited = load_edited(comparing, recorded);
    *BT_PUSH(comparing->trees) = (TreePair){recorded, edited};
    return edited;
}

static void release_rerun(BtRerun *rerun)
{
    free(rerun->difference);
    free(rerun->missing);
    free(rerun->reason_before);
    free(rerun->reason_now);
}

static void print_stop(const Comparing *comparing, AgentId id, const BtRerun *stop)
{
    DebugSource *source = &comparing->recorded->files.source;
    char *name = source->agent_name(source, id);
    const BtTimeText date = bt_date_text(source->registry, stop->turn);
    if (stop->missing) {
        print_line(
            stdout,
            "Nothing differs until %s. Then the tree of %s needs %s, and that was not recorded.",
            bt_time_text(source->registry, stop->turn).text, name, stop->missing);
    } else {
        print_line(stdout, "The first difference is %s, for %s: %s.", date.text, name,
                   stop->difference);
        print_line(stdout, "  Before: %s.", stop->reason_before);
        print_line(stdout, "  With %s: %s.", call_text(comparing->call, OPTION_AGAINST),
                   stop->reason_now);
    }
    free(name);
}

/* Reruns the agents one at a time, to find the earliest turn on which one acts differently or lacks
 * a recorded input. Each rerun ends before the earliest such turn found so far. */
static ExitStatus rerun_all(Comparing *comparing)
{
    BtRecording *recording = comparing->recorded->recording;
    const int count = bt_recording_info(recording).agent_count;
    BtRerunPlan plan = {comparing, edited_tree,
                        (int32_t)call_number(comparing->call, OPTION_TURNS, BT_LARGEST)};
    BtRerun stop = {0};
    AgentId stopped = 0;
    int64_t ticks = 0;
    for (int index = 0; index < count && meter_show("agents", index, count); index++) {
        BtRerun rerun = bt_recording_rerun(recording, index, &plan);
        ticks += rerun.ticks;
        if (!rerun.difference && !rerun.missing)
            continue;
        release_rerun(&stop);
        stop = rerun;
        stopped = (AgentId)index + 1;
        plan.last_turn = stop.turn - 1;
    }
    meter_hide();
    const bool is_sound =
        bt_diagnostics_errors(comparing->diagnostics) == 0 && !bt_recording_info(recording).problem;
    if (is_sound && stopped)
        print_stop(comparing, stopped, &stop);
    else if (is_sound)
        print_line(stdout, "Nothing differs in %" PRId64 " tick%s.", ticks, ticks == 1 ? "" : "s");
    if (is_sound && !comparing->uses_folder)
        print_line(stderr, "%s: note: the recorded trees use no file of that folder",
                   call_text(comparing->call, OPTION_AGAINST));
    release_rerun(&stop);
    return is_sound && !stopped ? EXIT_FINE : EXIT_BAD_INPUT;
}

ExitStatus compare_with_recording(const Call *call)
{
    ExitStatus status = check_tree_folders(call);
    if (status != EXIT_FINE)
        return status;
    Comparing comparing = {call,
                           open_recording(call, WITH(OPTION_AGAINST) | WITH(OPTION_TURNS), &status),
                           .diagnostics = bt_diagnostics_create()};
    if (comparing.recorded)
        status = rerun_all(&comparing);
    print_diagnostics(comparing.diagnostics);
    for (int i = 0; i < comparing.trees.count; i++)
        bt_tree_destroy(comparing.trees.items[i].edited);
    free(comparing.trees.items);
    return close_recording(call, comparing.recorded, status);
}
