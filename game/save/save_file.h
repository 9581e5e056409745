/* The save file is one JSON value, in which each item of a long list (actors or histories) has its
 * own line. Those lines are streamed, so a save of any size takes little memory. A save that has
 * been reformatted is read into memory whole, with the same result. */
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
    int count;         // how many items have been written or read
    uint64_t checksum; // for an old save: the checksum of the items so far
    int total;
    off_t offset; // when reading: the next item's offset
    int line;     // when reading: the next item's line number
} ListLines;

/* Returns the long list with that name, or LONG_LIST_COUNT if there is none. */
LongList long_list_named(const char *name);

/* --- Writing */

typedef struct {
    FILE *stream;
    BtText frame; // all the text outside the long lists; the caller appends to it
    int written;  // how much of the frame has been written
    ListLines lists[LONG_LIST_COUNT];
    uint64_t checksum; // the checksum of everything written so far
} SaveOutput;

/* Adds an item to the list that the frame has just opened, and empties `item`. Returns false if the
 * user has stopped the saving. */
bool save_output_item(SaveOutput *output, LongList list, BtText *item);
/* Writes the rest of the frame, the checksum and the closing brace, and then frees the frame. */
void save_output_finish(SaveOutput *output);

/* --- Reading */

typedef struct {
    FILE *stream;
    BtDocument *frame; // the parsed save, without the streamed items of the long lists
    ListLines lists[LONG_LIST_COUNT];
    BtDocument *item; // the item that was read last
    char *line;       // for getline
    size_t room;
    uint64_t text_checksum; // the checksum of the whole file's text
    bool has_text_checksum;
} SaveFile;

/* Reports that the save is damaged, when no detail is known. */
void save_report_damage(const char *path, BtDiagnostics *diagnostics);
/* Returns NULL after reporting an error. */
SaveFile *save_file_open(const char *path, BtDiagnostics *diagnostics);
void save_file_close(SaveFile *file);
/* Whether the file matches `checksum`, its stored checksum. Call it after reading every line. */
bool save_file_has_checksum(const SaveFile *file, uint64_t checksum);
/* Reads the list's next item, which is valid until the next call. Returns NULL after reporting an
 * error. */
const BtJson *save_file_next(SaveFile *file, LongList list, BtDiagnostics *diagnostics);

#endif
