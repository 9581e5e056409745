/* The & menu. All that it does to the world goes through recorded inputs. */
#ifndef GAME_UI_MODES_SANDBOX_H
#define GAME_UI_MODES_SANDBOX_H

#include "game/timeline/input.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    Input brush;     // what it does at the cursor
    BtText new_name; // of a creature that is being made
    bool is_newborn; // the brush spawns the creature that was just created
} Sandbox;

void sandbox_open(Ui *ui);

#endif
