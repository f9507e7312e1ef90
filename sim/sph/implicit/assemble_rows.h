// Stores a particle's row of the matrix, for a sparse product.
#include "sim/linalg/matrix.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/materials/mixture.h"

BEGIN_PORTABLE

// The coupled neighbours in a stretch of a list are marked first and written then, so that the threads of a
// GPU write side by side.
const uint mark_words = 16U;
const uint marks_per_word = 32U;

END_PORTABLE

PASS(assemble_rows)
ITEMS(fluid_items(sizes))
READS(state properties stiffening row_sum)
VARIANTS(heterogeneous)

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Real, stiffening)
DECLARE_PARTICLE(state)
#undef LOADS

#include "sim/sph/implicit/coupling.h"

// What a thread holds while it writes a row.
struct RowWriter {
    List list;
    uint member;
    uint particle;
    real3 position;

    MatrixPage page;
    uint place;
    uint stride;
    real couplings;
};

FN uint marks_in_stride(RowWriter writer, uint first) {
    real reach = (R(1.0) - least_coupled_closeness) / constants.inverse_support;
    uint marks = 0U;
    UNROLL
    for (uint read = 0U; read < entries_per_stride; read += lane_count) {
        Entries entries = entries_from(writer.list, first + read);
        lane3 offset = lane3(writer.position) - GATHER(state, entries).position;
        if (has(feature_periodic)) offset = nearest_images(offset, constants.period);
        lane room = select(is_listed(entries, writer.member), reach * reach, R(0.0));
        marks |= lane_flags(squared_length(offset) < room) << read;
    }
    return marks;
}

FN void write_entry(INOUT(RowWriter) writer, uint read) {
    uint other = first_index(entries_from(writer.list, read));
    if (other == writer.particle) return;
    real3 offset = writer.position - load_state(fields.state, other).position;
    if (has(feature_periodic)) offset = nearest_image(offset, constants.period);
    lane closeness = R(1.0) - length(offset) * constants.inverse_support;
    real coupling = uniform_value(coupling_between(load_particle(entries_for(writer.particle)),
                                                   load_particle(entries_for(other)), closeness));
    writer.couplings += coupling;
    writer.page.columns.at[writer.place] = other;
    writer.page.values.at[writer.place] = -coupling;
    writer.place += writer.stride;
}

FN void write_stretch(INOUT(RowWriter) writer, uint begin, uint end) {
    uint marks[mark_words];
    int marked = 0;
    NO_UNROLL
    for (uint read = 0U; begin + read < end; read += entries_per_stride) {
        uint found = marks_in_stride(writer, begin + read);
        uint word = read / marks_per_word;
        marks[word] = read % marks_per_word == 0U ? found : marks[word] | found << read % marks_per_word;
        marked += bit_count(found);
    }
    uint words_read = 0U;
    uint left = 0U;
    NO_UNROLL
    for (; marked > 0; --marked) {
        while (left == 0U) left = marks[words_read++];
        write_entry(writer, begin + (words_read - 1U) * marks_per_word + uint(lowest_bit(left)));
        left &= left - 1U;
    }
}

FN void fill(uint particle, uint slot, uint member, Row row) {
    RowWriter writer;
    writer.list = list_in(search.list_pages, sizes, slot);
    writer.member = member;
    writer.particle = particle;
    writer.position = fields.state.at[particle].position;
    writer.page = solver.matrix_pages.at[row.page];
    writer.place = row.first + row.stride;
    writer.stride = row.stride;
    writer.couplings = R(0.0);

    uint listed = search.list_length.at[slot];
    NO_UNROLL
    for (uint begin = 0U; begin < listed; begin += mark_words * marks_per_word)
        write_stretch(writer, begin, min(begin + mark_words * marks_per_word, listed));
    for (uint place = writer.place; place < row.end; place += row.stride) {
        writer.page.columns.at[place] = particle;
        writer.page.values.at[place] = R(0.0);
    }
    writer.page.columns.at[row.first] = particle;
    writer.page.values.at[row.first] = writer.couplings + fields.row_sum.at[particle];
}

FN void run(uint item) {
    uint slot = sizes.wall_slots + item / group_size;
    uint member = item % group_size;
    uint group = search.groups.at[slot];
    if (solve_stage() != solve_assembling || member >= members_of(group)) return;
    uint particle = first_of(group) + member;
    Row row = row_of(solver.slice_start, sizes, particle);
    uint capacity = (row.end - 1U) / rows_in_page(sizes, row.page) + 1U;
    if (capacity <= sizes.row_capacity) {
        fill(particle, slot, member, row);
    } else {
        atomic_raise(control.tally.at[0].row_capacity, capacity);
    }
}
