/* Reading files, and joining paths. */
#ifndef BT_BASE_FILE_H
#define BT_BASE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BT_MEBIBYTE (1024 * 1024)
#define BT_ANY_SIZE INT32_MAX // in mebibytes, for bt_file_measure

typedef struct {
    char *bytes; // NUL-terminated, or NULL on failure; caller frees
    int length;
    char problem[120]; // on failure: "no such file", "it is a folder"...
} BtFileContent;

/* Checks a file without reading it. Fills in only `length`, or `problem` if a read would fail. */
BtFileContent bt_file_measure(const char *path, int most_mebibytes);
/* Reads a regular file of at most that size. It refuses anything else, such as a pipe. */
BtFileContent bt_file_read(const char *path, int most_mebibytes);

/* Resolves `name` relative to the folder of `path`, and removes "." and "..". Caller frees. */
char *bt_path_beside(const char *path, const char *name);
/* The part after the last slash. */
const char *bt_path_name(const char *path);
bool bt_path_is_absolute(const char *path);
/* The current directory, ending with a slash; or "" if it is not known. Caller frees. */
char *bt_working_folder(void);

#endif
