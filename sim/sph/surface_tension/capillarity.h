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

// The cosine between normals that face apart. At 0, rounding would decide in a corner.
const real opposed = R(-0.01);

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

// The normals are taken about h / 2 under the surface, and those of another fluid as far over it. `own_side`
// is the denominator with the latter's share reversed. They cannot show a radius under h.
FN real curvature_from(real numerator, real denominator, real own_side, real dimensions,
                       real smoothing_length) {
    // With next to no neighbours along the surface, the quotient would be that of rounding errors.
    real least = R(1.0e-4) * smoothing_length * smoothing_length;
    real bend = clamp(smoothing_length * numerator / max(denominator, least), R(-1.0), R(1.0));
    real depth = R(0.5) * own_side / max(denominator, least);
    return (dimensions - R(1.0)) * bend / (smoothing_length * (R(1.0) + depth * bend));
}

// What j's compression gains as a ghost of i's fluid. Each has the curvature of its own fluid, and their
// tension against each other is the difference of those against air (Antonov's rule).
FN lane laplace_jump(lane tension_i, lane tension_j, lane curvature_i, lane curvature_j) {
    return R(0.5) * abs(tension_i - tension_j) * (curvature_i - curvature_j);
}

// From 0 to 1 as tension outweighs gravity at the scale of the kernel.
FN lane capillary_share(lane tension, real weight) {
    return quotient(tension, tension + weight + R(1.0e-30));
}

// What the air's ghosts add to pressure_term, which takes missing neighbours to have no pressure. `jump` is σ
// κ as a compression. Along the surface, a fifth of it is left to even out the particles. The jump changes
// that way as the pressure does, by `rise` to this neighbour, or a steep surface would run down under its
// weight.
FN lane3 air_term(lane3 weighted_offset, lane3 normal, lane jump, lane rise, lane air_share) {
    lane3 along = weighted_offset - dot(weighted_offset, normal) * normal;
    lane for_ghosts = dot(normal, normal) * quotient(air_share, max(R(1.0) - air_share, R(0.5)));
    return (R(0.4) * abs(jump) + for_ghosts * rise) * along - R(2.0) * jump * weighted_offset;
}

END_PORTABLE

#endif
