/* Included first in each file of the shared library, so that only public names are exported. */
#ifndef BT_BASE_EXPORTED_H
#define BT_BASE_EXPORTED_H

#pragma GCC visibility push(default)
#include "bestiary/playback.h"
#pragma GCC visibility pop

#endif
