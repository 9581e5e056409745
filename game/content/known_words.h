/* The names, tags, factions and keys in all the files that `check` can find. A misspelt one would
 * silently match nothing. A running game cannot detect that, since it loads only the files that it
 * needs. */
#ifndef GAME_CONTENT_KNOWN_WORDS_H
#define GAME_CONTENT_KNOWN_WORDS_H

#include "game/files/paths.h"

/* Zero-initialize it. A list may hold a word many times. */
typedef struct KnownWords {
    Paths kinds;
    Paths factions;
    Paths tags; // and the names of statuses
    Paths keys;
    Paths shown_keys;
    Paths keys_set_by_others; // keys that an ability's `set` writes on another actor
    Paths files, folders;     // those already read
} KnownWords;

/* Collects the words in these files, and in all files that a map beside them could use. */
KnownWords known_words_near(const Paths *tree_folders, const Paths *files);
void known_words_add_file(KnownWords *words, const char *path);
void known_words_release(KnownWords *words);

/* Returns NULL if the word is in `known`. Otherwise a "did you mean ...?" or other advice. Caller
 * frees. */
char *advice_on_word(const Paths *known, const char *word);

#endif
