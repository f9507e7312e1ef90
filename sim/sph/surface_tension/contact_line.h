// Where a surface meets a wall. `wetting` is the cosine of the contact angle.
#ifndef SPUME_SPH_SURFACE_TENSION_CONTACT_LINE_H
#define SPUME_SPH_SURFACE_TENSION_CONTACT_LINE_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// That of the shortest ripple. `tension` is as a compression times a length.
FN real ripple_speed_of(real tension, real sound_speed, real inverse_support) {
    return sound_speed * sqrt(tension * inverse_support);
}

// A line that advances has a steeper angle (Voinov 1976). A surface that overhangs rolls over the wall,
// unseen by the drag below, and so needs more of this. It also gets the hysteresis of a real floor, which
// holds a drop that the particles' noise would set rolling.
FN real moving_wetting(real wetting, real advance, real ripple_speed) {
    real speed = abs(advance) + R(1.0e-20);
    real hysteresis = R(0.5) * max(R(0.2) - wetting, R(0.0)) / (R(0.02) * ripple_speed + speed);
    return wetting - R(2.5) * (R(1.5) - wetting) * advance / (ripple_speed + speed) -
           hysteresis * max(advance, R(0.0));
}

// The cosine for a normal that is taken `height` off the wall and `depth` under a surface which bends on by
// `bend`. It takes four fifths of the turn of a spherical cap, since the normals are smoothed after it.
FN real wetting_off_wall(real wetting, real height, real depth, real bend) {
    return clamp(wetting + R(0.8) * bend * (height + depth * wetting), R(-0.99), R(0.99));
}

// Turns a normal so that the surface meets a wall at its angle (Breinlinger et al.
// 2013). A film that lies along the wall keeps its own.
FN real3 normal_at_wall(real3 normal, real3 wall_normal, real nearness, real wetting) {
    real3 along = normal - dot(normal, wall_normal) * wall_normal;
    real share = nearness * clamp(R(3.0) * length(along) - R(0.5), R(0.0), R(1.0));
    real3 wanted = sqrt(max(R(1.0) - wetting * wetting, R(0.0))) / max(length(along), R(1.0e-6)) * along +
                   wetting * wall_normal;
    real3 turned_normal = normal + share * (wanted - normal);
    return turned_normal / length(turned_normal);
}

// The stress of a moving contact line is bounded only at the molecules' scale (Huh and Scriven 1971). This
// drag stands in for it, over the density and the slip; without it, a spreading drop sheds its rim.
// Like a dynamic angle, it never gives much more than the tension.
FN real contact_line_drag(real surface_weight, real ripple_speed, real slip) {
    return R(8.0) * surface_weight * ripple_speed * ripple_speed / (ripple_speed + slip + R(1.0e-20));
}

END_PORTABLE

#endif
