/* The names, tags, factions and keys of all the files that `check` can find. A misspelt one matches
 * nothing, and so does nothing without a word. A game cannot tell, since it loads only the files
 * that it needs. */
#ifndef GAME_CONTENT_KNOWN_WORDS_H
#define GAME_CONTENT_KNOWN_WORDS_H

#include "game/files/paths.h"

/* It starts as {0}. A list may hold a word many times. */
typedef struct KnownWords {
    Paths kinds;
    Paths factions;
    Paths tags; // and the names of statuses
    Paths keys;
    Paths shown_keys;
    Paths keys_set_by_others; // by a `set` in the user's own abilities, on somebody else
    Paths files, folders;     // that have been read
} KnownWords;

/* Reads the files, and all those in the places where a map beside one of them would look. */
KnownWords known_words_near(const Paths *tree_folders, const Paths *files);
void known_words_add_file(KnownWords *words, const char *path);
void known_words_release(KnownWords *words);

/* "did you mean ...?", or else advice on where else the word might be. Caller frees. NULL if the
 * word is among `known`. */
char *advice_on_word(const Paths *known, const char *word);

#endif
