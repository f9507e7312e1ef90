// The source of a particle's row of the pressure Poisson equation, its coupling to the air, and the row's
// length.
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/schedule.h"

PASS(poisson_source)
PAIRS_OF(fluid, solve_stage() == solve_assembling)
READS(state velocity properties viscous_force)
WRITES(source air_coupling)
VARIANTS(heterogeneous)

#define LOADS(LOAD) \
    LOAD(State, state) LOAD(Vector, velocity) LOAD(Properties, properties) LOAD(Vector, viscous_force)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, shepard) SUM(lane, coupling) SUM(lane, divergence) SUM(lane, entries)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN lane3 predicted_velocity(Particle particle) {
    if (!has(feature_heterogeneous) || !has(feature_implicit_viscosity)) return particle.velocity;
    return particle.velocity + lane(solver.solve.at[0].span) * particle.viscous_force;
}

// In div v*, a wall mirrors the velocity, which gives a factor of 2. Its gravity part takes the matrix's
// weights, so that hydrostatics is exact, and its velocity part the kernel's, which ripple less. The count of
// entries has a margin, since assemble_rows rounds otherwise.
FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = coupled_gradient(pair.closeness, constants.laplacian_scale, constants.coupling_scale);
    lane mirrored = R(2.0) * (R(1.0) - j.is_fluid);
    lane sliding = constants.gradient_scale * wendland_cubic(pair.closeness);
    lane3 fall = lane3(solver.solve.at[0].span * real3(constants.gravity));
    lane parting = parting_rate(pair, j.is_fluid * weight + mirrored * sliding,
                                predicted_velocity(i) - predicted_velocity(j)) +
                   parting_rate(pair, mirrored * weight, fall);
    if (has(feature_heterogeneous)) parting *= share_between(i, j);
    sums.shepard += wendland_quintic(pair.closeness);
    sums.coupling += coupling_shape(pair.closeness);
    sums.divergence += parting;
    sums.entries += select(pair.closeness > lane(least_coupled_closeness - R(1.0e-4)), j.is_fluid, R(0.0));
}

FN void finish(uint particle, Total total) {
    real span = solver.solve.at[0].span;
    real shepard = constants.shepard_scale * total.shepard;
    real coupling = constants.coupling_scale * (total.coupling - uniform_value(coupling_shape(R(1.0))));
    // A step that was shortened to land on an output time makes only its share of the correction.
    real share = span / longest_step(constants, control.clock.at[0].speed);
    bool is_exposed = has(feature_free_surface) ||
                      (has(feature_heterogeneous) && fields.properties.at[particle].near_outlet > R(0.0));
    real correction = volume_correction(shepard, fields.state.at[particle].compression, is_exposed);

    fields.source.at[particle] = share * correction - span * total.divergence;
    fields.air_coupling.at[particle] = is_exposed ? air_coupling(shepard, coupling) : R(0.0);
    uint width = (uint(total.entries) + row_quantum - 1U) / row_quantum * row_quantum;
    atomic_raise(solver.slice_width.at[particle >> sizes.slice_shift], width);
}
