// The right-hand sides of the viscous solve, and what the walls add to its diagonal. The unknown is the
// change of velocity, given the kick v* that the present pressure would give:
//
//   ρ_i (v_i - v*_i) = dt Σ k_ij (v_j - v_i)
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/viscosity/viscosity.h"

PASS(viscous_source)
PAIRS_OF(fluid, solve_stage() == solve_assembling)
READS(state velocity kicked properties)
WRITES(viscous_velocity viscous_force viscous_defect defect source row_sum)

#define LOADS(LOAD) \
    LOAD(State, state) LOAD(Vector, velocity) LOAD(Kicked, kicked) LOAD(Properties, properties)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, viscosity) SUM(lane, wall_coupling)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane shape = coupling_shape(pair.closeness);
    lane strength = no_slip_gain(i.kicked.wall_distance, j.kicked.wall_distance, viscosity_between(i, j));
    sums.viscosity += laminar_viscosity_term(shape, i.velocity - j.velocity, strength);
    sums.wall_coupling += shape * strength * (R(1.0) - j.is_fluid);
}

FN void finish(uint particle, Total total) {
    real step = time_step();
    real scale = step * constants.laplacian_scale * constants.coupling_scale;
    real density = fields.properties.at[particle].density;
    real3 velocity = real3(fields.velocity.at[particle]);
    real3 kick = fields.kicked.at[particle].velocity - velocity;
    real3 defect = density * kick + scale * total.viscosity;

    fields.viscous_velocity.at[particle] = real4(velocity, R(0.0));
    fields.viscous_force.at[particle] = real4(-kick / step, R(0.0));
    fields.viscous_defect.at[particle] = real4(defect, R(0.0));
    fields.defect.at[particle] = defect.x;
    // A component that is next to nothing needs no solve.
    fields.source.at[particle] = max(length(defect), density * length(kick));
    fields.row_sum.at[particle] = density + scale * total.wall_coupling;
}
