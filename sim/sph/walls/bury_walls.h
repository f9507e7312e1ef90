// Where a driven solid passes through another, as a gate through its slot, fluid would feel the overlap
// twice. So an element loses the share of its area that lies within the other solid. Faces that coincide keep
// half each.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/walls/inside.h"

PASS(bury_walls)
ITEMS(sizes.first_floating_wall)
READS(wall_area wall_face)
WRITES(wall_place)

#include "sim/sph/walls/solids.h"

// Whether the two can overlap. Fixed ones were cut at the start, and a floating one is kept out.
FN bool may_overlap(uint carrier, uint other) {
    return carrier != other && max(carrier, other) > sizes.first_driven_body &&
           other <= sizes.first_floating_body;
}

// A plate that is thinner than an element covers next to nothing, and hides what lies behind it.
FN bool is_filled_behind(Solids solids, uint index, real3 point, Proximity surface) {
    real size = element_size * constants.spacing;
    if (solids.pieces.at[index].has_thin_part == R(0.0) || surface.distance > size) return true;
    real3 behind = point - (surface.distance + size) * surface.normal;
    return signed_surface_near(solids, index, behind, R(2.0) * size).distance < R(0.0) ||
           surface.distance < -R(0.5) * size;
}

FN Proximity nearest_other_solid(uint carrier, real3 point) {
    Solids solids = all_solids(true);
    Move here = move_from(point, real3(R(0.0)));
    Proximity nearest = Proximity(real3(R(0.0)), here.reach);
    // The wall of joined containers is a sheet, whose sides their rooms tell apart.
    Proximity sheet = nearest;
    int rooms = 0;
    FOR_PIECES_NEAR(index, solids, here) {
        if (!may_overlap(carrier, carrier_of(solids, index))) continue;
        real3 seen = seen_from(solids, index, here).start;
        if (is_room(solids.pieces.at[index]))
            rooms += rooms_round(solids, index, seen, R(1.0e-3) * constants.spacing);
        Proximity surface = signed_surface_near(solids, index, seen, here.reach);
        bool is_joined = int(solids.pieces.at[index].kind) == joined_barrier;
        if (!is_joined && !is_filled_behind(solids, index, seen, surface)) continue;
        surface.normal = in_scene(solids, index, surface.normal);
        if (is_joined && surface.distance < sheet.distance) sheet = surface;
        if (!is_joined && surface.distance < nearest.distance) nearest = surface;
    }
    if (rooms <= 0 && sheet.distance < here.reach) sheet = from_other_side(sheet);
    if (sheet.distance < nearest.distance) return sheet;
    return nearest;
}

FN void run(uint element) {
    real area = fields.wall_area.at[element];
    if (area == R(0.0)) return;
    real size = element_size * constants.spacing;
    real3 normal = fields.wall_face.at[element].normal;
    // From just behind it, so that solids which only touch lose nothing.
    Proximity other = nearest_other_solid(carrier_of_element(element),
                                          fields.wall_place.at[element].position - R(0.5) * size * normal);
    real share = R(0.5) + other.distance / size + R(0.5) * max(dot(normal, other.normal), R(0.0));
    fields.wall_place.at[element].area = area * clamp(share, R(0.0), R(1.0));
}
