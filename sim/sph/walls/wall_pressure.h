// Gives each wetted wall particle the pressure that holds the fluid beside it: a Shepard filter of the
// fluid's own, continued hydrostatically, and no suction if there is air to let in (Adami, Hu and Adams
// 2012).
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/pressure/pressure.h"

BEGIN_PASS(wall_pressure)
PAIRS_OF(walls)
READS(wall_motion properties)
WRITES(state midpoint)
VARIANTS(periodic driven_walls heterogeneous)

struct Particle {
    lane3 position;
    lane excess;
    lane3 acceleration;
    lane density;
};

FN Particle load(Entries entries) {
    StateLanes state = GATHER(state, entries);
    Particle particle;
    particle.position = state.position;
    particle.excess =
        excess_compression(state.compression, state.position, real3(constants.hydrostatic_slope));
    particle.acceleration =
        has(feature_driven_walls) ? GATHER(wall_motion, entries).acceleration : lane3(R(0.0));
    particle.density = has(feature_heterogeneous) ? GATHER(properties, entries).density : lane(R(1.0));
    return particle;
}

#define SUMS(SUM) SUM(lane, excess) SUM(lane, weight)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle wall, Particle fluid, Pair pair) {
    lane weight = wendland_quintic(pair.closeness);
    lane excess = fluid.excess;
    if (has(feature_heterogeneous))
        excess -= (R(1.0) - fluid.density) * dot(lane3(real3(constants.hydrostatic_slope)), pair.offset);
    // A wall's acceleration counts against gravity.
    if (has(feature_driven_walls))
        excess -= fluid.density * dot(wall.acceleration, pair.offset) *
                  (R(1.0) / kinematic_pressure(R(1.0), constants.sound_speed));
    sums.excess += weight * excess;
    sums.weight += weight;
}

FN void finish(uint wall, Total total) {
    real compression = R(0.0);
    if (total.weight > R(0.0)) {
        real3 slope = real3(constants.hydrostatic_slope);
        compression =
            compression_from_excess(total.excess / total.weight, fields.state.at[wall].position, slope);
        if (has(feature_free_surface)) compression = max(compression, -constants.most_suction);
    }
    fields.state.at[wall].compression = compression;
    fields.midpoint.at[wall].volume = uniform_value(relative_volume(compression));
}

FN bool is_due() {
    return has(feature_heterogeneous) ? is_forcing() : is_stepping();
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
