/* The extra leaves that the player's autopilot needs. */
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/world/world.h"

typedef struct {
    Sought what;
    BtKey into;
} RecallArgs;

static BtStatus recall(BtTick *tick, const void *raw)
{
    const RecallArgs *args = raw;
    const Self *self = self_of(tick);
    Cell cell;
    if (!is_player(self->world, self->actor))
        return bt_fail(tick, "only the player keeps a map");
    if (!find_on_map(self->world, self->actor, args->what, &cell))
        return bt_fail(tick, "its map shows no {what} that it can reach");
    bt_write(tick, args->into, bt_place(cell), 0);
    return BT_SUCCESS;
}

static const BtNodeType leaf_recall = {
    .name = "recall",
    .doc = "For the player's tree: finds the nearest place of the kind that `what` names, using "
           "only the map that the player has seen so far.",
    .example = "`what`: `stairs_down`, `into`: `goal`",
    .role = BT_EFFECT,
    .tick = recall,
    BT_FIELDS(RecallArgs,
              BT_CHOICE(RecallArgs, what, .required = true,
                        .choices = ((const char *const[]){"unseen", "stairs_up", "stairs_down",
                                                          "item", NULL}),
                        .doc = "What to look for. `item` finds only items that nobody owns."),
              BT_KEY(RecallArgs, into, .required = true, .use = BT_KEY_WRITES,
                     .holds = BT_KINDS(BT_PLACE), .doc = "The key to write.")),
};

static BtStatus take_stairs(BtTick *tick, BT_UNUSED const void *args)
{
    return attempt(tick, (Action){ACTION_STAIRS, .at = self_of(tick)->actor->at}, BT_SUCCESS);
}

static const BtNodeType leaf_take_stairs = {
    .name = "take_stairs",
    .doc = "For the player's tree: takes the stairs that it stands on.",
    .example = "",
    .tick = take_stairs,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
};

const BtNodeType *const questing_leaves[] = {
    &leaf_recall,
    &leaf_take_stairs,
    NULL,
};
