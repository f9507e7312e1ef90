// The variants of fill_rows include this.

FN uint marks_in_stride(RowWriter writer, uint first) {
    real reach = (R(1.0) - least_coupled_closeness) / constants.inverse_support;
    uint marks = 0U;
    UNROLL
    for (uint read = 0U; read < entries_per_stride; read += lane_count) {
        Entries entries = entries_from(writer.lists, writer.slot, sizes.list_capacity, first + read);
        lane3 offset = lane3(real3(writer.state)) - lane3(gather(fields.position, entries));
        if (sizes.periodic != 0U) offset = nearest_images(offset, constants.period);
        lane room = select(index_below(entries, sizes.first_wall), reach * reach, R(0.0));
        room = select(is_listed(entries, writer.member), room, R(0.0));
        marks |= lane_flags(squared_length(offset) < room) << read;
    }
    return marks;
}

// What unlike particles multiply their coupling by, and the jump of compression between them.
FN real2 contrast_between(uint particle, uint other) {
    real4 own = fields.matter.at[particle];
    real4 matter = fields.matter.at[other];
    if (is_solving_viscosity(fields.tally)) {
        real viscosity = uniform_value(
            pair_viscosity(min(own.y, matter.y), max(own.y, matter.y), real(own.z == matter.z)));
        return real2(fields.clock.at[0].step * constants.laplacian_scale * viscosity, R(0.0));
    }
    real4 own_surface = fields.surface.at[particle];
    real4 surface = fields.surface.at[other];
    return real2(inverse_mean_density(own.x, matter.x),
                 uniform_value(laplace_jump(own_surface.y, surface.y, own_surface.x, surface.x)));
}

FN void write_entry(INOUT(RowWriter) writer, uint read) {
    uint other = first_index(entries_from(writer.lists, writer.slot, sizes.list_capacity, read));
    if (other == writer.particle) return;
    real4 neighbour = load_whole(fields.position, other);
    real3 offset = real3(writer.state) - real3(neighbour);
    if (sizes.periodic != 0U) offset = nearest_image(offset, constants.period);
    real closeness = R(1.0) - length(offset) * constants.inverse_support;
    real coupling = constants.coupling_scale * uniform_value(coupling_shape(closeness));
    if (is_rich()) {
        real2 contrast = contrast_between(writer.particle, other);
        coupling *= contrast.x;
        neighbour.w += contrast.y;
    }

    writer.couplings += coupling;
    writer.outflow += coupling * (writer.state.w - neighbour.w);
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
    real air = fields.row_sum.at[particle] + least_diagonal;  // weigh_rows has left it there
    real above_air = writer.state.w;
    if (is_rich()) {
        air /= fields.matter.at[particle].x;
        real4 surface = fields.surface.at[particle];
        above_air -= surface.z + real(sizes.free_surface) * surface.x * surface.y;
    }
    real softness = softness_of(constants.sound_speed, fields.solve.at[0].span, constants.laplacian_scale);
    real yielding = sizes.first_floating_body < sizes.bodies ? fields.yielding.at[particle] : R(0.0);
    fields.defect.at[particle] = fields.source.at[particle] - (writer.outflow + air * above_air) / softness;
    return air + softness + yielding;
}

FN void write_diagonal(RowWriter writer, uint place) {
    uint particle = writer.particle;
    bool is_viscous = is_rich() && is_solving_viscosity(fields.tally);
    real row_sum = is_viscous ? fields.row_sum.at[particle] : finish_pressure_row(writer);
    writer.page.columns.at[place] = particle;
    writer.page.values.at[place] = writer.couplings + row_sum;
    fields.row_sum.at[particle] = row_sum;
    fields.inverse_diagonal.at[particle] = R(1.0) / (writer.couplings + row_sum);
}

FN void fill(uint particle, uint slot, uint member, Row row) {
    RowWriter writer;
    writer.lists = page_of(fields.list_pages, sizes, slot);
    writer.slot = slot_in_page(sizes, slot);
    writer.member = member;
    writer.particle = particle;
    writer.state = fields.position.at[particle];
    writer.page = fields.matrix_pages.at[row.page];
    writer.place = row.first + row.stride;
    writer.stride = row.stride;
    writer.couplings = R(0.0);
    writer.outflow = R(0.0);

    uint listed = fields.list_length.at[slot];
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
    uint slot = item / group_size;
    uint member = item % group_size;
    uint group = fields.groups.at[slot];
    if (stage_of(fields.tally) != solve_assembling || member >= members_of(group)) return;
    uint particle = first_of(group) + member;
    Row row = row_of(fields.slice_start, sizes, particle);
    uint capacity = (row.end - 1U) / rows_in_page(sizes, row.page) + 1U;
    if (capacity <= sizes.row_capacity) {
        fill(particle, slot, member, row);
    } else {
        atomic_raise(fields.tally.at[0].row_capacity, capacity);
    }
}
