// Joins the parts of particles that touch.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/sealed/part_words.h"

PASS(join_parts)
ITEMS(fluid_items(sizes))
READS(state wall_place wall_face wall_x wall_y wall_z)
NEARBY(state)
WRITES(parent)

#include "sim/sph/sealed/forest.h"
#include "sim/sph/walls/viewer.h"

FN void run(uint item) {
    Viewer viewer = viewer_when(is_finding_parts(), walls_items(sizes) + item);
    if (viewer.flag == 0U) return;
    NO_UNROLL
    for (uint read = 0U; read < viewer.particles; ++read) unite(viewer.own, touched_by(viewer, read));
}
