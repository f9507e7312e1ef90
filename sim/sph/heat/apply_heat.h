// Changes the temperatures, once all particles have read the old ones.
#include "sim/core/compensated_sum.h"

PASS(apply_heat)
ITEMS(sizes.places)
READS(heating)
WRITES(heat)

FN void run(uint particle) {
    if (!is_stepping() || !is_live(particle)) return;
    Heat heat = fields.heat.at[particle];
    heat.temperature =
        compensated_add(heat.temperature, fields.heating.at[particle], heat.temperature_remainder);
    fields.heat.at[particle] = heat;
}
