// Each particle's vorticity: its length in 3D, and its one component in 2D.
#include "sim/core/kernel.h"
#include "sim/sph/pressure/pressure.h"

PASS(vorticity)
PAIRS_OF(fluid, true)
READS(state velocity)
WRITES(vorticity)

#define LOADS(LOAD) LOAD(State, state) LOAD(Vector, velocity)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, curl)
DECLARE_SUMS

// ω_i = Σ V_j F x_ij × v_ij, over fluid neighbours (Monaghan 1992).
FN lane3 vorticity_term(Pair pair, lane shape, lane volume, lane3 relative_velocity) {
    lane3 x = pair.offset;
    lane3 v = relative_velocity;
    return shape * volume * lane3(x.y * v.z - x.z * v.y, x.z * v.x - x.x * v.z, x.x * v.y - x.y * v.x);
}

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    sums.curl += vorticity_term(pair, wendland_cubic(pair.closeness), relative_volume(j.state.compression),
                                i.velocity - j.velocity);
}

FN void finish(uint particle, Total total) {
    real3 curl = constants.gradient_scale * total.curl;
    fields.vorticity.at[particle] = constants.dimensions == R(2.0) ? curl.z : length(curl);
}
