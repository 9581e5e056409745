/* Comparisons whose result is settled in advance by the numbers and texts that their sides can be.
 */
#ifndef BT_CHECK_LINT_COMPARISONS_H
#define BT_CHECK_LINT_COMPARISONS_H

#include "ai/check/lint.h"

void bt_lint_comparisons(BtLinter *linter);

#endif
