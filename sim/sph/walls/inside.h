// Tells the inside of a solid from its outside, which the limit at solids need not.
#ifndef SPUME_SPH_WALLS_INSIDE_H
#define SPUME_SPH_WALLS_INSIDE_H

#include "sim/sph/walls/impenetrable.h"

BEGIN_PORTABLE

// As MeshModel::encloses counts them.
FN int parts_round(Solids solids, uint index, real3 point, bool with_sheets) {
    Barrier piece = solids.pieces.at[index];
    Facets skin = facets_of(solids, index);
    Facets caps = skin;
    caps.first_node = uint(piece.b.x);
    caps.node_count = uint(piece.b.y);
    caps.first_facet = uint(piece.b.z);
    return winding_number(skin, point - piece.a, with_sheets) +
           winding_number(caps, point - piece.a, with_sheets);
}

// As surface_near, but negative within a closed mesh too, as deep as the reach.
FN Proximity signed_surface_near(Solids solids, uint index, real3 point, real reach) {
    bool has_sides = int(solids.pieces.at[index].kind) == mesh_barrier;
    real shell = has_sides ? solids.pieces.at[index].shell : R(0.0);
    Proximity way = surface_near(solids, index, point, reach + shell);
    if (!has_sides || way.distance >= reach + shell) return way;
    if (parts_round(solids, index, point, false) > 0) way = from_other_side(way);
    return with_shell(way, shell);
}

// What a room adds to the count of those that hold the point.
FN int rooms_round(Solids solids, uint index, real3 point, real tolerance) {
    Barrier room = solids.pieces.at[index];
    if (int(room.kind) == mesh_room_barrier) return parts_round(solids, index, point, true);
    return int(barrier_distance(room, solids.vertices, point).distance < tolerance);
}

END_PORTABLE

#endif
