/* The parts of a save, for the files that write and read them. */
#ifndef GAME_SAVE_PARTS_H
#define GAME_SAVE_PARTS_H

#include "game/save/json_archive.h"
#include "game/save/save.h"

/* --- records.c: the fields of the debugger's records, for both writing and reading */

/* Archives everything in a history except its trace. */
void archive_history(Archive *archive, const Cast *cast, ActorHistory *history);

/* Archives an input as the next item of a list. `cast` must have every species in the game. For a
 * reload, the set of species that it loads is stored as `cast_number`, an index in the save's list
 * of casts. */
void archive_input(Archive *archive, const Cast *cast, Input *input, int32_t *cast_number);

void archive_view(Archive *archive, SavedView *view);

/* --- moments.c: a world with its actors' histories, as fields of the open object */

void write_moment(Writer *writer, World *world, const ActorHistories *histories);

/* Returns the world and histories as a snapshot, whose `world` is NULL if the save is damaged. The
 * damage is not always reported as an error. */
Keyframe read_moment(Loader *loader, const Cast *cast);

/* --- save_past.c */

typedef BT_LIST(const Cast *) Casts;

/* Every Cast (a set of species versions) that the timeline uses, once each, with the starting one
 * first. The list is empty if the timeline keeps no past. */
Casts casts_of(const Timeline *timeline);

/* Writes the inputs and the keyframes before the present. */
void write_past(Writer *writer, const SavedGame *game, const Casts *casts, int present);

/* Reads the past into a timeline that is at the present. Returns false if it cannot be read. */
bool read_past(Loader *loader, ContentStore *content, Timeline *timeline, const Casts *casts);

/* Reads the updates appended to an autosave. Adds their inputs to the timeline without playing
 * them, and sets `view` from the last update. Returns false if it had to stop at a damaged
 * update. */
bool read_updates(Loader *loader, ContentStore *content, Timeline *timeline, SavedView *view);

/* --- The creatures' files. A save holds their texts, and where to find them on disk. */

/* `present` is the set of species in the saved world. `save_path` is where the save will be
 * kept. */
void write_trees(BtText *save, const ContentStore *content, const Cast *present, const Casts *casts,
                 const char *save_path);

typedef struct {
    const BtJson *json;
    const Species *loaded; // NULL until a cast needs it
    int species;
} OldVersion;

/* The state of reading a save's files. Set `loader` and `content`, and zero the rest. */
typedef struct {
    Loader *loader;
    ContentStore *content;
    BT_LIST(const char *) texts;
    Links paths; // maps each file location stored in the save to the path chosen for it here
    BT_LIST(OldVersion) old_versions;
} TreesReading;

/* Loads the latest version of each species. Returns false after reporting an error. */
bool read_trees(TreesReading *reading);

/* Loads a set of species from `list`, which gives the version of each. Returns NULL on failure,
 * sometimes without reporting an error. */
const Cast *read_cast(TreesReading *reading, const BtJson *list);

void trees_reading_release(TreesReading *reading);

/* --- save_places.c */

/* A short number that differs between machines, users and copies of the game, and reveals nothing
 * about them. */
int32_t save_origin(void);

/* Writes a field that locates the file at `path`, for a save that will be at `save_path`. */
void save_write_place(BtText *save, const char *field, const char *path, const char *save_path);

/* Returns the path of the existing file that `place`, a field written by save_write_place, refers
 * to (caller frees), or NULL. Files in `taken` are skipped. */
char *save_find_place(const BtDocument *save, const BtJson *place, const Paths *taken);

/* Chooses the path for a creature's file that is stored in the save (caller frees). It is the
 * user's matching file, if that is safe to use. Otherwise it is a path in the user's data folder,
 * where a file is created only if the user edits it. `text` is the file's text in the save. */
char *save_path_of_file(const BtDocument *save, const Mounts *mounts, const BtJson *file,
                        const char *text, const Paths *taken);

/* --- old_links.c */

/* For a save of version 1 or 2, infers from the texts in `files` which file each `extends` or
 * subtree name refers to. `paths` are the files' current locations. */
void infer_old_links(const BtJson *files, const Paths *paths, Links *links);

#endif
