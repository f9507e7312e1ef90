// How much conduction heats each particle in a step.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/heat/conduction.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/walls/no_slip.h"

PASS(conduct)
PAIRS_OF(fluid, is_stepping())
READS(state heat properties wall_place wall_face wall_temperature)
WRITES(heating)

#define LOADS(LOAD) LOAD(State, state) LOAD(Heat, heat)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, flux)
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Real, wall_temperature)
DECLARE_ELEMENT
#define WALL_SUMS(SUM) SUM(lane, rise) SUM(lane, nearness) SUM(lane, height)
DECLARE_WALL_SUMS

#include "sim/sph/walls/elements.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane strength =
        harmonic_mean(i.heat.conductivity, j.heat.conductivity) * relative_volume(j.state.compression);
    sums.flux +=
        conduction_term(wendland_cubic(pair.closeness), strength, i.heat.temperature, j.heat.temperature);
}

// A wall holds its temperature at its surface, unless it insulates.
FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    lane height = height_over(element, pair);
    lane area = select(element.wall_temperature * height > R(0.0), element.wall_place.area, R(0.0));
    sums.rise += wall_weight(wall_kernel(), pair, area) * (element.wall_temperature - i.heat.temperature);
    lane nearness = area * wendland_quintic(pair.closeness);
    sums.nearness += nearness;
    sums.height += nearness * height;
}

FN void finish(uint particle, Total total, WallTotal walls) {
    real capacity = tables.material_laws.at[uint(fields.properties.at[particle].material)].heat_capacity;
    real volume = uniform_value(relative_volume(fields.state.at[particle].compression));
    real from_walls = R(2.0) * fields.heat.at[particle].conductivity * walls.rise /
                      wall_distance(walls.nearness, walls.height, constants.spacing);
    real flux = constants.dimensions * constants.divergence_scale * total.flux + from_walls;
    fields.heating.at[particle] = time_step() * volume * flux / capacity;
}
