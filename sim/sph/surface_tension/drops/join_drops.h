// Joins the drops of like particles that touch, or the blobs of any, and clears their sums.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/sealed/part_words.h"

PASS(join_drops)
ITEMS(fluid_items(sizes))
READS(state properties wall_place wall_face wall_x wall_y wall_z)
NEARBY(state properties)
WRITES(parent)
PARAMETERS(real is_by_material;)

#include "sim/sph/sealed/forest.h"
#include "sim/sph/walls/viewer.h"

FN void run(uint item) {
    Viewer viewer = viewer_when(is_finding_slow_terms(), walls_items(sizes) + item);
    if (viewer.flag == 0U) return;
    for (uint word = 0U; word < drop_words; ++word) solver.drop_sums.at[drop_words * viewer.own + word] = 0U;
    real material = fields.properties.at[viewer.own].material;
    NO_UNROLL
    for (uint read = 0U; read < viewer.particles; ++read) {
        uint other = touched_by(viewer, read);
        if (other > viewer.own &&
            (parameters().is_by_material == R(0.0) || fields.properties.at[other].material == material))
            unite(viewer.own, other);
    }
}
