// Part of the survey: where a particle is to be shifted.

FN real3 find_shift(uint particle, Total total, real3 minus_gradient, real unevenness, real exposure) {
    real travel = control.clock.at[0].slow_span * sqrt(total.squared_speed / total.shepard);
    real3 normal = has(feature_surface_tension) ? fields.normal.at[particle].direction : real3(R(0.0));
    real3 shift =
        shift_from(minus_gradient, travel, constants.smoothing_length) +
        (R(1.0) - exposure) * travel * nudge_of(fields.id.at[particle], unevenness, constants.dimensions);
    return shift_near_surface(shift, exposure, normal) +
           exposure * shift_apart(total.crowding, travel / constants.spacing);
}

// The particle gains the velocity that the strain gives its new place, or shifts would mix momentum as eddies
// do. The rotation's part is left out, since it would slow a spinning fluid.
FN void store_shift(uint particle, real3 shift, real3x3 strain_rate, real open_share) {
    fields.shift.at[particle] = real4(shift, R(0.0));
    real density = has(feature_heterogeneous) ? fields.properties.at[particle].density : R(1.0);
    real share =
        fields.diagonal.at[particle].is_surrounded * unmixing_share(laminar_share_of(particle), open_share);
    real span = max(control.clock.at[0].slow_span, R(1.0e-20));
    fields.viscous_force.at[particle] += real4(density * share / span * (strain_rate * shift), R(0.0));
}
