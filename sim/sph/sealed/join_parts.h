// Joins the parts of particles that touch.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/sealed/part_words.h"

PASS(join_parts)
ITEMS(fluid_items(sizes))
READS(state wall_place wall_face wall_x wall_y wall_z)
WRITES(parent)

#include "sim/sph/sealed/forest.h"
#include "sim/sph/walls/viewer.h"

FN void run(uint item) {
    // Through a longer link, it would take a vast pressure to drive out what a part has in excess.
    real touching = R(1.5) * constants.spacing;
    Viewer viewer = viewer_of(walls_items(sizes) + item);
    if (viewer.flag == 0U || !is_finding_parts()) return;
    NO_UNROLL
    for (uint read = 0U; read < viewer.particles; ++read) {
        uint entry = entry_of(viewer, read);
        uint other = entry & entry_index_mask;
        if ((entry & viewer.flag) == 0U || other <= viewer.own) continue;
        if (length(way_to(viewer.position, fields.state.at[other].position)) < touching)
            unite(viewer.own, other);
    }
}
