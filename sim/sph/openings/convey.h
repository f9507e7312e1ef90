// Moves an emitter's wall particles through the step, ahead of the drift.
#include "sim/particles/arguments.h"

BEGIN_PASS(convey)

#include "sim/sph/openings/emitter_ghosts.h"

FN void run(uint index) {
    if (!is_stepping(fields.tally)) return;
    Clock clock = fields.clock.at[0];
    real before_end = clock.remaining + R(0.5) * clock.step;
    real3 velocity = real3(fields.emitter_velocities.at[2U * index] -
                           before_end * fields.emitter_velocities.at[2U * index + 1U]);
    Emitter emitter = fields.emitters.at[index];
    real way = clock.step * dot(velocity, real3(emitter.direction));
    emitter.lead += way;
    fields.emitters.at[index].lead = emitter.lead;
    for (uint layer = 0U; layer < sizes.emitter_walls; ++layer) {
        uint wall = wall_of(index, layer);
        real3 place = place_of(emitter, layer);
        fields.velocity.at[wall] = real4(velocity, R(0.0));
        fields.kicked.at[wall] = real4(velocity, w_of(fields.kicked.at[wall]));
        fields.midpoint.at[wall] =
            real4(place - R(0.5) * way * real3(emitter.direction), w_of(fields.midpoint.at[wall]));
        fields.position.at[wall] = real4(place, w_of(fields.position.at[wall]));
    }
    atomic_raise(fields.tally.at[0].speed_bits, float_bits(length(velocity)));
}

END_PASS
