// Of two parts that have met, both take the lower number.
#include "sim/sph/sealed/part_words.h"

PASS(join_parts)
ITEMS(owned(sizes.fluid))
WRITES(part)

FN void run(uint particle) {
    if (!is_rebuilding() || !is_live(particle)) return;
    uint part = fields.part.at[particle];
    fields.part.at[particle] = part - solver.part_sums.at[part_words * part + join_word];
}
