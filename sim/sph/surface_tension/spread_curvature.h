// Smooths the curvature, and hands it to the layers under the surface. It sets the pressure of the air's
// ghosts.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/schedule.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/mixture.h"

BEGIN_PASS(spread_curvature)

#include "sim/sph/materials/matter.h"

struct Particle {
    lane3 position;
    lane4 bend;
    Matter matter;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = lane3(gather(fields.position, entries));
    particle.bend = gather(fields.bends, entries);
    particle.matter = load_matter(entries, true);
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane weight = is_kin(i.matter, j.matter) * j.bend.w * wendland_quintic(pair.closeness);
    return sum + lane4(weight * j.bend.x, R(0.0), R(0.0), weight);
}

FN void finish(uint particle, real4 sum) {
    real4 surface = fields.surface.at[particle];
    surface.x = sum.x / max(sum.w, R(0.01));

    fields.surface.at[particle] = surface;
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_about_to_step(sizes, fields.clock.at[0], fields.tally.at[0]), sizes.periodic != 0U);
}

END_PASS
