/* Where names would take too much room, as in a level's per-cell data, a save stores numbers,
 * called codes. Each code indexes a list of names in the same save, so the order of an enum is
 * never part of the format. */
#ifndef GAME_ARCHIVE_CODES_H
#define GAME_ARCHIVE_CODES_H

#include "ai/base/text.h"

#include "game/content/store.h"

#include <bestiary/tools.h>

typedef enum {
    CODE_TERRAIN,
    CODE_ITEM,
    CODE_DIRECTION,
    CODE_COUNT,
    NOT_A_CODE = CODE_COUNT,
} Code;

enum {
    MOST_CODES = 256,
    UNKNOWN_CODE = -1,
};

/* Maps each number in a save to this release's number, or to UNKNOWN_CODE. */
typedef struct {
    int meanings[CODE_COUNT][MOST_CODES];
} Codes;

void codes_write(BtText *save, const Cast *cast);
/* Reads the save's lists of names, and loads any item that a version 1 save names but does not
 * contain. Returns false after reporting an error. */
bool codes_read(Codes *codes, const BtJson *save, ContentStore *content,
                BtDiagnostics *diagnostics);
/* A BtReader callback. The entity id of a pile of items contains an item number, which this
 * converts from the save's numbering to the current one. */
uint32_t codes_entity(const void *codes, uint32_t stored);

#endif
