/* A world as text, read straight from its structs. It shares no list with the saves or the hash, so
 * it shows a field that those have missed. */
#ifndef TESTS_SUPPORT_DUMP_H
#define TESTS_SUPPORT_DUMP_H

#include "game/sim/world/actor.h"

/* A line for each field that is not zero. Caller frees. */
char *dump_world(World *world);
/* The names of all the fields that a dump can show, such as "actor.hp"; a line each. Caller
 * frees. */
char *dump_field_names(void);
/* Those of them that release 0.1 had not. */
#define FIELDS_OF_THINGS \
    "actor.status_count actor.statuses actor.winding actor.gone_after actor.light"
/* The fields that no released save can have. Empty this list when a release's saves are pinned. */
#define FIELDS_SINCE_RELEASE ""

/* Fails if one of the world's structs has a member that a dump would miss. */
void assert_dump_covers_structs(void);

#endif
