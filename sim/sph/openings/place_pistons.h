// Gives the emitters their velocity over the coming step, and puts their pistons where they are at its start.

PASS(place_pistons)
ITEMS(sizes.emitters)
READS(wall_x wall_y wall_z)
WRITES(wall_place wall_slide)

FN void run(uint index) {
    if (!is_predicting()) return;
    Clock clock = control.clock.at[0];
    real before_end = clock.remaining + (has(feature_solve) ? R(-0.5) : R(0.5)) * clock.step;
    real4 velocity = openings.emitter_velocities.at[2U * index] -
                     before_end * openings.emitter_velocities.at[2U * index + 1U];
    openings.emitters.at[index].velocity = velocity;
    Emitter emitter = openings.emitters.at[index];
    for (uint part = 0U; part < sizes.emitter_walls; ++part) {
        uint wall = openings.emitter_walls.at[index * sizes.emitter_walls + part];
        real3 drawn = real3(fields.wall_x.at[wall], fields.wall_y.at[wall], fields.wall_z.at[wall]);
        fields.wall_place.at[wall].position =
            drawn + (emitter.lead + R(0.5) * emitter.pitch) * real3(emitter.direction);
        fields.wall_slide.at[wall].velocity = real3(velocity);
    }
}
