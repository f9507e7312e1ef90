// The outward normal of each particle's own fluid, from the gradient of its colour function.
#include "sim/core/kernel.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/schedule.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/walls/impenetrable.h"
#include "sim/sph/walls/no_slip.h"

PASS(find_normals)
PAIRS_OF(fluid, is_about_to_step(sizes, control.clock.at[0], control.tally.at[0]))
READS(state properties)
WRITES(raw_normal)

#include "sim/sph/walls/solids.h"

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, colour_gradient)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane colour = is_same_fluid(i, j) + (R(1.0) - j.is_fluid);
    sums.colour_gradient +=
        colour * relative_volume(j.state.compression) * wendland_cubic(pair.closeness) * pair.offset;
}

FN void finish(uint particle, Total total) {
    real3 gradient = constants.smoothing_length * constants.gradient_scale * total.colour_gradient;
    real weight =
        fields.properties.at[particle].near_outlet > R(0.0) ? R(0.0) : surface_weight(length(gradient));
    real3 normal = real3(R(0.0));
    if (weight > R(0.0)) {
        Proximity wall =
            nearest_solid(all_solids(true), move_from(fields.state.at[particle].position, normal));
        real nearness = min(R(2.0) - wall.distance / constants.smoothing_length, R(1.0));
        normal = normal_at_wall(gradient / length(gradient), wall.normal, nearness);
    }
    fields.raw_normal.at[particle] = Normal(normal, weight);
}
