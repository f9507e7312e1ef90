// Keeps particles out of solids, in a scene that is heterogeneous, or has meshes or bodies. In others the
// kick does it. Only a group that has elements in its list can reach a solid before the next rebuild.
#include "sim/particles/neighbours/group.h"
#include "sim/sph/walls/impenetrable.h"

PASS(collide)
ITEMS((group_size * sizes.side_slots))
READS(state properties)
WRITES(kicked midpoint)

#include "sim/sph/leapfrog/store_kick.h"
#include "sim/sph/walls/solids.h"

FN void run(uint item) {
    uint group = search.groups.at[sizes.wall_slots + item / group_size];
    if (!is_forcing() || item % group_size >= members_of(group)) return;
    uint particle = first_of(group) + item % group_size;
    real3 position = fields.state.at[particle].position;
    real density = has(feature_heterogeneous) ? fields.properties.at[particle].density : R(1.0);
    ImpulseSink sink = impulse_sink(is_stepping() ? density : R(0.0));
    real3 wanted = real3(fields.kicked.at[particle]);
    real3 allowed = allowed_velocity(position, wanted, true, sink);
    if (allowed != wanted) store_kick(particle, position, fields.midpoint.at[particle].volume, allowed);
}
