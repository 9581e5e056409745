/* Where names would be too long, as in a level's layers, a save has numbers. They count into lists
 * of names that the save itself carries, so no enum's order is part of the format. */
#ifndef GAME_SAVE_CODES_H
#define GAME_SAVE_CODES_H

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

/* What each of a save's numbers stands for in this release; or UNKNOWN_CODE. */
typedef struct {
    int meanings[CODE_COUNT][MOST_CODES];
} Codes;

void codes_write(BtText *save, const Cast *cast);
/* Loads any item that the save names but does not carry, as those of version 1 do not. Returns
 * false after reporting. */
bool codes_read(Codes *codes, const BtJson *save, ContentStore *content,
                BtDiagnostics *diagnostics);
/* An entity's id in this release, since that of a pile holds its item. For a BtReader. */
uint32_t codes_entity(const void *codes, uint32_t stored);

#endif
