// Where a surface meets a wall. `wetting` is the cosine of the contact angle.
#ifndef SPUME_SPH_SURFACE_TENSION_CONTACT_LINE_H
#define SPUME_SPH_SURFACE_TENSION_CONTACT_LINE_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// That of the shortest ripple. `tension` is as a compression times a length.
FN real ripple_speed_of(real tension, real sound_speed, real inverse_support) {
    return sound_speed * sqrt(tension * inverse_support);
}

// The scale of a line's friction. It is the speed of a ripple half a millimetre long, and so the same at the
// spacings that resolve a drop under gravity. Coarser particles need more friction to come to rest, and much
// finer ones could not follow it in a step.
FN real line_speed_of(real ripple_speed, real inverse_support) {
    return ripple_speed / sqrt(clamp(R(0.0005) * inverse_support, R(1.0), R(4.0)));
}

// 1 at the edge of the fluid, and 0 in a film that lies along the wall. `tilt` is the sine between their
// normals.
FN real edge_share(real tilt) {
    return clamp(R(3.0) * tilt - R(0.5), R(0.0), R(1.0));
}

// 1 for fluid that slips away from a line, where friction would strand whole particles. A real line leaves a
// film only past about a twentieth of `capillary_speed`, σ/μ (Snoeijer and Andreotti 2013).
FN real receding_share(real3 normal, real3 slip, real capillary_speed) {
    real speed = length(slip) + R(1.0e-20);
    return edge_share(-dot(normal, slip) / speed) *
           clamp(R(2.0) - speed / (R(0.05) * capillary_speed + R(1.0e-30)), R(0.0), R(1.0));
}

// A line that advances has a steeper angle (Voinov 1976). A surface that overhangs rolls over the wall,
// unseen by the drag below, and so needs more of this. It also gets the hysteresis of a real floor, which
// holds a drop that the particles' noise would set rolling.
FN real moving_wetting(real wetting, real advance, real line_speed) {
    real speed = max(advance, R(0.0));
    real hysteresis = R(0.5) * max(R(0.2) - wetting, R(0.0)) / (R(0.02) * line_speed + speed + R(1.0e-20));
    return wetting - (R(2.5) * (R(1.5) - wetting) / (line_speed + speed + R(1.0e-20)) + hysteresis) * speed;
}

// The cosine for a normal that is taken `height` off the wall and `depth` under a surface which bends on by
// `bend`. It takes four fifths of the turn of a spherical cap, since the normals are smoothed after it.
FN real wetting_off_wall(real wetting, real height, real depth, real bend) {
    return clamp(wetting + R(0.8) * bend * (height + depth * wetting), R(-0.99), R(0.99));
}

// Turns a normal so that the surface meets a wall at its angle (Breinlinger et al. 2013).
FN real3 normal_at_wall(real3 normal, real3 wall_normal, real nearness, real wetting) {
    real3 along = normal - dot(normal, wall_normal) * wall_normal;
    real share = nearness * edge_share(length(along));
    real3 wanted = sqrt(max(R(1.0) - wetting * wetting, R(0.0))) / max(length(along), R(1.0e-6)) * along +
                   wetting * wall_normal;
    real3 turned_normal = normal + share * (wanted - normal);
    return turned_normal / length(turned_normal);
}

// The stress of a moving contact line is bounded only at the molecules' scale (Huh and Scriven 1971). This
// drag stands in for it, over the density and the slip; without it, a spreading drop sheds its rim.
// Like a dynamic angle, it never gives much more than the tension.
FN real contact_line_drag(real surface_weight, real ripple_speed, real line_speed, real slip) {
    return R(8.0) * surface_weight * ripple_speed * ripple_speed / (line_speed + slip + R(1.0e-20));
}

END_PORTABLE

#endif
