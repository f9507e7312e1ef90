// Copies each particle to its place: by cell, then by x, then by id. That order owes nothing to
// chance, so a run repeats bit for bit, and two ranks agree on it. Every fourth particle of a row starts a
// group.

PASS(sort_particles)
ITEMS(sizes.places)
WRITES(every_field)

FN bool has_lower_id(uint one, uint other) {
    uint id = fields.id.at[one];
    return id < fields.id.at[other] || (id == fields.id.at[other] && one < other);
}

FN uint place_of(uint particle, uint cell, real x) {
    uint begin = search.fluid_start.at[cell];
    uint end = search.fluid_start.at[cell + 1U];
    uint place = begin;
    for (uint member = begin; member < end; ++member) {
        uint other = fields.cell_members.at[member];
        real other_x = fields.state.at[other].position.x;
        place += uint(other_x < x || (other_x == x && other != particle && has_lower_id(other, particle)));
    }
    return place;
}

FN void start_group(uint place, uint cell) {
    uint row_length = uint(constants.grid.cells.x);
    uint row = cell / row_length;
    uint row_begin = search.fluid_start.at[row * row_length];
    uint row_end = search.fluid_start.at[(row + 1U) * row_length];
    if ((place - row_begin) % group_size != 0U) return;
    // One spare slot a row makes room for its last, partial group, with no scan over the rows.
    search.groups.at[long_slots(sizes) + place / group_size + row] =
        make_group(place, min(group_size, row_end - place));
}

FN void run(uint particle) {
    if (!is_rebuilding()) return;
    uint cell = fields.cell.at[particle];
    if (cell == no_cell) return;

    uint place = place_of(particle, cell, fields.state.at[particle].position.x);
    if (cell < sizes.cells) start_group(place, cell);
#define FIELD(name, Type, set, role, exists, framed) \
    IF_##role(if (has(feature_##exists)) sorted.name.at[place] = fields.name.at[particle];)
#include "sim/particles/field_table.h"
}
