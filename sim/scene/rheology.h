// What a material is made of, and the viscosity that follows from its shear rate and temperature.
#ifndef SPUME_SCENE_RHEOLOGY_H
#define SPUME_SCENE_RHEOLOGY_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// SI units, with every mass over the density of the scene's densest fluid.
struct MaterialLaw {
    real density;
    real tension;  // m: times a curvature, it is a compression
    real conductivity;
    real heat_capacity;  // of a volume

    real consistency;  // for Carreau and Yasuda's law, the viscosity at rest
    real flow_index;
    real yield_stress;
    real regularization;

    real least_rate;
    real time_constant;
    real transition;  // 0 for Herschel and Bulkley's law
    real last_viscosity;

    real activation;  // the activation energy over the gas constant, K
    real inverse_reference;
    real most_exponent;
    real softness;  // see sim/sph/materials/softness.h

    real expansion;            // 1/K
    real neutral_temperature;  // at which it has its density
    real unused_0, unused_1;
};

DECLARE_RECORDS(MaterialLaw);

// K, of fluid that is given no other.
const real room_temperature = R(293.15);

// (1 - exp(-x)) / x, which as written would cancel for a small x.
FN real mean_decay(real x) {
    if (x > R(0.01)) return (R(1.0) - exp(-x)) / x;
    return R(1.0) - x / R(2.0) * (R(1.0) - x / R(3.0) * (R(1.0) - x / R(4.0) * (R(1.0) - x / R(5.0))));
}

// μ = τ (1 - exp(-m γ)) / γ + K γ^(n - 1) (Herschel and Bulkley 1926; Papanastasiou 1987). Newton's,
// Bingham's and the power law are cases of it.
FN real herschel_bulkley(MaterialLaw law, real rate) {
    return law.yield_stress * law.regularization * mean_decay(law.regularization * rate) +
           law.consistency * pow(max(rate, law.least_rate), law.flow_index - R(1.0));
}

// μ = μ∞ + (μ0 - μ∞) (1 + (λ γ)^a)^((n - 1) / a) (Yasuda, Armstrong and Cohen 1981). Cross's law (1965) is
// the case n = 1 - a.
FN real carreau_yasuda(MaterialLaw law, real rate) {
    real onset = pow(max(law.time_constant * rate, R(1.0e-30)), law.transition);
    real share = pow(R(1.0) + onset, (law.flow_index - R(1.0)) / law.transition);
    return law.last_viscosity + (law.consistency - law.last_viscosity) * share;
}

// exp(E / R (1 / T - 1 / T0)) (Arrhenius 1889)
FN real arrhenius_factor(MaterialLaw law, real temperature) {
    if (law.activation == R(0.0)) return R(1.0);
    return exp(min(law.activation * (R(1.0) / temperature - law.inverse_reference), law.most_exponent));
}

// With the eddies that the particles are too coarse for: ν = (C Δx)² γ (Smagorinsky 1963).
FN real viscosity_of(MaterialLaw law, real rate, real temperature, real mixing_length) {
    real own = law.transition > R(0.0) ? carreau_yasuda(law, rate) : herschel_bulkley(law, rate);
    return own * arrhenius_factor(law, temperature) + law.density * mixing_length * mixing_length * rate;
}

END_PORTABLE

#endif
