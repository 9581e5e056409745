/* Warnings about texts and shown keys that the host says can match nothing. */
#ifndef BT_CHECK_LINT_WORDS_H
#define BT_CHECK_LINT_WORDS_H

#include "ai/check/lint.h"

void bt_lint_words(const BtLinter *linter);

#endif
