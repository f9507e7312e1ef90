// Keeps particles out of solids, in a scene that is heterogeneous, or has meshes or bodies. In others the
// kick does it.
#include "sim/sph/walls/impenetrable.h"

PASS(collide)
ITEMS(owned(sizes.fluid))
READS(state properties)
WRITES(kicked midpoint)

#include "sim/sph/leapfrog/store_kick.h"
#include "sim/sph/walls/solids.h"

FN void run(uint particle) {
    if (!is_forcing() || !is_live(particle)) return;
    real3 position = fields.state.at[particle].position;
    real density = has(feature_heterogeneous) ? fields.properties.at[particle].density : R(1.0);
    ImpulseSink sink = impulse_sink(is_stepping() ? density : R(0.0));
    real3 wanted = real3(fields.kicked.at[particle]);
    real3 allowed = allowed_velocity(position, wanted, true, sink);
    if (allowed != wanted) store_kick(particle, position, fields.midpoint.at[particle].volume, allowed);
}
