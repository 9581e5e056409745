/* Reading JSON as people write it. Its values are in the public json.h. */
#ifndef BT_BASE_JSON_H
#define BT_BASE_JSON_H

#include <bestiary/tools.h>

struct BtDocument {
    char *path;
    char *text; // as it was read
    const BtJson *root;
    BtJson *values;
    int value_count;      // with the names
    struct cJSON *parsed; // owns the strings
};

/* Each gives a document to free with bt_document_destroy, or NULL after reporting why not. */
BtDocument *bt_document_load(const char *path, int most_mebibytes, BtDiagnostics *diagnostics);
BtDocument *bt_document_parse(const char *path, const char *text, int length,
                              BtDiagnostics *diagnostics);
/* Only to learn whether it is JSON, and if so what. */
BtDocument *bt_document_parse_quietly(const char *text);

/* For some lines of a file that a program has stored, which may be of that size. Its texts may hold
 * any bytes, as the names of files do. */
BtDocument *bt_document_parse_part(BtPosition start, const char *text, int length,
                                   int most_mebibytes, BtDiagnostics *diagnostics);

/* The same for one line, and faster. If that is strict JSON, all of its values are placed at its
 * start, and a doubled field is not looked for. */
BtDocument *bt_document_parse_line(BtPosition start, const char *text, int length,
                                   int most_mebibytes, BtDiagnostics *diagnostics);
/* About how many bytes it takes. */
size_t bt_document_size(const BtDocument *document);

/* Strict JSON, through cJSON. NULL if it is wrong; `end`, if given, is then where. */
struct cJSON *bt_json_parse_plain(const char *text, const char **end);

/* An object's item of exactly that name, even if it is null; or NULL. */
const BtJson *bt_json_item(const BtJson *object, const char *name);
/* That field's text; "" if it has none. */
const char *bt_json_text(const BtJson *object, const char *name);
/* An object's fields, in order of name. Caller frees. */
const BtJson **bt_json_sorted_fields(const BtJson *object);
/* Returns true if the value is of that type, and otherwise reports that `what` must be. */
bool bt_json_expect(const BtJson *json, BtJsonType type, const char *what,
                    BtDiagnostics *diagnostics);
/* "a list", "a number", and so on. */
const char *bt_json_type_name(BtJsonType type);

/* Finds the positions of letters inside a string, from left to right. */
typedef struct {
    const char *source;
    int offset; // in the decoded text
    BtPosition at;
} BtStringWalk;

BtStringWalk bt_string_walk(const BtJson *string);
BtPosition bt_string_walk_to(BtStringWalk *walk, int offset);

#endif
