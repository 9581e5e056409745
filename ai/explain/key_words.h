/* What a key held, and where that came from or went, in words. Each adds to `out`. */
#ifndef BT_EXPLAIN_KEY_WORDS_H
#define BT_EXPLAIN_KEY_WORDS_H

#include "ai/explain/fact.h"

/* "noise was (15,5), heard on turn 39". With `is_dated`, it says on which turn that was so. */
void bt_say_key(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style,
                bool is_dated);

/* For a fact that is not asked again: " (not asked again; hp is now 4)". */
void bt_say_latch(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style);

#endif
