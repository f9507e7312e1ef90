// Takes up the new temperatures.
#include "sim/particles/arguments.h"

BEGIN_PASS(settle_heat)

FN void run(uint particle) {
    if (is_stepping(fields.tally) && particle < fields.tally.at[0].particles)
        fields.heat.at[particle] = fields.sorted_heat.at[particle];
}

END_PASS
