// A pair pass includes this among its functions.

struct Matter {
    lane is_fluid;
    lane density;
    lane viscosity;
    lane material;
};

// A plain scene has no such array.
FN Matter load_matter(Entries entries, bool is_stored) {
    lane4 stored = is_stored ? gather(fields.matter, entries) : lane4(R(1.0));
    Matter matter;
    matter.is_fluid = select(index_below(entries, sizes.first_wall), R(1.0), R(0.0));
    matter.density = stored.x;
    matter.viscosity = stored.y;
    matter.material = stored.z;
    return matter;
}

// A wall is of the same stuff as the particle that meets it.
FN lane as_met(lane own, lane other, Matter neighbour) {
    return select(neighbour.is_fluid > R(0.5), other, own);
}

// 1 for fluid of the same material, and else 0.
FN lane is_kin(Matter i, Matter j) {
    return select(abs(i.material - j.material) < R(0.5), j.is_fluid, R(0.0));
}

FN lane density_between(Matter i, Matter j) {
    return harmonic_mean(i.density, as_met(i.density, j.density, j));
}

FN lane share_between(Matter i, Matter j) {
    return own_share(i.density, as_met(i.density, j.density, j));
}

FN lane viscosity_between(Matter i, Matter j) {
    return pair_viscosity(i.viscosity, as_met(i.viscosity, j.viscosity, j), is_kin(i, j));
}
