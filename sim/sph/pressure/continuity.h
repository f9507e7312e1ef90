// The continuity equation: de_i/dt = D_i - (1 + e_i) Σ V_j F v_ij·x_ij, in 1/s.
#ifndef SPUME_SPH_PRESSURE_CONTINUITY_H
#define SPUME_SPH_PRESSURE_CONTINUITY_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// F v_ij·x_ij, which is positive for a pair that parts. div v = Σ V_j F v_ij·x_ij
FN lane parting_rate(Pair pair, lane shape, lane3 relative_velocity) {
    return shape * dot(relative_velocity, pair.offset);
}

// The density diffusion of delta-SPH, D_i = 2 δ h c Σ V_j F (excess_j - excess_i).
// Diffusing the excess alone damps acoustic noise and leaves still water still (Fourtakas et al. 2019).
FN lane density_diffusion_term(lane shape, lane volume, lane excess_i, lane excess_j) {
    return shape * multiply_add(volume, -excess_i, volume * excess_j);
}

// A wall mirrors the velocity, which gives the factor 2. It makes the divergence the adjoint of the gradient,
// so that sound gains no energy there. `weight` is A W.
FN lane wall_parting_rate(lane weight, lane3 relative_velocity, lane3 normal) {
    return R(2.0) * weight * dot(relative_velocity, normal);
}

// What the divergence is divided by: the open share of the kernel, down to that beside a flat wall. In a
// tighter place the fluid is made softer, or it would ring too fast for the step.
FN real softened(real open_share) {
    const real beside_wall = R(0.75);
    return beside_wall + abs(open_share - beside_wall);
}

// A particle cannot always leave a slit that closes, as the water that it stands for would. So in a place
// that is tighter than beside a wall, what is squeezed beyond any flow's pressure leaks away.
FN real uncrushed(real compression, real open_share) {
    const real most = R(0.1);
    return open_share < R(0.7) ? min(compression, most) : compression;
}

// The pressure is taken this share of a step ahead, which damps sound and nothing else (Sun et al. 2023).
const real acoustic_damping = R(0.2);

// Beside a gas the step is far shorter than a liquid's sound needs, so that lead is next to none, and the
// liquid would ring. It takes a `share` of the `spare` stiffness that the step allows as a lead that fades
// slowly, like a standard linear solid's. `crossings` is how often its sound crosses h in the step.
FN real next_lead(real lead, real change, real spare, real share, real crossings) {
    const real most = R(3.0);    // quick changes then meet four times the stiffness
    const real memory = R(4.0);  // crossings
    real gain = share * clamp(R(0.5) * spare, R(0.0), most);
    real steps = R(1.0) + gain / most * memory / max(crossings, R(1.0e-20));
    return (acoustic_damping + gain) * change + lead * (R(1.0) - R(1.0) / steps);
}

FN real compression_rate(real compression, real divergence, real diffusion) {
    return diffusion - (R(1.0) + compression) * divergence;
}

END_PORTABLE

#endif
