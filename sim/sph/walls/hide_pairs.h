// Takes out of the list of a particle, or of a body's element, whatever lies behind a thin wall.
#include "sim/geometry/boundary_integral.h"
#include "sim/particles/neighbours/lists.h"

PASS(hide_pairs)
ITEMS(long_slots(sizes) * group_size)
READS(state wall_place wall_face wall_x wall_y wall_z)

#include "sim/sph/walls/wall_kernel.h"

struct Viewer {
    List list;
    uint flag;
    uint first_wall;
    uint end;
    real3 position;
};

FN uint entry_of(Viewer viewer, uint read) {
    return viewer.list.page.at[place_in_page(viewer.list, read)];
}

FN real3 way_to(real3 start, real3 position) {
    return nearest_image(position - start, constants.period);
}

// An inlet's pistons count where they are drawn, behind all that they have let out.
FN real3 way_to_wall(real3 start, uint element) {
    if (element >= sizes.first_moving_wall) return way_to(start, fields.wall_place.at[element].position);
    return way_to(start,
                  real3(fields.wall_x.at[element], fields.wall_y.at[element], fields.wall_z.at[element]));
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
        Face face = fields.wall_face.at[element];
        if (face.is_thin == R(0.0)) continue;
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
        Face face = fields.wall_face.at[element];
        if (face.is_thin == R(0.0)) continue;
        if (is_behind_element(wall_kernel(), -way_to_wall(start, element), face.normal, path)) return true;
    }
    return false;
}

// An element looks, and is seen, from just before it.
FN real3 standing_off(Face face) {
    return R(0.1) * constants.spacing * face.normal;
}

// The way to an element, or none if it faces away and is thin, and so does not count anyway.
FN real3 way_to_element(Viewer viewer, uint element) {
    Face face = fields.wall_face.at[element];
    real3 way = way_to_wall(viewer.position, element);
    if (face.is_thin * dot(way, face.normal) > R(0.0)) return real3(R(0.0));
    return way + standing_off(face);
}

FN void run(uint item) {
    uint slot = item / group_size;
    uint member = item % group_size;
    uint group = search.groups.at[slot];
    if (!is_rebuilding() || member >= members_of(group) || !lists_fit(sizes, control.tally.at[0])) return;
    Viewer viewer;
    viewer.list = list_in(search.list_pages, sizes, slot);
    viewer.flag = 1U << (entry_index_bits + member);
    viewer.first_wall = whole_chunks(search.list_length.at[slot]);
    viewer.end = viewer.first_wall + search.wall_list_length.at[slot];
    uint own = first_of(group) + member;
    bool is_fluid = slot >= sizes.wall_slots;
    viewer.position = is_fluid ? fields.state.at[own].position
                               : fields.wall_place.at[own].position + standing_off(fields.wall_face.at[own]);
    Proximity screens[6];
    if (!find_screens(viewer, screens)) return;
    NO_UNROLL
    for (uint read = 0U; read < (is_fluid ? viewer.end : viewer.first_wall); ++read) {
        uint entry = entry_of(viewer, read);
        if ((entry & viewer.flag) == 0U) continue;
        uint other = entry & entry_index_mask;
        real3 way = read < viewer.first_wall ? way_to(viewer.position, fields.state.at[other].position)
                                             : way_to_element(viewer, other);
        // Both of a pair look from the same end, so that rounding cannot make the matrix unsymmetric.
        bool is_reversed = is_fluid && read < viewer.first_wall && other < own;
        real3 start = is_reversed ? fields.state.at[other].position : viewer.position;
        // The other members of the group clear their own flags meanwhile.
        if (is_hidden(viewer, screens, way, start, is_reversed ? -way : way))
            atomic_add(viewer.list.page.at[place_in_page(viewer.list, read)], 0U - viewer.flag);
    }
}
