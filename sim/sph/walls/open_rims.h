// Particles feel a thin wall that hides them from each other as if it reached a spacing past its free edge,
// much as a lattice feels a crack. So its rim, the last spacing, hides nothing. But no fluid flows round a
// rim that lies against another solid, as a shut gate's does, and that one must hide all.
#include "sim/sph/walls/inside.h"

PASS(open_rims)
ITEMS(sizes.walls)
READS(wall_place wall_rim)
WRITES(wall_is_thin)

#include "sim/sph/walls/solids.h"

FN void run(uint element) {
    real clearance = fields.wall_rim.at[element];
    if (!is_rebuilding() || clearance == R(0.0)) return;
    uint own = carrier_of_element(element);
    Solids solids = all_solids(true);
    Move here = move_from(fields.wall_place.at[element].position, real3(R(0.0)));
    bool is_shut = false;
    FOR_PIECES_NEAR(index, solids, here) {
        if (is_shut || carrier_of(solids, index) == own) continue;
        is_shut =
            signed_surface_near(solids, index, seen_from(solids, index, here).start, here.reach).distance <
            clearance;
    }
    fields.wall_is_thin.at[element] = real(is_shut);
}
