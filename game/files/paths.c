#include "game/files/paths.h"

#include "ai/base/file.h"
#include "ai/base/numbers.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void paths_add(Paths *paths, const char *path)
{
    *BT_PUSH(*paths) = bt_duplicate_text(path);
}

bool paths_contain(const Paths *paths, const char *path)
{
    for (int i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0)
            return true;
    }
    return false;
}

void paths_add_new(Paths *paths, const char *path)
{
    if (!paths_contain(paths, path))
        paths_add(paths, path);
}

void paths_release(Paths *paths)
{
    for (int i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
    *paths = (Paths){0};
}

bool has_ending(const char *name, const char *ending)
{
    const size_t length = strlen(name);
    return length >= strlen(ending) && strcasecmp(name + length - strlen(ending), ending) == 0;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_texts(void *texts, int count)
{
    if (count > 0)
        qsort(texts, (size_t)count, sizeof(const char *), by_text);
}

char *path_join(const char *folder, const char *name)
{
    return bt_format("%s%s%s", folder, !*folder || has_ending(folder, "/") ? "" : "/", name);
}

char *path_stem(const char *path)
{
    const char *name = bt_path_name(path);
    return bt_format("%.*s",
                     (int)(strlen(name) - (has_ending(name, ".json") ? strlen(".json") : 0)), name);
}

char *path_absolute(const char *path)
{
    char *working = *path == '/' ? NULL : realpath(".", NULL);
    char *anchor = path_join(working ? working : ".", "");
    char *absolute = bt_path_beside(anchor, path);
    free(anchor);
    free(working);
    return absolute;
}

char *path_folder(const char *path)
{
    char *absolute = path_absolute(path);
    absolute[bt_path_name(absolute) - absolute] = '\0';
    char *real = realpath(absolute, NULL);
    char *folder = path_join(real ? real : absolute, "");
    free(real);
    free(absolute);
    return folder;
}

char *path_real(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    char *folder = path_folder(path);
    real = path_join(folder, bt_path_name(path));
    free(folder);
    return real;
}

const char *path_within(const char *path, const char *folder)
{
    return strncmp(path, folder, strlen(folder)) == 0 ? path + strlen(folder) : NULL;
}

int path_shared_length(const char *a, const char *b)
{
    int shared = 0;
    for (int i = 0; a[i] && a[i] == b[i]; i++) {
        if (a[i] == '/')
            shared = i + 1;
    }
    return shared;
}

char *path_relative(const char *folder, const char *path)
{
    const int shared = path_shared_length(folder, path);
    BtText way = {0};
    for (const char *slash = folder + shared; (slash = strchr(slash, '/')); slash++)
        bt_text_add(&way, "../");
    bt_text_add(&way, path + shared);
    return bt_text_take(&way);
}

char *path_expand_home(const char *typed)
{
    const char *home = getenv("HOME");
    const bool starts_at_home = typed[0] == '~' && (!typed[1] || typed[1] == '/') && home && *home;
    return starts_at_home ? bt_format("%s%s", home, typed + 1) : bt_duplicate_text(typed);
}

char *path_slug(const char *title)
{
    enum {
        LONGEST_SLUG = 40
    };
    BtText slug = {0};
    for (int length = 0; *title && slug.length < LONGEST_SLUG; title += length) {
        length = bt_max(bt_letter_length(title), 1);
        const char lower = (char)(*title >= 'A' && *title <= 'Z' ? *title - 'A' + 'a' : *title);
        if (length > 1 && !bt_unsafe_code(title))
            bt_text_add_part(&slug, title, length);
        else if ((lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9'))
            bt_text_add_byte(&slug, lower);
        else if (slug.length > 0 && slug.chars[slug.length - 1] != '-')
            bt_text_add(&slug, "-");
    }
    if (slug.length == 0)
        bt_text_add(&slug, "game");
    return bt_text_take(&slug);
}

char *path_shorten(const char *path)
{
    char *absolute = path_absolute(path);
    char *here = path_folder("file");
    char *home = path_expand_home("~/");
    char *shortened = strlen(here) > 1 && path_within(absolute, here)
                          ? bt_duplicate_text(path_within(absolute, here))
                      : strlen(home) > 2 && path_within(absolute, home)
                          ? bt_format("~/%s", path_within(absolute, home))
                          : bt_duplicate_text(absolute);
    free(home);
    free(here);
    free(absolute);
    return shortened;
}

void add_shell_path(BtText *command, const char *path)
{
    char *shortened = path_shorten(path);
    const bool is_in_home = strncmp(shortened, "~/", 2) == 0 && !file_exists("~");
    BtText word = {0};
    add_shell_word(&word, is_in_home                               ? shortened + 2
                          : *shortened == '-' || *shortened == '~' ? path
                                                                   : shortened);
    bt_text_format(command, " %s%s", is_in_home ? "~/" : "", word.chars + 1);
    bt_text_release(&word);
    free(shortened);
}

void add_shell_word(BtText *command, const char *word)
{
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,";
    const bool is_plain = *word && !word[strspn(word, harmless)];
    bt_text_add(command, is_plain ? " " : " '");
    for (; *word; word++) {
        if (*word == '\'')
            bt_text_add(command, "'\\''");
        else
            bt_text_add_byte(command, *word);
    }
    bt_text_add(command, is_plain ? "" : "'");
}
