// Include after PASS, since these use its arguments.

FN real density_of(uint particle) {
    return has(feature_heterogeneous) ? fields.properties.at[particle].density : R(1.0);
}

FN real material_of(uint particle) {
    return has(feature_heterogeneous) ? fields.properties.at[particle].material : real(sizes.first_material);
}

FN real temperature_of(uint particle) {
    return has(feature_thermal) ? fields.heat.at[particle].temperature : room_temperature;
}

// The dynamic one, at this shear rate.
FN real viscosity_at_rate(uint particle, real rate) {
    if (!has(feature_heterogeneous)) return constants.viscosity;
    MaterialLaw law = tables.material_laws.at[uint(material_of(particle))];
    return viscosity_of(law, rate, temperature_of(particle), constants.mixing_length);
}
