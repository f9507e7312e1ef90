// Copies the fluid to the host's memory.
#include "sim/arguments.h"

BEGIN_PASS(snapshot)

FN void run(uint particle) {
    SnapshotTarget target = fields.snapshot.at[0];
    target.position.at[particle] = fields.position.at[particle];
    target.velocity.at[particle] = fields.velocity.at[particle];
    target.id.at[particle] = fields.id.at[particle];
}

END_PASS
