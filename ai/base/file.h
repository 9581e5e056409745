/* Reading files, and joining paths. */
#ifndef BT_BASE_FILE_H
#define BT_BASE_FILE_H

#include <stddef.h>

#define BT_MEBIBYTE (1024 * 1024)

typedef struct {
    char *bytes; // with a NUL after them; NULL on failure. The caller frees it.
    int length;
    char problem[120]; // on failure: "no such file", "it is a folder"...
} BtFileContent;

/* Returns only the length, or the problem that reading it would meet. */
BtFileContent bt_file_measure(const char *path, int most_mebibytes);
/* Refuses, without waiting, anything but a plain file of at most `most_mebibytes`. */
BtFileContent bt_file_read(const char *path, int most_mebibytes);

/* `name` as seen from the folder that holds `path`, without needless "." and "..". Caller frees. */
char *bt_path_beside(const char *path, const char *name);
/* The part after the last slash. */
const char *bt_path_name(const char *path);

#endif
