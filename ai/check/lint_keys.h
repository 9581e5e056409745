/* The warnings about keys that can never be set, and deeds that can never be done. */
#ifndef BT_CHECK_LINT_KEYS_H
#define BT_CHECK_LINT_KEYS_H

#include "ai/check/lint.h"

void bt_lint_keys(BtLinter *linter);

#endif
