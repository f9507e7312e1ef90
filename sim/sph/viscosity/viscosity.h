// The viscous force is the divergence of the stress 2 μ D (Bonet and Lok 1999). That alone is blind to motion
// at the scale of the particles, so the Laplacian of Morris, Fox and Zhu (1997) acts on what the gradients
// leave of v_ij:
//
//   ρ dv_i/dt = -Σ V_j F (2 μ (D_i M_i⁻¹ + D_j M_j⁻¹) x_ij + 2 μ_e (v_ij - (G_i + G_j) x_ij / 2))
//
// μ_e is μ, or the artificial viscosity if that is larger. That part vanishes for a resolved flow (Frontiere
// et al. 2017). Both parts keep momentum and angular momentum.
#ifndef SPUME_SPH_VISCOSITY_VISCOSITY_H
#define SPUME_SPH_VISCOSITY_VISCOSITY_H

#include "sim/core/kernel.h"
#include "sim/sph/viscosity/strain_rate.h"

BEGIN_PORTABLE

// μ_e. A real viscosity damps what the artificial one would.
FN lane effective_viscosity(lane viscosity, lane artificial) {
    return max(viscosity, artificial);
}

// From 0 to 1 as the real viscosity passes a tenth of the artificial one.
FN real laminar_share(real viscosity, real artificial) {
    return clamp(R(10.0) * viscosity / (artificial + R(1.0e-30)) - R(0.5), R(0.0), R(1.0));
}

// Where neighbours are missing, a large M⁻¹ would limit the step.
FN real3x3 limited_inverse(real3x3 inverse) {
    return min(R(1.0), R(6.0) * inversesqrt(squared_norm(inverse) + R(1.0e-20))) * inverse;
}

// How many times stiffer than the Laplacian it can make the force. It is 1 in a full lattice.
FN real stiffening_by(real3x3 inverse, real dimensions) {
    return max(squared_norm(inverse) / dimensions, R(1.0));
}

// All that a neighbour needs of a particle: B = μ / μ_e D M⁻¹ - G / 2.
FN real3x3 strain_tensor(real3x3 gradient, real3x3 strain_rate, real3x3 inverse, real real_share) {
    return real_share * (strain_rate * inverse) - R(0.5) * gradient;
}

// v_ij + B_j x_ij, from the columns of B_j. The force is -2 Σ μ_e V_j F (this + B_i x_ij).
FN lane3 viscous_term(lane3 offset, lane3 relative_velocity, lane3 along_x, lane3 along_y, lane3 along_z) {
    return relative_velocity + offset.x * along_x + offset.y * along_y + offset.z * along_z;
}

END_PORTABLE

#endif
