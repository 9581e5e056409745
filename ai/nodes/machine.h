/* A state machine's compiled transitions, which the loader fills in. */
#ifndef BT_NODES_MACHINE_H
#define BT_NODES_MACHINE_H

#include <bestiary/ai.h>

typedef enum {
    BT_ON_FAILURE = BT_FAILURE,
    BT_ON_SUCCESS = BT_SUCCESS,
    BT_ON_EVERY_TICK,
} BtTrigger;

enum {
    BT_ANY_STATE = -1,
};

extern const BtParam bt_transition_params[];

typedef struct {
    int from; // a child's position, or BT_ANY_STATE
    int to;
    BtExpr condition;
    BtTrigger trigger;
} BtTransition;

typedef struct {
    const struct BtJson *transitions;
    bool restart;
    const BtTransition *rules;
    int rule_count;
} BtMachineArgs;

typedef struct {
    int32_t current; // a child's position
} BtMachineState;

#endif
