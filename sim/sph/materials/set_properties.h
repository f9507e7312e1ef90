// Gives each particle its viscosity for the coming step, and what lies beyond it if it is near an outlet.
#include "sim/sph/schedule.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(set_properties)

#include "sim/particles/outlets.h"
#include "sim/sph/materials/properties.h"

FN void run(uint particle) {
    Tally tally = fields.tally.at[0];
    if (!is_about_to_step(sizes, fields.clock.at[0], tally) || particle >= tally.particles) return;
    real4 properties = properties_of(particle, sizes.shearing != 0U);
    MaterialLaw law = fields.material_laws.at[uint(properties.w)];
    if (sizes.viscous_solve == 0U)
        atomic_raise(fields.tally.at[0].rising_viscosity_bits, float_bits(properties.y / law.density));

    real3 position = real3(fields.position.at[particle]);
    real support = R(1.0) / constants.inverse_support;
    uint outlet = outlet_within(support, support, position);
    real4 surface = real4(R(0.0), law.tension, R(0.0), R(0.0));
    if (outlet < sizes.outlets) {
        real4 ambient = fields.apertures.at[outlet].ambient;
        real weight = compression_from_excess(ambient.y, position, real3(constants.hydrostatic_slope));
        surface.z = ambient.x + law.density * max(weight, R(0.0));
        surface.w = real(weight > R(0.0));
    }
    fields.surface.at[particle] = surface;
    fields.matter.at[particle] = real4(law.density, properties.y, properties.w, real(outlet < sizes.outlets));
}

END_PASS
