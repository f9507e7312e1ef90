// Copies to the host's memory the little that a picture needs of each particle.
#include "sim/analysis/cloud_job.h"
#include "sim/scene/equation_of_state.h"
#include "sim/scene/quantities.h"

PASS(pack_cloud)
JOB(CloudJob)
READS(state velocity id properties heat shear_rate vorticity)

#include "sim/sph/materials/properties.h"
#include "sim/sph/materials/softness.h"

FN real value_of(uint quantity, uint particle, real compression) {
    if (quantity == speed_quantity) return length(real3(fields.velocity.at[particle]));
    if (quantity == pressure_quantity)
        return constants.density * kinematic_pressure(compression, constants.sound_speed);
    if (quantity == density_quantity)
        return compressed_density(softness_of(particle) * compression,
                                  constants.density * density_of(particle));
    if (quantity == vorticity_quantity) return fields.vorticity.at[particle];
    if (quantity == shear_rate_quantity) return fields.shear_rate.at[particle];
    if (quantity == viscosity_quantity)
        return constants.density * viscosity_at_rate(particle, fields.shear_rate.at[particle]);
    return quantity == temperature_quantity ? temperature_of(particle) : material_of(particle);
}

FN void run(uint particle) {
    CloudJob cloud = job();
    State state = fields.state.at[particle];
    real3 position = nearest_image(state.position, constants.period);
    uint id = fields.id.at[particle];
    cloud.dots.at[particle] = single4(real4(position, value_of(cloud.quantity, particle, state.compression)));
    cloud.ids.at[particle] = id;
    if (id != cloud.watched_id) return;

    WatchedParticle watched;
    watched.position = real4(position, R(0.0));
    watched.velocity = fields.velocity.at[particle];
    watched.compression = state.compression;
    watched.temperature = temperature_of(particle);
    watched.material = material_of(particle);
    watched.is_found = R(1.0);
    cloud.watched.at[0] = watched;
}
