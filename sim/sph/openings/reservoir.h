// What lies behind an outlet, as compressions. Include after PASS and outlets.h.

// Of still fluid of the densest kind. It is negative above the level, and vastly so with no level.
FN real weight_behind(uint outlet, real3 point) {
    Aperture aperture = openings.apertures.at[outlet];
    return compression_from_excess(
        aperture.hydrostatic_compression - control.clock.at[0].remaining * aperture.hydrostatic_rate, point,
        real3(constants.hydrostatic_slope));
}

FN real pressure_behind(uint outlet) {
    return openings.apertures.at[outlet].compression -
           control.clock.at[0].remaining * openings.apertures.at[outlet].compression_rate;
}

FN bool is_air(real density) {
    return density < densest_air(constants);
}

// Fluid that comes in has paid for its speed (Bernoulli). Fluid that leaves loses it behind the outlet. Air
// always has still air behind it: see flow_in for how the liquid takes its place.
FN Ambient ambient_at(uint outlet, real3 point, real3 velocity, real density) {
    real weight = is_air(density) ? R(0.0) : weight_behind(outlet, point);
    real under_air = dot(point - real3(constants.atmosphere), real3(constants.hydrostatic_slope));
    real compression = pressure_behind(outlet) + constants.atmosphere.w * (under_air - max(weight, R(0.0)));
    if (weight < R(0.0)) return Ambient(R(0.0), R(0.0), compression, R(0.0));
    BodyFrame frame = frame_of_opening(openings.apertures.at[outlet].carrier);
    real inward = min(dot(velocity - velocity_at(frame, arm_to(frame, point, constants.period)),
                          turned(frame.orientation, real3(openings.apertures.at[outlet].direction))),
                      R(0.0)) /
                  constants.sound_speed;
    // It is as compressed by its weight as the fluid within, or the two would not be at rest.
    compression += density * (weight * (R(1.0) + R(0.5) * density * weight) - R(0.5) * inward * inward);
    return Ambient(R(0.0), R(0.0), max(compression, -constants.most_suction),
                   real(is_air(density) || (weight > R(0.0) && compression > -constants.most_suction)));
}
