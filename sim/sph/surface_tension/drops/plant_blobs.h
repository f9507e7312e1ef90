// Makes each particle a blob of its own, unless an outlet presses on it.
#include "sim/sph/sealed/part_words.h"

PASS(plant_blobs)
ITEMS(sizes.places)
READS(properties)
WRITES(parent)

FN void run(uint particle) {
    if (!is_finding_slow_terms() || !is_live(particle)) return;
    fields.parent.at[particle] = fields.properties.at[particle].near_outlet > R(0.0) ? the_air : particle;
}
