// Include after PASS, since this uses its arguments.

// Suction gives way where air can reach, down to an outlet's, or to a concave surface's Laplace pressure.
FN real without_suction(uint particle, real compression) {
    real least = -constants.most_suction;
    if (has(feature_surface_tension))
        least = min(least, fields.ambient.at[particle].curvature * fields.ambient.at[particle].tension);
    return compression + fields.support.at[particle].exposure * max(least - compression, R(0.0));
}

// Nor does a particle that touches the air keep more pressure than the weight of one support of fluid. It
// loses the rest as sound would carry it off, or spray would rebound like a gas.
FN real vented(uint particle, real compression) {
    real most = constants.surface_compression;
    if (has(feature_heterogeneous)) {
        Ambient ambient = fields.ambient.at[particle];
        most += ambient.compression + ambient.curvature * ambient.tension;
    }
    real crossings = time_step() * constants.sound_speed / constants.smoothing_length;
    return compression -
           min(fields.support.at[particle].air_share * crossings, R(1.0)) * max(compression - most, R(0.0));
}
