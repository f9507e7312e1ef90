// Leaves each particle's vorticity in `diffusion`, which is free between steps: its length in 3D, and its one
// component in 2D.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/vorticity.h"

BEGIN_PASS(vorticity)

struct Particle {
    lane3 position;
    lane3 velocity;
    lane fluid_volume;  // 0 for a wall
};

FN Particle load(Entries entries) {
    lane4 state = gather(fields.position, entries);
    Particle particle;
    particle.position = lane3(state);
    // Unlike `velocity`, this array reaches the walls. It lacks only one step's viscosity.
    particle.velocity = lane3(gather(fields.kicked, entries));
    particle.fluid_volume = select(index_below(entries, sizes.first_wall), relative_volume(state.w), R(0.0));
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    return sum + lane4(vorticity_term(pair, shape, j.fluid_volume, i.velocity - j.velocity), R(0.0));
}

FN void finish(uint particle, real4 sum) {
    real3 curl = constants.gradient_scale * real3(sum);
    fields.diffusion.at[particle] = constants.dimensions == R(2.0) ? curl.z : length(curl);
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, true, sizes.periodic != 0U);
}

END_PASS
