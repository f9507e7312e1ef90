// Copies to the host's memory the little that a picture needs of each particle.
#include "sim/arguments.h"

BEGIN_PASS(pack_cloud)

FN void run(uint particle) {
    if (particle >= fields.tally.at[0].particles) return;
    real4 state = fields.position.at[particle];
    state = real4(nearest_image(real3(state), constants.period), state.w);
    real4 velocity = fields.velocity.at[particle];
    uint id = fields.id.at[particle];

    real4 ingredients = real4(length(real3(velocity)), state.w, fields.diffusion.at[particle], R(1.0));
    fields.cloud_dots.at[particle] = single4(real4(real3(state), dot(constants.cloud_recipe, ingredients)));
    fields.cloud_ids.at[particle] = id;
    if (id == sizes.watched_id) {
        fields.watched.at[0] = state;
        fields.watched.at[1] = real4(real3(velocity), R(1.0));
    }
}

END_PASS
