// Evens out the normals, and hands them to the layers under the surface.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/schedule.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/mixture.h"

BEGIN_PASS(smooth_normals)

FN bool reads_smoothed() {
    return false;
}

#include "sim/sph/surface_tension/normal_particle.h"

// The far side of a thin sheet is left out.
FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane weight = is_kin(i.matter, j.matter) * j.normal.w * wendland_cubic(pair.closeness);
    weight = select(dot(lane3(i.normal), lane3(j.normal)) < R(0.0), R(0.0), weight);
    return sum + lane4(weight * lane3(j.normal), R(0.0));
}

// Deep under the surface, the normal fades out.
FN void finish(uint particle, real4 sum) {
    fields.normals.at[particle] =
        real4(real3(sum) / max(length(real3(sum)), R(0.01)), w_of(fields.bends.at[particle]));
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_about_to_step(sizes, fields.clock.at[0], fields.tally.at[0]), sizes.periodic != 0U);
}

END_PASS
