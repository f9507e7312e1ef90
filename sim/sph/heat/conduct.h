// How much conduction heats each particle in a step.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/heat/conduction.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/walls/no_slip.h"

BEGIN_PASS(conduct)
PAIRS_OF(fluid)
READS(midpoint kicked heat properties)
WRITES(heating)

struct Particle {
    lane3 position;
    lane volume;
    HeatLanes heat;  // its wall distance is 0 for a wall that insulates
    lane wall_distance;
};

FN Particle load(Entries entries) {
    MidpointLanes midpoint = GATHER(midpoint, entries);
    Particle particle;
    particle.position = midpoint.position;
    particle.volume = midpoint.volume;
    particle.heat = GATHER(heat, entries);
    particle.wall_distance = GATHER(kicked, entries).wall_distance;
    return particle;
}

#define SUMS(SUM) SUM(lane, flux)
DECLARE_SUMS

// A wall holds its temperature at its surface, as a no-slip wall holds its velocity.
FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane conductivity = select(j.heat.wall_distance > R(0.0),
                               harmonic_mean(i.heat.conductivity, j.heat.conductivity), i.heat.conductivity);
    lane strength = no_slip_gain(i.wall_distance, j.heat.wall_distance, conductivity * j.volume);
    sums.flux +=
        conduction_term(wendland_cubic(pair.closeness), strength, i.heat.temperature, j.heat.temperature);
}

FN void finish(uint particle, Total total) {
    real capacity = tables.material_laws.at[uint(fields.properties.at[particle].material)].heat_capacity;
    real flux =
        constants.dimensions * constants.divergence_scale * fields.midpoint.at[particle].volume * total.flux;
    fields.heating.at[particle] = time_step() * flux / capacity;
}

FN bool is_due() {
    return is_stepping();
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
