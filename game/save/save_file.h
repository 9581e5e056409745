/* The save file. It is one JSON value, in which each item of the long lists has its own line. Those
 * lines are streamed, so a save of any size takes little memory. A reformatted save is read whole,
 * with the same result. */
#ifndef GAME_SAVE_SAVE_FILE_H
#define GAME_SAVE_SAVE_FILE_H

#include "ai/base/json.h"
#include "ai/base/text.h"

#include <stdio.h>

enum {
    MAX_SAVE_MEBIBYTES = 1024,
};

typedef enum {
    LIST_ACTORS,
    LIST_HISTORIES,
    LONG_LIST_COUNT,
} LongList;

/* The items of a long list that are stored one per line. */
typedef struct {
    int count;         // how many have been written, or read
    uint64_t checksum; // for an old save: the checksum of the items so far
    int total;
    off_t offset; // when reading: the next item's offset
    int line;     // and its line number
} ListLines;

/* The list that has that name; or LONG_LIST_COUNT. */
LongList long_list_named(const char *name);

/* --- Writing */

typedef struct {
    FILE *stream;
    BtText frame; // all that is not in the long lists; the caller adds to it
    int written;  // how much of the frame has been written
    ListLines lists[LONG_LIST_COUNT];
    uint64_t checksum; // the checksum of everything written so far
} SaveOutput;

/* Adds an item to the list that the frame has just opened, and empties `item`. Returns false if the
 * user has stopped the saving. */
bool save_output_item(SaveOutput *output, LongList list, BtText *item);
/* Adds the checksum, closes the frame's object, writes what is left and releases it. */
void save_output_finish(SaveOutput *output);

/* --- Reading */

typedef struct {
    FILE *stream;
    BtDocument *frame; // the save, without the items that have a line each
    ListLines lists[LONG_LIST_COUNT];
    BtDocument *item; // the item that was read last
    char *line;       // for getline
    size_t room;
    uint64_t text_checksum; // of the whole file
    bool has_text_checksum;
} SaveFile;

/* Reports that the save is damaged, when no detail is known. */
void save_report_damage(const char *path, BtDiagnostics *diagnostics);
/* Returns NULL after reporting. */
SaveFile *save_file_open(const char *path, BtDiagnostics *diagnostics);
void save_file_close(SaveFile *file);
/* Whether the file matches the checksum that it holds. Call it after reading every line. */
bool save_file_has_checksum(const SaveFile *file, uint64_t checksum);
/* The next of the list's lines, which lasts until another is read. NULL after reporting. */
const BtJson *save_file_next(SaveFile *file, LongList list, BtDiagnostics *diagnostics);

#endif
