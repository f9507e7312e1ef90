// Include after PASS, since these use its arguments.

// Of the body that carries an opening: 1 + its index, or 0 for the ground.
FN BodyFrame frame_of_opening(real carrier) {
    if (carrier != R(0.0)) return frame_of(bodies.states, bodies.plans, uint(carrier) - 1U, constants.period);
    BodyFrame ground;
    ground.orientation = real4(R(0.0), R(0.0), R(0.0), R(1.0));
    ground.centre = ground.middle = ground.velocity = ground.spin = ground.drawn_centre = real3(R(0.0));
    return ground;
}

FN bool is_by_outlet(uint outlet, real distance, real rim, real3 point) {
    real carrier = openings.apertures.at[outlet].carrier;
    if (carrier != R(0.0))
        point =
            as_drawn(frame_of_opening(carrier), arm_to(frame_of_opening(carrier), point, constants.period));
    return is_within_rim(openings.apertures.at[outlet], point, -distance, R(1.0) / constants.inverse_support,
                         rim);
}

// The outlet that a point is this near to, or has passed; else the count of outlets.
FN uint outlet_within(real distance, real rim, real3 point) {
    real3 image = nearest_image(point, constants.period);
    uint outlet = 0U;
    while (outlet < sizes.outlets && !is_by_outlet(outlet, distance, rim, image)) ++outlet;
    return outlet;
}

// As far as the fluid is uneven from its taking particles.
FN bool is_by_pump(real3 point) {
    real reach = R(3.0) / constants.inverse_support;
    bool is_near = false;
    for (uint pump = sizes.first_pump; pump < sizes.first_pump + sizes.pumps; ++pump)
        is_near = is_near || is_by_outlet(pump, reach, reach, nearest_image(point, constants.period));
    return is_near;
}

// Fluid comes back from a reservoir, so there it must fill the space right up to the outlet.
FN bool is_leaving(real3 point) {
    uint outlet = outlet_within(outlet_lead * constants.spacing, R(0.0), point);
    return outlet < sizes.outlets &&
           ((openings.apertures.at[outlet].hydrostatic_compression < R(-1.0e29) &&
             constants.atmosphere.w == R(0.0)) ||
            is_by_outlet(outlet, R(0.0), R(0.0), nearest_image(point, constants.period)));
}
