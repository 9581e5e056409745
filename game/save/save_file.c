#include "game/save/save_file.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/random.h"
#include "game/content/meter.h"

#include "ai/base/stored.h"
#include "game/files/folders.h"
#include <cJSON.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_WITH_TEXT_CHECKSUM = 3, // the first save version whose checksum covers the text
};

static const char *const long_list_names[LONG_LIST_COUNT] = {"actors", "dossiers"};

LongList long_list_named(const char *name)
{
    LongList list = 0;
    while (list < LONG_LIST_COUNT && !(name && strcmp(name, long_list_names[list]) == 0))
        list++;
    return list;
}

/* --- The checksum. It is part of the format, so it may never change. */

/* Ignores white space, so that a save can be reformatted. */
static uint64_t checksum_of_text(uint64_t checksum, const char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text > ' ')
            checksum = bt_hash_piece(checksum, text, 1);
    }
    return checksum;
}

/* The last text of a save, given the checksum of all the text before it. Caller frees. */
static char *ending_for(uint64_t checksum)
{
    return bt_format(",\"checksum\":\"%016" PRIx64 "\"}\n", checksum);
}

/* Versions 1 and 2 checksummed the parsed values rather than the text. */

static uint64_t checksum_of_name(const char *name)
{
    return name ? bt_hash_bytes(0, name, strlen(name)) : 0;
}

/* If `lists` is not NULL, it has the checksums of the streamed items, which `json` lacks. */
static uint64_t checksum_of(const cJSON *json, const ListLines *lists)
{
    uint64_t sum = checksum_of_name(json->string);
    if (cJSON_IsString(json))
        return bt_hash_bytes(sum, json->valuestring, strlen(json->valuestring));
    const double number = cJSON_IsNumber(json) ? json->valuedouble : cJSON_IsTrue(json);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    sum = bt_hash(sum, bits);

    const LongList list =
        lists && cJSON_IsArray(json) ? long_list_named(json->string) : LONG_LIST_COUNT;
    if (list != LONG_LIST_COUNT && lists[list].count > 0)
        sum = lists[list].checksum;
    for (const cJSON *child = json->child; child; child = child->next) {
        if (!child->string || strcmp(child->string, "checksum") != 0)
            sum = bt_hash(sum, checksum_of(child, lists));
    }
    return sum;
}

static void count_item(ListLines *lists, LongList list, const cJSON *item)
{
    ListLines *lines = &lists[list];
    if (lines->count++ == 0)
        lines->checksum = bt_hash(checksum_of_name(long_list_names[list]), 0);
    lines->checksum = bt_hash(lines->checksum, checksum_of(item, NULL));
}

bool save_file_has_checksum(const SaveFile *file, uint64_t checksum)
{
    if (!file->has_text_checksum)
        return checksum == checksum_of(file->frame->parsed, file->lists);
    char *ending = ending_for(checksum);
    const bool is_right = checksum_of_text(checksum, ending) == file->text_checksum;
    free(ending);
    return is_right;
}

/* --- Writing */

static void write_text(SaveOutput *output, const char *text)
{
    fputs(text, output->stream);
    output->checksum = checksum_of_text(output->checksum, text);
}

static void write_frame(SaveOutput *output)
{
    write_text(output, output->frame.chars + output->written);
    output->written = output->frame.length;
}

bool save_output_item(SaveOutput *output, LongList list, BtText *item)
{
    write_frame(output);
    write_text(output, output->lists[list].count++ > 0 ? "," : "\n");
    write_text(output, item->chars);
    write_text(output, "\n");
    item->length = 0;
    return meter_show("saved", output->lists[list].count, output->lists[list].total);
}

void save_output_finish(SaveOutput *output)
{
    write_frame(output);
    char *ending = ending_for(output->checksum);
    fputs(ending, output->stream);
    free(ending);
    bt_text_release(&output->frame);
    meter_hide();
}

/* --- Reading */

/* Returns the long list that opens at the very end of the line, or LONG_LIST_COUNT. */
static LongList list_opened_by(const char *line)
{
    LongList list = 0;
    for (; list < LONG_LIST_COUNT; list++) {
        char opening[32];
        snprintf(opening, sizeof opening, "\"%s\":[\n", long_list_names[list]);
        if (has_ending(line, opening))
            break;
    }
    return list;
}

