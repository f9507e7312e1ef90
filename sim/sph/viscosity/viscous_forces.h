// Adds the viscous force of the fluid to that of the walls, and makes an acceleration of it.
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/schedule.h"
#include "sim/sph/viscosity/viscosity.h"

PASS(viscous_forces)
PAIRS_OF(fluid, is_finding_slow_terms())
READS(state velocity properties added_softness strain_x strain_y strain_z)
WRITES(viscous_force)
VARIANTS(periodic mixture)

#define LOADS(LOAD)              \
    LOAD(State, state)           \
    LOAD(Vector, velocity)       \
    LOAD(Properties, properties) \
    LOAD(Real, added_softness) LOAD(Vector, strain_x) LOAD(Vector, strain_y) LOAD(Vector, strain_z)
#define TERMS(TERM) TERM(lane, artificial)
DECLARE_PARTICLE_WITH_TERMS(state)
#define SUMS(SUM) SUM(lane3, force) SUM(lane3, offset)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"
#include "sim/sph/materials/volume_of.h"
#include "sim/sph/viscosity/artificial.h"

FN void find_terms(INOUT(Particle) i) {
    i.artificial = lane(artificial_viscosity());
}

FN lane viscosity_of_pair(Particle i, Particle j) {
    if (!has(feature_mixture))
        return effective_viscosity(
            has(feature_heterogeneous) ? i.properties.viscosity : lane(constants.viscosity), i.artificial);
    lane squeeze = squeeze_viscosity(root(squared_length(i.velocity - j.velocity)));
    return effective_viscosity(viscosity_between(i, j), density_between(i, j) * max(i.artificial, squeeze));
}

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane viscosity = viscosity_of_pair(i, j);
    lane weight = wendland_cubic(pair.closeness) * (viscosity * volume_of(j));
    sums.force +=
        weight * viscous_term(pair.offset, i.velocity - j.velocity, j.strain_x, j.strain_y, j.strain_z);
    sums.offset += weight * pair.offset;
}

FN void finish(uint particle, Total total) {
    // With the particle's own volume, the forces of a pair are equal and opposite.
    real volume = uniform_value(volume_of(load_particle(entries_for(particle))));
    if (has(feature_heterogeneous)) volume /= fields.properties.at[particle].density;
    // Its own tensor is the same in all its pairs, so it is taken out of the sum.
    real3x3 strain = real3x3(real3(fields.strain_x.at[particle]), real3(fields.strain_y.at[particle]),
                             real3(fields.strain_z.at[particle]));
    real3 force = real3(fields.viscous_force.at[particle]) -
                  R(2.0) * constants.gradient_scale * (total.force + strain * total.offset);
    fields.viscous_force.at[particle] = real4(volume * force, R(0.0));
}
