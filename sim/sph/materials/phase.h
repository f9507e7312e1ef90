// Include in a pair pass that loads `properties`, after its Particle.

// 1 or 0.
FN lane is_same_fluid(Particle i, Particle j) {
    return select(abs(i.properties.material - j.properties.material) < R(0.5), R(1.0), R(0.0));
}

// The other fluid's normal and curvature are those of the particle's own, reversed.
FN lane side_of(Particle i, Particle j) {
    return R(2.0) * is_same_fluid(i, j) - R(1.0);
}

FN lane density_between(Particle i, Particle j) {
    return harmonic_mean(i.properties.density, j.properties.density);
}

FN lane share_between(Particle i, Particle j) {
    return own_share(i.properties.density, j.properties.density);
}

FN lane viscosity_between(Particle i, Particle j) {
    return harmonic_mean(i.properties.viscosity, j.properties.viscosity);
}
