// Writes a particle's row of the matrix, for the pressure Poisson equation or the viscous solve. For the
// pressure it also writes the defect b - A q of the old q. Solving for the change keeps the digits that deep
// water would take.
#include "sim/linalg/matrix.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/surface_tension/capillarity.h"

BEGIN_PORTABLE

// The coupled neighbours in a stretch of a list are marked first and written then, so that the threads of a
// GPU write side by side.
const uint mark_words = 16U;
const uint marks_per_word = 32U;

END_PORTABLE

PASS(assemble_rows)
ITEMS(fluid_items(sizes))
READS(state properties ambient source support stiffening compliance)
WRITES(defect row_sum inverse_diagonal)
VARIANTS(heterogeneous)

#include "sim/sph/materials/softness.h"

// What a thread holds while it writes a row.
struct RowWriter {
    List list;
    uint member;
    uint particle;
    State state;

    MatrixPage page;
    uint place;
    uint stride;
    real couplings;
    real outflow;
    real3 still_slope;  // of the compression that is not renewed
};

FN uint marks_in_stride(RowWriter writer, uint first) {
    real reach = (R(1.0) - least_coupled_closeness) / constants.inverse_support;
    uint marks = 0U;
    UNROLL
    for (uint read = 0U; read < entries_per_stride; read += lane_count) {
        Entries entries = entries_from(writer.list, first + read);
        lane3 offset = lane3(writer.state.position) - GATHER(state, entries).position;
        if (has(feature_periodic)) offset = nearest_images(offset, constants.period);
        lane room = select(is_listed(entries, writer.member), reach * reach, R(0.0));
        marks |= lane_flags(squared_length(offset) < room) << read;
    }
    return marks;
}

// What unlike particles multiply their coupling by, and the jump of compression between them.
FN real2 contrast_between(uint particle, uint other) {
    Properties own = fields.properties.at[particle];
    Properties theirs = fields.properties.at[other];
    if (is_solving_viscosity()) {
        real viscosity = uniform_value(harmonic_mean(min(own.viscosity, theirs.viscosity),
                                                     max(own.viscosity, theirs.viscosity))) *
                         max(fields.stiffening.at[particle], fields.stiffening.at[other]);
        return real2(time_step() * constants.laplacian_scale * viscosity, R(0.0));
    }
    Ambient here = fields.ambient.at[particle];
    Ambient there = fields.ambient.at[other];
    return real2(inverse_mean_density(own.density, theirs.density),
                 uniform_value(laplace_jump(here.tension, there.tension, here.curvature, there.curvature)));
}

FN void write_entry(INOUT(RowWriter) writer, uint read) {
    uint other = first_index(entries_from(writer.list, read));
    if (other == writer.particle) return;
    State neighbour = load_state(fields.state, other);
    real3 offset = writer.state.position - neighbour.position;
    if (has(feature_periodic)) offset = nearest_image(offset, constants.period);
    real closeness = R(1.0) - length(offset) * constants.inverse_support;
    real coupling = constants.coupling_scale * uniform_value(coupling_shape(closeness));
    writer.outflow -= coupling * dot(writer.still_slope, offset);
    if (has(feature_heterogeneous)) {
        real2 contrast = contrast_between(writer.particle, other);
        coupling *= contrast.x;
        neighbour.compression += contrast.y;
    }

    writer.couplings += coupling;
    writer.outflow += coupling * (writer.state.compression - neighbour.compression);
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

// Stores the defect, and gives what the diagonal has besides the couplings.
FN real finish_pressure_row(RowWriter writer) {
    uint particle = writer.particle;
    real air = air_coupling(fields.support.at[particle].air_share) + least_diagonal;
    real above_air = writer.state.compression;
    if (has(feature_heterogeneous)) {
        air /= fields.properties.at[particle].density;
        Ambient ambient = fields.ambient.at[particle];
        above_air -= ambient.compression + ambient.curvature * ambient.tension;
    }
    real compressibility =
        compressibility_of(constants.sound_speed, solver.solve.at[0].span, constants.laplacian_scale);
    real compliance = has(feature_compliant_walls) ? fields.compliance.at[particle] : R(0.0);
    fields.defect.at[particle] = fields.source.at[particle] - pressure_renewal(control.tally.at[0]) *
                                                                  (writer.outflow + air * above_air) /
                                                                  compressibility;
    return air + softness_of(particle) * compressibility + compliance;
}

FN void write_diagonal(RowWriter writer, uint place) {
    uint particle = writer.particle;
    bool is_viscous = has(feature_heterogeneous) && is_solving_viscosity();
    real row_sum = is_viscous ? fields.row_sum.at[particle] : finish_pressure_row(writer);
    writer.page.columns.at[place] = particle;
    writer.page.values.at[place] = writer.couplings + row_sum;
    fields.row_sum.at[particle] = row_sum;
    fields.inverse_diagonal.at[particle] = R(1.0) / (writer.couplings + row_sum);
}

FN void fill(uint particle, uint slot, uint member, Row row) {
    RowWriter writer;
    writer.list = list_in(search.list_pages, sizes, slot);
    writer.member = member;
    writer.particle = particle;
    writer.state = fields.state.at[particle];
    writer.page = solver.matrix_pages.at[row.page];
    writer.place = row.first + row.stride;
    writer.stride = row.stride;
    writer.couplings = R(0.0);
    writer.outflow = R(0.0);
    writer.still_slope = (R(1.0) - fields.support.at[particle].exposure) * real3(constants.hydrostatic_slope);

    uint listed = search.list_length.at[slot];
    NO_UNROLL
    for (uint begin = 0U; begin < listed; begin += mark_words * marks_per_word)
        write_stretch(writer, begin, min(begin + mark_words * marks_per_word, listed));
    for (uint place = writer.place; place < row.end; place += row.stride) {
        writer.page.columns.at[place] = particle;
        writer.page.values.at[place] = R(0.0);
    }
    write_diagonal(writer, row.first);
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
