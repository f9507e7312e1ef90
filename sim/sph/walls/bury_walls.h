// Where a driven solid passes through another, as a gate through its slot, fluid would feel the overlap
// twice. So an element loses the share of its area that lies within the other solid. Faces that coincide keep
// half each.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/walls/impenetrable.h"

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

FN Proximity nearest_other_solid(uint carrier, real3 point) {
    Solids solids = all_solids(true);
    Move here = move_from(point, real3(R(0.0)));
    Proximity nearest = Proximity(real3(R(0.0)), here.reach);
    // The wall of joined containers is a sheet, whose sides their rooms tell apart.
    Proximity sheet = nearest;
    bool is_in_room = false;
    NO_UNROLL
    for (uint index = 0U; index < solids.count; ++index) {
        if (!may_overlap(carrier, carrier_of(solids, index))) continue;
        Barrier piece = solids.pieces.at[index];
        if (is_room(piece))
            is_in_room = is_in_room || barrier_distance(piece, solids.vertices, point).distance <
                                           R(1.0e-3) * constants.spacing;
        if (!can_bury(piece)) continue;
        Proximity surface = surface_near(solids, index, seen_from(solids, index, here).start, here.reach);
        if (carrier_of(solids, index) != 0U)
            surface.normal =
                turned(frame_of_carrier(solids, carrier_of(solids, index)).orientation, surface.normal);
        if (is_mesh(solids, index) && surface.distance < sheet.distance) sheet = surface;
        if (!is_mesh(solids, index) && surface.distance < nearest.distance) nearest = surface;
    }
    if (!is_in_room && sheet.distance < here.reach) sheet = from_other_side(sheet);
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
