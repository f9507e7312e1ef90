// The fluid's force on each wetted wall particle of a body: the opposite of what the kick and the drift give
// it.
#include "sim/neighbours/lists.h"
#include "sim/physics/continuity.h"
#include "sim/physics/kernel.h"
#include "sim/physics/pressure.h"
#include "sim/physics/viscosity.h"

BEGIN_PASS(wall_loads)

struct Particle {
    lane3 position;
    lane compression;
    lane volume;
    lane3 velocity;
    lane standoff;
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
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle wall, Particle fluid, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane3 relative_velocity = wall.velocity - fluid.velocity;
    lane stiffness = kinematic_pressure(R(1.0), constants.sound_speed) * fluid.volume;
    lane artificial = constants.artificial_viscosity * fluid.volume * drag_of(wall.standoff);
    lane laminar = no_slip_gain(fluid.standoff, wall.standoff, constants.laminar_viscosity * fluid.volume);
    lane3 force = pressure_term(pair, shape, stiffness, wall.compression, fluid.compression) +
                  artificial_viscosity_term(pair, parting_rate(pair, shape, relative_velocity), artificial,
                                            constants.smoothing_length) +
                  laminar_viscosity_term(shape, relative_velocity, laminar);
    return sum + lane4(force, R(0.0));
}

FN void finish(uint wall, real4 sum) {
    if (wall < sizes.first_body_wall) return;
    fields.wall_loads.at[wall - sizes.first_body_wall] =
        w_of(fields.midpoint.at[wall]) * constants.gradient_scale * sum;
}

#include "sim/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group((sizes.row_slots + sizes.split_slots) * group_size + item, is_stepping(fields.tally),
                sizes.periodic != 0U);
}

END_PASS
