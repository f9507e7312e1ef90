// Whether a thin wall hides a particle from a probe at a point.

FN bool is_behind_thin_wall(real3 point, real3 offset) {
    Solids solids = all_solids(true);
    Move move = move_from(point, offset);
    bool is_behind = false;
    FOR_PIECES_NEAR(index, solids, move) {
        if (solids.pieces.at[index].has_thin_part == R(0.0)) continue;
        // A gauge on a surface may be a little inside it.
        Proximity surface =
            signed_surface_near(solids, index, seen_from(solids, index, move).start, move.reach);
        real3 way =
            carrier_of(solids, index) == 0U
                ? offset
                : turned_back(frame_of_carrier(solids, carrier_of(solids, index)).orientation, offset);
        is_behind = is_behind || surface.distance + dot(surface.normal, way) < R(0.0);
    }
    return is_behind;
}
