// The curvature of each particle's own fluid, from the normals.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/schedule.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/mixture.h"

BEGIN_PASS(find_curvature)

FN bool reads_smoothed() {
    return true;
}

#include "sim/sph/surface_tension/normal_particle.h"

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane weight = is_kin(i.matter, j.matter) * j.normal.w * wendland_cubic(pair.closeness);
    return sum + curvature_term(pair, weight, lane3(i.normal), lane3(j.normal));
}

FN void finish(uint particle, real4 sum) {
    real curvature = curvature_from(real2(sum), constants.dimensions, constants.smoothing_length);
    fields.bends.at[particle] = real4(curvature, R(0.0), R(0.0), w_of(fields.normals.at[particle]));
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_about_to_step(sizes, fields.clock.at[0], fields.tally.at[0]), sizes.periodic != 0U);
}

END_PASS
