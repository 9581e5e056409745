/* Rebuilds an agent from its entries in a recording. */
#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/core/trace.h"
#include "ai/record/recording.h"

/* --- Trees */

typedef struct {
    const char *path, *text;
    const char *request; // the name by which another file first referred to this one, or NULL
} RecordedFile;

typedef struct {
    BT_LIST(RecordedFile) files;
    BtArena arena;
} RecordedFiles;

/* Never returns NULL, which would make the loader read the disk. */
static const char *provide(void *context, const char *path)
{
    const RecordedFiles *recorded = context;
    for (int i = 0; i < recorded->files.count; i++) {
        if (strcmp(recorded->files.items[i].path, path) == 0)
            return recorded->files.items[i].text;
    }
    return "";
}

/* Finds the recorded file that `from` refers to as `name`. It need not be beside `from`, because
 * the host may have had a `locate` hook of its own. */
static const char *locate(void *context, const char *from, const char *name)
{
    RecordedFiles *recorded = context;
    const char *beside = bt_arena_adopt(&recorded->arena, bt_path_beside(from, name));
    const char *found = NULL;
    for (const RecordedFile *file = recorded->files.items;
         file < recorded->files.items + recorded->files.count; file++) {
        const bool is_named = (file->request && strcmp(file->request, name) == 0) ||
                              (!found && strcmp(bt_path_name(file->path), bt_path_name(name)) == 0);
        if (strcmp(file->path, from) != 0 && (strcmp(file->path, beside) == 0 || is_named))
            found = file->path;
        if (found && strcmp(found, beside) == 0)
            break;
    }
    return found;
}

/* Adds the unknown top-level fields in `text` to `recording->file_fields`. The host loaded this
 * file, so any field that the engine does not know must be one of the host's. */
static void learn_file_fields(BtRecording *recording, const char *text)
{
    BtDocument *document = bt_document_parse_quietly(text);
    BT_EACH_JSON (field, document ? document->root : NULL) {
        if (!field->name || bt_find_param(bt_file_fields(), field->name))
            continue;
        const char **name = recording->file_fields;
        while (*name && strcmp(*name, field->name) != 0)
            name++;
        if (!*name && name < recording->file_fields + BT_MOST_FILE_FIELDS)
            *name = bt_arena_text(&recording->arena, field->name);
    }
    bt_document_destroy(document);
}

static BtTree *load_tree(BtRecording *recording, int64_t at)
{
    BtCodec codec = bt_recording_read(recording, at, BT_ENTRY_TREE);
    RecordedFiles recorded = {0};
    for (int left = bt_code_count(&codec, 0); left > 0; left--) {
        const char *path = bt_code_text(&codec, NULL);
        const char *text = bt_code_text(&codec, NULL);
        const char *request = bt_code_text(&codec, NULL);
        if (!path || !text)
            break;
        *BT_PUSH(recorded.files) = (RecordedFile){
            bt_arena_adopt(&recorded.arena, bt_path_beside(recording->host_folder, path)), text,
            request};
        learn_file_fields(recording, text);
    }
    const BtLoadOptions options = {provide, .context = &recorded, .locate = locate,
                                   .host_fields = recording->file_fields};
    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *tree =
        recorded.files.count > 0
            ? bt_tree_load_with(codec.learner, recorded.files.items[0].path, &options, problems)
            : NULL;
    if (!tree && bt_diagnostics_count(problems) > 0 && !recording->problem)
        recording->problem = bt_format("a tree in this recording cannot be read: %s",
                                       bt_diagnostics_gravest(problems)->text);
    bt_diagnostics_destroy(problems);
    bt_free(recorded.files.items);
    bt_arena_release(&recorded.arena);
    return tree;
}

/* The tree used by the keyframe at file offset `at`, or NULL. */
static const BtTree *tree_of_keyframe(BtRecording *recording, int64_t at)
{
    BtCodec codec = bt_recording_read(recording, at, BT_ENTRY_TICK);
    bt_code_heading(&codec, (BtHeading){0});
    bt_code_text(&codec, NULL);
    const uint64_t number = bt_read_number(&codec);
    if (number >= (uint64_t)recording->trees.count || recording->problem)
        return NULL;
    BtRecordedTree *recorded = &recording->trees.items[number];
    recorded->tree = recorded->tree ? recorded->tree : load_tree(recording, recorded->at);
    return recorded->tree && !bt_is_empty(recorded->tree) ? recorded->tree : NULL;
}

