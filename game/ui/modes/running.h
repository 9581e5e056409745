/* Letting the world run by itself, perhaps to a breakpoint. */
#ifndef GAME_UI_MODES_RUNNING_H
#define GAME_UI_MODES_RUNNING_H

#include "game/sim/world/actor.h"
#include "game/ui/debugger/mode.h"

enum {
    FIRST_RUNNING_SPEED = 2,
};

typedef struct {
    int speed;
    bool has_autopilot;
    bool stops_at_present;
    ActorId who; // 0 with no breakpoint
    const BtTree *tree;
    BtNodeId node; // stop when this starts,
    BtKey key;     // or when this changes
    BtValue value;
    int32_t last_turn;
    int64_t pace; // microseconds between turns
} Running;

void running_begin(Ui *ui);
void running_on_autopilot(Ui *ui);
/* Stops the world if it is running. */
/* Runs the world until it reaches the present. */
void running_through_past(Ui *ui);
void running_stop(Ui *ui);
/* Runs to a breakpoint on the chosen creature. With neither a node nor a key, it asks for one. */
void running_to_breakpoint(Ui *ui, BtNodeId node, BtKey key);

#endif
