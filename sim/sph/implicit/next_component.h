// Keeps a solved component of the change of velocity, and sets the right-hand side of the next.

PASS(next_component)
ITEMS(sizes.places)
READS(solution viscous_defect)
WRITES(viscous_force wall_drag defect)

FN void run(uint particle) {
    if (solve_stage() != solve_next_component || !is_live(particle)) return;
    int axis = int(control.tally.at[0].system);
    real4 change = real4(R(0.0));
    change[axis] = fields.solution.at[particle];
    if (has(feature_bodies))
        fields.wall_drag.at[particle].traction += fields.wall_drag.at[particle].coefficient * real3(change);
    fields.viscous_force.at[particle] += change / time_step();
    fields.defect.at[particle] = fields.viscous_defect.at[particle][axis + 1];
}
