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
    Links links; // caches the path that each looked-up name resolved to
    int depth;   // how many files are being indexed, one within another
} Workspace;

void workspace_release(Workspace *workspace);
/* Never returns NULL. An unreadable file is returned with no text, marked as not a Bestiary
 * file. */
const SourceFile *workspace_file(Workspace *workspace, const char *path);
/* Returns the file that `name` refers to when it is written in `from`, or NULL. `content` says
 * whether `name` is the name of a file, a creature or a thing. */
const SourceFile *workspace_find(Workspace *workspace, const SourceFile *from, BtContent content,
                                 const char *name);
/* The file that the occurrence names or, for a parameter, the file that declares it; or NULL. */
const SourceFile *target_of(Workspace *workspace, const SourceFile *file,
                            const Occurrence *occurrence);

bool files_contain(const SourceFiles *files, const SourceFile *file);
/* Adds the file, which may be NULL, and the files that it extends. */
void add_with_bases(Workspace *workspace, SourceFiles *files, const SourceFile *file);
/* Adds the file, which may be NULL, and all the files that its tree is made from. */
void add_with_subtrees(Workspace *workspace, SourceFiles *files, const SourceFile *file);
/* The files of those creatures; or `file` itself, if `subjects` is NULL. Caller frees the items. */
SourceFiles files_of_subjects(Workspace *workspace, const SourceFile *file, const Paths *subjects);
/* Returns the first definition of `name` in the files, and sets `*where` to its file. Returns NULL
 * if there is none. */
const Occurrence *find_definition(const SourceFiles *files, BtContent content, const char *name,
                                  const SourceFile **where);

/* Returns the Bestiary files in the project folder that contains `file`, and in the editor's folder
 * `root` (optional). Caller frees the items. */
SourceFiles project_files(Workspace *workspace, const SourceFile *file, const char *root);

/* --- indexer.c */
/* Decides the file's kind, and fills in its mounts, slots and occurrences. */
void index_file(Workspace *workspace, SourceFile *file);

/* --- index_text.c */
/* Adds the occurrences in one string. */
void index_text(SourceFile *file, const Slot *slot);
/* The name of the last function or key before the cursor, such as "kind" in `kind(it) == '`. Caller
 * frees. */
char *name_before(const BtJson *string, const char *cursor);
/* What a quoted text names when it is used with `function`: a creature for `kind`, a status for
 * `has`, or an item for `carries`. Otherwise BT_CONTENT_PLAIN. */
BtContent content_of_text_for(const char *function);

/* --- recognition.c */
SourceKind recognize(Workspace *workspace, const SourceFile *file);

#endif
