// Copies the fields that frames have to the host's memory. The job has an array for each.

PASS(copy_frame)
JOB(Fields)
READS(every_field)

FN void run(uint particle) {
    Fields target = job();
#define FIELD(name, Type, set, role, exists, framed) \
    if (has(feature_##framed)) target.name.at[particle] = fields.name.at[particle];
#include "sim/particles/field_table.h"
    State state = fields.state.at[particle];
    if (has(feature_periodic))
        target.state.at[particle] = State(nearest_image(state.position, constants.period), state.compression);
}
