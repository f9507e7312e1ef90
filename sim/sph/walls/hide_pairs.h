// Takes out of the list of a particle, or of a body's element, whatever lies behind a thin wall.
#include "sim/geometry/boundary_integral.h"
#include "sim/particles/neighbours/lists.h"

PASS(hide_pairs)
ITEMS(long_slots(sizes) * group_size)
READS(state id wall_place wall_face wall_x wall_y wall_z wall_is_thin)
NEARBY(state id)
WRITES(wall_is_wet)

#include "sim/sph/walls/viewer.h"
#include "sim/sph/walls/wall_kernel.h"

FN bool is_screen(Viewer viewer, uint element) {
    return fields.wall_is_thin.at[element] != R(0.0) &&
           is_in_reach(viewer, way_to_wall(viewer.position, element));
}

// For each side of each axis, a plane that lies before all the thin elements there.
// Nothing before all six can be hidden. Says whether there is any.
FN bool find_screens(Viewer viewer, INOUT_ARRAY(Proximity, screens, 6)) {
    const real far = R(1.0e30);
    for (int side = 0; side < 6; ++side) screens[side] = Proximity(real3(R(0.0)), far);
    bool has_any = false;
    NO_UNROLL
    for (uint read = viewer.first_wall; read < viewer.end; ++read) {
        uint element = entry_of(viewer, read) & entry_index_mask;
        if (!is_screen(viewer, element)) continue;
        Face face = fields.wall_face.at[element];
        real height = -dot(way_to_wall(viewer.position, element), face.normal);
        face.normal *= sign(height);
        height = abs(height);
        real3 size = abs(face.normal);
        int axis = size.x > max(size.y, size.z) ? 0 : 1 + int(size.z > size.y);
        int side = 2 * axis + int(face.normal[axis] > R(0.0));
        if (screens[side].distance == far) screens[side].normal = face.normal;
        real tilt = length(face.normal - screens[side].normal) / constants.inverse_support;
        screens[side].distance = min(screens[side].distance, height - tilt);
        has_any = true;
    }
    return has_any;
}

// `start` and `path` are the same way, from either end.
FN bool is_hidden(Viewer viewer, Proximity screens[6], real3 way, real3 start, real3 path) {
    bool may_be = false;
    UNROLL
    for (int side = 0; side < 6; ++side)
        may_be =
            may_be || screens[side].distance + dot(screens[side].normal, way) < R(1.0e-3) * constants.spacing;
    NO_UNROLL
    for (uint read = viewer.first_wall; may_be && read < viewer.end; ++read) {
        uint element = entry_of(viewer, read) & entry_index_mask;
        if (fields.wall_is_thin.at[element] == R(0.0)) continue;
        Face face = fields.wall_face.at[element];
        if (is_behind_element(wall_kernel(), -way_to_wall(start, element), face.normal, path) &&
            is_screen(viewer, element))
            return true;
    }
    return false;
}

// Both of a pair look from the same end, so that rounding cannot make the matrix unsymmetric.
FN bool is_particle_hidden(Viewer viewer, Proximity screens[6], uint other) {
    real3 place = fields.state.at[other].position;
    real3 way = way_to(viewer.position, place);
    bool is_reversed = viewer.is_fluid && fields.id.at[other] < fields.id.at[viewer.own];
    return is_hidden(viewer, screens, way, is_reversed ? place : viewer.position, is_reversed ? -way : way);
}

// One that is near, and faces the particle, is wet.
FN bool is_element_hidden(Viewer viewer, Proximity screens[6], uint element) {
    const real wetted = R(1.25);  // spacings; no gap between the particles is so wide
    Face face = fields.wall_face.at[element];
    real3 way = way_to_wall(viewer.position, element);
    if (dot(way, face.normal) > R(0.0) && fields.wall_is_thin.at[element] != R(0.0)) return true;
    real3 sight = way + standing_off(face);
    if (is_hidden(viewer, screens, sight, viewer.position, sight)) return true;
    if (length(way) < wetted * constants.spacing && dot(way, face.normal) < R(0.0))
        fields.wall_is_wet.at[element] = R(1.0);
    return false;
}

FN void run(uint item) {
    Viewer viewer = viewer_of(item);
    Proximity screens[6];
    if (viewer.flag == 0U || !find_screens(viewer, screens)) return;
    NO_UNROLL
    for (uint read = 0U; read < (viewer.is_fluid ? viewer.end : viewer.particles); ++read) {
        uint entry = entry_of(viewer, read);
        if ((entry & viewer.flag) == 0U) continue;
        uint other = entry & entry_index_mask;
        // The other members of the group clear their own flags meanwhile.
        if (read < viewer.first_wall ? is_particle_hidden(viewer, screens, other)
                                     : is_element_hidden(viewer, screens, other))
            atomic_add(viewer.list.page.at[place_in_page(viewer.list, read)], 0U - viewer.flag);
    }
}
