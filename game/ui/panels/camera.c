#include "game/ui/panels/camera.h"

#include "ai/base/numbers.h"

Camera camera_for(Box box, const Level *level)
{
    const int cell_width = level->width * 2 <= box.width ? 2 : 1;
    return (Camera){box, cell_width, .columns = box.width / cell_width};
}

static int corner_for(int focus, int map_size, int view_size)
{
    if (map_size <= view_size)
        return (map_size - view_size) / 2;
    return bt_clamp(focus - view_size / 2, 0, map_size - view_size);
}

void camera_follow(Camera *camera, const Level *level, Cell focus)
{
    camera->corner = cell_at(corner_for(focus.x, level->width, camera->columns),
                             corner_for(focus.y, level->height, camera->box.height));
}

bool camera_shows(const Camera *camera, Cell cell)
{
    const int x = cell.x - camera->corner.x;
    const int y = cell.y - camera->corner.y;
    return x >= 0 && y >= 0 && x < camera->columns && y < camera->box.height;
}

Cell camera_cell_at(const Camera *camera, int x, int y)
{
    const int column = x < camera->box.x ? -1 : (x - camera->box.x) / bt_max(camera->cell_width, 1);
    return cell_at(camera->corner.x + column, camera->corner.y + y - camera->box.y);
}

Box camera_box_of(const Camera *camera, Cell cell)
{
    return (Box){camera->box.x + (cell.x - camera->corner.x) * camera->cell_width,
                 camera->box.y + cell.y - camera->corner.y, camera->cell_width, 1};
}
