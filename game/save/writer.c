/* An archive that writes JSON. */
#include "game/save/json_archive.h"

#include "ai/base/json_writer.h"

#include <assert.h>
#include <string.h>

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
    if (count && is_long_list(name) && writer->output.stream) {
        writer->output.items = 0;
        writer->output.total = *count;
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
        out->length = writer->named_at[writer->depth]; // omit an empty container; it loads as empty
    else
        bt_put_close(out, writer->closers[writer->depth]);
    if (writer->depth > 0 && writer->depth == writer->list_depth)
        archive->is_stopped |= !save_output_item(&writer->output, &writer->item);
}

void writer_start(Writer *writer, FILE *stream, const BtRegistry *registry)
{
    *writer = (Writer){
        .archive = {false, write_number, write_choice, write_bits, write_symbol, write_belief,
                    write_mind, write_code, write_layer, write_open, write_close},
        .registry = registry,
        .output = {.stream = stream},
        .out = &writer->output.frame,
    };
}

void writer_release(Writer *writer)
{
    bt_text_release(&writer->output.frame);
    bt_text_release(&writer->item);
}
