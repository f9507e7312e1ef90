// A stream over a rough bed. Its eddies have a mixing length that is a share of the hydraulic radius R,
// which gives a profile that any spacing resolves. The steep layer below that is left to the wall law: the
// fluid slips over the bed just so fast that the mean speed is Manning's, or Keulegan's.
//
// R comes from a potential with ∇²φ = -1 that is 0 on the walls: R² = |∇φ|² + 2φ (Spalding 1994). Between
// banks, the eddies go by the R of the place where φ peaks. With the local R, a pipe or a narrow channel
// would have a steeper profile than the wall law allows for, and run up to 15% fast.
#ifndef SPUME_SPH_EDDIES_MIXING_LENGTH_H
#define SPUME_SPH_EDDIES_MIXING_LENGTH_H

#include "sim/particles/constants.h"
#include "sim/particles/fields.h"
#include "sim/sph/moment.h"

BEGIN_PORTABLE

// The mean speed over the friction velocity.
FN real ratio_by_manning(real manning_squared, real radius) {
    const real earths_gravity = R(9.81);  // which Manning's n has in it
    return exp(log(radius) / R(6.0)) / sqrt(earths_gravity * manning_squared + R(1.0e-20));
}

FN real ratio_by_keulegan(real roughness, real radius) {
    return R(2.5) * log(R(3.0) + R(11.0) * radius / (roughness + R(1.0e-20)));
}

struct Mixing {
    real radius;
    real share;
    real size;  // the mixing length
};

// The share is as in the outer part of a boundary layer. The profile then adds 0.4 / share friction
// velocities to the slip, which over a very rough bed is more than the whole mean speed. So the scene's
// roughest bed may raise it. That changes the profile over the others, but not their mean speed.
FN Mixing mixing_for(Constants settings, real radius, real eddy_radius) {
    real slowest = min(ratio_by_manning(settings.most_manning * settings.most_manning, radius),
                       ratio_by_keulegan(settings.most_sand, radius));
    Mixing mixing;
    mixing.radius = radius;
    mixing.share = max(R(0.09), R(0.4) / (R(0.6) * slowest));
    mixing.size = mixing.share * max(radius, eddy_radius);
    return mixing;
}

// From 0 to 1 as the flow turns turbulent, which it does where eddies would mix some 15 times as fast as the
// viscosity.
FN real turbulent_share(real eddy_viscosity, real viscosity) {
    real square = eddy_viscosity * eddy_viscosity;
    return square / (square + R(225.0) * viscosity * viscosity + R(1.0e-30));
}

// Kinematic. It goes by the vorticity, so waves make none (Baldwin and Lomax 1978), and nor does a rigid
// turn.
FN real eddy_viscosity(real3x3 gradient, real shear_rate, Mixing mixing, real viscosity) {
    real vorticity = sqrt(R(0.5) * squared_norm(gradient - transpose(gradient)));
    real eddies = mixing.size * mixing.size * min(vorticity, shear_rate);
    return eddies * turbulent_share(eddies, viscosity);
}

// The speed at this distance from the bed, from the mean speed: both over the friction velocity.
FN real slip_ratio(real mean_ratio, real distance, Mixing mixing) {
    return mean_ratio - R(0.4) / mixing.share + distance / mixing.size;
}

// The stress over ρ u², for fluid that slips at u.
FN real bed_friction(Bed bed, Mixing mixing, real distance, real speed, real viscosity) {
    real manning_share = bed.rough_share - bed.sand_share;
    real friction = R(0.0);
    if (manning_share > R(1.0e-4)) {
        real mean = ratio_by_manning(bed.manning_squared / manning_share, mixing.radius);
        real slip = slip_ratio(mean, distance, mixing);
        friction += manning_share / (slip * slip);
    }
    if (bed.sand_share > R(1.0e-4)) {
        real slip = R(15.0);
        // Keulegan 1938, with Colebrook's blend into a smooth wall.
        for (int round = 0; round < 3; ++round) {
            real roughness = bed.sand / bed.sand_share + R(3.3) * viscosity * slip / max(speed, R(1.0e-12));
            slip = max(slip_ratio(ratio_by_keulegan(roughness, mixing.radius), distance, mixing), R(1.0));
        }
        friction += bed.sand_share / (slip * slip);
    }
    return friction * turbulent_share(mixing.size * speed * sqrt(friction), viscosity);
}

// By how many times the laminar stress that of a wall exceeds it, given that for a smooth wall.
FN real with_roughness(real excess, Bed bed, Mixing mixing, real distance, real speed, real density,
                       real viscosity) {
    real rough = bed_friction(bed, mixing, distance, speed, viscosity / density);
    // The bed's law is of the whole stress, the laminar part included.
    return (R(1.0) - bed.rough_share) * excess +
           max(rough * density * speed * distance / viscosity - bed.rough_share, R(0.0));
}

END_PORTABLE

#endif
