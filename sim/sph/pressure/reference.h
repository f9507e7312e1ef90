// Include in a pair pass that loads `state`, `support`, `diagonal` and `ambient`, after its Particle.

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
    return has(feature_heterogeneous) ? sheltered + i.ambient.compression : sheltered;
}

// What the kick multiplies its sum for the pressure gradient by.
FN real3x3 correction_of(uint particle) {
    return symmetric_matrix(fields.diagonal.at[particle].diagonal, real3(fields.off_diagonal.at[particle]));
}
