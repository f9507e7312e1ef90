// Says whether any particle is within a tile of ground that is not yet laid.
#include "sim/geometry/ground_tile.h"

PASS(watch_ground)
JOB(GroundJob)
READS(state)

FN void run(uint particle) {
    GroundJob work = job();
    TileGrid grid = work.grid.at[0];
    real3 position = fields.state.at[particle].position;
    real2 place =
        real2(position.x - grid.low_x, position.y - grid.low_y) / (spacings_in_tile * constants.spacing);
    place = min(max(real2(R(0.0)), place), real2(grid.columns, grid.rows) - R(1.0));
    uint tile = uint(place.y) * uint(grid.columns) + uint(place.x);
    if ((work.safe_bits.at[tile / 32U] >> (tile % 32U) & 1U) == 0U) atomic_raise(work.is_near_edge.at[0], 1U);
}
