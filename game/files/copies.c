#include "game/files/copies.h"

#include "game/files/folders.h"
#include "game/files/writing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In a folder of copies, this file holds the path of the lesson that owns them. */
#define OWNER_FILE "lesson.txt"
/* Beside each copy, a file with this ending holds the original's text at the time of copying. */
#define ORIGINAL_ENDING ".original"

void mount_installed_copies(Mounts *mounts)
{
    // With PREFIX=~/.local the data folder holds the originals too, so the copies need a subfolder.
    char *folder = user_path(USER_DATA, "edited");
    if (is_installed)
        mounts_add(mounts, MOUNT_COPIES, folder);
    free(folder);
}

/* --- A lesson's folder */

/* The lesson that owns the folder (caller frees), or NULL for a folder made by release 0.2. */
static char *owner_of(const char *folder)
{
    char *path = path_join(folder, OWNER_FILE);
    char *owner = bt_file_read(path, 1).bytes;
    free(path);
    return owner;
}

/* Records which lesson owns the folder. Returns NULL, or an error message (caller frees). */
static char *claim_folder(const Mount *copies)
{
    char *owner = owner_of(copies->path);
    char *path = path_join(copies->path, OWNER_FILE);
    char *problem =
        owner && is_same_file(owner, copies->lesson) ? NULL : replace_file(path, copies->lesson);
    free(path);
    free(owner);
    return problem;
}

/* Returns the folder of the lesson's edited copies (caller frees), or NULL. If no folder names this
 * lesson as its owner, falls back to one from release 0.2, which recorded no owner, or to one that
 * names the lesson's path from before it was moved. */
static char *find_lesson_folder(const char *lesson_path, const char *usual_folder)
{
    char *parent = user_path(USER_DATA, "lessons");
    Paths folders = list_subfolders(parent);
    const char *own = NULL;
    const char *orphan = NULL;
    for (int i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        char *owner = owner_of(folder);
        const bool has_moved = owner && !file_exists(owner) &&
                               strcmp(bt_path_name(owner), bt_path_name(lesson_path)) == 0 &&
                               strncmp(folder, usual_folder, strlen(usual_folder)) == 0;
        if (owner && is_same_file(owner, lesson_path))
            own = folder;
        else if (has_moved || (!owner && strcmp(folder, usual_folder) == 0))
            orphan = folder;
        free(owner);
    }
    char *found = own || orphan ? bt_duplicate_text(own ? own : orphan) : NULL;
    paths_release(&folders);
    free(parent);
    return found;
}

void mount_lesson_copies(Mounts *mounts, const char *lesson_path, const char *title)
{
    char *slug = path_slug(title);
    char *name = path_join("lessons", slug);
    char *usual_folder = user_path(USER_DATA, name);
    char *folder = find_lesson_folder(lesson_path, usual_folder);
    if (!folder)
        folder = unused_path(usual_folder, "");

    Mount *copies = mounts_add(mounts, MOUNT_COPIES, folder);
    copies->lesson = path_absolute(lesson_path);
    if (is_folder(folder) && file_exists(lesson_path))
        free(claim_folder(copies)); // if claiming fails, the copies can still be read
    free(folder);
    free(usual_folder);
    free(name);
    free(slug);
}

const Mount *lesson_copies(const Mounts *mounts)
{
    const Mount *copies = mounts_first(mounts, MOUNT_COPIES);
    return copies && copies->lesson ? copies : NULL;
}

/* Returns the path of the file that a lesson's edited copy was made from (caller frees), or NULL.
 * `name` is the copy's path within `lessons`, the folder of all lessons' copies. */
static char *original_of_lesson_copy(const char *lessons, const char *name)
{
    const int folder_length = (int)strcspn(name, "/");
    char *folder = bt_format("%s%.*s", lessons, folder_length, name);
    char *owner = owner_of(folder);
    char *original = NULL;
    // A copy's path omits the leading folders that its original shares with the lesson's file. So
    // look for the original under each folder above the lesson's file.
    for (int end = owner ? (int)strlen(owner) : -1; end >= 0 && !original; end--) {
        char *guess = bt_format("%.*s%s", end, owner, name + folder_length);
        if (owner[end] == '/' && file_exists(guess))
            original = guess;
        else
            free(guess);
    }
    free(owner);
    free(folder);
    return original;
}

char *original_of_copy(const char *path)
{
    char *absolute = path_absolute(path);
    char *edited = user_path(USER_DATA, "edited/");
    char *lessons = user_path(USER_DATA, "lessons/");
    char *original = NULL;
    if (path_within(absolute, edited))
        original = shipped_path(path_within(absolute, edited));
    else if (path_within(absolute, lessons))
        original = original_of_lesson_copy(lessons, path_within(absolute, lessons));
    free(lessons);
    free(edited);
    free(absolute);
    return original;
}

bool lesson_has_copies(const Mounts *mounts)
{
    return lesson_copies(mounts) && is_folder(lesson_copies(mounts)->path);
}

char *retire_lesson_copies(const Mounts *mounts)
{
    const char *folder = lesson_copies(mounts)->path;
    char *place = unused_path(folder, ".old");
    if (rename(folder, place) != 0) {
        free(place);
        return NULL;
    }
    char *owner_file = path_join(place, OWNER_FILE);
    remove(owner_file);
    free(owner_file);
    return place;
}

