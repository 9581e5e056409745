/* Asking a question of an agent from outside its tree. */
#ifndef BT_EXPR_QUERY_H
#define BT_EXPR_QUERY_H

#include "ai/base/json.h"

/* Compiles `question` against the tree's keys, and gives false after reporting if it is wrong. */
bool bt_query_check(BtRegistry *registry, const BtTree *tree, const BtJson *question,
                    BtDiagnostics *diagnostics);
/* Whether it holds now; false if it is wrong. Adds the values that decided it to `reason`, if any.
 */
bool bt_query_holds(BtRegistry *registry, const BtAgent *agent, const BtJson *question,
                    BtText *reason);

#endif
