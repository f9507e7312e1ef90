// Copies the sorted particles back.

PASS(finish_sort)
ITEMS(sizes.places)
WRITES(every_field)

FN void run(uint particle) {
    if (!is_rebuilding() || !is_held(particle)) return;
    real3 position = sorted.state.at[particle].position;
#define FIELD(name, Type, set, role, exists, framed) \
    IF_##role(if (has(feature_##exists)) fields.name.at[particle] = sorted.name.at[particle];)
#include "sim/particles/field_table.h"
    fields.listed_x.at[particle] = position.x;
    fields.listed_y.at[particle] = position.y;
    fields.listed_z.at[particle] = position.z;
}
