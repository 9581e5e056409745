/* The files that one request looks at. Each is read when it is first needed, so none is stale. */
#ifndef GAME_LSP_WORKSPACE_H
#define GAME_LSP_WORKSPACE_H

#include "game/content/worldless.h"
#include "game/lsp/source_file.h"

typedef BT_LIST(const SourceFile *) SourceFiles;

/* Set the first three fields, and zero the rest. */
typedef struct {
    const Worldless *host;
    const Mounts *unsaved;  // the text of each file that the editor has open
    const Paths *own_files; // open files that were once recognized as Bestiary's
    BT_LIST(SourceFile *) files;
    Links links; // the names that have been looked up
    int depth;   // how many files are being indexed, one within another
} Workspace;

void workspace_release(Workspace *workspace);
/* Never returns NULL. A file that cannot be read is empty and foreign. */
const SourceFile *workspace_file(Workspace *workspace, const char *path);
/* The file that `name` means in `from`, as a file's name or as a creature's or a thing's. NULL if
 * there is none. */
const SourceFile *workspace_find(Workspace *workspace, const SourceFile *from, BtContent content,
                                 const char *name);
/* The file that the occurrence names, or in which its parameter is declared; or NULL. */
const SourceFile *target_of(Workspace *workspace, const SourceFile *file,
                            const Occurrence *occurrence);

bool files_contain(const SourceFiles *files, const SourceFile *file);
/* Adds the file, which may be NULL, and the files that it extends. */
void add_with_bases(Workspace *workspace, SourceFiles *files, const SourceFile *file);
/* Adds the file, which may be NULL, and all the files that its tree is made from. */
void add_with_subtrees(Workspace *workspace, SourceFiles *files, const SourceFile *file);
/* The files of those creatures; or `file` itself, if `subjects` is NULL. Caller frees the items. */
SourceFiles files_of_subjects(Workspace *workspace, const SourceFile *file, const Paths *subjects);
/* The first definition of that name in the files, which is in `*where`; or NULL. */
const Occurrence *find_definition(const SourceFiles *files, BtContent content, const char *name,
                                  const SourceFile **where);

/* Bestiary's files in the editor's folder `root` (optional) and around `file`. Caller frees the
 * items. */
SourceFiles project_files(Workspace *workspace, const SourceFile *file, const char *root);

/* --- indexer.c */
/* Decides the file's kind, and fills in its mounts, slots and occurrences. */
void index_file(Workspace *workspace, SourceFile *file);

/* --- index_text.c */
/* Adds the occurrences in one string. */
void index_text(SourceFile *file, const Slot *slot);
/* The name of the latest function or key before the cursor, which a quoted text there may belong
 * to. Caller frees. */
char *name_before(const BtJson *string, const char *cursor);
/* The kind of file that a quoted text names when it goes with this function; or BT_CONTENT_PLAIN.
 */
BtContent content_of_text_for(const char *function);

/* --- recognition.c */
SourceKind recognize(Workspace *workspace, const SourceFile *file);

#endif
