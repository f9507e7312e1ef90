// Three small jobs that wait only for the sort: it copies the sorted particles back, splits the groups that
// span a gap in their row, and gives a slot to each group of a body's elements that has fluid near it.

PASS(finish_sort)
ITEMS(max(owned(sizes.fluid), max(sizes.row_slots, sizes.wall_groups)))
WRITES(every_field)

FN void copy_back(uint particle) {
    real3 position = sorted.state.at[particle].position;
#define FIELD(name, Type, set, role, exists, framed) \
    IF_##role(if (has(feature_##exists)) fields.name.at[particle] = sorted.name.at[particle];)
#include "sim/particles/field_table.h"
    fields.listed_x.at[particle] = position.x;
    fields.listed_y.at[particle] = position.y;
    fields.listed_z.at[particle] = position.z;
}

FN void split_at_gaps(uint slot) {
    uint group = search.groups.at[slot];
    uint first = first_of(group);
    uint end = first + members_of(group);
    for (uint particle = end - 1U; group != 0U && particle > first; --particle) {
        if (!splits_group(constants.grid, sorted.state.at[particle - 1U].position,
                          sorted.state.at[particle].position))
            continue;
        uint split = atomic_add(control.tally.at[0].split_groups, 1U);
        if (split < sizes.split_slots)
            search.groups.at[sizes.row_slots + split] = make_group(particle, end - particle);
        end = particle;
        search.groups.at[slot] = make_group(first, end - first);
    }
}

FN bool has_fluid_near(Bounds bounds) {
    int3 first = cell_of(constants.grid, bounds.low - constants.grid.cutoff);
    int3 last = cell_of(constants.grid, bounds.high + constants.grid.cutoff);
    uint near = 0U;
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            Stretch fluid = particles_in(search.fluid_start, cells_in_reach(constants.grid, bounds, y, z));
            near += fluid.end - fluid.begin;
        }
    }
    return near != 0U;
}

FN bool is_wet(uint group) {
    Bounds bounds = bounds_of(as_real4s(fields.wall_place), group);
    Images images = images_of(bounds, constants.period, constants.grid.cutoff);
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image) {
        if (has_fluid_near(shifted(bounds, shift_of(images, image, constants.period)))) return true;
    }
    return false;
}

FN void admit_if_wet(uint group) {
    if (!is_wet(group)) return;
    uint wet = atomic_add(control.tally.at[0].wet_groups, 1U);
    if (wet < sizes.wall_slots) search.groups.at[sizes.row_slots + sizes.split_slots + wet] = group;
}

FN void run(uint item) {
    if (!is_rebuilding()) return;
    if (item < sizes.wall_groups) admit_if_wet(search.wall_groups.at[item]);
    if (item < sizes.row_slots) split_at_gaps(item);
    if (is_live(item)) copy_back(item);
}
