// Include in a pass that reads `ambient`. A river hangs on a slope of one in a thousand, and so feels errors
// by the air that other flows do not.

FN bool is_stream() {
    return has(feature_rough_walls) && has(feature_free_surface) &&
           constants.surface_compression > R(1.0e-20);
}

FN real3 downwards() {
    return normalize(real3(constants.hydrostatic_slope) / constants.surface_compression);
}

// How much of the pressure by the air is from weight. The rest is from surface tension, and locks nothing.
FN real weight_share(uint particle) {
    if (!has(feature_surface_tension)) return R(1.0);
    return R(1.0) -
           uniform_value(capillary_share(fields.ambient.at[particle].tension,
                                         constants.smoothing_length * constants.surface_compression));
}
