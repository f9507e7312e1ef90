// A stream over a rough bed. Its eddies have a mixing length that is a fixed share of the hydraulic radius R,
// which gives a profile that any spacing resolves. The steep layer below that is left to the wall law: the
// fluid slips over the bed just so fast that the mean speed is Manning's, or Keulegan's.
//
// R comes from a potential with ∇²φ = -1 that is 0 on the walls: R² = |∇φ|² + 2φ (Spalding 1994).
#ifndef SPUME_SPH_EDDIES_MIXING_LENGTH_H
#define SPUME_SPH_EDDIES_MIXING_LENGTH_H

#include "sim/particles/fields.h"
#include "sim/sph/moment.h"

BEGIN_PORTABLE

// As in the outer part of a boundary layer.
const real mixing_share = R(0.09);

// From 0 to 1 as the flow turns turbulent, which it does where eddies would mix some 15 times as fast as the
// viscosity.
FN real turbulent_share(real eddy_viscosity, real viscosity) {
    real square = eddy_viscosity * eddy_viscosity;
    return square / (square + R(225.0) * viscosity * viscosity + R(1.0e-30));
}

// Kinematic. It goes by the vorticity, so waves make none (Baldwin and Lomax 1978), and nor does a rigid
// turn.
FN real eddy_viscosity(real3x3 gradient, real shear_rate, real radius, real viscosity) {
    real vorticity = sqrt(R(0.5) * squared_norm(gradient - transpose(gradient)));
    real eddies = mixing_share * mixing_share * radius * radius * min(vorticity, shear_rate);
    return eddies * turbulent_share(eddies, viscosity);
}

// The speed at this distance from the bed, from the mean speed: both over the friction velocity.
FN real slip_ratio(real mean_ratio, real distance, real radius) {
    return max(mean_ratio - (R(0.4) - distance / radius) / mixing_share, R(0.3) * mean_ratio);
}

// The stress over ρ u², for fluid that slips at u.
FN real bed_friction(Bed bed, real radius, real distance, real speed, real viscosity) {
    const real earths_gravity = R(9.81);  // which Manning's n has in it
    real manning_share = bed.rough_share - bed.sand_share;
    real friction = R(0.0);
    if (manning_share > R(1.0e-4)) {
        real mean = exp(log(radius) / R(6.0)) * sqrt(manning_share / (earths_gravity * bed.manning_squared));
        real slip = slip_ratio(mean, distance, radius);
        friction += manning_share / (slip * slip);
    }
    if (bed.sand_share > R(1.0e-4)) {
        real slip = R(15.0);
        // Keulegan 1938, with Colebrook's blend into a smooth wall.
        for (int round = 0; round < 3; ++round) {
            real roughness = bed.sand / bed.sand_share + R(3.3) * viscosity * slip / max(speed, R(1.0e-12));
            slip = slip_ratio(R(2.5) * log(R(3.0) + R(11.0) * radius / roughness), distance, radius);
        }
        friction += bed.sand_share / (slip * slip);
    }
    return friction * turbulent_share(mixing_share * radius * speed * sqrt(friction), viscosity);
}

// By how many times the laminar stress that of a wall exceeds it, given that for a smooth wall.
FN real with_roughness(real excess, Bed bed, real radius, real distance, real speed, real density,
                       real viscosity) {
    real rough = bed_friction(bed, radius, distance, speed, viscosity / density);
    // The bed's law is of the whole stress, the laminar part included.
    return (R(1.0) - bed.rough_share) * excess +
           max(rough * density * speed * distance / viscosity - bed.rough_share, R(0.0));
}

END_PORTABLE

#endif
