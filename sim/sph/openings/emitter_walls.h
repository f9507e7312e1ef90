// Include after PASS, since these use its arguments.

FN uint wall_of(uint emitter, uint layer) {
    return sizes.walls.first + openings.emitter_walls.at[emitter * sizes.emitter_walls + layer];
}

FN real3 place_of(Emitter emitter, uint layer) {
    return real3(emitter.mouth) + (emitter.lead - real(layer) * emitter.pitch) * real3(emitter.direction);
}
