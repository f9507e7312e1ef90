// Takes on the new free surface, once all particles have read the old one.

PASS(move_surface)
ITEMS(owned(sizes.fluid))
READS(next_immersion)
WRITES(immersion)

FN void run(uint particle) {
    if (is_stepping() && is_finding_slow_terms() && is_live(particle))
        fields.immersion.at[particle] = fields.next_immersion.at[particle];
}
