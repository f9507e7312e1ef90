// Between the kick and the drift, which makes the move: it is added to what the position is owed.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/walls/impenetrable.h"

#include "sim/sph/terms/shifting.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(shift)

struct Particle {
    lane3 position;
    lane volume;
};

FN Particle load(Entries entries) {
    lane4 midpoint = gather(fields.midpoint, entries);
    Particle particle;
    particle.position = lane3(midpoint);
    particle.volume = midpoint.w;
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    real kernel_at_spacing = wendland_shape(constants.spacing * constants.inverse_support);
    lane gain = close_pair_gain(i.volume, sizes.pressed != 0U);
    return sum + lane4(crowding_term(pair, shape, j.volume, kernel_at_spacing, gain),
                       fullness_term(pair, shape, j.volume));
}

#include "sim/sph/walls/solids.h"

FN void finish(uint particle, real4 unscaled) {
    Clock clock = fields.clock.at[0];
    real4 sum = constants.gradient_scale * unscaled;
    real3 shift = shift_from(real3(sum), clock.step * clock.speed, constants.smoothing_length);
    bool is_exposed =
        sizes.free_surface != 0U || (sizes.outlets != 0U && w_of(fields.matter.at[particle]) > R(0.0));
    real3 normal = sizes.tension != 0U ? real3(fields.normals.at[particle]) : real3(R(0.0));
    real fullness = constants.fullness_scale * unscaled.w;
    if (is_exposed) shift = shift_near_surface(shift, fullness, normal);
    real3 kicked = real3(fields.kicked.at[particle]);
    real3 allowed =
        passage_from(real3(fields.position.at[particle]), kicked + shift / clock.step, true, blows_of(R(0.0)))
            .velocity;
    fields.remainder.at[particle] += real4(clock.step * (allowed - kicked), R(0.0));
    real rate = refilling_rate(fullness, is_exposed, clock.speed / constants.smoothing_length);
    bool is_sealed = sizes.free_surface + sizes.outlets == 0U;
    if (is_sealed || sizes.pressed != 0U) {
        rate += compression_by_shift(allowed - kicked, real3(sum), w_of(fields.position.at[particle]),
                                     sizes.free_surface != 0U);
    }
    fields.diffusion.at[particle] += rate;
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_stepping(fields.tally), sizes.periodic != 0U);
}

END_PASS