/* Whether the shipped file is unchanged since the copy was made. Also true if there is no such
 * shipped file. */
static bool is_of_current_original(const char *copy, const char *name)
{
    char *shipped = shipped_path(name);
    char *kept = bt_format("%s" ORIGINAL_ENDING, copy);
    const bool is_current = !file_exists(shipped) || file_hash(kept) == file_hash(shipped);
    free(kept);
    free(shipped);
    return is_current;
}

char *set_aside_unfit_copies(const Mounts *mounts, const Paths *copies_used)
{
    if (!lesson_has_copies(mounts))
        return NULL;
    char *folder = path_join(lesson_copies(mounts)->path, "");
    char *aside = unused_path(lesson_copies(mounts)->path, ".old");
    Paths copies = {0};
    list_json_files(&copies, folder, true);
    int moved = 0;
    for (int i = 0; i < copies.count; i++) {
        const char *name = copies.items[i] + strlen(folder);
        if (paths_contain_file(copies_used, copies.items[i]) ||
            is_of_current_original(copies.items[i], name))
            continue;
        char *place = path_join(aside, name);
        make_folders_for(place);
        moved += rename(copies.items[i], place) == 0;
        free(place);
    }
    char *shown = moved > 0 ? path_shorten(aside) : NULL;
    paths_release(&copies);
    free(aside);
    free(folder);
    return shown;
}

/* --- Writing */

/* Saves the original text beside the copy. Returns NULL, or an error message (caller frees). */
static char *keep_original(const char *path, const char *copy)
{
    char *original = bt_file_read(path, BT_MAX_FILE_MEBIBYTES).bytes;
    char *kept = bt_format("%s" ORIGINAL_ENDING, copy);
    const bool is_kept = file_exists(copy) && file_exists(kept);
    char *problem = original && !is_kept ? replace_file(kept, original) : NULL;
    free(kept);
    free(original);
    return problem;
}

char *write_file_or_copy(const Mounts *mounts, const char *path, const char *text)
{
    char *copy = mounts_copy_path(mounts, path);
    char *problem = lesson_copies(mounts) ? claim_folder(lesson_copies(mounts)) : NULL;
    if (copy && !problem)
        problem = keep_original(path, copy);
    if (!problem)
        problem = replace_file(copy ? copy : path, text);
    free(copy);
    return problem;
}

/* Writes the schema to the path that the copy's `$schema` field names. The copy works without the
 * schema, so a failure is not reported. */
static void provide_schema(const Mounts *mounts, const char *path, const char *copy)
{
    BtDocument *file = mounts_parse(mounts, path);
    char *wanted = bt_path_beside(copy, bt_json_text(file ? file->root : NULL, "$schema"));
    char *data = user_path(USER_DATA, "");
    char *shipped = shipped_path("trees/" TREE_SCHEMA);
    char *schema = bt_file_read(shipped, BT_MAX_FILE_MEBIBYTES).bytes;
    if (schema && path_within(wanted, data) && strcmp(bt_path_name(wanted), TREE_SCHEMA) == 0 &&
        file_hash(wanted) != text_hash(schema))
        free(replace_file(wanted, schema));
    free(schema);
    free(shipped);
    free(data);
    free(wanted);
    bt_document_destroy(file);
}

char *prepare_for_editor(const Mounts *mounts, const char *path)
{
    char *copy = mounts_copy_path(mounts, path);
    char *problem = NULL;
    if (copy ? !file_exists(copy) : !file_exists(path) && mounts_buffer(mounts, path)) {
        // If the file no longer exists, use the text from the save.
        char *text = (file_exists(path) ? bt_file_read(path, BT_MAX_FILE_MEBIBYTES)
                                        : mounts_read(mounts, path))
                         .bytes;
        problem = write_file_or_copy(mounts, path, text ? text : "");
        free(text);
    }
    if (copy && !problem)
        provide_schema(mounts, path, copy);
    free(copy);
    return problem;
}

/* --- Telling the user */

Paths copies_in_use(const Mounts *mounts, const Paths *files)
{
    Paths copies = {0};
    for (int i = 0; mounts_first(mounts, MOUNT_COPIES) && i < files->count; i++) {
        char *source = mounts_source(mounts, files->items[i]);
        if (strcmp(source, files->items[i]) != 0)
            paths_add_new(&copies, source);
        free(source);
    }
    return copies;
}

static bool has_changed_since_copied(const Mounts *mounts, const char *path)
{
    char *source = mounts_source(mounts, path);
    char *kept = bt_format("%s" ORIGINAL_ENDING, source);
    const bool has_changed =
        strcmp(source, path) != 0 && file_exists(kept) && file_hash(kept) != file_hash(path);
    free(kept);
    free(source);
    return has_changed;
}

char *describe_outdated_copy(const Mounts *mounts, const Paths *files)
{
    for (int i = 0; mounts_first(mounts, MOUNT_COPIES) && i < files->count; i++) {
        if (has_changed_since_copied(mounts, files->items[i]))
            return bt_format(
                "The original %s has changed since you edited your copy, and your copy "
                "is still used. To use the new original, %s.",
                bt_path_name(files->items[i]),
                lesson_copies(mounts) ? "reset the lesson" : "delete your copy");
    }
    return NULL;
}
