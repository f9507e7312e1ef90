// How much conduction heats each particle in a step.
#include "sim/core/kernel.h"
#include "sim/sph/heat/conduction.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/walls/no_slip.h"

PASS(conduct)
PAIRS_OF(fluid, is_stepping())
READS(midpoint kicked heat properties)
WRITES(heating)

#define LOADS(LOAD) LOAD(Midpoint, midpoint) LOAD(Kicked, kicked) LOAD(Heat, heat)
DECLARE_PARTICLE(midpoint)
#define SUMS(SUM) SUM(lane, flux)
DECLARE_SUMS

// A wall holds its temperature at its surface, as a no-slip wall holds its velocity. One that insulates has a
// wall distance of 0.
FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane conductivity = select(j.heat.wall_distance > R(0.0),
                               harmonic_mean(i.heat.conductivity, j.heat.conductivity), i.heat.conductivity);
    lane strength =
        no_slip_gain(i.kicked.wall_distance, j.heat.wall_distance, conductivity * j.midpoint.volume);
    sums.flux +=
        conduction_term(wendland_cubic(pair.closeness), strength, i.heat.temperature, j.heat.temperature);
}

FN void finish(uint particle, Total total) {
    real capacity = tables.material_laws.at[uint(fields.properties.at[particle].material)].heat_capacity;
    real flux =
        constants.dimensions * constants.divergence_scale * fields.midpoint.at[particle].volume * total.flux;
    fields.heating.at[particle] = time_step() * flux / capacity;
}