/* --- Agents */

static void release_agent(BtAgent *agent)
{
    bt_free(agent->mind);
    bt_stub_host_destroy(agent->host);
    bt_trace_destroy(agent->trace);
    *agent = (BtAgent){0};
}

static bool play_entry(BtPlayback *playback, const BtTrackEntry *entry)
{
    BtAgent *agent = &playback->agent;
    if (entry->heading.is_keyframe) {
        const BtTree *tree = tree_of_keyframe(playback->recording, entry->at);
        release_agent(agent);
        if (tree)
            *agent = (BtAgent){tree, bt_allocate(1, tree->mind_size), bt_stub_host_create(tree),
                               bt_trace_create(tree)};
    }
    BtCodec codec = bt_recording_read(playback->recording, entry->at, BT_ENTRY_TICK);
    if (!agent->tree || codec.is_damaged)
        return false;
    codec.now = agent->turn = bt_code_heading(&codec, (BtHeading){0}).turn;
    if (entry->heading.is_keyframe) {
        bt_code_text(&codec, NULL);
        bt_read_number(&codec);
        bt_code_trace(&codec, agent->trace);
    }
    bt_code_state(&codec, agent, agent);
    if (playback->before_tick && !codec.is_damaged)
        playback->before_tick(playback->context, agent, entry->heading.has_tick);
    if (entry->heading.has_tick) {
        bt_trace_begin(agent->trace, agent->turn);
        bt_code_tick(&codec, agent->trace, agent->host);
        bt_trace_digest(agent->trace);
        bt_code_state(&codec, agent, agent);
    }
    return !codec.is_damaged && codec.at == codec.end;
}

/* Brings the agent to its state at `target`, the entry that the cursor is on. It plays forward from
 * the agent's current entry if it can, and otherwise from the last keyframe. */
static const BtAgent *show(BtPlayback *playback, const BtTrackEntry *target)
{
    if (!target || target->at == playback->shown_at)
        return target ? &playback->agent : NULL;
    const BtTrackEntry *entry = target;
    while (!entry->heading.is_keyframe && entry > playback->cursor.entries.items &&
           entry[-1].at != playback->shown_at)
        entry--;
    for (; entry <= target; entry++) {
        playback->shown_at = 0;
        if (!play_entry(playback, entry)) {
            release_agent(&playback->agent);
            bt_recording_damaged(playback->recording, entry->at);
            return NULL;
        }
    }
    playback->shown_at = target->at;
    return &playback->agent;
}

BtPlayback *bt_playback_create(BtRecording *recording, int index)
{
    BtPlayback *playback = bt_allocate(1, sizeof *playback);
    *playback = (BtPlayback){recording, .cursor = {recording->agents.items[index]}};
    return playback;
}

void bt_playback_destroy(BtPlayback *playback)
{
    if (!playback)
        return;
    release_agent(&playback->agent);
    bt_free(playback->cursor.entries.items);
    bt_free(playback);
}

const BtAgent *bt_playback_seek(BtPlayback *playback, int32_t turn)
{
    const BtTrackEntry *entry = bt_cursor_seek(playback->recording, &playback->cursor, turn);
    if (!entry) // rewind the cursor, so that bt_playback_next gives the first tick
        playback->cursor.span = playback->cursor.entries.count = 0;
    return show(playback, entry);
}

const BtAgent *bt_playback_next(BtPlayback *playback)
{
    return show(playback, bt_cursor_step(playback->recording, &playback->cursor, 1));
}

const BtAgent *bt_playback_rewind(BtPlayback *playback, int ticks)
{
    BtCursor *cursor = &playback->cursor;
    while (ticks > 0 && bt_cursor_step(playback->recording, cursor, -1))
        ticks--;
    return show(playback,
                cursor->entries.count > 0 ? &cursor->entries.items[cursor->position] : NULL);
}
