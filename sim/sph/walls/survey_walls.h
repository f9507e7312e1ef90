// Gives `kicked` the present velocity and standoff, for the shear rate.
#include "sim/particles/arguments.h"
#include "sim/sph/terms/viscosity.h"
#include "sim/sph/walls/impenetrable.h"

BEGIN_PASS(survey_walls)

#include "sim/sph/walls/solids.h"

FN void run(uint particle) {
    if (particle >= fields.tally.at[0].particles) return;
    real distance =
        nearest_solid(all_solids(true), move_from(real3(fields.position.at[particle]), real3(R(0.0)))).w;
    fields.kicked.at[particle] =
        real4(real3(fields.velocity.at[particle]), fluid_standoff(distance, constants.spacing));
}

END_PASS
