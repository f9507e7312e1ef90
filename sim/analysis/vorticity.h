// Each particle's vorticity: its length in 3D, and its one component in 2D.
#include "sim/analysis/curl.h"
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/pressure/pressure.h"

BEGIN_PASS(vorticity)
PAIRS_OF(fluid)
READS(state velocity)
WRITES(vorticity)

struct Particle {
    lane3 position;
    lane3 velocity;
    lane fluid_volume;  // 0 for a wall
};

FN Particle load(Entries entries) {
    StateLanes state = GATHER(state, entries);
    Particle particle;
    particle.position = state.position;
    particle.velocity = GATHER(velocity, entries);
    particle.fluid_volume =
        select(index_below(entries, sizes.fluid.end), relative_volume(state.compression), R(0.0));
    return particle;
}

#define SUMS(SUM) SUM(lane3, curl)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    sums.curl +=
        vorticity_term(pair, wendland_cubic(pair.closeness), j.fluid_volume, i.velocity - j.velocity);
}

FN void finish(uint particle, Total total) {
    real3 curl = constants.gradient_scale * total.curl;
    fields.vorticity.at[particle] = constants.dimensions == R(2.0) ? curl.z : length(curl);
}

FN bool is_due() {
    return true;
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
