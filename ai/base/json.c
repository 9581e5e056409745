#include "ai/base/json.h"

#include "ai/base/c_locale.h"
#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/numbers.h"
#include "ai/base/scan.h"

#include <cJSON.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The number of values is limited: each takes over 200 bytes in memory, but as few as 2 on disk. */
enum {
    MOST_VALUES = 500000,
    MOST_VALUES_PER_MEBIBYTE = 62500, // for file types that have a very large size limit
};

typedef struct {
    int most_values;
    bool takes_any_bytes;
    int lines_before;
} Leniency;

/* Walks cJSON's tree and the scanner's positions together. Both are in document order. */
typedef struct {
    BtDocument *document;
    const BtSpot *next_spot;
    BtJson *next_value;
    BtDiagnostics *diagnostics;
    bool has_one_spot; // the scanner was not run, so all values share one position
} Walk;

static BtPosition position_of(const Walk *walk, const BtSpot *spot)
{
    return (BtPosition){walk->document->path, spot->line, spot->column};
}

static int by_name_then_place(const void *raw_a, const void *raw_b)
{
    const BtJson *a = *(const BtJson *const *)raw_a;
    const BtJson *b = *(const BtJson *const *)raw_b;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

const BtJson **bt_json_sorted_fields(const BtJson *object)
{
    const BtJson **sorted = bt_allocate(object->count, sizeof(const BtJson *));
    int count = 0;
    BT_EACH_JSON (field, object)
        sorted[count++] = field;
    qsort(sorted, (size_t)count, sizeof(const BtJson *), by_name_then_place);
    return sorted;
}

static void refuse_duplicates(const Walk *walk, const BtJson *object)
{
    const BtJson **sorted = bt_json_sorted_fields(object);
    for (int i = 1; i < object->count; i++) {
        if (strcmp(sorted[i - 1]->name, sorted[i]->name) == 0)
            bt_error(walk->diagnostics, sorted[i]->name_at,
                     "duplicate field \"%s\"; the first is on line %d", sorted[i]->name,
                     sorted[i - 1]->name_at.line);
    }
    bt_free(sorted);
}

static BtJsonType type_of(const cJSON *item)
{
    if (cJSON_IsObject(item))
        return BT_JSON_OBJECT;
    if (cJSON_IsArray(item))
        return BT_JSON_ARRAY;
    if (cJSON_IsString(item))
        return BT_JSON_STRING;
    if (cJSON_IsNumber(item))
        return BT_JSON_NUMBER;
    return cJSON_IsBool(item) ? BT_JSON_BOOLEAN : BT_JSON_NULL;
}

static const BtSpot *take_spot(Walk *walk)
{
    return walk->has_one_spot ? walk->next_spot : walk->next_spot++;
}

static BtJson *locate(Walk *walk, const cJSON *item)
{
    const BtSpot *name_spot = item->string ? take_spot(walk) : walk->next_spot;
    const BtSpot *spot = take_spot(walk);
    BtJson *json = walk->next_value++;
    *json = (BtJson){
        .type = type_of(item),
        .truth = cJSON_IsTrue(item),
        .number = item->valuedouble,
        .text = item->valuestring,
        .name = item->string,
        .name_at = position_of(walk, name_spot),
        .at = position_of(walk, spot),
        .source = walk->document->text + spot->offset,
        .source_length = spot->length,
        .name_source = walk->document->text + name_spot->offset,
    };
    const BtJson **link = &json->first;
    for (const cJSON *child = item->child; child; child = child->next) {
        BtJson *located = locate(walk, child);
        *link = located;
        link = &located->next;
        json->count++;
    }
    if (json->type == BT_JSON_OBJECT && json->count > 1 && !walk->has_one_spot)
        refuse_duplicates(walk, json);
    if (!isfinite(json->number))
        bt_error(walk->diagnostics, json->at, "this number is too large");
    return json;
}

static BtPosition position_at(const BtDocument *document, const char *end)
{
    BtPosition position = {document->path, 1, 1};
    for (const char *at = document->text; at < end; at++) {
        position.column = *at == '\n' ? 1 : position.column + ((*at & 0xc0) != 0x80);
        position.line += *at == '\n';
    }
    return position;
}

/* The first byte that is not UTF-8 text, or NULL. */
static const char *first_foreign_byte(const char *text, int length)
{
    const char *at = text;
    while (*at && bt_letter_length(at) > 0) // stops early in a UTF-16 file, which has NULs
        at += bt_letter_length(at);
    return at < text + length ? at : NULL;
}

cJSON *bt_json_parse_plain(const char *text, const char **end)
{
    const BtLocale hosts_locale = bt_c_locale_enter();
    errno = 0;
    cJSON *parsed = cJSON_ParseWithOpts(text, end, true);
    if (!parsed && errno == ENOMEM)
        abort();
    bt_c_locale_leave(hosts_locale);
    return parsed;
}

static void parse(BtDocument *document, int length, Leniency leniency, BtDiagnostics *diagnostics)
{
    const char *foreign = leniency.takes_any_bytes ? memchr(document->text, '\0', (size_t)length)
                                                   : first_foreign_byte(document->text, length);
    if (foreign) {
        bt_error(diagnostics, position_at(document, foreign),
                 "the file is not UTF-8 text; save it with the UTF-8 encoding");
        return;
    }
    char *plain = bt_duplicate_text(document->text);
    BtSpots spots = {0};
    const BtPosition start = {document->path, leniency.lines_before + 1};
    if (bt_scan(start, plain, leniency.most_values, &spots, diagnostics)) {
        const char *end = plain;
        document->parsed = bt_json_parse_plain(plain, &end);
        if (document->parsed) {
            document->value_count = spots.count;
            document->values = bt_allocate(spots.count, sizeof *document->values);
            Walk walk = {document, spots.items, document->values, diagnostics};
            document->root = locate(&walk, document->parsed);
        } else { // the scanner has already rejected every other kind of bad escape
            bt_error(diagnostics, position_at(document, document->text + (end - plain)),
                     "this \\u escape is only half of a character");
        }
    }
    bt_free(spots.items);
    bt_free(plain);
}

/* Destroys the document and returns NULL if new errors have been reported. */
static BtDocument *unless_wrong(BtDocument *document, int errors_before,
                                const BtDiagnostics *diagnostics)
{
    if (bt_diagnostics_errors(diagnostics) == errors_before)
        return document;
    bt_document_destroy(document);
    return NULL;
}

static BtDocument *read_document(const char *path, const char *text, int length, Leniency leniency,
                                 BtDiagnostics *diagnostics)
{
    BtDocument *document = bt_allocate(1, sizeof *document);
    document->path = bt_duplicate_text(path);
    document->text = memcpy(bt_allocate(length + 1, 1), text, (size_t)length);
    const int errors = bt_diagnostics_errors(diagnostics);
    parse(document, length, leniency, diagnostics);
    return unless_wrong(document, errors, diagnostics);
}

BtDocument *bt_document_parse(const char *path, const char *text, int length,
                              BtDiagnostics *diagnostics)
{
    return read_document(path, text, length, (Leniency){.most_values = MOST_VALUES}, diagnostics);
}

BtDocument *bt_document_parse_stored(const char *path, const char *text, BtDiagnostics *diagnostics)
{
    return read_document(path, text, (int)strlen(text), (Leniency){MOST_VALUES, true}, diagnostics);
}

static int most_values_in(int mebibytes)
{
    return bt_max(MOST_VALUES, mebibytes * MOST_VALUES_PER_MEBIBYTE);
}

BtDocument *bt_document_parse_part(BtPosition start, const char *text, int length,
                                   int most_mebibytes, BtDiagnostics *diagnostics)
{
    const Leniency leniency = {most_values_in(most_mebibytes), true, start.line - 1};
    return read_document(start.path, text, length, leniency, diagnostics);
}

static int count_values(const cJSON *item)
{
    int count = 1;
    for (const cJSON *child = item->child; child; child = child->next)
        count += count_values(child);
    return count;
}

BtDocument *bt_document_parse_line(BtPosition start, const char *text, int length,
                                   int most_mebibytes, BtDiagnostics *diagnostics)
{
    cJSON *parsed = length < MOST_VALUES ? bt_json_parse_plain(text, NULL) : NULL;
    if (!parsed)
        return bt_document_parse_part(start, text, length, most_mebibytes, diagnostics);
    BtDocument *document = bt_allocate(1, sizeof *document);
    document->path = bt_duplicate_text(start.path);
    document->text = bt_duplicate_text("");
    document->parsed = parsed;
    document->value_count = count_values(parsed);
    document->values = bt_resize(NULL, document->value_count, sizeof *document->values);
    const BtSpot spot = {.line = start.line, .column = 1};
    const int errors = bt_diagnostics_errors(diagnostics);
    document->root = locate(&(Walk){document, &spot, document->values, diagnostics, true}, parsed);
    return unless_wrong(document, errors, diagnostics);
}

BtDocument *bt_document_load(const char *path, int most_mebibytes, BtDiagnostics *diagnostics)
{
    const BtFileContent content = bt_file_read(path, most_mebibytes);
    if (!content.bytes) {
        bt_error(diagnostics, (BtPosition){.path = path}, "cannot read it: %s", content.problem);
        return NULL;
    }
    const Leniency leniency = {.most_values = most_values_in(most_mebibytes)};
    BtDocument *document =
        read_document(path, content.bytes, content.length, leniency, diagnostics);
    bt_free(content.bytes);
    return document;
}

BtDocument *bt_document_parse_quietly(const char *text)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *document = bt_document_parse("", text, (int)strlen(text), ignored);
    bt_diagnostics_destroy(ignored);
    return document;
}

