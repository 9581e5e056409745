/* Reads JSON with comments and trailing commas. BtJson itself is in the public json.h. */
#ifndef BT_BASE_JSON_H
#define BT_BASE_JSON_H

#include <bestiary/tools.h>

struct BtDocument {
    char *path;
    char *text; // the text as it was read
    const BtJson *root;
    BtJson *values;
    int value_count;      // includes the fields' names, if the scanner was run
    struct cJSON *parsed; // owns the strings
};

/* Each returns a document for bt_document_destroy, or reports an error and returns NULL. */
BtDocument *bt_document_load(const char *path, int most_mebibytes, BtDiagnostics *diagnostics);
BtDocument *bt_document_parse(const char *path, const char *text, int length,
                              BtDiagnostics *diagnostics);
/* Reports nothing. Returns NULL if the text is not JSON. */
BtDocument *bt_document_parse_quietly(const char *text);

/* Parses part of a file that a program wrote, such as a save. Its strings may hold any bytes, as
 * file names can. */
BtDocument *bt_document_parse_part(BtPosition start, const char *text, int length,
                                   int most_mebibytes, BtDiagnostics *diagnostics);

/* A faster bt_document_parse_part for one line. If the line is strict JSON, all its values get the
 * line's position, and duplicate fields are not detected. */
BtDocument *bt_document_parse_line(BtPosition start, const char *text, int length,
                                   int most_mebibytes, BtDiagnostics *diagnostics);
size_t bt_document_size(const BtDocument *document);

/* Parses strict JSON with cJSON. On an error it returns NULL, and sets `end` if that is given. */
struct cJSON *bt_json_parse_plain(const char *text, const char **end);

/* Returns the object's field of exactly that name, even if it holds a JSON null. Returns NULL if
 * there is no such field. */
const BtJson *bt_json_item(const BtJson *object, const char *name);
/* The string in that field, or "" if there is none. */
const char *bt_json_text(const BtJson *object, const char *name);
/* An object's fields, in order of name. Caller frees. */
const BtJson **bt_json_sorted_fields(const BtJson *object);
/* Returns true if the value has that type. Otherwise it reports an error about `what`. */
bool bt_json_expect(const BtJson *json, BtJsonType type, const char *what,
                    BtDiagnostics *diagnostics);
/* The type's name for messages, such as "a number". */
const char *bt_json_type_name(BtJsonType type);

/* Finds the file position of each character of a JSON string, from left to right. */
typedef struct {
    const char *source;
    int offset; // in the decoded text
    BtPosition at;
} BtStringWalk;

BtStringWalk bt_string_walk(const BtJson *string);
BtPosition bt_string_walk_to(BtStringWalk *walk, int offset);

#endif
