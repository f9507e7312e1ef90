// What a cloud can show.
#ifndef SPUME_SCENE_QUANTITIES_H
#define SPUME_SCENE_QUANTITIES_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

const uint speed_quantity = 0U;
const uint pressure_quantity = 1U;
const uint density_quantity = 2U;
const uint vorticity_quantity = 3U;
const uint material_quantity = 4U;
const uint shear_rate_quantity = 5U;
const uint viscosity_quantity = 6U;
const uint temperature_quantity = 7U;

END_PORTABLE

#endif
