// Adds what lies on a drop's surface to the sums of its root.
#include "sim/sph/sealed/part_words.h"
#include "sim/sph/surface_tension/drops/drop_words.h"

PASS(sum_drops)
ITEMS(sizes.places)
READS(interface_pull interface_area)
WRITES(parent)

#include "sim/sph/sealed/forest.h"

FN void add_fixed(uint word, real units) {
    atomic_add(solver.drop_sums.at[word], uint(int(floor(clamp(units, R(-1.0e9), R(1.0e9)) + R(0.5)))));
}

FN void add_interface(uint first_word, Interface share, real unit) {
    UNROLL
    for (int axis = 0; axis < 3; ++axis) add_fixed(first_word + uint(axis), share.vector[axis] / vector_unit);
    add_fixed(first_word + 3U, share.weight / unit);
}

FN void run(uint particle) {
    if (!is_finding_slow_terms() || !is_live(particle)) return;
    Interface area = fields.interface_area.at[particle];
    uint root = area.weight > R(0.0) ? root_of(particle) : the_air;
    if (root == the_air) return;
    add_interface(drop_words * root + pull_word, fields.interface_pull.at[particle], pull_weight_unit);
    add_interface(drop_words * root + area_word, area, area_weight_unit);
}
