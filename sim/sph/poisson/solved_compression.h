// A pass includes this among its functions.

// Air would rush in before the fluid bore any suction, but for an outlet's or a hollow surface's.
FN real solved_compression(uint particle) {
    real softness = softness_of(constants.sound_speed, fields.solve.at[0].span, constants.laplacian_scale);
    real change = softness * (fields.solution.at[particle] - fields.solve.at[0].mean);
    real compression = w_of(fields.position.at[particle]) + change;
    real least = -constants.most_suction;
    if (sizes.tension != 0U) {
        real4 surface = fields.surface.at[particle];
        least = min(least, surface.x * surface.y);
    }
    return sizes.free_surface != 0U ? max(compression, least) : compression;
}
