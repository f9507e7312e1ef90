// What tension does to a particle and its unlike neighbours together, and the area across which it acts. It
// also makes each particle a drop of its own, unless it can be of none.
#include "sim/core/kernel.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/sealed/part_words.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/surface_tension/drops/drop_words.h"

PASS(pull_drops)
PAIRS_OF(fluid, is_finding_slow_terms())
READS(state properties ambient support)
WRITES(interface_pull interface_area parent)

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Ambient, ambient)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, pull) SUM(lane, jump) SUM(lane3, area) SUM(lane, size)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = (R(1.0) - is_same_fluid(i, j)) * wendland_cubic(pair.closeness) *
                  relative_volume(j.state.compression);
    lane jump = laplace_jump(i.ambient.tension, j.ambient.tension, i.ambient.curvature, j.ambient.curvature);
    sums.pull += weight * jump * pair.offset;
    sums.jump += weight * jump;
    sums.area += weight * pair.offset;
    sums.size += weight;
}

FN void finish(uint particle, Total total) {
    real h = constants.smoothing_length;
    real scale = h * constants.gradient_scale;
    real pull_scale = scale / jump_unit(constants.flow_speed, constants.sound_speed);
    fields.interface_pull.at[particle] = Interface(pull_scale * total.pull, pull_scale * h * total.jump);
    fields.interface_area.at[particle] = Interface(scale * total.area, scale * h * total.size);
    Support support = fields.support.at[particle];
    bool is_free = support.open_share > R(0.99) && support.exposure < R(0.5);
    fields.parent.at[particle] = is_free ? particle : the_air;
}
