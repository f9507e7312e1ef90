// Include in a pair pass that loads `state`, `support`, `outlet_share`, `diagonal`, `properties` and
// `ambient`, after its Particle.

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
    // Under suction a gap opens, as if air had found it. But none comes by a pump.
    lane unexposed = R(1.0) - i.support.exposure;
    sheltered = select(i.properties.near_outlet < lane(R(0.0)),
                       min(sheltered, unexposed * i.state.compression), sheltered);
    // A gas never pulls, and is so light that any steady pressure that was left over would churn it.
    lane of_gas = unexposed * min(i.state.compression, lane(most_steady)) +
                  i.diagonal.is_surrounded * max(i.state.compression - most_steady, R(0.0));
    sheltered = select(i.properties.density < lane(densest_air(constants)), of_gas, sheltered);
    return sheltered + i.outlet_share * i.ambient.compression;
}

// What the kick multiplies its sum for the pressure gradient by.
FN real3x3 correction_of(uint particle) {
    return symmetric_matrix(fields.diagonal.at[particle].diagonal, real3(fields.off_diagonal.at[particle]));
}
