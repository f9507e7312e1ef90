// Include in a pass that loads `properties` and `stiffening`, after its Particle.

// The pair's entry in the matrix, negated. It is the same from either side, to the last bit.
FN lane coupling_between(Particle i, Particle j, lane closeness) {
    lane coupling = constants.coupling_scale * coupling_shape(closeness);
    if (has(feature_implicit_viscosity) && is_solving_viscosity()) {
        lane viscosity = harmonic_mean(min(i.properties.viscosity, j.properties.viscosity),
                                       max(i.properties.viscosity, j.properties.viscosity));
        return coupling * (time_step() * constants.laplacian_scale) * viscosity *
               max(i.stiffening, j.stiffening);
    }
    return has(feature_mixture) ? coupling * inverse_mean_density(i.properties.density, j.properties.density)
                                : coupling;
}
