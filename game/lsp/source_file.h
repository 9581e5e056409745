/* One file as the language server sees it: what each value stands for, and where each name occurs.
 */
#ifndef GAME_LSP_SOURCE_FILE_H
#define GAME_LSP_SOURCE_FILE_H

#include "game/files/mounts.h"
#include "game/lsp/loose_json.h"
#include "game/sim/world/species.h"

typedef enum {
    SOURCE_FOREIGN, // not Bestiary's, or unreadable
    SOURCE_TREE,    // a creature, a thing or a subtree
    SOURCE_MAP,
    SOURCE_DUNGEON,
} SourceKind;

/* What a value stands for, according to the field that holds it. */
typedef struct {
    const BtParam *param; // NULL for the top level, and for an unknown field
    BtContent content;
    BtContent names;       // what the member names mean, if the author chooses them
    const Paths *subjects; // the creatures that the value is about; NULL for this file's tree
    const char *bound;     // the name that a `pick` node's `as` gives its candidate, or NULL
} Meaning;

enum {
    MOST_FIELD_TABLES = 3,
};

/* A JSON value with its meaning. */
typedef struct {
    const BtJson *json;
    const BtJson *owner; // the nearest enclosing object with declared fields; or NULL
    Meaning meaning;
    const BtParam *fields[MOST_FIELD_TABLES + 1]; // for an object: its fields; ends with NULL
    const BtNodeType *type;                       // for a node: its type, if that is known
} Slot;

/* One place where a key, a file, an ability or the like is named. */
typedef struct {
    BtContent content;
    const char *name;
    Span span;
    bool is_definition;
    bool is_open;          // the name may be any creature's, like `mood` in `enemy.mood`
    const Paths *subjects; // as in Meaning
    const char *file_name; // for an argument passed to a subtree: the subtree's `file`
    BtContent stands_for;  // for a use of a parameter: what its value must be
} Occurrence;

typedef struct SourceFile {
    char *path; // absolute, with links resolved
    char *text;
    const BtJson *root;
    SourceKind kind;
    Mounts mounts;
    BT_LIST(Slot) slots; // a container comes before its items
    BT_LIST(Occurrence) occurrences;
    BT_LIST(const char *) lines; // where each line starts
    BtArena arena;
} SourceFile;

#define EACH_OCCURRENCE(occurrence, file)                                                  \
    for (const Occurrence *occurrence = (file)->occurrences.items;                         \
         occurrence && occurrence < (file)->occurrences.items + (file)->occurrences.count; \
         occurrence++)

/* Takes ownership of `text`. Until index_file is called, the file's kind is SOURCE_FOREIGN and its
 * `slots` are empty. */
SourceFile *source_file_create(const char *path, char *text);
void source_file_destroy(SourceFile *file);

/* These return the innermost JSON value, or the name, at the cursor; or NULL if there is none. */
const Slot *slot_at(const SourceFile *file, const char *cursor);
const Occurrence *occurrence_at(const SourceFile *file, const char *cursor);
/* The field of the slot's object whose name is at the cursor, or NULL. */
const BtJson *field_named_at(const Slot *slot, const char *cursor);

/* --- Lines and columns, both counted from 0 */

typedef enum {
    COLUMNS_UTF16,
    COLUMNS_UTF8,
    COLUMNS_CHARACTERS, // as in a BtPosition
} ColumnUnit;

typedef struct {
    int line, column;
} TextPosition;

TextPosition position_of(const SourceFile *file, const char *at, ColumnUnit unit);
/* A position past the end of its line, or of the file, gives that end. */
const char *text_at(const SourceFile *file, TextPosition position, ColumnUnit unit);

#endif
