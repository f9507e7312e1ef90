// The limit at solids, for a scene that is rich, or has meshes or bodies. The kick then leaves it out.
#include "sim/particles/arguments.h"
#include "sim/sph/terms/viscosity.h"
#include "sim/sph/walls/impenetrable.h"

BEGIN_PASS(meet_solids)

#include "sim/sph/walls/solids.h"

FN void run(uint particle) {
    if (!is_forcing(fields.tally) || particle >= fields.tally.at[0].particles) return;
    real3 position = real3(fields.position.at[particle]);
    real density = sizes.rich != 0U ? fields.matter.at[particle].x : R(1.0);
    Blows blows = blows_of(is_stepping(fields.tally) ? density : R(0.0));
    store_passage(particle, position, w_of(fields.midpoint.at[particle]),
                  passage_from(position, real3(fields.kicked.at[particle]), true, blows));
}

END_PASS
