// Include after PASS, since this uses its arguments. See close_shadows.h.

// As for a wall, and for the same reason: with the pressure on that side alone, sound would gain energy.
FN real shadow_parting_rate(uint particle, real3 velocity) {
    if (!has(feature_thin_walls)) return R(0.0);
    return R(2.0) *
           (dot(velocity, fields.shadow.at[particle].side) - fields.shadow_motion.at[particle].sweep);
}
