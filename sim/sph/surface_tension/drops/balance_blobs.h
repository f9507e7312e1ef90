// Takes from each blob what its inner kicks should not have given it.
#include "sim/sph/sealed/part_words.h"
#include "sim/sph/surface_tension/drops/blob_words.h"

PASS(balance_blobs)
ITEMS(sizes.places)
WRITES(parent velocity inner_kick)

#include "sim/sph/sealed/forest.h"

FN real4 sum_at(uint root, uint quad) {
    uint4 words = as_quads(solver.drop_sums).at[drop_words / 4U * root + quad];
    return real4(real(int(words.x)), real(int(words.y)), real(int(words.z)), real(int(words.w)));
}

// A wall that grips can hold a blob back by its line of contact, but cannot speed it up.
FN real3 false_kick_along_wall(uint root, real3 kick, real3 momentum) {
    real4 footings = sum_at(root, 2U);
    real3 normal = real3(footings) / footings.w;
    real4 means = sum_at(root, 3U) / footings.w;
    if (length(normal) < R(0.999) || means.y - means.x * means.x > R(1.0e-3)) return real3(R(0.0));
    kick -= dot(kick, normal) / dot(normal, normal) * normal;
    return means.z > R(0.0) && dot(kick, momentum) < R(0.0) ? real3(R(0.0)) : kick;
}

FN void run(uint particle) {
    if (!is_finding_slow_terms() || !is_live(particle)) return;
    fields.inner_kick.at[particle] = real4(R(0.0));
    uint root = root_of(particle);
    if (root == the_air) return;
    real4 kicks = sum_at(root, 0U);
    real4 momentum = sum_at(root, 1U);
    if (kicks.w > largest_blob || momentum.w <= R(0.0)) return;
    real3 kick = constants.flow_speed * blob_units / (kick_units * momentum.w) * real3(kicks);
    if (sum_at(root, 2U).w > R(0.0)) kick = false_kick_along_wall(root, kick, real3(momentum));
    fields.velocity.at[particle] -= real4(kick, R(0.0));
}
