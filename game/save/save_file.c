#include "game/save/save_file.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/random.h"
#include "game/content/meter.h"

#include "ai/base/numbers.h"
#include "ai/base/stored.h"
#include "game/files/folders.h"
#include <cJSON.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARSED_VALUES = 4000000, // at one time; a parsed value takes about 200 bytes
    MOST_LONG_LISTS = 1000,
    FIRST_WITH_TEXT_CHECKSUM = 3, // the first save version whose checksum covers the text
};

static const char *const long_list_names[] = {"actors", "dossiers", "entries", "inputs", "log"};

bool is_long_list(const char *name)
{
    for (int i = 0; name && i < BT_COUNT(long_list_names); i++) {
        if (strcmp(name, long_list_names[i]) == 0)
            return true;
    }
    return false;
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

/* Returns the text that ends a save, given the checksum of all the text before it. Caller frees. */
static char *ending_for(uint64_t checksum)
{
    return bt_format(",\"checksum\":\"%016" PRIx64 "\"}\n", checksum);
}

/* Versions 1 and 2 checksummed the parsed values rather than the text. */

static uint64_t checksum_of_name(const char *name)
{
    return name ? bt_hash_bytes(0, name, strlen(name)) : 0;
}

/* The checksum of a parsed value. `json` lacks the list items that were read line by line, so their
 * checksums come from `file`, unless that is NULL. */
static uint64_t checksum_of(const cJSON *json, const SaveFile *file)
{
    uint64_t sum = checksum_of_name(json->string);
    if (cJSON_IsString(json))
        return bt_hash_bytes(sum, json->valuestring, strlen(json->valuestring));
    const double number = cJSON_IsNumber(json) ? json->valuedouble : cJSON_IsTrue(json);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    sum = bt_hash(sum, bits);
    for (int i = 0; file && json->string && cJSON_IsArray(json) && i < file->lists.count; i++) {
        const ListLines *lines = &file->lists.items[i];
        if (lines->count > 0 && strcmp(lines->name, json->string) == 0)
            sum = lines->checksum;
    }
    for (const cJSON *child = json->child; child; child = child->next) {
        if (!child->string || strcmp(child->string, "checksum") != 0)
            sum = bt_hash(sum, checksum_of(child, file));
    }
    return sum;
}

static void add_to_old_checksum(ListLines *lines, const cJSON *item)
{
    if (lines->count == 1)
        lines->checksum = bt_hash(checksum_of_name(lines->name), 0);
    lines->checksum = bt_hash(lines->checksum, checksum_of(item, NULL));
}

bool save_file_has_checksum(const SaveFile *file, uint64_t checksum)
{
    if (!file->has_text_checksum)
        return checksum == checksum_of(file->frame->parsed, file);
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

bool save_output_item(SaveOutput *output, BtText *item)
{
    write_frame(output);
    write_text(output, output->items++ > 0 ? "," : "\n");
    write_text(output, item->chars);
    write_text(output, "\n");
    item->length = 0;
    return meter_show("saved", output->items, output->total);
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

/* The name of the long list that opens at the very end of the line, or NULL. */
static const char *list_opened_by(const char *line)
{
    for (int i = 0; i < BT_COUNT(long_list_names); i++) {
        char opening[32];
        snprintf(opening, sizeof opening, "\"%s\":[\n", long_list_names[i]);
        if (has_ending(line, opening))
            return long_list_names[i];
    }
    return NULL;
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

/* Whether the line is an update appended to an autosave, or the first few bytes of one that was cut
 * short. */
static bool is_update(const char *line)
{
    const size_t length = strnlen(line, strlen(UPDATE_OPENING));
    return length > 0 && strncmp(line, UPDATE_OPENING, length) == 0;
}

/* Counts the whole lines from the one that has just been read to the end of the file. */
static void count_updates(SaveFile *file, int line_number, ssize_t length)
{
    file->updates = (ListLines){"then", line_number - 1, .offset = ftello(file->stream) - length};
    for (; length > 0; length = getline(&file->line, &file->room, file->stream))
        file->updates.total += file->line[length - 1] == '\n';
}

/* Reads the file's text without the streamed lines, and notes where those are. */
static BtText read_frame(SaveFile *file)
{
    BtText frame = {0};
    ListLines *list = NULL;
    ssize_t length = 0;
    for (int number = 1; (length = getline(&file->line, &file->room, file->stream)) > 0; number++) {
        char *line = file->line;
        if (number > 1 && is_update(line)) {
            count_updates(file, number, length);
            break;
        }
        file->text_checksum = checksum_of_text(file->text_checksum, line);
        if (list && is_item(line)) {
            list->total++;
            bt_text_add(&frame, "\n");
            continue;
        }
        if (list && list->total > 0 && *line == ',')
            *line = ' ';
        bt_text_add_part(&frame, line, (int)length);
        const char *name = file->lists.count < MOST_LONG_LISTS ? list_opened_by(line) : NULL;
        list = name ? BT_PUSH(file->lists) : NULL;
        if (list)
            *list = (ListLines){name, number, .offset = ftello(file->stream)};
    }
    return frame;
}

/* Returns false after reporting that parsing the text could use up the memory. */
static bool is_small_enough(const char *text, int length, BtPosition where,
                            BtDiagnostics *diagnostics)
{
    int values = 0;
    for (int i = 0; length > MOST_PARSED_VALUES && i < length; i++)
        values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    if (values > MOST_PARSED_VALUES)
        bt_error(
            diagnostics, where,
            "it is too large to read: a save of this size must keep the lines that the game wrote");
    return values <= MOST_PARSED_VALUES;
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
    file->size = (size_t)found.length;
    BtText frame = read_frame(file);
    if (is_small_enough(frame.chars, frame.length, whole, diagnostics))
        file->frame = bt_document_parse_part((BtPosition){path, 1}, bt_text_view(&frame),
                                             frame.length, MAX_SAVE_MEBIBYTES, diagnostics);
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
    free(file->lists.items);
    free(file->line);
    free(file);
}

ListLines *save_file_lines(const SaveFile *file, const BtJson *list)
{
    for (int i = 0; list->name && i < file->lists.count; i++) {
        ListLines *lines = &file->lists.items[i];
        if (lines->opening_line == list->at.line && lines->count == 0 &&
            strcmp(lines->name, list->name) == 0)
            return lines;
    }
    return NULL;
}

const BtJson *save_file_next(SaveFile *file, ListLines *lines, BtDiagnostics *diagnostics)
{
    const char *path = file->frame->path;
    if (!meter_show("loaded", lines->count, lines->total)) {
        bt_error(diagnostics, (BtPosition){.path = path}, "the loading was stopped");
        return NULL;
    }
    if (ftello(file->stream) != lines->offset)
        fseeko(file->stream, lines->offset, SEEK_SET);
    const int length = bt_max((int)getline(&file->line, &file->room, file->stream), 0);
    if (length > 0 && *file->line == ',')
        *file->line = ' ';
    lines->offset += length;
    const BtPosition where = {path, lines->opening_line + ++lines->count};
    const char *line = length > 0 ? file->line : "";
    bt_document_destroy(file->item);
    file->item = is_small_enough(line, length, where, diagnostics)
                     ? bt_document_parse_line(where, line, length, MAX_SAVE_MEBIBYTES, diagnostics)
                     : NULL;
    if (file->item && !file->has_text_checksum)
        add_to_old_checksum(lines, file->item->parsed);
    return file->item ? file->item->root : NULL;
}
