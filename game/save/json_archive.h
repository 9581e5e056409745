/* Two implementations of Archive, the serialization interface: Writer writes a save's JSON, and
 * Loader reads it. */
#ifndef GAME_SAVE_JSON_ARCHIVE_H
#define GAME_SAVE_JSON_ARCHIVE_H

#include "game/archive/archive.h"
#include "game/save/save_file.h"

enum {
    MOST_NESTING = 16,
};

typedef struct {
    Archive archive;
    const BtRegistry *registry;
    SaveOutput output;
    BtText *out; // where text goes now: `item` inside a long list, or else `output.frame`
    BtText item;
    int list_depth; // the depth of the open long list (see save_file.h), or 0 if there is none
    char closers[MOST_NESTING];
    int named_at[MOST_NESTING]; // where each open container starts in `item`; 0 if it is unnamed
    int depth;
} Writer;

/* If `stream` is NULL, all the text collects in `writer->output.frame`. */
void writer_start(Writer *writer, FILE *stream, const BtRegistry *registry);
void writer_release(Writer *writer);

/* An object or a list that a Loader has opened. */
typedef struct {
    const BtJson *json; // NULL if the save omits it
    const BtJson *next_item;
    ListLines *lines; // items read line by line from the file, before those in `json`; or NULL
} Container;

typedef struct {
    Archive archive;
    BtReader reader;
    SaveFile *file;
    const BtJson *top;
    Container open[MOST_NESTING];
    int depth;
} Loader;

/* Starts reading at the top of the file. The reader's `context` must be the save's Codes. */
Loader loader_of(SaveFile *file, BtReader reader);

/* Returns a field of the open object or, without a `name`, the next item of the open list. Returns
 * NULL if there is none. */
const BtJson *loader_take(Loader *loader, const char *name);

/* Makes `object` the open object, until the archive's `close` is called. */
void loader_enter(Loader *loader, const BtJson *object);

#endif
