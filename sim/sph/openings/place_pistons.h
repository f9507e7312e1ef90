// Gives the inlets' emitters their velocity over the coming step, and puts their pistons where they are at
// its start. Those on a moving body are put in its frame, from where place_walls takes them.

PASS(place_pistons)
ITEMS(sizes.pistons)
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
    // A pump's piston waits for a particle that is late.
    real stroke = max(emitter.lead, -emitter.pitch) + R(0.5) * emitter.pitch;
    for (uint part = 0U; part < sizes.emitter_walls; ++part) {
        uint wall = openings.emitter_walls.at[index * sizes.emitter_walls + part];
        real3 place = real3(fields.wall_x.at[wall], fields.wall_y.at[wall], fields.wall_z.at[wall]) +
                      stroke * real3(emitter.direction);
        if (emitter.carrier == R(0.0)) {
            fields.wall_place.at[wall].position = place;
            fields.wall_slide.at[wall].velocity = real3(velocity);
        } else {
            real3 centre = real3(bodies.plans.at[uint(emitter.carrier) - 1U].drawn_centre);
            bodies.walls.at[wall - sizes.first_body_wall].arm = place - centre;
            bodies.walls.at[wall - sizes.first_body_wall].slide = real3(velocity);
        }
    }
}
