/* A text that is being edited, step by step. It is parsed anew after each step, so a value is known
 * by the offset at which it starts; a step that is taken inside a value leaves that as it is. */
#ifndef BT_EDIT_MANUSCRIPT_H
#define BT_EDIT_MANUSCRIPT_H

#include "ai/base/json.h"

#include <bestiary/edit.h>

typedef struct {
    BtDocument *file;
    const char *problem; // the first; later steps then do nothing
} BtManuscript;

/* A value, and the list or the object that holds it. Stale after the next step. */
typedef struct {
    const BtJson *value;
    const BtJson *container; // NULL for the whole
} BtSite;

BtManuscript bt_manuscript_open(const char *text);
/* Gives its text, to free; or NULL if it has a problem. */
char *bt_manuscript_close(BtManuscript *manuscript);

/* Its `value` is NULL if none starts there. */
BtSite bt_manuscript_find(const BtManuscript *manuscript, int offset);
int bt_manuscript_offset(const BtManuscript *manuscript, const BtJson *value);
int bt_manuscript_top(const BtManuscript *manuscript);

/* Takes over `text`, which is what splice.h gave. */
void bt_manuscript_rewrite(BtManuscript *manuscript, char *text);
void bt_manuscript_refuse(BtManuscript *manuscript, const char *problem);

/* In the object at `offset`. What the route leads through is made if need be. */
void bt_manuscript_set(BtManuscript *manuscript, int offset, const BtSetting *setting);
/* To the list that is that field of the object, which is made if need be. */
void bt_manuscript_append(BtManuscript *manuscript, int offset, const char *field,
                          const char *json);

#endif
