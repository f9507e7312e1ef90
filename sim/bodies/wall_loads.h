// The fluid's force on each wetted wall particle of a body: the opposite of what the kick and the drift give
// the fluid.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/viscosity/viscosity.h"

BEGIN_PASS(wall_loads)
PAIRS_OF(walls)
READS(state velocity kicked midpoint properties viscous_velocity)

struct Particle {
    lane3 position;
    lane compression;
    lane volume;
    lane3 velocity;
    lane wall_distance;
    lane density;
    lane twice_viscosity;
    lane3 solved_velocity;
};

FN Particle load(Entries entries) {
    StateLanes state = GATHER(state, entries);
    KickedLanes kicked = GATHER(kicked, entries);
    Particle particle;
    particle.position = state.position;
    particle.compression = state.compression;
    particle.volume = relative_volume(state.compression);
    particle.velocity = kicked.velocity;
    particle.wall_distance = kicked.wall_distance;
    particle.density = R(1.0);
    particle.twice_viscosity = constants.laminar_viscosity;
    if (has(feature_heterogeneous)) {
        PropertiesLanes properties = GATHER(properties, entries);
        particle.density = properties.density;
        particle.twice_viscosity = R(2.0) * properties.viscosity;
    }
    particle.solved_velocity = particle.velocity;
    if (has(feature_implicit_viscosity)) {
        lane is_wall = select(index_below(entries, sizes.fluid.end), R(0.0), R(1.0));
        particle.solved_velocity = GATHER(viscous_velocity, entries) + is_wall * GATHER(velocity, entries);
    }
    return particle;
}

#define SUMS(SUM) SUM(lane3, force)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle wall, Particle fluid, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane parting = parting_rate(pair, shape, wall.velocity - fluid.velocity);
    lane stiffness = kinematic_pressure(R(1.0), constants.sound_speed) * fluid.volume;
    lane artificial =
        constants.artificial_viscosity * fluid.density * fluid.volume * drag_of(wall.wall_distance);
    lane laminar =
        no_slip_gain(fluid.wall_distance, wall.wall_distance, fluid.twice_viscosity * fluid.volume);
    lane solved_shape = shape;
    if (has(feature_implicit_viscosity))
        solved_shape = coupled_gradient(pair.closeness, constants.laplacian_scale,
                                        constants.coupling_scale / constants.gradient_scale);
    sums.force += pressure_term(pair, shape, stiffness, wall.compression, fluid.compression) +
                  artificial_viscosity_term(pair, parting, artificial, constants.smoothing_length) +
                  laminar_viscosity_term(solved_shape, wall.solved_velocity - fluid.solved_velocity, laminar);
}

FN void finish(uint wall, Total total) {
    if (wall < sizes.first_body_wall) return;
    bodies.wall_loads.at[wall - sizes.first_body_wall] =
        real4(fields.midpoint.at[wall].volume * constants.gradient_scale * total.force, R(0.0));
}

FN bool is_due() {
    return is_stepping();
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
