/* The tokenizer for expressions. */
#ifndef BT_BASE_TOKEN_H
#define BT_BASE_TOKEN_H

#include <stdbool.h>

typedef enum {
    BT_TOKEN_END,
    BT_TOKEN_NUMBER,
    BT_TOKEN_TEXT, // with its quotes
    BT_TOKEN_WORD,
    BT_TOKEN_PARAMETER, // with its $
    BT_TOKEN_SIGN,
    BT_TOKEN_WRONG,
} BtTokenKind;

typedef struct {
    BtTokenKind kind;
    const char *start;
    int length;
    const char *problem; // for BT_TOKEN_WRONG
} BtToken;

/* Returns the first token in `text`, skipping spaces. */
BtToken bt_token_next(const char *text);
/* Whether the token is the sign or word `spelling`, ignoring case. `spelling` may be NULL. */
bool bt_token_is(BtToken token, const char *spelling);

#endif
