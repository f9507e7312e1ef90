// Include in a pair pass that loads `state` and `added_softness`, after its Particle.

// How much closer a gas's particles are than those of a liquid at its pressure. Without this they would match
// neither the walls nor the liquid beside them.
FN lane packing_of(Particle particle) {
    if (!has(feature_mixture)) return lane(R(1.0));
    return max(R(1.0) + particle.added_softness * particle.state.compression, thinnest_gas);
}

// V / V0
FN lane volume_of(Particle particle) {
    lane compression = particle.state.compression;
    return relative_volume(has(feature_mixture) ? compression + (packing_of(particle) - R(1.0))
                                                : compression);
}
