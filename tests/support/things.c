#include "tests/support/things.h"

#define WAIT "{`type`: `wait`}"

void write_doer(const char *more, const char *root)
{
    scratch_json("x.json", text_of("{`creature`: {%s `faction`: `us`, `enemies`: [`them`], `role`: "
                                   "`npc`},\n`blackboard`: {`n`: 3, `u`: null}, `root`: %s}",
                                   more, root ? root : WAIT));
}

void write_thing(const char *kind, const char *name, const char *fields, const char *rest)
{
    scratch_json(text_of("things/%s.json", name), text_of("{`%s`: {%s}, %s}", kind, fields, rest));
}

Game *things_start(const char *rows)
{
    return things_start_against(rows, "");
}

Game *things_start_against(const char *rows, const char *more)
{
    scratch_json("v.json", text_of("{`creature`: {%s `faction`: `them`, `role`: `npc`}, "
                                   "`blackboard`: {`secret`: 7, `seen`: null}, `root`: " WAIT "}",
                                   more));
    scratch_json("f.json", "{`creature`: {`faction`: `us`, `role`: `npc`}, `root`: " WAIT "}");
    return scene_start(
        rows,
        text_of("`legend`: {`x`: {`creature`: `x`}, `v`: {`creature`: `v`}, `f`: {`creature`: "
                "`f`}, `w`: {`creature`: `v`, `name`: `w`, `hp`: 5}, `,`: {`dark`: true}, %s}",
                strchr(rows, 'o') ? "`o`: {`object`: `o`}" : ""));
}

Game *perform_once(const char *rows, const char *ability, const char *target)
{
    write_doer(text_of("`abilities`: {`a`: {%s}},", ability),
               text_of("{`type`: `selector`, `children`: [{`type`: `perform`, `ability`: `a`, "
                       "`target`: %s, `if`: `turn == 1`}, " WAIT "]}",
                       target ? target : "`enemy`"));
    Game *game = things_start(rows);
    scene_wait(game, 1);
    return game;
}

const char *roll_call(const Game *game)
{
    const World *world = game_world(game);
    BtText text = {0};
    EACH_ACTOR (actor, world) {
        if (is_player(world, actor))
            continue;
        bt_text_separate(&text, "; ");
        bt_text_format(&text, "%s %d,%d %d", actor_name(world, actor), actor->at.x, actor->at.y,
                       actor->hp);
    }
    return keep(bt_text_take(&text));
}

const char *log_of(const Game *game)
{
    BtText text = {0};
    for (int i = 0; i < timeline_messages_in_view(game->timeline); i++) {
        bt_text_separate(&text, " ");
        bt_text_add(&text, game->timeline->journal.log.items[i].text);
    }
    return keep(bt_text_take(&text));
}

const char *doers_errors(const char *more)
{
    write_doer(more, NULL);
    return RUN("check", scratch_path("x.json")).err;
}
