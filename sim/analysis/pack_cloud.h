// Copies to the host's memory the little that a picture needs of each particle.
#include "sim/particles/arguments.h"
#include "sim/scene/quantities.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(pack_cloud)

#include "sim/sph/materials/properties.h"

FN real value_of(uint particle, real compression) {
    uint quantity = sizes.cloud_quantity;
    if (quantity == speed_quantity) return length(real3(fields.velocity.at[particle]));
    if (quantity == pressure_quantity)
        return constants.density * kinematic_pressure(compression, constants.sound_speed);
    if (quantity == density_quantity)
        return compressed_density(
            compression, constants.density * (sizes.rich != 0U ? fields.matter.at[particle].x : R(1.0)));
    if (quantity == vorticity_quantity || quantity == shear_rate_quantity)
        return fields.diffusion.at[particle];
    real4 properties = properties_of(particle, quantity == viscosity_quantity);
    if (quantity == viscosity_quantity) return constants.density * properties.y;
    return quantity == temperature_quantity ? properties.z : properties.w;
}

FN void run(uint particle) {
    if (particle >= fields.tally.at[0].particles) return;
    real4 state = fields.position.at[particle];
    state = real4(nearest_image(real3(state), constants.period), state.w);
    uint id = fields.id.at[particle];
    fields.cloud_dots.at[particle] = single4(real4(real3(state), value_of(particle, state.w)));
    fields.cloud_ids.at[particle] = id;
    if (id == sizes.watched_id) {
        fields.watched.at[0] = state;
        fields.watched.at[1] = real4(real3(fields.velocity.at[particle]), R(1.0));
        fields.watched.at[2] = properties_of(particle, false);
    }
}

END_PASS
