// The diagonal of a particle's row, for the pressure Poisson equation or the viscous solve. For the pressure
// it also finds the defect b - A q of the old q. Solving for the change keeps the digits that deep water
// would take.
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/surface_tension/capillarity.h"

PASS(sum_rows)
PAIRS_OF(fluid, solve_stage() == solve_assembling)
READS(state properties ambient source support stiffening compliance diagonal)
WRITES(defect row_sum inverse_diagonal)
VARIANTS(periodic mixture implicit_viscosity)

#define LOADS(LOAD)    \
    LOAD(State, state) \
    LOAD(Support, support) LOAD(Properties, properties) LOAD(Ambient, ambient) LOAD(Real, stiffening)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, couplings) SUM(lane, outflow) SUM(lane, entries)
DECLARE_SUMS

#include "sim/sph/implicit/coupling.h"
#include "sim/sph/materials/softness.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane coupling = coupling_between(i, j, pair.closeness);
    lane drop = i.state.compression - j.state.compression;
    if (has(feature_mixture))
        drop -= laplace_jump(i.ambient.tension, j.ambient.tension, i.ambient.curvature, j.ambient.curvature);
    sums.couplings += coupling;
    // Below the surface, the hydrostatic pressure is not renewed. Over the density, its slope is the same in
    // all fluids.
    lane head = (R(1.0) - i.support.exposure) * dot(lane3(real3(constants.hydrostatic_slope)), pair.offset);
    sums.outflow += coupling * drop - constants.coupling_scale * coupling_shape(pair.closeness) * head;
    // With a margin, since assemble_rows rounds otherwise.
    sums.entries += select(pair.closeness > lane(least_coupled_closeness - R(1.0e-4)), R(1.0), R(0.0));
}

FN void finish_pressure_row(uint particle, real outflow) {
    Support support = fields.support.at[particle];
    real air = air_coupling(support.air_share) + least_diagonal;
    real gaps = gap_coupling(support.exposure, fields.diagonal.at[particle].is_surrounded);
    real above_air = fields.state.at[particle].compression;
    if (has(feature_heterogeneous)) {
        air /= fields.properties.at[particle].density;
        gaps /= fields.properties.at[particle].density;
        Ambient ambient = fields.ambient.at[particle];
        above_air -= ambient.compression + ambient.curvature * ambient.tension;
    }
    real compressibility =
        compressibility_of(constants.sound_speed, solver.solve.at[0].span, constants.laplacian_scale);
    real compliance = has(feature_compliant_walls) ? fields.compliance.at[particle] : R(0.0);
    fields.defect.at[particle] = fields.source.at[particle] - pressure_renewal(control.tally.at[0]) *
                                                                  (outflow + air * above_air) /
                                                                  compressibility;
    fields.row_sum.at[particle] = air + gaps + softness_of(particle) * compressibility + compliance;
}

FN void finish(uint particle, Total total) {
    if (!is_solving_viscosity()) finish_pressure_row(particle, total.outflow);
    Particle own = load_particle(entries_for(particle));
    real couplings = max(total.couplings - uniform_value(coupling_between(own, own, lane(R(1.0)))), R(0.0));
    fields.inverse_diagonal.at[particle] = R(1.0) / (couplings + fields.row_sum.at[particle]);
    if (!has(feature_stored_matrix)) return;
    uint width = (uint(total.entries) + row_quantum - 1U) / row_quantum * row_quantum;
    atomic_raise(solver.slice_width.at[particle >> sizes.slice_shift], width);
}
