// The variants of wall_pressure include this.

struct Particle {
    lane3 position;
    lane excess;
    lane3 acceleration;
    lane density;
};

FN Particle load(Entries entries) {
    lane4 state = gather(fields.position, entries);
    Particle particle;
    particle.position = lane3(state);
    particle.excess = excess_compression(state.w, particle.position, real3(constants.hydrostatic_slope));
    particle.acceleration = walls_move() ? lane3(gather(fields.acceleration, entries)) : particle.position;
    particle.density = is_rich() ? gather(fields.matter, entries).x : lane(R(1.0));
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle wall, Particle fluid, Pair pair) {
    lane weight = wendland_quintic(pair.closeness);
    lane excess = fluid.excess;
    if (is_rich())
        excess -= (R(1.0) - fluid.density) * dot(lane3(real3(constants.hydrostatic_slope)), pair.offset);
    if (walls_move())
        excess -= fluid.density * dot(wall.acceleration, pair.offset) *
                  (R(1.0) / kinematic_pressure(R(1.0), constants.sound_speed));
    return sum + lane4(weight * excess, R(0.0), R(0.0), weight);
}

FN void finish(uint wall, real4 sum) {
    real compression = R(0.0);
    if (sum.w > R(0.0)) {
        real3 position = real3(fields.position.at[wall]);
        real3 slope = real3(constants.hydrostatic_slope);
        compression = compression_from_excess(sum.x / sum.w, position, slope);
        if (sizes.free_surface != 0U) compression = max(compression, -constants.most_suction);
    }
    fields.position.at[wall].w = compression;
    fields.midpoint.at[wall].w = uniform_value(relative_volume(compression));
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(fluid_items(sizes) + item, is_rich() ? is_forcing(fields.tally) : is_stepping(fields.tally),
                is_periodic());
}
