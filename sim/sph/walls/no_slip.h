// The friction of a wall.
#ifndef SPUME_SPH_WALLS_NO_SLIP_H
#define SPUME_SPH_WALLS_NO_SLIP_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// The sums that it needs, over the elements that have friction. The first four are weighted as pressure is,
// and the others by the plain kernel.
// clang-format off
#define FRICTION_SUMS(SUM)                                                   \
    SUM(lane, weight) SUM(lane3, normal) SUM(lane3, offset) SUM(lane3, slip) \
    SUM(lane, layering) SUM(lane, nearness) SUM(lane, height) SUM(lane3, normal_squares) SUM(lane3, normal_products)
// clang-format on

// Spacings. Nearer than this, a particle's coupling to a wall would limit the step.
const real least_wall_distance = R(0.3);

// From sums over the elements of A W, and of that times the height.
FN real wall_distance(real weights, real heights, real spacing) {
    return max(heights / max(weights, R(1.0e-30)), least_wall_distance * spacing);
}

// A profile that bends is steeper at the wall than its chord. `bend` is the share of the slip that the
// fluid's own gradient leaves unexplained: 0 for a straight profile, and 1 for a layer that is thinner than
// the spacing. The gain hardly changes in a resolved layer, so that its error falls evenly with the spacing.
FN real bend_gain(real bend) {
    return min(R(1.0) + R(3.0) * bend * bend * bend, R(2.0));
}

// Sparse particles stand for a film that is thinner than they are, and wets this many times their own area.
FN real film_spread(real open_share, real air_share) {
    return open_share / max(open_share - air_share, R(0.1) * open_share);
}

// A smooth wall's stress over the laminar μ u / y, at the Reynolds number u y / ν = u⁺ y⁺ (Spalding 1961):
//
//   y⁺ = u⁺ + exp(-κ B) (exp(κ u⁺) - 1 - κ u⁺ - (κ u⁺)²/2 - (κ u⁺)³/6)
FN real wall_law_gain(real reynolds) {
    const real kappa = R(0.4);
    const real roughness_factor = R(0.1108);  // exp(-κ B), for B = 5.5
    if (reynolds < R(2.0)) return R(1.0);
    // Newton's method, on the logarithm.
    real speed = min(sqrt(reynolds), R(2.0) + log(reynolds) / kappa);
    NO_UNROLL
    for (int round = 0; round < 4; ++round) {
        real x = kappa * speed;
        real slope = roughness_factor * (exp(x) - R(1.0) - x - x * x / R(2.0));
        real distance = speed + slope - roughness_factor * x * x * x / R(6.0);
        speed -= log(speed * distance / reynolds) / (R(1.0) / speed + (R(1.0) + kappa * slope) / distance);
    }
    return reynolds / (speed * speed);
}

END_PORTABLE

#endif
