// Moves an emitter's wall particles through the step, ahead of the drift.

PASS(move_emitters)
ITEMS(sizes.emitters)
WRITES(state velocity kicked midpoint)

#include "sim/sph/openings/emitter_walls.h"

FN void run(uint index) {
    if (!is_stepping()) return;
    Clock clock = control.clock.at[0];
    real before_end = clock.remaining + R(0.5) * clock.step;
    real3 velocity = real3(openings.emitter_velocities.at[2U * index] -
                           before_end * openings.emitter_velocities.at[2U * index + 1U]);
    Emitter emitter = openings.emitters.at[index];
    real way = clock.step * dot(velocity, real3(emitter.direction));
    emitter.lead += way;
    openings.emitters.at[index].lead = emitter.lead;
    for (uint layer = 0U; layer < sizes.emitter_walls; ++layer) {
        uint wall = wall_of(index, layer);
        real3 place = place_of(emitter, layer);
        fields.velocity.at[wall] = real4(velocity, R(0.0));
        fields.kicked.at[wall].velocity = velocity;
        fields.midpoint.at[wall].position = place - R(0.5) * way * real3(emitter.direction);
        fields.state.at[wall].position = place;
    }
    atomic_raise(control.tally.at[0].speed_bits, float_bits(length(velocity)));
}
