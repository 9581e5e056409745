#include "ai/base/file.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define getcwd _getcwd
#define SEPARATORS "/\\"
#else
#include <unistd.h>
#define SEPARATORS "/"
#endif

static BtFileContent refuse(const char *problem)
{
    BtFileContent content = {0};
    snprintf(content.problem, sizeof content.problem, "%s", problem);
    return content;
}

static BtFileContent read_open_file(FILE *file, int size)
{
    BtFileContent content = {.bytes = bt_allocate(size + 1, 1)};
    content.length = (int)fread(content.bytes, 1, (size_t)size, file);
    if (!ferror(file))
        return content;
    bt_free(content.bytes);
    return refuse(strerror(errno));
}

BtFileContent bt_file_measure(const char *path, int most_mebibytes)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return refuse(errno == ENOENT ? "no such file" : strerror(errno));
    if ((status.st_mode & S_IFMT) == S_IFDIR)
        return refuse("it is a folder, not a file");
    if ((status.st_mode & S_IFMT) != S_IFREG)
        return refuse("it is a pipe or a device, not a plain file");
    if (status.st_size > (int64_t)most_mebibytes * BT_MEBIBYTE) {
        BtFileContent content = {0};
        snprintf(content.problem, sizeof content.problem, "it is larger than the limit of %d MiB",
                 most_mebibytes);
        return content;
    }
    return (BtFileContent){.length = (int)status.st_size};
}

BtFileContent bt_file_read(const char *path, int most_mebibytes)
{
    const BtFileContent found = bt_file_measure(path, most_mebibytes);
    if (*found.problem)
        return found;
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse(strerror(errno));
    const BtFileContent content = read_open_file(file, found.length);
    fclose(file);
    return content;
}

const char *bt_path_name(const char *path)
{
    const char *name = path;
    for (const char *at = path; *at; at++)
        name = strchr(SEPARATORS, *at) ? at + 1 : name;
    return name;
}

bool bt_path_is_absolute(const char *path)
{
#ifdef _WIN32
    return *path && (strchr(SEPARATORS, *path) || path[1] == ':');
#else
    return *path == '/';
#endif
}

/* Whether `folder`, which ends with a slash, is a symbolic link. */
static bool is_linked_folder(const BtText *folder)
{
#ifdef _WIN32
    (void)folder;
    return false; // Windows itself resolves ".." before it follows any link
#else

    char *name = bt_format("%.*s", folder->length - 1, folder->chars);
    struct stat status;
    const bool is_link = lstat(name, &status) == 0 && S_ISLNK(status.st_mode);
    bt_free(name);
    return is_link;
#endif
}

/* Removes the last folder from `path`, which ends with a slash. Returns false if there is none, or
 * if it is a symbolic link, for which ".." would lead somewhere else. */
static bool drop_folder(BtText *path)
{
    if (path->length < 2)
        return false;
    int start = path->length - 1;
    while (start > 0 && !strchr(SEPARATORS, path->chars[start - 1]))
        start--;
    const int dots = (int)strspn(path->chars + start, ".");
    if ((dots <= 2 && start + dots == path->length - 1) || is_linked_folder(path))
        return false;
    path->length = start;
    path->chars[start] = '\0';
    return true;
}

char *bt_path_beside(const char *path, const char *name)
{
    BtText joined = {0};
    if (*name == '/')
        bt_text_add(&joined, "/");
    else if (!bt_path_is_absolute(name))
        bt_text_add_part(&joined, path, (int)(bt_path_name(path) - path));
    for (;;) {
        const int length = (int)strcspn(name, "/\\"); // a file may come from Windows
        if (!name[length])
            break;
        const bool stays = length == 0 || (length == 1 && name[0] == '.');
        const bool climbs = length == 2 && name[0] == '.' && name[1] == '.';
        if (!stays && !(climbs && drop_folder(&joined)))
            bt_text_format(&joined, "%.*s/", length, name);
        name += length + 1;
    }
    bt_text_add(&joined, name);
    return bt_text_take(&joined);
}

char *bt_working_folder(void)
{
    char folder[4096];
    return getcwd(folder, sizeof folder) ? bt_format("%s/", folder) : bt_duplicate_text("");
}
