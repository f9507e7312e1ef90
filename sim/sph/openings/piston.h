// Include after PASS, since this uses its arguments.

// Puts an emitter's piston this far past its mouth. One on a moving body is put in its frame, from where
// place_walls takes it.
FN void put_piston(uint index, Emitter emitter, real stroke) {
    for (uint part = 0U; part < sizes.emitter_walls; ++part) {
        uint wall = openings.emitter_walls.at[index * sizes.emitter_walls + part];
        real3 place = real3(fields.wall_x.at[wall], fields.wall_y.at[wall], fields.wall_z.at[wall]) +
                      stroke * real3(emitter.direction);
        if (emitter.carrier == R(0.0)) {
            fields.wall_place.at[wall].position = place;
            fields.wall_slide.at[wall].velocity = real3(emitter.velocity);
        } else {
            real3 centre = real3(bodies.plans.at[uint(emitter.carrier) - 1U].drawn_centre);
            bodies.walls.at[wall - sizes.first_body_wall].arm = place - centre;
            bodies.walls.at[wall - sizes.first_body_wall].slide = real3(emitter.velocity);
        }
    }
}
