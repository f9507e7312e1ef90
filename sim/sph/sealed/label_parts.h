// Gives each particle the number of its root.
#include "sim/sph/sealed/part_words.h"

PASS(label_parts)
ITEMS(sizes.places)
WRITES(parent part)

#include "sim/sph/sealed/forest.h"

FN void run(uint particle) {
    if (!is_finding_parts() || !is_live(particle)) return;
    uint root = root_of(particle);
    if (root != particle) fields.part.at[particle] = root == the_air ? 0U : fields.part.at[root];
}
