// Include after PASS, since these use its arguments.

// With a free surface, negative pressure is clamped, down to an outlet's suction or a concave surface's
// Laplace pressure.
FN real solved_compression(uint particle) {
    real compressibility =
        compressibility_of(constants.sound_speed, solver.solve.at[0].span, constants.laplacian_scale);
    real change = compressibility * (fields.solution.at[particle] - solver.solve.at[0].mean);
    real compression = fields.state.at[particle].compression + change;
    real least = -constants.most_suction;
    if (has(feature_surface_tension)) {
        Ambient ambient = fields.ambient.at[particle];
        least = min(least, ambient.curvature * ambient.tension);
    }
    return has(feature_free_surface) ? max(compression, least) : compression;
}
