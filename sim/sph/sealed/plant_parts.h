// Makes each particle a part of its own. Those on the free surface are all one, so that spray takes no
// numbers.
#include "sim/sph/sealed/part_words.h"

PASS(plant_parts)
ITEMS(owned(sizes.fluid))
READS(part immersion)
WRITES(parent)

#include "sim/sph/sealed/forest.h"

FN void run(uint particle) {
    if (!is_finding_parts() || !is_live(particle)) return;
    if (particle == 0U) solver.part_sums.at[part_words * sizes.parts] = 0U;
    // At the start, all fluid counts as surface.
    bool is_in_air = fields.part.at[particle] == 0U && fields.immersion.at[particle] < R(0.5);
    fields.parent.at[particle] = is_in_air ? the_air : particle;
}