size_t bt_document_size(const BtDocument *document)
{
    const size_t length = (size_t)document->root->source_length;
    return 2 * length + (size_t)document->value_count * (sizeof(BtJson) + sizeof(cJSON));
}

const BtJson *bt_document_root(const BtDocument *document)
{
    return document->root;
}

void bt_document_destroy(BtDocument *document)
{
    if (!document)
        return;
    cJSON_Delete(document->parsed);
    bt_free(document->values);
    bt_free(document->text);
    bt_free(document->path);
    bt_free(document);
}

const BtJson *bt_json_item(const BtJson *object, const char *name)
{
    BT_EACH_JSON (item, object) {
        if (item->name && strcmp(item->name, name) == 0)
            return item;
    }
    return NULL;
}

/* A quick test that compares only the first letter of each word, to rule out most mismatches. */
static bool may_be_same_word(const char *typed, const char *word)
{
    const int case_bit = 'a' ^ 'A';
    return (*typed | case_bit) == (*word | case_bit) || *typed == ' ' || *typed == '\t';
}

const BtJson *bt_json_field(const BtJson *object, const char *name)
{
    BT_EACH_JSON (field, object) {
        if (field->name && may_be_same_word(field->name, name) && field->type != BT_JSON_NULL &&
            bt_same_word(field->name, name))
            return field;
    }
    return NULL;
}

