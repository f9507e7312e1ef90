// The drift of the implicit scheme, whose solve has already set the compression.
#include "sim/core/compensated_sum.h"

PASS(advect)
ITEMS(sizes.places)
READS(kicked support properties ambient)
WRITES(state velocity position_remainder last_curvature)

#include "sim/sph/leapfrog/move_particle.h"

// Spray is the fastest of the fluid, and has few neighbours to keep step with. So the more air a particle has
// about it, the further it may move: a lone drop twice as far.
FN void run(uint particle) {
    if (!is_stepping() || !is_live(particle)) return;
    real share = max(R(1.0) - fields.support.at[particle].air_share, R(0.5));
    move_particle(particle, fields.state.at[particle], real3(fields.kicked.at[particle]), share);
}
