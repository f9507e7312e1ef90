// Include after PASS, since this uses its arguments.

// No weakly compressible flow comes near these limits. Comparing bits also catches NaN.
FN bool has_diverged(real speed, real compression) {
    return float_bits(speed) > float_bits(constants.diverged_speed) ||
           float_bits(compression) > float_bits(R(0.5));
}

// The next step is sized for the `share` of its speed.
FN void move_particle(uint particle, State state, real3 velocity, real share) {
    real speed = length(velocity - real3(constants.frame_velocity));
    fields.velocity.at[particle] = real4(velocity, R(0.0));
    // A gas that water squeezes out is faster by the root of the ratio of their densities.
    real weight = has(feature_mixture) ? sqrt(fields.properties.at[particle].density) : R(1.0);
    if (has_diverged(weight * speed, state.compression)) {
        // It stays where it was, so that the host can say where.
        atomic_raise(control.tally.at[0].unstable, particle + 1U);
    } else {
        atomic_raise(control.tally.at[0].speed_bits, float_bits(share * speed));
        state.position =
            compensated_add(state.position, time_step() * velocity, fields.position_remainder.at[particle]);
    }
    fields.state.at[particle] = state;
    if (has(feature_heterogeneous) && has(feature_surface_tension))
        fields.last_curvature.at[particle] = fields.ambient.at[particle].curvature;
}
