// The pressure on a wall, as a particle beside it sees it.
#ifndef SPUME_SPH_WALLS_WALL_PRESSURE_H
#define SPUME_SPH_WALLS_WALL_PRESSURE_H

#include "sim/sph/pressure/pressure.h"

BEGIN_PORTABLE

// The particle's own compression, continued to the element along `slope`: that of still fluid, less the
// wall's acceleration. Where air can reach, the wall lets go rather than pull below `least`. Only the way
// along the normal counts for that, or an upright wall would push the surface off.
FN lane wall_compression(lane compression, lane3 slope, lane3 offset, lane3 normal, lane exposure,
                         lane least) {
    lane above_least = compression - least - dot(slope, normal) * dot(normal, offset);
    return excess_compression(compression, offset, slope) - exposure * negative_part(above_least);
}

END_PORTABLE

#endif
