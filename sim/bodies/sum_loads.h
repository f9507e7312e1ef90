// Adds up the force and the torque on a few of a body's elements. It clears them, since a dry one gets none.
#include "sim/bodies/seepage.h"
#include "sim/sph/pressure/pressure.h"

PASS(sum_loads)
ITEMS(sizes.load_shares)
READS(wall_place wall_face wall_is_own)

FN void run(uint share) {
    if (!is_stepping()) return;
    uint begin = bodies.share_starts.at[share];
    uint end = bodies.share_starts.at[share + 1U];
    uint body = uint(bodies.walls.at[begin].body);
    real4 orientation = bodies.states.at[body].orientation;
    // Each with its drag, in the last place.
    real4 force = real4(R(0.0));
    real4 torque = real4(R(0.0));
    real4 rim = real4(R(0.0));
    for (uint wall = begin; wall < end; ++wall) {
        if (has(feature_ranks) && fields.wall_is_own.at[sizes.first_body_wall + wall] == R(0.0)) continue;
        WallLoad load = bodies.wall_loads.at[wall];
        Wetting wetting = bodies.wettings.at[wall];
        real3 arm = turned(orientation, bodies.walls.at[wall].arm);
        real area = fields.wall_place.at[sizes.first_body_wall + wall].area / constants.particle_volume;
        if (wetting.cover != R(0.0)) {
            real weight = dot(real3(constants.hydrostatic_slope), arm);
            real compression = compression_in_gap(bodies.states.at[body].seep_head,
                                                  bodies.states.at[body].seep_density, weight);
            real seeping =
                max(wetting.cover, R(0.0)) * (R(1.0) - wetting.share) * bodies.states.at[body].seep_share;
            load.force -= kinematic_pressure(seeping * area * compression, constants.sound_speed) *
                          fields.wall_face.at[sizes.first_body_wall + wall].normal;
            if (wetting.cover < R(0.0))
                rim -= wetting.cover * area * rim_sums(wetting, weight, compression > R(0.0));
        }
        if (dot(load.force, load.force) * area > R(0.0))
            bodies.wall_stresses.at[wall] +=
                real4(time_step() / area * turned_back(orientation, load.force), R(0.0));
        force += real4(load.force, load.drag);
        torque += real4(cross(arm, load.force), dot(arm, arm) * load.drag);
    }
    for (uint wall = begin; wall < end; ++wall) {
        bodies.wall_loads.at[wall] = WallLoad(real3(R(0.0)), R(0.0));
        bodies.wettings.at[wall] = Wetting(R(0.0), R(0.0), R(0.0), R(0.0));
    }
    bodies.load_shares.at[load_sums * share] = force;
    bodies.load_shares.at[load_sums * share + 1U] = torque;
    bodies.load_shares.at[load_sums * share + 2U] = rim;
}
