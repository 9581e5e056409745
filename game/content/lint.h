/* The game's warnings. A misspelt name, tag, faction or key would silently match nothing, so the
 * warnings compare each word with the words in all the files that `check` can find. A running game
 * cannot do this, because it loads only the files that it needs. */
#ifndef GAME_CONTENT_LINT_H
#define GAME_CONTENT_LINT_H

#include "game/content/store.h"
#include "game/files/paths.h"
#include "game/sim/world/species.h"

#include <bestiary/diagnostics.h>

/* Zero-initialize this struct before use. A list may hold duplicates. */
typedef struct KnownWords {
    Paths kinds;
    Paths factions;
    Paths tags; // includes the names of statuses
    Paths keys;
    Paths shown_keys;
    Paths keys_set_by_others; // keys that an ability's `set` writes on another actor
    Paths files, folders;     // the files and folders that have been read
    const Mounts *unsaved;    // buffers to read in place of files
} KnownWords;

/* Collects the words in these files, and in all files that a map beside them could use. */
KnownWords known_words_near(const Paths *tree_folders, const Paths *files, const Mounts *unsaved);
void known_words_add_file(KnownWords *words, const char *path);
void known_words_release(KnownWords *words);

/* Returns NULL if the word is in `known`. Otherwise returns advice such as "did you mean ...?",
 * which the caller frees. */
char *advice_on_word(const Paths *known, const char *word);

/* --- The game's warnings about a tree: things that this creature cannot sense or do. */

/* Adds the warnings for one species. With `words`, it also warns of names that no file defines. */
void content_lint(const ContentStore *content, const Species *species, const KnownWords *words,
                  BtDiagnostics *diagnostics);
/* Warns of each faction in a list, or in a list of pairs, that no creature belongs to. */
void lint_factions(const BtJson *list, const KnownWords *words, BtDiagnostics *diagnostics);

/* --- lint_abilities.c */
void lint_abilities(const Species *species, const KnownWords *words, BtDiagnostics *diagnostics);
/* The ability that a node performs; NULL for any other node. */
const Ability *performed_by(const Species *species, BtNodeId node);

#endif
