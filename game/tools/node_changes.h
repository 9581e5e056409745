/* Compares the nodes' results in two games that differ only in their trees. */
#ifndef GAME_TOOLS_NODE_CHANGES_H
#define GAME_TOOLS_NODE_CHANGES_H

#include "game/session/game.h"

typedef struct NodeChanges NodeChanges;

NodeChanges *node_changes_create(Game *original, Game *edited);
/* Call it after both games have played a turn. */
void node_changes_note_turn(NodeChanges *changes);
/* Destroys `changes`, and returns a report on the first node whose result differed, and on each
 * edited node that was never reached. `folder` names the edited game. Caller frees. */
char *node_changes_finish(NodeChanges *changes, const char *folder);

#endif
