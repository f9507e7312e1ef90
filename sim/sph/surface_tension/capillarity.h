// Surface tension, as the jump of pressure σ κ across a surface (Laplace). Across that jump a particle sees
// the air, or another fluid, as ghosts (Fedkiw et al. 1999), so a drop of even curvature is in exact balance.
#ifndef SPUME_SPH_SURFACE_TENSION_CAPILLARITY_H
#define SPUME_SPH_SURFACE_TENSION_CAPILLARITY_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// How far a normal can be trusted, from h |Σ V_j F x_ij| over a particle's own fluid and the walls. That is
// about 0.6 in the outermost layer, and disorder alone seldom passes 0.1.
FN real surface_weight(real colour_gradient) {
    return max(colour_gradient - R(0.12), R(0.0));
}

struct CurvatureTerm {
    lane numerator;
    lane denominator;
};

// κ = div n = (d - 1) Σ w (n_i - n_j)·x_ij / Σ w (r² - (n_i·x_ij)²) (after Adami, Hu and Adams 2010). The far
// side of a thin sheet is left out.
FN CurvatureTerm curvature_term(Pair pair, lane weight, lane3 normal_i, lane3 normal_j) {
    lane trusted = weight * max(dot(normal_i, normal_j), R(0.0));
    lane height = dot(normal_i, pair.offset);
    CurvatureTerm term;
    term.numerator = trusted * dot(normal_i - normal_j, pair.offset);
    term.denominator = trusted * (pair.distance_squared - height * height);
    return term;
}

// The normals are taken about h / 2 under the surface, and cannot show a radius under h.
FN real curvature_from(real numerator, real denominator, real dimensions, real smoothing_length) {
    // With next to no neighbours along the surface, the quotient would be that of rounding errors.
    real least = R(1.0e-4) * smoothing_length * smoothing_length;
    real bend = clamp(smoothing_length * numerator / max(denominator, least), R(-1.0), R(1.0));
    return (dimensions - R(1.0)) * bend / (smoothing_length * (R(1.0) + R(0.5) * bend));
}

// What j's compression gains as a ghost of i's fluid. Each has the curvature of its own fluid, and their
// tension against each other is the difference of those against air (Antonov's rule).
FN lane laplace_jump(lane tension_i, lane tension_j, lane curvature_i, lane curvature_j) {
    return R(0.5) * abs(tension_i - tension_j) * (curvature_i - curvature_j);
}

// What the air's ghosts add to pressure_term, which takes missing neighbours to have no pressure. `jump` is σ
// κ as a compression. Along the surface, part of it is left out, so that pressure still evens out the
// particles.
FN lane3 air_term(lane3 weighted_offset, lane jump, lane3 normal) {
    lane3 across = dot(weighted_offset, normal) * normal;
    return R(-2.0) * jump * (across + lane(R(0.6)) * (weighted_offset - across));
}

// Turns a normal so that the surface meets a wall at the angle whose cosine is `wetting` (Breinlinger et al.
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
// drag stands in for it, over the density and the slip; without it, a spreading drop sheds its rim. The
// ripple speed is that of the shortest. Like a dynamic angle, it never gives much more than the tension.
FN real contact_line_drag(real surface_weight, real ripple_speed, real slip) {
    return R(8.0) * surface_weight * ripple_speed * ripple_speed / (ripple_speed + slip + R(1.0e-20));
}

END_PORTABLE

#endif
