// Each particle's dynamic viscosity, for a frame.

PASS(find_viscosity)
ITEMS(sizes.places)
READS(shear_rate properties heat)
WRITES(viscosity)

#include "sim/sph/materials/properties.h"

FN void run(uint particle) {
    if (is_live(particle))
        fields.viscosity.at[particle] =
            constants.density * viscosity_at_rate(particle, fields.shear_rate.at[particle]);
}
