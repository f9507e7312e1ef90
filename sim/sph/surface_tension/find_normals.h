// The outward normal of each particle's own fluid, from the gradient of its colour function.
#include "sim/core/kernel.h"
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/schedule.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/walls/impenetrable.h"

PASS(find_normals)
PAIRS_OF(fluid, is_about_to_step(sizes, control.clock.at[0], control.tally.at[0]))
READS(state properties ambient wall_place wall_face wall_wetting)
WRITES(raw_normal)

#include "sim/sph/walls/solids.h"

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Ambient, ambient)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, colour_gradient) SUM(lane, tenser)
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Real, wall_wetting)
DECLARE_ELEMENT
#define WALL_SUMS(SUM) SUM(lane3, colour_gradient) SUM(lane, wetting) SUM(lane, nearness)
DECLARE_WALL_SUMS

#include "sim/sph/materials/phase.h"
#include "sim/sph/walls/elements.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    sums.colour_gradient += is_same_fluid(i, j) * relative_volume(j.state.compression) *
                            wendland_cubic(pair.closeness) * pair.offset;
    sums.tenser += wendland_cubic(pair.closeness) * (j.ambient.tension - i.ambient.tension);
}

// A wall has the particle's own colour.
FN void add_wall(INOUT(WallSums) sums, Particle UNUSED(i), Element element, Pair pair) {
    sums.colour_gradient += weight_of(element, pair) * element.wall_face.normal;
    lane nearness = area_of(element, pair) * wendland_quintic(pair.closeness);
    sums.wetting += nearness * element.wall_wetting;
    sums.nearness += nearness;
}

FN void finish(uint particle, Total total, WallTotal walls) {
    real3 gradient = constants.smoothing_length *
                     (constants.gradient_scale * total.colour_gradient + walls.colour_gradient);
    real weight =
        fields.properties.at[particle].near_outlet > R(0.0) ? R(0.0) : surface_weight(length(gradient));
    real3 normal = real3(R(0.0));
    if (weight > R(0.0)) {
        Proximity wall =
            nearest_solid(all_solids(true), move_from(fields.state.at[particle].position, normal));
        real nearness = clamp(R(1.5) - wall.distance / constants.smoothing_length, R(0.0), R(1.0));
        // The angle is measured through the fluid with the higher tension.
        real wetting =
            (total.tenser > R(0.0) ? -walls.wetting : walls.wetting) / max(walls.nearness, R(1.0e-30));
        normal = normal_at_wall(gradient / length(gradient), wall.normal, nearness, wetting);
    }
    fields.raw_normal.at[particle] = Normal(normal, weight);
}
