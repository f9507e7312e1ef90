// What the sort takes in. Include after PASS, since these use its arguments.

FN bool is_present(uint particle) {
    uint first_fresh = sizes.places - sizes.emitters;
    if (is_held(particle)) return true;
    return particle >= first_fresh && openings.emitters.at[particle - first_fresh].is_fresh > R(0.0);
}

// A rebuild that is repeated leaves it: rounding could send a particle on a periodic face back and forth.
FN real3 sorted_position(real3 position) {
    return control.tally.at[0].relisting != 0U ? position : nearest_image(position, constants.period);
}

// The most along any axis, from the nearest image. It is negative inside. Two ranks must find the same.
FN real distance_to_subdomain(uint rank, real3 position) {
    real3 period = real3(constants.period);
    real3 end = R(0.5) * period + R(1.0e30) * (R(1.0) - sign(period));
    real3 low = max(real3(search.subdomains.at[2U * rank]), -end);
    real3 high = min(real3(search.subdomains.at[2U * rank + 1U]), end);
    PRECISE real3 below = low - position;
    PRECISE real3 above = position - high;
    PRECISE real3 round_period = min(below, above) + period;
    real3 gap = max(below, above);
    UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        if (period[axis] > R(0.0)) gap[axis] = min(gap[axis], round_period[axis]);
    }
    return max(gap.x, max(gap.y, gap.z));
}

// Whether a rank needs a particle there, as its own or in its halo.
FN bool is_needed_by(uint rank, real3 position) {
    return distance_to_subdomain(rank, position) < constants.halo_width;
}
