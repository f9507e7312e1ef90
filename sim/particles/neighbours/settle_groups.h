// Three small jobs that wait only for the sort: it copies the sorted particles back, splits the groups that
// span a gap in their row, and gives a slot to each group of wall particles that has fluid near it.
#include "sim/particles/arguments.h"

BEGIN_PASS(settle_groups)

FN void copy_back(uint particle) {
    real4 position = fields.midpoint.at[particle];
    real4 velocity = fields.kicked.at[particle];
    real4 remainder = fields.sorted_remainder.at[particle];
    uint id = fields.sorted_id.at[particle];
    fields.position.at[particle] = position;
    fields.velocity.at[particle] = velocity;
    fields.remainder.at[particle] = remainder;
    fields.id.at[particle] = id;
    fields.search_x.at[particle] = position.x;
    fields.search_y.at[particle] = position.y;
    fields.search_z.at[particle] = position.z;
    if (sizes.rich == 0U) return;
    fields.matter.at[particle] = fields.sorted_matter.at[particle];
    if (sizes.thermal != 0U) fields.heat.at[particle] = fields.sorted_heat.at[particle];
}

FN void split_at_gaps(uint slot) {
    uint group = fields.groups.at[slot];
    uint first = first_of(group);
    uint end = first + members_of(group);
    for (uint particle = end - 1U; group != 0U && particle > first; --particle) {
        if (!splits_group(constants.grid, fields.midpoint.at[particle - 1U].x,
                          fields.midpoint.at[particle].x))
            continue;
        uint split = atomic_add(fields.tally.at[0].split_groups, 1U);
        if (split < sizes.split_slots)
            fields.groups.at[sizes.row_slots + split] = make_group(particle, end - particle);
        end = particle;
        fields.groups.at[slot] = make_group(first, end - first);
    }
}

FN bool has_fluid_near(Bounds bounds) {
    int3 first = cell_of(constants.grid, bounds.low - constants.grid.cutoff);
    int3 last = cell_of(constants.grid, bounds.high + constants.grid.cutoff);
    uint near = 0U;
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            Stretch fluid = particles_in(fields.fluid_start, cells_in_reach(constants.grid, bounds, y, z));
            near += fluid.end - fluid.begin;
        }
    }
    return near != 0U;
}

FN bool is_wet(uint group) {
    Bounds bounds = bounds_of(fields.position, group);
    Images images = images_of(bounds, constants.period, constants.grid.cutoff);
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image) {
        if (has_fluid_near(shifted(bounds, shift_of(images, image, constants.period)))) return true;
    }
    return false;
}

FN void admit_if_wet(uint group) {
    if (!is_wet(group)) return;
    uint wet = atomic_add(fields.tally.at[0].wet_groups, 1U);
    if (wet < sizes.wall_slots) fields.groups.at[sizes.row_slots + sizes.split_slots + wet] = group;
}

FN void run(uint item) {
    if (!is_rebuilding(fields.tally)) return;
    if (item < sizes.wall_groups) admit_if_wet(fields.wall_groups.at[item]);
    if (item < sizes.row_slots) split_at_gaps(item);
    if (item < fields.tally.at[0].particles) copy_back(item);
}

END_PASS