const char *bt_json_text(const BtJson *object, const char *name)
{
    const BtJson *field = bt_json_field(object, name);
    return field && field->text ? field->text : "";
}

const char *bt_json_type_name(BtJsonType type)
{
    static const char *const names[] = {
        [BT_JSON_NULL] = "null",           [BT_JSON_BOOLEAN] = "true or false",
        [BT_JSON_NUMBER] = "a number",     [BT_JSON_STRING] = "a text",
        [BT_JSON_ARRAY] = "a list in [ ]", [BT_JSON_OBJECT] = "an object in { }",
    };
    return names[type];
}

bool bt_json_expect(const BtJson *json, BtJsonType type, const char *what,
                    BtDiagnostics *diagnostics)
{
    if (json->type != type)
        bt_error(diagnostics, json->at, "%s must be %s, not %s", what, bt_json_type_name(type),
                 bt_json_type_name(json->type));
    return json->type == type;
}

BtStringWalk bt_string_walk(const BtJson *string)
{
    BtStringWalk walk = {.at = string->at};
    if (string->source) {
        walk.source = string->source + 1;
        walk.at.column++;
    }
    return walk;
}

/* How many bytes the escape \uXXXX becomes. Each half of a surrogate pair counts for two. */
static int decoded_length(const char *escape)
{
    const char hex[] = {escape[2], escape[3], escape[4], escape[5], '\0'};
    const long code = strtol(hex, NULL, 16);
    if (code < 0x80)
        return 1;
    return code < 0x800 || (code >= 0xd800 && code < 0xe000) ? 2 : 3;
}

BtPosition bt_string_walk_to(BtStringWalk *walk, int offset)
{
    while (walk->source && walk->offset < offset) {
        const char *letter = walk->source;
        const bool is_code = letter[0] == '\\' && letter[1] == 'u';
        const int width = is_code ? 6 : 1 + (letter[0] == '\\');
        walk->offset += is_code ? decoded_length(letter) : 1;
        walk->source += width;
        if ((*letter & 0xc0) != 0x80)
            walk->at.column += width;
    }
    return walk->at;
}
