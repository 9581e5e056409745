/* An archive that reads JSON. */
#include "game/save/json_archive.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/stored.h"

#include <stdlib.h>

/* A loaded game may take this much memory, plus a multiple of its file's size. */
enum {
    LEAST_ROOM_MEBIBYTES = 512,
    ROOM_PER_BYTE = 8,
};

static const BtReader *reader_of(Archive *archive)
{
    return &((Loader *)archive)->reader;
}

const BtJson *loader_take(Loader *loader, const char *name)
{
    Container *container = &loader->open[loader->depth];
    if (!name && container->lines && container->lines->count < container->lines->total) {
        const BtJson *line =
            save_file_next(loader->file, container->lines, loader->reader.diagnostics);
        loader->archive.is_stopped |= !line;
        return line;
    }
    const BtJson *json = name ? bt_json_field(container->json, name) : container->next_item;
    if (!name && json)
        container->next_item = json->next;
    return json;
}

void loader_enter(Loader *loader, const BtJson *object)
{
    loader->open[++loader->depth] = (Container){.json = object};
}

static const BtJson *take(Archive *archive, const char *name)
{
    return loader_take((Loader *)archive, name);
}

static void read_number(Archive *archive, const char *name, int32_t *value, int32_t min,
                        int32_t max)
{
    const Loader *loader = (Loader *)archive;
    const BtJson *container = loader->open[loader->depth].json;
    *value = bt_load_number(&loader->reader, take(archive, name),
                            container ? container : loader->top, min, max);
}

static void read_choice(Archive *archive, const char *name, int *value, const char *const *names)
{
    const BtJson *json = take(archive, name);
    const int choice =
        json ? bt_json_to_choice(json, names, name, reader_of(archive)->diagnostics) : 0;
    *value = choice < 0 ? 0 : choice;
}

static void read_bits(Archive *archive, const char *name, uint64_t *value)
{
    *value = bt_load_bits(reader_of(archive), take(archive, name));
}

static void read_symbol(Archive *archive, const char *name, BtSymbol *value)
{
    const BtJson *json = take(archive, name);
    const bool is_text =
        json && bt_json_expect(json, BT_JSON_STRING, name, reader_of(archive)->diagnostics);
    *value = is_text ? bt_registry_text(reader_of(archive)->registry, json->text).symbol : 0;
}

static void read_belief(Archive *archive, const char *name, BtBelief *value)
{
    *value = bt_belief_from_json(reader_of(archive), take(archive, name));
}

static void read_mind(Archive *archive, const char *name, const BtAgent *agent)
{
    bt_mind_from_json(reader_of(archive), agent, take(archive, name));
}

static int meaning_of(Archive *archive, Code code, long number)
{
    const Codes *codes = reader_of(archive)->context;
    return number >= 0 && number < MOST_CODES ? codes->meanings[code][number] : UNKNOWN_CODE;
}

static void read_code(Archive *archive, const char *name, uint8_t *value, Code code)
{
    int32_t number = 0;
    read_number(archive, name, &number, 0, MOST_CODES - 1);
    const int meaning = meaning_of(archive, code, number);
    if (meaning == UNKNOWN_CODE)
        bt_error(reader_of(archive)->diagnostics, ((Loader *)archive)->top->at,
                 "the save is damaged: its \"names\" lack one that it uses");
    *value = (uint8_t)bt_max(meaning, 0);
}

/* Converts a number in a saved map layer to the value that it has in this game, such as an item's
 * number. Returns a negative value if it is out of range. */
static int cell_value(Archive *archive, CellLayer layer, long number)
{
    if (layer.code == NOT_A_CODE)
        return number >= 0 && number < layer.limit ? (int)number : -1;
    if (layer.code == CODE_ITEM && number == 0 && meaning_of(archive, CODE_ITEM, 0) == UNKNOWN_CODE)
        return 0; // an empty cell, in a game with no items
    if (!layer.starts_at_one)
        return meaning_of(archive, layer.code, number);
    const int meaning = number > 0 ? meaning_of(archive, layer.code, number - 1) : UNKNOWN_CODE;
    return number == 0 ? 0 : meaning == UNKNOWN_CODE ? -1 : meaning + 1;
}

static void read_layer(Archive *archive, const char *name, const Level *level, CellLayer layer)
{
    const BtJson *json = take(archive, name);
    const long size = level_size(level);
    long left = size;
    for (char *at = json && json->text ? (char *)json->text : ""; *at;) {
        const int value = cell_value(archive, layer, strtol(at, &at, 10));
        const long length = *at == 'x' ? strtol(at + 1, &at, 10) : 0;
        if (value < 0 || length < 1 || length > left) {
            left = -1;
            break;
        }
        for (long i = 0; i < length; i++, left--)
            layer.first[(size_t)(size - left) * layer.stride] = (uint8_t)value;
    }
    if (json && left != 0)
        bt_error(reader_of(archive)->diagnostics, json->at,
                 "the save is damaged: \"%s\" does not fit its level", name);
}

static void read_open(Archive *archive, const char *name, int *count, int most)
{
    Loader *loader = (Loader *)archive;
    const BtJson *json = take(archive, name);
    ListLines *streamed = json && count ? save_file_lines(loader->file, json) : NULL;
    const int lines = streamed ? streamed->total : 0;
    if (json && (json->type != (count ? BT_JSON_ARRAY : BT_JSON_OBJECT) ||
                 (count && lines + json->count > most))) {
        bt_error(loader->reader.diagnostics, json->at,
                 "the save is damaged: this has the wrong shape or size");
        json = NULL;
        streamed = NULL;
    }
    if (count)
        *count = json ? lines + json->count : 0;
    loader->open[++loader->depth] = (Container){json, json ? json->first : NULL, streamed};
}

static void read_close(Archive *archive)
{
    ((Loader *)archive)->depth--;
}

Loader loader_of(SaveFile *file, BtReader reader)
{
    return (Loader){
        .archive = {true, read_number, read_choice, read_bits, read_symbol, read_belief, read_mind,
                    read_code, read_layer, read_open, read_close,
                    .room =
                        (size_t)LEAST_ROOM_MEBIBYTES * BT_MEBIBYTE + ROOM_PER_BYTE * file->size},
        .reader = reader,
        .file = file,
        .top = file->frame->root,
        .open = {{.json = file->frame->root}},
    };
}
