#include "game/ui/panels/view.h"

static void note_event(void *context, const World *world, const Event *event)
{
    View *view = context;
    animations_note(&view->animations, &view->camera, world, event);
}

void view_watch_game(View *view)
{
    animations_clear(&view->animations);
    view->game->timeline->listener = (Listener){view, .event = note_event};
}
