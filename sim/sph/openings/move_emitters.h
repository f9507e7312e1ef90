// Moves the emitters through the step.

PASS(move_emitters)
ITEMS(sizes.emitters)

FN void run(uint index) {
    if (!is_stepping()) return;
    Emitter emitter = openings.emitters.at[index];
    openings.emitters.at[index].lead += time_step() * dot(emitter.velocity, emitter.direction);
    atomic_raise(control.tally.at[0].speed_bits, float_bits(length(emitter.velocity)));
}
