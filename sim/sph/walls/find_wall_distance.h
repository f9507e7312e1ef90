// Stores the present velocity and wall distance in `kicked`, which find_shear_rate loads.
#include "sim/sph/walls/impenetrable.h"
#include "sim/sph/walls/no_slip.h"

PASS(find_wall_distance)
ITEMS(owned(sizes.fluid))
READS(state velocity)
WRITES(kicked)

#include "sim/sph/walls/solids.h"

FN void run(uint particle) {
    if (!is_live(particle)) return;
    real distance =
        nearest_solid(all_solids(true), move_from(fields.state.at[particle].position, real3(R(0.0))))
            .distance;
    fields.kicked.at[particle] =
        Kicked(real3(fields.velocity.at[particle]), limited_wall_distance(distance, constants.spacing));
}
