/* The escape sequences that terminals send for keys. */
#ifndef GAME_UI_TERM_SEQUENCES_H
#define GAME_UI_TERM_SEQUENCES_H

#include "game/ui/term/press.h"

#define ARROW(direction) (PRESS_ARROW + DIRECTION_##direction)
#define SHIFTED(direction) (PRESS_SHIFTED_ARROW + DIRECTION_##direction)

#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

enum {
    LONGEST_PASTE = 4096, // in bytes; the rest is dropped
};

typedef struct {
    const char *after_escape;
    int key;
} KeySequence;

/* The known sequences. The array ends with a zeroed element. */
extern const KeySequence key_sequences[];

/* Returns PRESS_NONE for an unknown sequence. */
int key_for_sequence(const char *after_escape);

#endif
