// Include in a pair pass that loads `state`, `support`, `diagonal`, `properties` and `ambient`, after its
// Particle.

// Pressure is taken against this. By the air or an outlet it is theirs, so missing neighbours add nothing.
FN lane reference_compression(Particle i) {
    lane sheltered =
        i.diagonal.is_surrounded * sheltered_reference(i.state.compression, constants.surface_compression);
    // Where the particles are uneven, they close the gaps at no more than the flow's speed. But what is over
    // any steady compression is a squeeze, and must push back, or particles in a slit would chase each other.
    const real most_steady = R(0.01);
    real mach = constants.flow_speed / constants.sound_speed;
    sheltered = max(
        sheltered, (R(1.0) - i.support.exposure) * min(i.state.compression - mach * mach, lane(most_steady)));
    if (!has(feature_heterogeneous)) return sheltered;
    // Under suction a gap opens, as if air had found it. But none comes by a pump, and a gas never pulls.
    lane unpulled = min(sheltered, (R(1.0) - i.support.exposure) * i.state.compression);
    sheltered = select(i.properties.near_outlet < lane(R(0.0)), unpulled, sheltered);
    sheltered = select(i.properties.density < lane(R(1.001) * constants.atmosphere.w), unpulled, sheltered);
    return sheltered + i.ambient.compression;
}

// What the kick multiplies its sum for the pressure gradient by.
FN real3x3 correction_of(uint particle) {
    return symmetric_matrix(fields.diagonal.at[particle].diagonal, real3(fields.off_diagonal.at[particle]));
}
