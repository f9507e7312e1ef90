// The fluid's force on each wetted wall particle of a body: the opposite of what the kick and the drift give
// it.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/projection.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(wall_loads)

struct Particle {
    lane3 position;
    lane compression;
    lane volume;
    lane3 velocity;
    lane standoff;
    lane density;
    lane twice_viscosity;
    lane3 solved_velocity;
};

FN Particle load(Entries entries) {
    lane4 state = gather(fields.position, entries);
    lane4 kicked = gather(fields.kicked, entries);
    Particle particle;
    particle.position = lane3(state);
    particle.compression = state.w;
    particle.volume = relative_volume(state.w);
    particle.velocity = lane3(kicked);
    particle.standoff = kicked.w;
    lane4 matter = sizes.rich != 0U ? gather(fields.matter, entries) : lane4(R(1.0));
    particle.density = matter.x;
    particle.twice_viscosity = sizes.rich != 0U ? R(2.0) * matter.y : lane(constants.laminar_viscosity);
    particle.solved_velocity = particle.velocity;
    if (sizes.viscous_solve != 0U) {
        lane is_wall = select(index_below(entries, sizes.first_wall), R(0.0), R(1.0));
        particle.solved_velocity =
            lane3(gather(fields.slowed, entries)) + is_wall * lane3(gather(fields.velocity, entries));
    }
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle wall, Particle fluid, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane3 relative_velocity = wall.velocity - fluid.velocity;
    lane stiffness = kinematic_pressure(R(1.0), constants.sound_speed) * fluid.volume;
    lane artificial = constants.artificial_viscosity * fluid.density * fluid.volume * drag_of(wall.standoff);
    lane laminar = no_slip_gain(fluid.standoff, wall.standoff, fluid.twice_viscosity * fluid.volume);
    lane solved_shape = shape;
    if (sizes.viscous_solve != 0U)
        solved_shape = coupled_gradient(pair.closeness, constants.laplacian_scale,
                                        constants.coupling_scale / constants.gradient_scale);
    lane3 force = pressure_term(pair, shape, stiffness, wall.compression, fluid.compression) +
                  artificial_viscosity_term(pair, parting_rate(pair, shape, relative_velocity), artificial,
                                            constants.smoothing_length) +
                  laminar_viscosity_term(solved_shape, wall.solved_velocity - fluid.solved_velocity, laminar);
    return sum + lane4(force, R(0.0));
}

FN void finish(uint wall, real4 sum) {
    if (wall < sizes.first_body_wall) return;
    fields.wall_loads.at[wall - sizes.first_body_wall] =
        w_of(fields.midpoint.at[wall]) * constants.gradient_scale * sum;
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(fluid_items(sizes) + item, is_stepping(fields.tally), sizes.periodic != 0U);
}

END_PASS
