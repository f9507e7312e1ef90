// Gives the inlets' emitters their velocity over the coming step, and puts their pistons where they are at
// its start.

PASS(place_pistons)
ITEMS(sizes.pistons)
READS(wall_x wall_y wall_z)
WRITES(wall_place wall_slide)

#include "sim/sph/openings/piston.h"

FN void run(uint index) {
    if (!is_predicting()) return;
    Clock clock = control.clock.at[0];
    real before_end = clock.remaining + (has(feature_solve) ? R(-0.5) : R(0.5)) * clock.step;
    real4 velocity = openings.emitter_velocities.at[2U * index] -
                     before_end * openings.emitter_velocities.at[2U * index + 1U];
    openings.emitters.at[index].velocity = velocity;
    Emitter emitter = openings.emitters.at[index];
    // A pump's piston waits for a particle that is late.
    put_piston(index, emitter, max(emitter.lead, -emitter.pitch) + R(0.5) * emitter.pitch);
}
