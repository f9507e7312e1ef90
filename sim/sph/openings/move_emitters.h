// Moves the inlets' emitters through the step.

PASS(move_emitters)
ITEMS(sizes.pistons)

FN void run(uint index) {
    // In pitches. A pump that has run dry owes no more than this.
    const real most_owed = R(3.0);
    if (!is_stepping()) return;
    Emitter emitter = openings.emitters.at[index];
    openings.emitters.at[index].lead = max(
        emitter.lead + time_step() * dot(emitter.velocity, emitter.direction), -most_owed * emitter.pitch);
    atomic_raise(control.tally.at[0].speed_bits, float_bits(length(emitter.velocity)));
}
