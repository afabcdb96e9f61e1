/* Where things are. These are commands, and fail as those of commands.h do. To give a direction or
 * a velocity as well, use ear_send. */
#ifndef EARSHOT_SPACE_H
#define EARSHOT_SPACE_H

#include <earshot/types.h>

/* No coordinate may be further from 0. */
#define EAR_MAX_METRES 1e9F

/* An object starts at the origin, facing -z. So does EAR_GLOBAL, which may be moved too. */
EAR_API ear_result ear_move(ear_engine *engine, ear_object object, ear_vector position);

/* `forward` and `up` need not have length 1. Zero leaves one as it is. */
EAR_API ear_result ear_set_listener(ear_engine *engine, ear_vector position, ear_vector forward,
                                    ear_vector up);

/* How much stands between the object and the listener: 0 for nothing, 1 for a wall. */
EAR_API ear_result ear_occlude(ear_engine *engine, ear_object object, float amount);

#endif
