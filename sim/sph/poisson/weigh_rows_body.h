// The variants of weigh_rows include this.

#include "sim/sph/materials/matter.h"

struct Particle {
    lane3 position;
    lane3 velocity;
    Matter matter;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = lane3(gather(fields.position, entries));
    particle.matter = load_matter(entries, is_rich());
    particle.velocity = lane3(gather(fields.velocity, entries));
    if (is_rich() && sizes.viscous_solve != 0U)
        particle.velocity += lane(fields.solve.at[0].span) * lane3(gather(fields.drag, entries));
    return particle;
}

// z sums div v*, in which a wall mirrors the velocity, and so counts twice. Its weights are the matrix's, so
// that still water solves the equation exactly; but for sliding along a wall they are the kernel's, which
// ripple less. The count has a margin, since fill_rows rounds otherwise.
FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = coupling_shape(pair.closeness);
    lane weight = coupled_gradient(pair.closeness, constants.laplacian_scale, constants.coupling_scale);
    lane mirrored = R(2.0) * (R(1.0) - j.matter.is_fluid);
    lane sliding = constants.gradient_scale * wendland_cubic(pair.closeness);
    lane3 fall = lane3(fields.solve.at[0].span * real3(constants.gravity));
    lane parting =
        parting_rate(pair, j.matter.is_fluid * weight + mirrored * sliding, i.velocity - j.velocity) +
        parting_rate(pair, mirrored * weight, fall);
    if (is_rich()) parting *= share_between(i.matter, j.matter);
    lane entry =
        select(pair.closeness > lane(least_coupled_closeness - R(1.0e-4)), j.matter.is_fluid, R(0.0));
    return sum + lane4(wendland_quintic(pair.closeness), shape, parting, entry);
}

FN void finish(uint particle, real4 sum) {
    real span = fields.solve.at[0].span;
    real filling = constants.filling_scale * sum.x;
    real coupling = constants.coupling_scale * (sum.y - uniform_value(coupling_shape(R(1.0))));
    // A step that was shortened to land on an output time makes only its share of the correction.
    real share = span / longest_step(constants, fields.clock.at[0].speed);
    bool is_exposed = sizes.free_surface != 0U || (is_rich() && w_of(fields.matter.at[particle]) > R(0.0));
    real correction = volume_correction(filling, w_of(fields.position.at[particle]), is_exposed);
    fields.source.at[particle] = share * correction - span * sum.z;
    fields.row_sum.at[particle] = is_exposed ? air_coupling(filling, coupling) : R(0.0);

    uint width = (uint(sum.w) + row_quantum - 1U) / row_quantum * row_quantum;
    atomic_raise(fields.slice_width.at[particle >> sizes.slice_shift], width);
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, stage_of(fields.tally) == solve_assembling, sizes.periodic != 0U);
}
