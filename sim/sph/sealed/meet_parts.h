// After a rebuild, notes which parts of the fluid have come to touch, as when a gate between them has opened.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/sealed/part_words.h"

PASS(meet_parts)
ITEMS(fluid_items(sizes))
READS(state part wall_place wall_face wall_x wall_y wall_z)

#include "sim/sph/walls/viewer.h"

FN void run(uint item) {
    // They must be one part before the pressure solve couples them.
    real touching = (R(1.0) - least_coupled_closeness) / constants.inverse_support;
    Viewer viewer = viewer_of(walls_items(sizes) + item);
    if (viewer.flag == 0U || control.tally.at[0].relisting != 0U) return;
    uint own = fields.part.at[viewer.own];
    NO_UNROLL
    for (uint read = 0U; own != 0U && read < viewer.particles; ++read) {
        uint entry = entry_of(viewer, read);
        uint other = entry & entry_index_mask;
        if ((entry & viewer.flag) == 0U || fields.part.at[other] >= own) continue;
        if (length(way_to(viewer.position, fields.state.at[other].position)) < touching)
            atomic_raise(solver.part_sums.at[part_words * own + join_word], own - fields.part.at[other]);
    }
}
