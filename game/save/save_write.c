#include "game/save/save.h"

#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/files/writing.h"
#include "game/save/save_file.h"

#include <assert.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_NESTING = 16,
    SAVED_MESSAGES = 200,
};

typedef struct {
    Archive archive;
    const BtRegistry *registry;
    SaveOutput output;
    BtText *out; // where the text goes: the frame, or the current item
    BtText item;
    LongList list;
    int list_depth; // 0 unless a long list is open
    char closers[MOST_NESTING];
    int named_at[MOST_NESTING]; // where each open container starts in `item`; 0 if it is unnamed
    int depth;
} Writer;

static BtText *out_of(Archive *archive)
{
    return ((Writer *)archive)->out;
}

static void write_number(Archive *archive, const char *name, int32_t *value, BT_UNUSED int32_t min,
                         BT_UNUSED int32_t max)
{
    bt_put_nonzero(out_of(archive), name, *value);
}

static void write_choice(Archive *archive, const char *name, int *value, const char *const *names)
{
    if (*value != 0)
        bt_put_text(out_of(archive), name, names[*value]);
}

static void write_bits(Archive *archive, const char *name, uint64_t *value)
{
    bt_put_bits(out_of(archive), name, *value);
}

static void write_symbol(Archive *archive, const char *name, BtSymbol *value)
{
    if (*value != 0)
        bt_put_text(out_of(archive), name,
                    bt_registry_text_of(((Writer *)archive)->registry, *value));
}

static void write_belief(Archive *archive, const char *name, BtBelief *value)
{
    if (!bt_belief_is_blank(value))
        bt_put_owned(out_of(archive), name,
                     bt_belief_to_json(((Writer *)archive)->registry, value));
}

static void write_mind(Archive *archive, const char *name, const BtAgent *agent)
{
    bt_put_owned(out_of(archive), name, bt_mind_to_json(agent));
}

static void write_code(Archive *archive, const char *name, uint8_t *value, BT_UNUSED Code code)
{
    bt_put_nonzero(out_of(archive), name, *value);
}

/* Run-length encoded, row after row: "0x40 1x3" is forty zeros, then three ones. */
static void write_layer(Archive *archive, const char *name, const Level *level, CellLayer layer)
{
    const size_t size = (size_t)level_size(level);
    BtText runs = {0};
    for (size_t start = 0, end = 0; start < size; start = end) {
        const uint8_t value = layer.first[start * layer.stride];
        while (end < size && layer.first[end * layer.stride] == value)
            end++;
        bt_text_format(&runs, "%s%dx%zu", start > 0 ? " " : "", value, end - start);
    }
    bt_put_text(out_of(archive), name, bt_text_view(&runs));
    bt_text_release(&runs);
}

static void write_open(Archive *archive, const char *name, int *count, BT_UNUSED int most)
{
    Writer *writer = (Writer *)archive;
    assert(writer->depth < MOST_NESTING);
    writer->named_at[writer->depth] = name ? writer->item.length : 0;
    bt_put_open(writer->out, name, count ? '[' : '{');
    writer->closers[writer->depth++] = count ? ']' : '}';
    if (count && long_list_named(name) != LONG_LIST_COUNT) {
        writer->list = long_list_named(name);
        writer->output.lists[writer->list].total = *count;
        writer->list_depth = writer->depth;
        writer->out = &writer->item;
    }
}

static void write_close(Archive *archive)
{
    Writer *writer = (Writer *)archive;
    assert(writer->depth > 0);
    if (writer->depth == writer->list_depth) {
        writer->list_depth = 0;
        writer->out = &writer->output.frame;
    }
    BtText *out = writer->out;
    writer->depth--;
    if (writer->named_at[writer->depth] > 0 && strchr("{[", out->chars[out->length - 1]))
        out->length = writer->named_at[writer->depth]; // a missing container loads as empty
    else
        bt_put_close(out, writer->closers[writer->depth]);
    if (writer->depth > 0 && writer->depth == writer->list_depth)
        archive->is_stopped = !save_output_item(&writer->output, writer->list, &writer->item);
}

static Writer writer_into(FILE *stream, const BtRegistry *registry)
{
    return (Writer){
        .archive = {false, write_number, write_choice, write_bits, write_symbol, write_belief,
                    write_mind, write_code, write_layer, write_open, write_close},
        .registry = registry,
        .output = {.stream = stream},
    };
}

static void write_histories(Writer *writer, const SavedGame *game)
{
    const World *world = game->timeline->world;
    write_open(&writer->archive, "dossiers", &(int){world->actors.count}, 0);
    for (int slot = 0; slot < world->actors.count && !writer->archive.is_stopped; slot++) {
        ActorHistory *history =
            actor_history_find(&game->timeline->histories, &world->actors.items[slot]);
        if (!history)
            continue;
        write_open(&writer->archive, NULL, NULL, 0);
        bt_put_nonzero(writer->out, "slot", slot);
        archive_history(&writer->archive, game->timeline->world->cast, history);
        if (history->trace)
            bt_put_owned(writer->out, "trace", bt_trace_to_json(history->trace));
        write_close(&writer->archive);
    }
    write_close(&writer->archive);
}

/* Writes the last `most` messages up to the moment in view. */
static void write_messages(BtText *out, const char *name, const Messages *messages, int position,
                           int most)
{
    const int end = messages_before(messages, position);
    bt_put_open(out, name, '[');
    for (int i = bt_max(end - most, 0); i < end; i++) {
        const Message *message = &messages->items[i];
        bt_put_open(out, NULL, '{');
        bt_put_nonzero(out, "turn", message->turn);
        if (message->milestone == MILESTONE_NONE)
            bt_put_text(out, "tone", tone_names[message->tone]);
        else
            bt_put_text(out, "milestone", milestone_names[message->milestone]);
        bt_put_nonzero(out, "who", message->who);
        bt_put_text(out, "text", message->text);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

typedef struct {
    const SavedGame *game;
    const char *path;
} SaveOrder;

static bool write_game(FILE *stream, const void *raw_order)
{
    const SaveOrder *order = raw_order;
    const SavedGame *game = order->game;
    Writer writer = writer_into(stream, game->content->registry);
    BtText *out = writer.out = &writer.output.frame;
    bt_put_open(out, NULL, '{');
    bt_put_text(out, "format", SAVE_FORMAT);
    bt_put_nonzero(out, "version", SAVE_VERSION);
    bt_put_nonzero(out, "minds_version", BT_STORE_VERSION);
    bt_put_text(out, "title", game->title);
    if (game->reason == SAVED_ON_LEAVING)
        bt_put_json(out, "automatic", "true");
    bt_put_nonzero(out, "lesson_step", game->lesson_step);
    codes_write(out, game->timeline->world->cast);
    save_write_trees(out, game, order->path);

    bt_put_open(out, "world", '{');
    archive_world(&writer.archive, game->timeline->world);
    bt_put_close(out, '}');
    write_histories(&writer, game);
    const Timeline *timeline = game->timeline;
    write_messages(out, "log", &timeline->journal.log, timeline->position, SAVED_MESSAGES);
    write_messages(out, "milestones", &timeline->journal.milestones, timeline->position,
                   BT_LARGEST);
    save_output_finish(&writer.output);
    bt_text_release(&writer.item);
    return !writer.archive.is_stopped;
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
    return problem ? problem : replace_file_by(path, write_game, &(SaveOrder){game, path});
}
