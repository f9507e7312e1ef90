// Include after PASS, since this uses its arguments.

// Surface tension keeps the air out up to the Laplace pressure of the smallest bubble that the kernel
// resolves.
FN real cohesion_of(uint particle) {
    if (!has(feature_surface_tension)) return R(0.0);
    return (constants.dimensions - R(1.0)) * fields.ambient.at[particle].tension / constants.smoothing_length;
}

// Beyond that, or an outlet's, suction gives way where air can reach.
FN real without_suction(uint particle, real compression) {
    real least = -max(constants.most_suction, cohesion_of(particle));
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
