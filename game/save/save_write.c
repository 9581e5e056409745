#include "game/save/parts.h"

#include "ai/base/json_writer.h"
#include "game/files/writing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void write_messages(Writer *writer, const char *name, const Messages *messages)
{
    Archive *archive = &writer->archive;
    archive->open(archive, name, &(int){messages->count}, 0);
    for (int i = 0; i < messages->count; i++) {
        const Message *message = &messages->items[i];
        archive->open(archive, NULL, NULL, 0);
        bt_put_nonzero(writer->out, "turn", message->turn);
        bt_put_nonzero(writer->out, "input", message->position - BEFORE_ALL_INPUTS);
        if (message->milestone != MILESTONE_NONE)
            bt_put_text(writer->out, "milestone", milestone_names[message->milestone]);
        else if (message->tone != TONE_PLAIN)
            bt_put_text(writer->out, "tone", tone_names[message->tone]);
        bt_put_nonzero(writer->out, "who", message->who);
        bt_put_text(writer->out, "text", message->text);
        archive->close(archive);
    }
    archive->close(archive);
}

/* The summary has a line of its own, so that save_summary can read it alone. */
static void write_summary(BtText *out, const SavedGame *game, const World *present)
{
    bt_put_open(out, NULL, '{');
    bt_put_text(out, "format", SAVE_FORMAT);
    bt_put_nonzero(out, "version", SAVE_VERSION);
    bt_put_text(out, "title", game->title);
    bt_put_flag(out, "automatic", game->is_automatic);
    bt_put_flag(out, "over", present->outcome != OUTCOME_PLAYING);
    bt_put_nonzero(out, "turn", present->turn);
    bt_text_add(out, "\n");
}

/* `present` is a timeline that has the game's present in view. */
static void write_game(Writer *writer, const SavedGame *game, const Timeline *present,
                       const char *path)
{
    const Timeline *timeline = game->timeline;
    BtText *out = writer->out;
    SavedView view = game->view;
    const Casts casts = casts_of(timeline);
    write_summary(out, game, present->world);
    bt_put_text(out, "release", BESTIARY_VERSION);
    bt_put_nonzero(out, "minds_version", BT_STORE_VERSION);
    bt_put_nonzero(out, "origin", save_origin());
    archive_view(&writer->archive, &view);
    codes_write(out, content_cast(game->content));
    write_trees(out, game->content, present->world->cast, &casts, path);
    write_moment(writer, present->world, &present->histories);
    write_messages(writer, "log", &timeline->journal.log);
    write_messages(writer, "milestones", &timeline->journal.milestones);
    if (casts.count > 0)
        write_past(writer, game, &casts, timeline->present);
    save_output_finish(&writer->output);
    free(casts.items);
}

bool save_write_stream(FILE *stream, const SavedGame *game, const char *path)
{
    const Timeline *timeline = game->timeline;
    const bool shows_present = timeline->position == timeline->present;
    Timeline *copy =
        shows_present ? NULL : timeline_copy_at(timeline, timeline->present, timeline->focus);
    if (!shows_present && !copy)
        return false;
    Writer writer;
    writer_start(&writer, stream, game->content->registry);
    write_game(&writer, game, copy ? copy : timeline, path);
    writer_release(&writer);
    timeline_destroy(copy);
    return !writer.archive.is_stopped;
}

typedef struct {
    const SavedGame *game;
    const char *path;
} SaveOrder;

static bool write_order(FILE *stream, const void *raw_order)
{
    const SaveOrder *order = raw_order;
    return save_write_stream(stream, order->game, order->path);
}

static bool is_save_file(const char *path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    SaveFile *file = save_file_open(path, ignored);
    const bool is_save =
        file && strcmp(bt_json_text(file->frame->root, "format"), SAVE_FORMAT) == 0;
    save_file_close(file);
    bt_diagnostics_destroy(ignored);
    return is_save;
}

char *save_check_place(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 ||
        (S_ISREG(status.st_mode) && (status.st_size == 0 || is_save_file(path))))
        return NULL;
    return bt_format("cannot write %s: it %s, so it is left as it is", path,
                     S_ISREG(status.st_mode) ? "exists and is not a save" : "is not a plain file");
}

char *save_write(const SavedGame *game, const char *path)
{
    char *problem = save_check_place(path);
    return problem ? problem : replace_file_by(path, write_order, &(SaveOrder){game, path});
}
