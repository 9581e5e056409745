/* Parsed JSON, with the position of every name and value. It is read-only. */
#ifndef BESTIARY_JSON_H
#define BESTIARY_JSON_H

#include "diagnostics.h"

#include <stdbool.h>

BT_BEGIN_DECLS

typedef enum {
    BT_JSON_NULL,
    BT_JSON_BOOLEAN,
    BT_JSON_NUMBER,
    BT_JSON_STRING,
    BT_JSON_ARRAY,
    BT_JSON_OBJECT,
} BtJsonType;

typedef struct BtJson {
    BtJsonType type;
    bool truth;
    double number;
    const char *text;
    const struct BtJson *first; // the first item of a list or an object
    const struct BtJson *next;
    int count;

    const char *name; // the field's name, if this value is in an object
    BtPosition name_at;
    BtPosition at;
    const char *source; // where the value starts in the file's text; NULL if generated
    int source_length;
    const char *name_source;
} BtJson;

/* `container` may be NULL. */
#define BT_EACH_JSON(item, container) \
    for (const BtJson *item = (container) ? (container)->first : NULL; item; item = item->next)

/* Finds an object's field, ignoring letter case. Returns NULL if the field is absent or null, or if
 * `object` is NULL or is not an object. */
const BtJson *bt_json_field(const BtJson *object, const char *name);

/* Owns the values parsed from one text. */
typedef struct BtDocument BtDocument;

/* Parses text that a program wrote, whose strings may hold any bytes. `path` names it in messages.
 * Returns NULL after reporting an error. */
BtDocument *bt_document_parse_stored(const char *path, const char *text,
                                     BtDiagnostics *diagnostics);
const BtJson *bt_document_root(const BtDocument *document);
void bt_document_destroy(BtDocument *document);

BT_END_DECLS

#endif
