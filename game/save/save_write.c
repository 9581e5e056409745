
#include "ai/save/save.h"
#include "game/content/writing.h"
#include "game/save/save.h"
#include "game/save/save_trees.h"

#include <string.h>
#include <sys/stat.h>

enum {
    MOST_NESTING = 16,
    SAVED_MESSAGES = 200,
};

typedef struct {
    Archive archive;
    const BtRegistry *registry;
    cJSON *open[MOST_NESTING];
    int depth;
} Writer;

static cJSON *innermost(Archive *archive)
{
    const Writer *writer = (Writer *)archive;
    return writer->open[writer->depth];
}

static void put(Archive *archive, const char *name, cJSON *value)
{
    if (name)
        cJSON_AddItemToObject(innermost(archive), name, value);
    else
        cJSON_AddItemToArray(innermost(archive), value);
}

static void write_number(Archive *archive, const char *name, int32_t *value, BT_UNUSED int32_t min,
                         BT_UNUSED int32_t max)
{
    if (*value != 0 || !name)
        put(archive, name, cJSON_CreateNumber(*value));
}

static void write_choice(Archive *archive, const char *name, int *value, const char *const *names)
{
    if (*value != 0)
        put(archive, name, cJSON_CreateString(names[*value]));
}

static void write_bits(Archive *archive, const char *name, uint64_t *value)
{
    put(archive, name, bt_save_bits(*value));
}

static void write_symbol(Archive *archive, const char *name, BtSymbol *value)
{
    if (*value != 0)
        put(archive, name,
            cJSON_CreateString(bt_registry_text_of(((Writer *)archive)->registry, *value)));
}

static void write_belief(Archive *archive, const char *name, BtBelief *value)
{
    if (value->value.kind != BT_UNSET)
        bt_save_belief(innermost(archive), name, ((Writer *)archive)->registry, value);
}

static void write_mind(Archive *archive, const char *name, const BtAgent *agent)
{
    put(archive, name, bt_mind_to_json(agent));
}

/* As runs, row after row: "0x40 1x3" is forty zeros, then three ones. */
static void write_layer(Archive *archive, const char *name, const Level *level, uint8_t *first,
                        size_t stride, BT_UNUSED int limit)
{
    const size_t size = (size_t)level_size(level);
    BtText runs = {0};
    for (size_t start = 0, end = 0; start < size; start = end) {
        while (end < size && first[end * stride] == first[start * stride])
            end++;
        bt_text_format(&runs, "%s%dx%zu", start > 0 ? " " : "", first[start * stride], end - start);
    }
    put(archive, name, cJSON_CreateString(bt_text_view(&runs)));
    bt_text_release(&runs);
}

static void write_open(Archive *archive, const char *name, int *count, BT_UNUSED int most)
{
    Writer *writer = (Writer *)archive;
    cJSON *container = count ? cJSON_CreateArray() : cJSON_CreateObject();
    put(archive, name, container);
    writer->open[++writer->depth] = container;
}

static void write_close(Archive *archive)
{
    ((Writer *)archive)->depth--;
}

static Writer writer_into(cJSON *object, const BtRegistry *registry)
{
    return (Writer){
        .archive = {false, write_number, write_choice, write_bits, write_symbol, write_belief,
                    write_mind, write_layer, write_open, write_close},
        .registry = registry,
        .open = {object},
    };
}

static cJSON *add_object(cJSON *list)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

static void write_notes(cJSON *json, const Game *game)
{
    const Timeline *timeline = game->timeline;
    cJSON *histories = cJSON_AddArrayToObject(json, "dossiers");
    for (int slot = 0; slot < timeline->world->actors.count; slot++) {
        ActorHistory *history =
            actor_history_find(&timeline->histories, &timeline->world->actors.items[slot]);
        if (!history)
            continue;
        cJSON *entry = add_object(histories);
        bt_save_number(entry, "slot", slot);
        Writer writer = writer_into(entry, game->content->registry);
        archive_history(&writer.archive, game->content->registry, history);
        if (history->trace)
            cJSON_AddItemToObject(entry, "trace", bt_trace_to_json(history->trace));
    }
    cJSON *log = cJSON_AddArrayToObject(json, "log");
    const int end = timeline_messages_in_view(timeline);
    for (int i = end > SAVED_MESSAGES ? end - SAVED_MESSAGES : 0; i < end; i++) {
        cJSON *entry = add_object(log);
        bt_save_number(entry, "turn", timeline->log.items[i].turn);
        bt_save_number(entry, "tone", (int32_t)timeline->log.items[i].tone);
        cJSON_AddStringToObject(entry, "text", timeline->log.items[i].text);
    }
}

char *save_text(const Game *game, const char *path, SaveReason reason)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "format", SAVE_FORMAT);
    cJSON_AddNumberToObject(json, "version", SAVE_VERSION);
    cJSON_AddStringToObject(json, "title", game->title);
    if (reason == SAVED_ON_LEAVING)
        cJSON_AddTrueToObject(json, "automatic");
    bt_save_number(json, "lesson_step", game->lesson_step);
    save_write_trees(json, game, path);
    Writer writer = writer_into(cJSON_AddObjectToObject(json, "world"), game->content->registry);
    archive_world(&writer.archive, game_world(game));
    write_notes(json, game);
    cJSON_AddItemToObject(json, "checksum", bt_save_bits(save_checksum(json)));

    char *text = bt_must_exist(cJSON_PrintUnformatted(json));
    cJSON_Delete(json);
    return text;
}

static bool is_save_file(const char *path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *file = bt_document_load_stored(path, MAX_SAVE_MEBIBYTES, ignored);
    const bool is_save = file && strcmp(bt_json_text(file->root, "format"), SAVE_FORMAT) == 0;
    bt_document_destroy(file);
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

char *save_write(const Game *game, const char *path)
{
    char *problem = save_check_place(path);
    if (problem)
        return problem;
    char *text = save_text(game, path, SAVED_BY_HAND);
    problem = replace_file(path, text);
    free(text);
    return problem;
}
