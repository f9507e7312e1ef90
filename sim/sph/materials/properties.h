// A pass includes this among its functions.

// A particle's shear rate, viscosity, temperature and material. The pass `strain` has left the first.
FN real4 properties_of(uint particle, bool has_rate) {
    real rate = has_rate ? fields.diffusion.at[particle] : R(0.0);
    if (sizes.rich == 0U)
        return real4(rate, R(0.5) * constants.laminar_viscosity, room_temperature,
                     real(sizes.first_material));
    real4 matter = fields.matter.at[particle];
    real material = matter.z;
    real temperature = sizes.thermal != 0U ? fields.heat.at[particle].x : room_temperature;
    MaterialLaw law = fields.material_laws.at[uint(material)];
    return real4(rate, viscosity_of(law, rate, temperature, constants.mixing_length), temperature, material);
}
