// Include in a pair pass that loads `properties`, after its Particle.

// A wall is of the same material as the particle that meets it.
FN lane own_if_wall(lane own, lane other, Particle neighbour) {
    return select(neighbour.is_fluid > R(0.5), other, own);
}

// 1 or 0.
FN lane is_same_fluid(Particle i, Particle j) {
    return select(abs(i.properties.material - j.properties.material) < R(0.5), j.is_fluid, R(0.0));
}

FN lane density_between(Particle i, Particle j) {
    return harmonic_mean(i.properties.density, own_if_wall(i.properties.density, j.properties.density, j));
}

FN lane share_between(Particle i, Particle j) {
    return own_share(i.properties.density, own_if_wall(i.properties.density, j.properties.density, j));
}

FN lane viscosity_between(Particle i, Particle j) {
    lane own = i.properties.viscosity;
    return pair_viscosity(own, own_if_wall(own, j.properties.viscosity, j), is_same_fluid(i, j));
}
