// Points each particle, and each copy in the halo, straight at its root.
#include "sim/sph/sealed/part_words.h"

PASS(flatten_forest)
ITEMS(sizes.places)
WRITES(parent)

#include "sim/sph/sealed/forest.h"

FN void run(uint particle) {
    if (is_held(particle)) root_of(particle);
}
