// Makes each particle a part of its own. Those on the free surface are all one, so that spray takes no
// numbers.
#include "sim/sph/sealed/part_words.h"

PASS(plant_parts)
ITEMS(sizes.places)
READS(immersion)
WRITES(parent)

#include "sim/sph/sealed/forest.h"

FN void run(uint particle) {
    if (!is_finding_parts() || !is_live(particle)) return;
    if (particle == 0U) solver.part_sums.at[part_words * sizes.parts] = 0U;
    fields.parent.at[particle] = fields.immersion.at[particle] < R(0.5) ? the_air : particle;
}
