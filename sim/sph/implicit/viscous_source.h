// The right-hand sides of the viscous solve, and what the walls add to its diagonal. The unknown is the
// change of velocity, given the kick a that the present pressure would give, and the present viscous force f.
// The matrix holds the Laplacian's part of how f changes:
//
//   ρ_i Δv_i - dt Σ k_ij (Δv_j - Δv_i) = ρ_i dt (a_i + f_i)

PASS(viscous_source)
ITEMS(sizes.places)
READS(velocity kicked properties wall_coupling)
WRITES(viscous_force viscous_defect defect source row_sum)

FN void run(uint particle) {
    if (solve_stage() != solve_assembling || !is_live(particle)) return;
    real step = time_step();
    real density = fields.properties.at[particle].density;
    real3 kick = real3(fields.kicked.at[particle] - fields.velocity.at[particle]);
    real3 defect = density * (kick + step * real3(fields.viscous_force.at[particle]));
    fields.viscous_force.at[particle] = real4(-kick / step, R(0.0));
    fields.viscous_defect.at[particle] = real4(defect, R(0.0));
    fields.defect.at[particle] = defect.x;
    // A component that is next to nothing needs no solve.
    fields.source.at[particle] = max(length(defect), density * length(kick));
    fields.row_sum.at[particle] = density + step * fields.wall_coupling.at[particle];
}
