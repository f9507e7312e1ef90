// The tiles that the ground is laid in, as a pass sees them: see ground_tiles.hpp.
#ifndef SPUME_GEOMETRY_GROUND_TILE_H
#define SPUME_GEOMETRY_GROUND_TILE_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

const real spacings_in_tile = R(32.0);

struct REAL4_ALIGNED TileGrid {
    real low_x;
    real low_y;
    real columns;
    real rows;
};

DECLARE_RECORDS(TileGrid);

struct GroundJob {
    TileGridArray grid;
    UintArray safe_bits;
    UintArray is_near_edge;
};

END_PORTABLE

#endif
