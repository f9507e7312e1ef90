// Gives each wetted wall particle the pressure that holds the fluid beside it: a Shepard filter of the
// fluid's own, continued hydrostatically, and no suction if there is air to let in (Adami, Hu and Adams
// 2012).
#include "sim/core/kernel.h"
#include "sim/sph/pressure/pressure.h"

PASS(wall_pressure)
PAIRS_OF(walls, has(feature_heterogeneous) ? is_forcing() : is_stepping())
READS(wall_motion properties)
WRITES(state midpoint)
VARIANTS(periodic driven_walls heterogeneous)

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(WallMotion, wall_motion)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, excess) SUM(lane, weight)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle wall, Particle fluid, Pair pair) {
    lane weight = wendland_quintic(pair.closeness);
    real3 slope = real3(constants.hydrostatic_slope);
    lane density = has(feature_heterogeneous) ? fluid.properties.density : lane(R(1.0));
    lane excess = excess_compression(fluid.state.compression, fluid.position, slope);
    if (has(feature_heterogeneous)) excess -= (R(1.0) - density) * dot(lane3(slope), pair.offset);
    // A wall's acceleration counts against gravity.
    if (has(feature_driven_walls))
        excess -= density * dot(wall.wall_motion.acceleration, pair.offset) *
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