/* Whether the line holds one whole object. Each item after a list's first starts with a comma. */
static bool is_item(const char *line)
{
    const char *at = line + (*line == ',');
    if (*at != '{')
        return false;
    bool is_in_text = false;
    for (int depth = 0; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '"')
            is_in_text = !is_in_text;
        else if (*at == '{' && !is_in_text)
            depth++;
        else if (*at == '}' && !is_in_text && --depth == 0)
            return at[1] == '\n';
    }
    return false;
}

/* Reads the file's text without the lines of the long lists. */
static BtText read_frame(SaveFile *file)
{
    BtText frame = {0};
    LongList list = LONG_LIST_COUNT;
    char *line = NULL;
    size_t room = 0;
    ssize_t length = 0;
    for (int number = 1; (length = getline(&line, &room, file->stream)) > 0; number++) {
        file->text_checksum = checksum_of_text(file->text_checksum, line);
        if (list != LONG_LIST_COUNT && is_item(line)) {
            file->lists[list].total++;
            bt_text_add(&frame, "\n");
            continue;
        }
        const bool follows_items = list != LONG_LIST_COUNT && file->lists[list].total > 0;
        if (follows_items && *line == ',')
            *line = ' ';
        bt_text_add_part(&frame, line, (int)length);
        list = list_opened_by(line);
        if (list != LONG_LIST_COUNT)
            file->lists[list] = (ListLines){.offset = ftello(file->stream), .line = number + 1};
    }
    free(line);
    return frame;
}

void save_report_damage(const char *path, BtDiagnostics *diagnostics)
{
    bt_error(diagnostics, (BtPosition){.path = path}, "the save is damaged, and cannot be loaded");
}

SaveFile *save_file_open(const char *path, BtDiagnostics *diagnostics)
{
    const BtPosition whole = {.path = path};
    const BtFileContent found = bt_file_measure(path, MAX_SAVE_MEBIBYTES);
    FILE *stream = *found.problem ? NULL : fopen(path, "r");
    if (!stream) {
        bt_error(diagnostics, whole, "cannot read it: %s",
                 *found.problem ? found.problem : strerror(errno));
        return NULL;
    }
    SaveFile *file = bt_allocate(1, sizeof *file);
    file->stream = stream;
    BtText frame = read_frame(file);
    file->frame = bt_document_parse_part((BtPosition){path, 1}, bt_text_view(&frame), frame.length,
                                         MAX_SAVE_MEBIBYTES, diagnostics);
    bt_text_release(&frame);
    if (file->frame) {
        const BtJson *version = bt_json_field(file->frame->root, "version");
        file->has_text_checksum = version && version->number >= FIRST_WITH_TEXT_CHECKSUM;
        return file;
    }
    save_report_damage(path, diagnostics);
    save_file_close(file);
    return NULL;
}

void save_file_close(SaveFile *file)
{
    if (!file)
        return;
    meter_hide();
    fclose(file->stream);
    bt_document_destroy(file->frame);
    bt_document_destroy(file->item);
    free(file->line);
    free(file);
}

const BtJson *save_file_next(SaveFile *file, LongList list, BtDiagnostics *diagnostics)
{
    ListLines *lines = &file->lists[list];
    if (!meter_show("loaded", lines->count, lines->total)) {
        bt_error(diagnostics, (BtPosition){.path = file->frame->path}, "the loading was stopped");
        return NULL;
    }
    if (ftello(file->stream) != lines->offset)
        fseeko(file->stream, lines->offset, SEEK_SET);
    const ssize_t length = getline(&file->line, &file->room, file->stream);
    char *line = file->line;
    if (length > 0 && *line == ',')
        *line = ' ';
    lines->offset += length;

    bt_document_destroy(file->item);
    file->item = bt_document_parse_line((BtPosition){file->frame->path, lines->line++},
                                        length > 0 ? line : "", length > 0 ? (int)length : 0,
                                        MAX_SAVE_MEBIBYTES, diagnostics);
    if (!file->item)
        return NULL;
    if (file->has_text_checksum)
        lines->count++;
    else
        count_item(file->lists, list, file->item->parsed);
    return file->item->root;
}
