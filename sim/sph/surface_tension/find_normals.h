// The outward normal of each particle's own fluid, from where its neighbours are missing.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/schedule.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/viscosity.h"
#include "sim/sph/walls/impenetrable.h"

BEGIN_PASS(find_normals)

#include "sim/sph/materials/matter.h"

struct Particle {
    lane3 position;
    lane volume;
    Matter matter;
};

FN Particle load(Entries entries) {
    lane4 state = gather(fields.position, entries);
    Particle particle;
    particle.position = lane3(state);
    particle.volume = relative_volume(state.w);
    particle.matter = load_matter(entries, true);
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane colour = is_kin(i.matter, j.matter) + (R(1.0) - j.matter.is_fluid);
    return sum + lane4(colour * j.volume * wendland_cubic(pair.closeness) * pair.offset, R(0.0));
}

#include "sim/sph/walls/solids.h"

FN void finish(uint particle, real4 sum) {
    real3 gradient = constants.smoothing_length * constants.gradient_scale * real3(sum);
    real weight = w_of(fields.matter.at[particle]) > R(0.0) ? R(0.0) : surface_weight(length(gradient));
    real3 normal = real3(R(0.0));
    if (weight > R(0.0)) {
        real4 wall = nearest_solid(all_solids(true), move_from(real3(fields.position.at[particle]), normal));
        real nearness = min(R(2.0) - wall.w / constants.smoothing_length, R(1.0));
        normal = normal_at_wall(gradient / length(gradient), real3(wall), nearness);
    }
    fields.bends.at[particle] = real4(normal, weight);
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_about_to_step(sizes, fields.clock.at[0], fields.tally.at[0]), sizes.periodic != 0U);
}

END_PASS
