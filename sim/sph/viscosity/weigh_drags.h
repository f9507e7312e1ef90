// The right-hand sides of the viscous solve, and what the walls add to its diagonal. The unknown is the
// change of velocity, given the kick v* that the present pressure would give:
//
//   ρ_i (v_i - v*_i) = dt Σ k_ij (v_j - v_i)
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/projection.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(weigh_drags)

#include "sim/sph/materials/matter.h"

struct Particle {
    lane3 position;
    lane3 velocity;
    lane standoff;
    Matter matter;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = lane3(gather(fields.position, entries));
    particle.velocity = lane3(gather(fields.velocity, entries));
    particle.standoff = gather(fields.kicked, entries).w;
    particle.matter = load_matter(entries, true);
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = coupling_shape(pair.closeness);
    lane strength = no_slip_gain(i.standoff, j.standoff, viscosity_between(i.matter, j.matter));
    return sum + lane4(laminar_viscosity_term(shape, i.velocity - j.velocity, strength),
                       shape * strength * (R(1.0) - j.matter.is_fluid));
}

FN void finish(uint particle, real4 unscaled) {
    real step = fields.clock.at[0].step;
    real4 sum = step * constants.laplacian_scale * constants.coupling_scale * unscaled;
    real density = fields.matter.at[particle].x;
    real3 velocity = real3(fields.velocity.at[particle]);
    real3 kick = real3(fields.kicked.at[particle]) - velocity;
    real3 defect = density * kick + real3(sum);

    fields.slowed.at[particle] = real4(velocity, R(0.0));
    fields.drag.at[particle] = real4(-kick / step, R(0.0));
    fields.drag_defect.at[particle] = real4(defect, R(0.0));
    fields.defect.at[particle] = defect.x;
    // A component that is next to nothing needs no solve.
    fields.source.at[particle] = max(length(defect), density * length(kick));
    fields.row_sum.at[particle] = density + sum.w;
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, stage_of(fields.tally) == solve_assembling, sizes.periodic != 0U);
}

END_PASS
