// Copies each particle to its place: by cell, then by x, then by its old place. That order owes nothing to
// chance, so a run repeats bit for bit. Every fourth particle of a row starts a group.
#include "sim/particles/arguments.h"

BEGIN_PASS(sort_particles)

FN uint place_of(uint particle, uint cell, real x) {
    uint begin = fields.fluid_start.at[cell];
    uint end = fields.fluid_start.at[cell + 1U];
    uint place = begin;
    for (uint member = begin; member < end; ++member) {
        uint other = fields.cell_members.at[member];
        real other_x = fields.position.at[other].x;
        place += uint(other_x < x || (other_x == x && other < particle));
    }
    return place;
}

FN void start_group(uint place, uint cell) {
    uint row_length = uint(constants.grid.cells.x);
    uint row = cell / row_length;
    uint row_begin = fields.fluid_start.at[row * row_length];
    uint row_end = fields.fluid_start.at[(row + 1U) * row_length];
    if ((place - row_begin) % group_size != 0U) return;
    // One spare slot a row makes room for its last, partial group, with no scan over the rows.
    fields.groups.at[place / group_size + row] = make_group(place, min(group_size, row_end - place));
}

FN void run(uint particle) {
    if (!is_rebuilding(fields.tally)) return;
    uint cell = fields.cell.at[particle];
    if (cell == no_cell) return;

    real4 position = fields.position.at[particle];
    real4 velocity = fields.velocity.at[particle];
    real4 remainder = fields.remainder.at[particle];
    uint id = fields.id.at[particle];
    uint place = place_of(particle, cell, position.x);
    start_group(place, cell);
    fields.midpoint.at[place] = position;
    fields.kicked.at[place] = velocity;
    fields.sorted_remainder.at[place] = remainder;
    fields.sorted_id.at[place] = id;
    if (sizes.rich == 0U) return;
    fields.sorted_matter.at[place] = fields.matter.at[particle];
    if (sizes.thermal != 0U) fields.sorted_heat.at[place] = fields.heat.at[particle];
}

END_PASS
