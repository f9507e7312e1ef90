// A pass includes this among its functions.
//
// For each leg, the host writes the driven bodies' paths as knots: a centre, and an angle in w. The first
// number is how many intervals a path has. Each path is its start, and then the way from there at evenly
// spaced times.

FN uint path_start(uint body) {
    return 1U + (body - sizes.first_driven_body) * (uint(fields.knots.at[0].x) + 2U);
}

FN real4 way_along_path(uint body, real remaining) {
    real intervals = fields.knots.at[0].x;
    real place = intervals * (R(1.0) - remaining / fields.leg_length.at[0]);
    real interval = clamp(floor(place), R(0.0), intervals - R(1.0));
    uint knot = path_start(body) + 1U + uint(interval);
    real4 before = fields.knots.at[knot];
    return before + (place - interval) * (fields.knots.at[knot + 1U] - before);
}
