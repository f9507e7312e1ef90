// The drift of the leapfrog step: the new velocities compress and move the fluid.
#include "sim/core/compensated_sum.h"
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/volume.h"

PASS(drift)
PAIRS_OF(fluid, is_stepping())
READS(
    midpoint kicked diffusion support properties ambient shadow shadow_motion wall_place wall_face wall_slide)
WRITES(state velocity position_remainder compression_lead compression_gain last_curvature)
VARIANTS(moving_walls heterogeneous periodic mixture)

#define LOADS(LOAD) \
    LOAD(Midpoint, midpoint) LOAD(Vector, kicked) LOAD(Support, support) LOAD(Properties, properties)
DECLARE_PARTICLE(midpoint)
#define SUMS(SUM) SUM(lane, divergence) SUM(lane, lightness)
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Slide, wall_slide)
DECLARE_ELEMENT
#define WALL_SUMS(SUM) SUM(lane, divergence)
DECLARE_WALL_SUMS

#include "sim/sph/leapfrog/move_particle.h"
#include "sim/sph/materials/phase.h"
#include "sim/sph/materials/softness.h"
#include "sim/sph/surface/suction.h"
#include "sim/sph/walls/elements.h"
#include "sim/sph/walls/shadow.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane parting = parting_rate(pair, wendland_cubic(pair.closeness), i.kicked - j.kicked);
    if (has(feature_mixture)) {
        parting *= share_between(i, j);
        sums.lightness +=
            wendland_cubic(pair.closeness) * pair.distance_squared * (R(1.0) - share_between(i, j));
    }
    sums.divergence += j.midpoint.volume * parting;
}

// The element is half a step on too.
FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    if (has(feature_moving_walls) || (has(feature_heterogeneous) && sizes.pistons != 0U))
        pair = moved_on(pair, lane(R(-0.5) * time_step()) * element.wall_slide.velocity,
                        constants.inverse_support);
    sums.divergence +=
        wall_parting_rate(wall_weight(wall_kernel(), pair, wet_area_of(element, pair, i.support.exposure)),
                          i.kicked - element.wall_slide.velocity, element.wall_face.normal);
}

// Spray and the surface take no spare stiffness, which would harden their impacts.
FN real lead_after(uint particle, real change, real lightness) {
    if (!has(feature_mixture) || softness_of(particle) > R(1.0)) return acoustic_damping * change;
    real own_sound = constants.sound_speed / sqrt(fields.properties.at[particle].density);
    real slowness = constants.signal_speed / own_sound;
    return next_lead(fields.compression_lead.at[particle], change, slowness * slowness - R(1.0),
                     clamp(R(1.0) - R(10.0) * lightness, R(0.0), R(1.0)),
                     time_step() * own_sound / constants.smoothing_length);
}

FN real compressed(uint particle, real compression, real divergence, real lightness) {
    Support support = fields.support.at[particle];
    real softness = softness_of(particle);
    real diffusion = fields.diffusion.at[particle];
    if (has(feature_mixture)) {
        support.volume_source *= hold_among(lightness);
        divergence /= stiffening_among(lightness);
        // It goes with the fluid's own sound speed.
        diffusion /= sqrt(softness * fields.properties.at[particle].density);
    }
    real before = compression - fields.compression_lead.at[particle];
    real after =
        before + time_step() * compression_rate(max(softness * before, thinnest_gas - R(1.0)),
                                                divergence / (softness * softened(support.open_share)),
                                                diffusion);
    after = with_volume_kept(vented(particle, after), time_step() * support.volume_source / softness,
                             support.exposure, cohesion_of(particle));
    after = uncrushed(without_suction(particle, after), support.open_share);
    real lead = lead_after(particle, after - before, lightness);
    fields.compression_lead.at[particle] = lead;
    if (has(feature_held_compression)) fields.compression_gain.at[particle] += after + lead - compression;
    return after + lead;
}

FN void finish(uint particle, Total total, WallTotal walls) {
    State state = fields.state.at[particle];
    real3 velocity = real3(fields.kicked.at[particle]);
    real divergence = constants.gradient_scale * total.divergence + walls.divergence +
                      shadow_parting_rate(particle, velocity);
    state.compression =
        compressed(particle, state.compression, divergence, constants.divergence_scale * total.lightness);
    move_particle(particle, state, velocity, R(1.0));
}
