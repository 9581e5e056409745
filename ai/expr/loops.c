/* The functions that loop over a group: count, sum and mean. */
#include "ai/expr/evaluate.h"
#include "ai/expr/term.h"
#include "ai/record/tape.h"

BtMembers bt_members_of(const BtTick *tick, const BtGroup *group)
{
    BtFrame *frame = tick->frame;
    for (int i = 0; i < frame->group_count; i++) {
        if (frame->groups[i].group == group)
            return frame->groups[i];
    }
    BtMembers members = {.group = group};
    members.items = group->members ? group->members(tick->agent.host, group->id, &members.count)
                                   : bt_table_indexes(&tick->agent, group->id, &members.count);
    if (frame->listener && group->members)
        bt_tape_group(frame->listener, group, members.items, members.count);
    if (frame->group_count < BT_REMEMBERED_GROUPS)
        frame->groups[frame->group_count++] = members;
    return members;
}

/* Returns no members if the work limit is reached. */
static BtMembers begin_loop(const BtTick *tick, const BtTerm *loop)
{
    if (loop->slot == 0)
        bt_forget_groups(tick);
    return bt_is_out_of_work(tick) ? (BtMembers){0} : bt_members_of(tick, loop->group);
}

static bool bind(const BtTick *tick, const BtTerm *loop, BtValue member)
{
    tick->frame->bound[loop->slot] = member;
    return bt_charge(tick, loop->operands[0]->size);
}

BtValue bt_evaluate_count(const BtTick *tick, const BtTerm *term)
{
    const BtMembers members = begin_loop(tick, term);
    if (!term->left)
        return bt_finite_number(members.count);
    const BtTick quiet = bt_untraced(tick);
    int count = 0;
    for (int i = 0; i < members.count && bind(tick, term, members.items[i]); i++)
        count += bt_follow_jumps(&quiet, term->operands[0]->first_test);
    return bt_finite_number(count);
}

BtValue bt_evaluate_total(const BtTick *tick, const BtTerm *term)
{
    const BtMembers members = begin_loop(tick, term);
    const BtTick quiet = bt_untraced(tick);
    BtKinds met = 0;
    int count = 0;
    double number = 0;
    double x = 0;
    double y = 0;
    for (int i = 0; i < members.count && bind(tick, term, members.items[i]); i++) {
        const BtValue value = bt_term_value(&quiet, term->operands[0]);
        if (value.kind == BT_UNSET)
            continue;
        count++;
        met |= BT_KINDS(value.kind);
        number += value.kind == BT_NUMBER ? value.number : 0;
        x += value.place.x;
        y += value.place.y;
    }
    if (count == 0)
        return term->op == BT_OP_SUM && (term->kinds & BT_KINDS(BT_NUMBER)) ? bt_number(0)
                                                                            : bt_unset();
    const int shares = term->op == BT_OP_MEAN ? count : 1;
    if (met == BT_KINDS(BT_NUMBER))
        return bt_number(number / shares);
    return met & ~BT_SOMEWHERE ? bt_unset() : bt_rounded_place(x / shares, y / shares);
}
