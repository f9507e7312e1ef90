// Takes on the new free surface, and the walls' new potential, once all particles have read the old ones.

PASS(move_surface)
ITEMS(sizes.places)
READS(next_immersion next_wall_potential next_peak_potential)
WRITES(immersion wall_potential peak_potential)

FN void run(uint particle) {
    if (!is_stepping() || !is_finding_slow_terms() || !is_live(particle)) return;
    fields.immersion.at[particle] = fields.next_immersion.at[particle];
    if (!has(feature_rough_walls)) return;
    fields.wall_potential.at[particle] = fields.next_wall_potential.at[particle];
    fields.peak_potential.at[particle] = fields.next_peak_potential.at[particle];
}
