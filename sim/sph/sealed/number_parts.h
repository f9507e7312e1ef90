// Gives each root a number, while there are any left.
#include "sim/sph/sealed/part_words.h"

PASS(number_parts)
ITEMS(sizes.places)
WRITES(parent part)

#include "sim/sph/sealed/forest.h"

FN void run(uint particle) {
    if (!is_finding_parts() || !is_live(particle) || fields.parent.at[particle] != particle) return;
    uint number = atomic_add(solver.part_sums.at[part_words * sizes.parts], 1U) + 1U;
    fields.part.at[particle] = number < sizes.parts ? number : 0U;
}
