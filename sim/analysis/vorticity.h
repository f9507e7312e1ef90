// Each particle's vorticity: its length in 3D, and its one component in 2D.
#include "sim/analysis/curl.h"
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/pressure/pressure.h"

BEGIN_PASS(vorticity)
PAIRS_OF(fluid, true)
READS(state velocity)
WRITES(vorticity)

#define LOADS(LOAD) LOAD(State, state) LOAD(Vector, velocity)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, curl)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    sums.curl += vorticity_term(pair, wendland_cubic(pair.closeness),
                                j.is_fluid * relative_volume(j.state.compression), i.velocity - j.velocity);
}

FN void finish(uint particle, Total total) {
    real3 curl = constants.gradient_scale * total.curl;
    fields.vorticity.at[particle] = constants.dimensions == R(2.0) ? curl.z : length(curl);
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
