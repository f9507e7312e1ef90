// Lists the neighbours of each group: a section of fluid and then one of wall elements.
#include "sim/particles/neighbours/lists.h"
#include "sim/particles/neighbours/members.h"

PASS(build_lists)
ITEMS(all_slots(sizes))
READS(state listed_x listed_y listed_z wall_place wall_x wall_y wall_z)
VARIANTS(general_search)

FN run_uint flags_of_run(Members members, uint first, bool of_walls) {
    run_real x =
        (of_walls ? load_run(fields.wall_x, first) : load_run(fields.listed_x, first)) - members.first.x;
    run_real y =
        (of_walls ? load_run(fields.wall_y, first) : load_run(fields.listed_y, first)) - members.first.y;
    run_real z =
        (of_walls ? load_run(fields.wall_z, first) : load_run(fields.listed_z, first)) - members.first.z;
    run_real outside_first = x * x - constants.grid.cutoff_squared + y * y + z * z;
    run_uint flags = run_uint(0U);
    UNROLL
    for (uint member = group_size - 1U; member > 0U; --member) {
        real4 plane = members.planes[member];
        flags = push_sign(flags, outside_first + plane.w + plane.x * x + plane.y * y + plane.z * z);
    }
    return push_sign(flags, outside_first);
}

FN void search_row(INOUT(ListWriter) list, Members members, Stretch row, bool of_walls) {
    NO_UNROLL
    while (row.begin < row.end) {
        uint first = row.begin - row.begin % run_alignment;
        append(list, first, row.begin, row.end, flags_of_run(members, first, of_walls));
        row.begin = first + run_length;
    }
}

#define Finds ListWriter
#include "sim/particles/neighbours/rows_in_reach.h"

// Gives the length of the whole list.
FN uint build(List place, uint slot, uint group) {
    bool is_fluid = slot >= sizes.wall_slots;
    StateArray states = fields.state;
    PlaceArray elements = fields.wall_place;
    Real4Array places = is_fluid ? as_real4s(states) : as_real4s(elements);
    Members members = members_in(places, group);
    Bounds bounds = bounds_of(places, group);
    ListWriter list = write_list(place);
    search_fluid(list, members, bounds, 0U, slot < long_slots(sizes) ? cell_tables(sizes) : 1U);
    search.list_length.at[slot] = list.count;
    close_section(list);

    uint first_wall = list.count;
    // An element needs its like only to tell which particles a thin wall hides from it.
    if (is_fluid ? slot < long_slots(sizes) : has(feature_thin_walls)) search_walls(list, members, bounds);
    search.wall_list_length.at[slot] = list.count - first_wall;
    close_section(list);
    return list.count;
}

FN void run(uint slot) {
    if (!is_rebuilding()) return;
    if (slot == 0U) control.tally.at[0].rebuilt = 1U;
    uint group = search.groups.at[slot];
    if (group == 0U) return;
    List list = list_in(search.list_pages, sizes, slot);
    uint listed = build(list, slot, group);
    if (listed + list_chunk <= list.capacity) return;
    if (slot < long_slots(sizes)) {
        atomic_raise(control.tally.at[0].longest_long_list, listed);
    } else {
        atomic_raise(control.tally.at[0].longest_list, listed);
    }
}
