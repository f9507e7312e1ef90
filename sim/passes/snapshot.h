// Copies the fluid to the host's memory.
#include "sim/arguments.h"

BEGIN_PASS(snapshot)

FN void run(uint particle) {
    SnapshotTarget target = fields.snapshot.at[0];
    real4 state = fields.position.at[particle];
    target.position.at[particle] = real4(nearest_image(real3(state), constants.period), state.w);
    target.velocity.at[particle] = fields.velocity.at[particle];
    target.id.at[particle] = fields.id.at[particle];
}

END_PASS
