/* The state machine node, shared by the files that load, tick and explain it. */
#ifndef BT_NODES_MACHINE_H
#define BT_NODES_MACHINE_H

#include "ai/core/tree.h"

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

/* The columns of a machine's score table, which is its storage in the trace. Each state has a row,
 * which records how the machine last entered that state. */
typedef enum {
    BT_ENTRY_RULE, // the transition's index; false after a restart; unset if not known
    BT_ENTRY_FROM,
    BT_ENTRY_TURN,
    BT_ENTRY_COLUMNS,
} BtEntryColumn;

/* Hooks for BtRules. */
void bt_machine_compile(BtLoader *loader, const BtNode *machine, void *args);
BtOutlook bt_machine_outcomes(const BtTree *tree, const BtNode *machine, const BtOutlook *outcomes);
void bt_machine_lint(BtLinter *linter, const BtNode *machine);
void bt_machine_explain_choice(BtFact *grounds, const BtAgent *agent, const BtNode *state);
BtFact *bt_machine_explain_skip(BtFact *to, const BtAgent *agent, const BtNode *state);
int bt_machine_link_taken(const BtAgent *agent, const BtNode *machine);
bool bt_machine_link(const BtTree *tree, const BtNode *machine, int index, BtLink *link);

#endif
