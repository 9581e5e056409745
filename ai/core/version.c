#include "bestiary/system.h"

int bt_version(void)
{
    return BT_VERSION;
}
