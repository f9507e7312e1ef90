// The fluid's force on each wetted wall particle of a body: the opposite of what the kick and the drift give
// the fluid.
#include "sim/core/kernel.h"
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/viscosity/viscosity.h"

PASS(wall_loads)
PAIRS_OF(walls, is_stepping())
READS(state velocity kicked midpoint properties viscous_velocity)

#define LOADS(LOAD)    \
    LOAD(State, state) \
    LOAD(Vector, velocity) LOAD(Kicked, kicked) LOAD(Properties, properties) LOAD(Vector, viscous_velocity)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, force)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle wall, Particle fluid, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane volume = relative_volume(fluid.state.compression);
    lane density = has(feature_heterogeneous) ? fluid.properties.density : lane(R(1.0));
    lane twice_viscosity =
        has(feature_heterogeneous) ? R(2.0) * fluid.properties.viscosity : lane(constants.laminar_viscosity);
    lane parting = parting_rate(pair, shape, wall.kicked.velocity - fluid.kicked.velocity);
    lane stiffness = kinematic_pressure(R(1.0), constants.sound_speed) * volume;
    lane artificial =
        constants.artificial_viscosity * density * volume * viscous_mask(wall.kicked.wall_distance);
    lane laminar =
        no_slip_gain(fluid.kicked.wall_distance, wall.kicked.wall_distance, twice_viscosity * volume);
    lane solved_shape = shape;
    lane3 slip = wall.kicked.velocity - fluid.kicked.velocity;
    if (has(feature_implicit_viscosity)) {
        solved_shape = coupled_gradient(pair.closeness, constants.laplacian_scale,
                                        constants.coupling_scale / constants.gradient_scale);
        slip = wall.velocity - fluid.viscous_velocity;
    }
    sums.force += pressure_term(pair, shape, stiffness, wall.state.compression, fluid.state.compression) +
                  artificial_viscosity_term(pair, parting, artificial, constants.smoothing_length) +
                  laminar_viscosity_term(solved_shape, slip, laminar);
}

FN void finish(uint wall, Total total) {
    if (wall < sizes.first_body_wall) return;
    bodies.wall_loads.at[wall - sizes.first_body_wall] =
        real4(fields.midpoint.at[wall].volume * constants.gradient_scale * total.force, R(0.0));
}
