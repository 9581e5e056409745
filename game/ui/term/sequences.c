#include "game/ui/term/sequences.h"

#include <string.h>

const KeySequence key_sequences[] = {
    {"[A", ARROW(NORTH)},
    {"[B", ARROW(SOUTH)},
    {"[C", ARROW(EAST)},
    {"[D", ARROW(WEST)},
    {"OA", ARROW(NORTH)},
    {"OB", ARROW(SOUTH)},
    {"OC", ARROW(EAST)},
    {"OD", ARROW(WEST)},
    {"[H", ARROW(NORTHWEST)},
    {"OH", ARROW(NORTHWEST)},
    {"[1~", ARROW(NORTHWEST)},
    {"[F", ARROW(SOUTHWEST)},
    {"OF", ARROW(SOUTHWEST)},
    {"[4~", ARROW(SOUTHWEST)},
    {"[5~", ARROW(NORTHEAST)},
    {"[6~", ARROW(SOUTHEAST)},
    {"[E", '5'},
    {"OE", '5'},
    {"[1;2A", SHIFTED(NORTH)},
    {"[1;2B", SHIFTED(SOUTH)},
    {"[1;2C", SHIFTED(EAST)},
    {"[1;2D", SHIFTED(WEST)},
    {"[1;2H", SHIFTED(NORTHWEST)},
    {"[1;2F", SHIFTED(SOUTHWEST)},
    {"[5;2~", SHIFTED(NORTHEAST)},
    {"[6;2~", SHIFTED(SOUTHEAST)},
    {"[Z", PRESS_BACK_TAB},
    {"[3~", PRESS_DELETE},
    // The number pad.
    {"Op", '0'},
    {"Oq", '1'},
    {"Or", '2'},
    {"Os", '3'},
    {"Ot", '4'},
    {"Ou", '5'},
    {"Ov", '6'},
    {"Ow", '7'},
    {"Ox", '8'},
    {"Oy", '9'},
    {"Oj", '*'},
    {"Ok", '+'},
    {"Ol", ','},
    {"Om", '-'},
    {"On", '.'},
    {"Oo", '/'},
    {"OX", '='},
    {"OM", PRESS_ENTER},
    {0},
};

int key_for_sequence(const char *after_escape)
{
    const KeySequence *sequence = key_sequences;
    while (sequence->after_escape && strcmp(sequence->after_escape, after_escape) != 0)
        sequence++;
    return sequence->key;
}
