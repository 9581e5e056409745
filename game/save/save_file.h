/* A save file is one JSON value, in which each item of a long list has its own line. Those lines
 * are streamed, so a save of any size takes little memory. A save that has been reformatted is read
 * into memory whole, with the same result.
 *
 * An autosave may go on after that value with updates: one JSON value on each line, for what has
 * been played since. */
#ifndef GAME_SAVE_SAVE_FILE_H
#define GAME_SAVE_SAVE_FILE_H

#include "ai/base/json.h"
#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <stdio.h>
#include <sys/types.h>

/* The text that starts each update line of an autosave. */
#define UPDATE_OPENING "{\"then\":"

enum {
    MAX_SAVE_MEBIBYTES = 1024,
};

/* Whether lists of that name are written with a line for each item. `name` may be NULL. */
bool is_long_list(const char *name);

/* --- Writing */

typedef struct {
    FILE *stream;
    BtText frame;      // all the text outside the long lists; the caller appends to it
    int written;       // how much of the frame has been written
    int items, total;  // how many of the current long list's items are written, and its length
    uint64_t checksum; // the checksum of everything written so far
} SaveOutput;

/* Writes `item` to the long list whose opening bracket ends `output->frame`, and empties `item`.
 * Returns false if the user has stopped the saving. */
bool save_output_item(SaveOutput *output, BtText *item);

/* Writes the rest of the frame, the checksum and the closing brace, and then frees the frame. */
void save_output_finish(SaveOutput *output);

/* --- Reading */

/* A cursor over the lines of one long list, or over an autosave's update lines. */
typedef struct {
    const char *name;
    int opening_line; // the line that ends with the list's opening bracket
    int total;
    int count;         // how many of the lines have been read
    off_t offset;      // where the next line starts
    uint64_t checksum; // for an old save: the checksum of the items so far
} ListLines;

typedef struct {
    FILE *stream;
    size_t size;
    BtDocument *frame; // the parsed save, without the streamed lines
    BT_LIST(ListLines) lists;
    ListLines updates; // leaves out the last line if it is incomplete
    BtDocument *item;  // the line that was read last
    char *line;        // for getline
    size_t room;
    uint64_t text_checksum; // the checksum of the file's text, up to the updates
    bool has_text_checksum;
} SaveFile;

/* Reports that the save is damaged, when no detail is known. */
void save_report_damage(const char *path, BtDiagnostics *diagnostics);

/* Returns NULL after reporting an error. */
SaveFile *save_file_open(const char *path, BtDiagnostics *diagnostics);
void save_file_close(SaveFile *file);

/* Whether the file matches `checksum`, its stored checksum. For a save of version 1 or 2, call it
 * after reading every line. */
bool save_file_has_checksum(const SaveFile *file, uint64_t checksum);

/* Returns the lines that hold the items of `list`, a list in `file->frame`, or NULL if it has
 * none. */
ListLines *save_file_lines(const SaveFile *file, const BtJson *list);

/* Reads the next of the lines, which is valid until the next call. Returns NULL after reporting an
 * error. */
const BtJson *save_file_next(SaveFile *file, ListLines *lines, BtDiagnostics *diagnostics);

#endif
