// Shifts the particles as far as solids allow, between the kick and the drift. The drift makes the move,
// since it is added to the position's remainder.
#include "sim/sph/walls/impenetrable.h"

PASS(shift)
ITEMS(sizes.places)
READS(state kicked shift)
WRITES(position_remainder)

#include "sim/sph/walls/solids.h"

FN void run(uint particle) {
    if (!is_stepping() || !is_finding_slow_terms() || !is_live(particle)) return;
    real3 shift = real3(fields.shift.at[particle]);
    if (dot(shift, shift) == R(0.0)) return;
    real step = time_step();
    real3 kicked = real3(fields.kicked.at[particle]);
    real3 wanted = kicked + shift / step;
    real3 allowed = allowed_velocity(fields.state.at[particle].position, wanted, true, impulse_sink(R(0.0)));
    fields.position_remainder.at[particle] += real4(shift + step * (allowed - wanted), R(0.0));
}
