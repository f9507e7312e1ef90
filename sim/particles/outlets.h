// Include after PASS, since these use its arguments.

// The outlet that a point is this near to, or has passed; else the count of outlets.
FN uint outlet_within(real distance, real rim, real3 point) {
    real3 image = nearest_image(point, constants.period);
    uint outlet = 0U;
    while (outlet < sizes.outlets && !is_within_rim(openings.apertures.at[outlet], image, -distance,
                                                    R(1.0) / constants.inverse_support, rim))
        ++outlet;
    return outlet;
}

FN bool is_leaving(real3 point) {
    return outlet_within(outlet_lead * constants.spacing, R(0.0), point) < sizes.outlets;
}
