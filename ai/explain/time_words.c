/* Puts times into words: as turns, or in the unit that a real-time host has named. */
#include "ai/base/text.h"
#include "ai/core/registry.h"
#include "ai/explain/describe.h"

#include <math.h>
#include <stdio.h>

static BtTimeText time_text(const char *format, ...) BT_PRINTF(1, 2);

static BtTimeText time_text(const char *format, ...)
{
    BtText text = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&text, format, arguments);
    va_end(arguments);
    BtTimeText result;
    snprintf(result.text, sizeof result.text, "%s", bt_text_view(&text));
    bt_text_release(&text);
    return result;
}

double bt_turns_per_unit(const BtRegistry *registry)
{
    const BtHooks *hooks = &registry->hooks;
    return !hooks->time_unit ? 0 : hooks->turns_per_unit > 0 ? hooks->turns_per_unit : 1;
}

BtTimeText bt_duration_text(const BtRegistry *registry, int32_t turns)
{
    const double scale = bt_turns_per_unit(registry);
    if (scale == 0)
        return time_text("%d turn%s", turns, turns == 1 ? "" : "s");
    // Show just enough decimals to tell one turn from the next.
    const double decimals = pow(10, fmax(ceil(log10(scale)), 0));
    return time_text("%.12g %s", round(turns / scale * decimals) / decimals,
                     registry->hooks.time_unit);
}

BtTimeText bt_time_text(const BtRegistry *registry, int32_t turn)
{
    return registry->hooks.time_unit ? bt_duration_text(registry, turn)
                                     : time_text("turn %d", turn);
}

BtTimeText bt_date_text(const BtRegistry *registry, int32_t turn)
{
    return time_text("%s %s", registry->hooks.time_unit ? "at" : "on",
                     bt_time_text(registry, turn).text);
}

BtTimeText bt_when_text(const BtAgent *agent, int32_t turn)
{
    const BtRegistry *registry = agent->tree->registry;
    if (!registry->hooks.time_unit || turn > agent->turn)
        return bt_date_text(registry, turn);
    return turn == agent->turn
               ? time_text("just now")
               : time_text("%s ago", bt_duration_text(registry, agent->turn - turn).text);
}

BtTimeText bt_since_text(const BtAgent *agent, int32_t turn)
{
    const BtRegistry *registry = agent->tree->registry;
    if (!registry->hooks.time_unit)
        return time_text("since turn %d", turn);
    return turn == agent->turn
               ? time_text("since just now")
               : time_text("for %s", bt_duration_text(registry, agent->turn - turn).text);
}

BtTimeText bt_expiry_text(const BtAgent *agent, int32_t expires)
{
    return agent->tree->registry->hooks.time_unit ? bt_when_text(agent, expires)
                                                  : time_text("after turn %d", expires - 1);
}

void bt_add_when(BtText *out, const BtAgent *agent, int32_t turn)
{
    const BtTimeText when = bt_when_text(agent, turn);
    const bool would_run_on = out->length > 0 &&
                              strchr("0123456789)", out->chars[out->length - 1]) &&
                              strchr("0123456789", *when.text);
    bt_text_format(out, "%s %s", would_run_on ? "," : "", when.text);
}
