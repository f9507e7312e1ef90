// Adds a stretch of particles to the sums of their blobs.
#include "sim/sph/sealed/part_words.h"
#include "sim/sph/surface_tension/drops/blob_words.h"

PASS(sum_blobs)
ITEMS(sizes.places / largest_slice + 1U)
READS(velocity inner_kick properties support footing grip)
WRITES(parent)

#include "sim/sph/sealed/forest.h"

FN uint4 in_words(real4 units) {
    real4 whole = floor(clamp(units, R(-1.0e9), R(1.0e9)) + R(0.5));
    return uint4(uint(int(whole.x)), uint(int(whole.y)), uint(int(whole.z)), uint(int(whole.w)));
}

FN void add_terms(uint particle, INOUT_ARRAY(uint4, sums, blob_quads)) {
    real mass = fields.properties.at[particle].density;
    real scale = mass / constants.flow_speed;
    sums[0] += in_words(real4(kick_units * scale * real3(fields.inner_kick.at[particle]), R(1.0)));
    sums[1] += in_words(blob_units * real4(scale * real3(fields.velocity.at[particle]), mass));
    if (fields.support.at[particle].open_share > R(0.999)) return;
    Footing footing = fields.footing.at[particle];
    sums[2] += in_words(blob_units * real4(footing.normal, R(1.0)));
    sums[3] += in_words(blob_units * real4(footing.wetting, footing.wetting * footing.wetting,
                                           fields.grip.at[particle], R(0.0)));
}

FN void run(uint item) {
    uint first = item * largest_slice;
    if (!is_finding_slow_terms() || !is_live(first)) return;
    uint end = min(first + largest_slice, control.tally.at[0].particles);
    uint4 sums[blob_quads];
    for (uint quad = 0U; quad < blob_quads; ++quad) sums[quad] = uint4(0U);
    NO_UNROLL
    for (uint particle = first; particle < end; ++particle) {
        uint root = root_of(particle);
        if (root == the_air) continue;
        add_terms(particle, sums);
        if (particle + 1U < end && root_of(particle + 1U) == root) continue;
        UNROLL
        for (uint quad = 0U; quad < blob_quads; ++quad) {
            UNROLL
            for (int word = 0; word < 4; ++word) {
                if (sums[quad][word] != 0U)
                    atomic_add(solver.drop_sums.at[drop_words * root + 4U * quad + uint(word)],
                               sums[quad][word]);
            }
            sums[quad] = uint4(0U);
        }
    }
}
