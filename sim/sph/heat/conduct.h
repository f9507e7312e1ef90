// Conducts heat for a step. The new temperatures wait in the sort's array until all have read the old ones.
#include "sim/core/compensated_sum.h"
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/conduction.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(conduct)

struct Particle {
    lane3 position;
    lane volume;
    lane temperature;
    lane conductivity;
    lane wall_standoff;  // 0 for a wall that insulates
    lane standoff;
};

FN Particle load(Entries entries) {
    lane4 midpoint = gather(fields.midpoint, entries);
    lane4 heat = gather(fields.heat, entries);
    Particle particle;
    particle.position = lane3(midpoint);
    particle.volume = midpoint.w;
    particle.temperature = heat.x;
    particle.conductivity = heat.y;
    particle.wall_standoff = heat.w;
    particle.standoff = gather(fields.kicked, entries).w;
    return particle;
}

// A wall holds its temperature at its surface, as a no-slip wall holds its velocity.
FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane conductivity =
        select(j.wall_standoff > R(0.0), harmonic_mean(i.conductivity, j.conductivity), i.conductivity);
    lane strength = no_slip_gain(i.standoff, j.wall_standoff, conductivity * j.volume);
    lane flow = conduction_term(wendland_cubic(pair.closeness), strength, i.temperature, j.temperature);
    return sum + lane4(flow, R(0.0), R(0.0), R(0.0));
}

FN void finish(uint particle, real4 sum) {
    real4 heat = fields.heat.at[particle];
    real4 matter = fields.matter.at[particle];
    real capacity = fields.material_laws.at[uint(matter.z)].heat_capacity;
    real flow = constants.dimensions * constants.fullness_scale * w_of(fields.midpoint.at[particle]) * sum.x;
    real4 remainder = real4(heat.z);
    heat.x = moved_by(real3(heat.x), real3(fields.clock.at[0].step * flow / capacity), remainder).x;
    fields.sorted_heat.at[particle] = real4(heat.x, heat.y, remainder.x, heat.w);
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_stepping(fields.tally), sizes.periodic != 0U);
}

END_PASS
