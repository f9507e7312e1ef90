// Copies the fluid to the host's memory.
#include "sim/particles/arguments.h"

BEGIN_PASS(copy_frame)

#include "sim/sph/materials/properties.h"

FN void run(uint particle) {
    SnapshotTarget target = fields.snapshot.at[0];
    real4 state = fields.position.at[particle];
    target.position.at[particle] = real4(nearest_image(real3(state), constants.period), state.w);
    target.velocity.at[particle] = fields.velocity.at[particle];
    if (sizes.frames_have_properties != 0U) target.properties.at[particle] = properties_of(particle, true);
    target.id.at[particle] = fields.id.at[particle];
}

END_PASS
