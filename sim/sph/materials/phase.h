// A pair pass includes this among its functions.

struct Phase {
    lane is_fluid;
    lane density;
    lane viscosity;
    lane material;
};

FN Phase load_phase(Entries entries) {
    Phase phase;
    phase.is_fluid = select(index_below(entries, sizes.fluid.end), R(1.0), R(0.0));
    phase.density = R(1.0);
    phase.viscosity = R(1.0);
    phase.material = R(1.0);
    if (!has(feature_heterogeneous)) return phase;
    PropertiesLanes properties = GATHER(properties, entries);
    phase.density = properties.density;
    phase.viscosity = properties.viscosity;
    phase.material = properties.material;
    return phase;
}

// A wall is of the same material as the particle that meets it.
FN lane as_met(lane own, lane other, Phase neighbour) {
    return select(neighbour.is_fluid > R(0.5), other, own);
}

// 1 for fluid of the same material, and else 0.
FN lane is_same_fluid(Phase i, Phase j) {
    return select(abs(i.material - j.material) < R(0.5), j.is_fluid, R(0.0));
}

FN lane density_between(Phase i, Phase j) {
    return harmonic_mean(i.density, as_met(i.density, j.density, j));
}

FN lane share_between(Phase i, Phase j) {
    return own_share(i.density, as_met(i.density, j.density, j));
}

FN lane viscosity_between(Phase i, Phase j) {
    return pair_viscosity(i.viscosity, as_met(i.viscosity, j.viscosity, j), is_same_fluid(i, j));
}
