// What every pass can ask of the run.

// Steps are submitted ahead of time, so each of their passes does nothing unless this holds.
FN bool is_stepping() {
    return control.tally.at[0].stepping != 0U;
}

FN real time_step() {
    return control.clock.at[0].step;
}

// Whether this place of the fluid holds a particle.
FN bool is_live(uint particle) {
    return particle < control.tally.at[0].particles;
}

// The same, or a copy of another rank's.
FN bool is_held(uint particle) {
    return particle < control.tally.at[0].particles + control.tally.at[0].halo;
}

FN bool is_in_subdomain(uint rank, real3 position) {
    real3 low = real3(search.subdomains.at[2U * rank]);
    real3 high = real3(search.subdomains.at[2U * rank + 1U]);
    return max(position, low) == position && position.x < high.x && position.y < high.y &&
           position.z < high.z;
}

// Whether it falls to this rank to work out what is at this point.
FN bool is_own(real3 point) {
    return sizes.ranks == 1U || is_in_subdomain(sizes.rank, nearest_image(point, constants.period));
}

FN uint solve_stage() {
    return control.tally.at[0].stage;
}

// The viscous solve needs the forces before the step does.
FN bool is_forcing() {
    return is_stepping() || solve_stage() == solve_assembling;
}

FN bool is_finding_slow_terms() {
    return is_forcing() && control.tally.at[0].is_slow_step != 0U;
}

// A step's length is known before its solves, if it has any, and else as it is taken.
FN bool is_predicting() {
    return (sizes.features & feature_solve) != 0U ? solve_stage() == solve_assembling : is_stepping();
}

FN bool is_solving_viscosity() {
    return control.tally.at[0].system != pressure_system;
}

// 1 + the index of its body, or 0.
FN uint carrier_of_element(uint element) {
    return element < sizes.first_body_wall ? 0U
                                           : uint(bodies.walls.at[element - sizes.first_body_wall].body) + 1U;
}

FN SolidIndex solid_index() {
    SolidIndex index;
    index.grid = constants.solid_grid;
    index.period = constants.period;
    index.bounds = shapes.bounds;
    index.bits = shapes.index_bits;
    index.words = sizes.index_words;
    return index;
}

FN bool is_rebuilding() {
    return control.tally.at[0].rebuild_due != 0U && control.tally.at[0].unstable == 0U;
}
