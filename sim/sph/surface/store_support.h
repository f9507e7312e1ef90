// Part of the survey: what fills a particle's kernel, whether fluid, solid or air.

// Over a plane, Σ A W n·y is the height times |Σ A W n|.
FN real shortfall_of(WallTotal walls) {
    real push = constants.spacing * length(walls.minus_gradient);
    return push > R(0.1) ? share_shortfall(dot(walls.squares, real3(R(1.0))) / push) : R(0.0);
}

// It also moves the free surface. `steepness` is |∇σ|.
FN Support find_support(uint particle, Total total, WallTotal walls, real steepness) {
    real compression = softness_of(particle) * fields.state.at[particle].compression;
    // In a gap that closes, the solids can seem to fill the kernel.
    real solid_share = clamp(walls.solid_share, R(0.0), R(0.85));
    // As if the kernel were filled with the particle's own kind.
    real packing = uniform_value(packing_of(load_particle(entries_for(particle))));
    real shepard = packing * (constants.shepard_scale * total.shepard + solid_share);
    real slope = constants.smoothing_length * steepness;

    real near_outlet = has(feature_heterogeneous) ? fields.properties.at[particle].near_outlet : R(0.0);
    bool is_at_outlet = near_outlet > R(0.0);
    if (has(feature_heterogeneous)) fields.outlet_share.at[particle] = real(is_at_outlet);
    // The gaps that a pump leaves as it takes particles are no cavities, or it would lose its prime.
    bool is_torn = shepard < torn_shepard && near_outlet >= R(0.0);
    real exposure = is_at_outlet || is_torn ? R(1.0) : exposure_from(constants.shepard_scale * total.surface);
    // No empty space comes in through an outlet that presses on the fluid, or has fluid behind it.
    bool is_sealed = is_at_outlet && (fields.ambient.at[particle].compression > R(0.0) ||
                                      fields.ambient.at[particle].is_submerged > R(0.0));
    fields.next_immersion.at[particle] =
        R(1.0) - real(!is_sealed) * exposure *
                     lack_of_neighbours(shepard / max(R(1.0) + compression, thinnest_gas), slope);
    real mixing =
        mixing_of(slope, sqrt(total.squared_speed / total.shepard) / max(constants.flow_speed, R(1.0e-20)),
                  has(feature_implicit_pressure));
    // The circulation that this prevents is driven under a free surface, and a real viscosity damps it.
    mixing *= real(has(feature_free_surface)) * (R(1.0) - exposure) * (R(1.0) - laminar_share_of(particle));
    real3 squares = constants.gradient_scale * (total.squares + total.light_squares) + walls.squares;
    real trace = dot(squares, real3(R(1.0))) / constants.dimensions + solid_share;
    if (has(feature_thin_walls)) trace += fields.shadow.at[particle].shepard;
    real overseen = (R(1.0) - exposure) * false_crowding(shepard, trace, compression, constants.dimensions);
    real source = volume_source(shepard, exposure * most_air(slope) + shortfall_of(walls), overseen,
                                compression, mixing, softness_of(particle) * constants.most_suction);
    return Support(max(R(1.0) - solid_share, least_open_share), exposure,
                   exposure * likely_air(shepard, slope),
                   constants.flow_speed / constants.smoothing_length * source);
}

// What a stream's shear adds to the inverse of the second moment. It is known even by the air.
FN real3x3 find_lean(uint particle, real3x3 moment, real unevenness) {
    if (!is_stream()) return real3x3(R(0.0));
    return weight_share(particle) * trust_in(unevenness) *
           shear_across(inverse_moment(moment, constants.dimensions), downwards());
}

// Gives the inverse of the second moment, which is taken to be 1 by the air, or among sparse particles. The
// kick's sum for the pressure gradient is multiplied by it and by the air's lean, over the open share.
FN real3x3 find_correction(uint particle, real3x3 moment, real unevenness, real3x3 lean, Support support) {
    real trust = (R(1.0) - support.exposure) * trust_in(unevenness);
    real3x3 inverse = trust * inverse_moment(moment, constants.dimensions) + real3x3(R(1.0) - trust);
    real3x3 stored = (inverse + support.exposure * lean) / support.open_share;
    fields.diagonal.at[particle] = Diagonal(real3(stored[0].x, stored[1].y, stored[2].z), trust);
    fields.off_diagonal.at[particle] = real4(stored[1].z, stored[2].x, stored[0].y, R(0.0));
    return inverse;
}
