// Gives each particle its viscosity for the coming step, and what lies beyond it if it is near an outlet.
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/schedule.h"

PASS(set_properties)
ITEMS(sizes.places)
READS(state velocity shear_rate heat)
WRITES(properties ambient added_softness)

#include "sim/particles/outlets.h"
#include "sim/sph/materials/properties.h"
#include "sim/sph/openings/reservoir.h"

FN void run(uint particle) {
    if (!is_about_to_step(sizes, control.clock.at[0], control.tally.at[0]) || !is_live(particle)) return;
    real viscosity =
        viscosity_at_rate(particle, has(feature_shear_dependence) ? fields.shear_rate.at[particle] : R(0.0));
    real material = material_of(particle);
    MaterialLaw law = tables.material_laws.at[uint(material)];
    if (!has(feature_implicit_viscosity))
        atomic_raise(control.tally.at[0].next_viscosity_bits, float_bits(viscosity / law.density));

    real3 position = fields.state.at[particle].position;
    real support = R(1.0) / constants.inverse_support;
    // One that leaves an outlet counts as by it until the next survey, and needs its pressure till then.
    real margin = has(feature_solve) ? R(0.0) : constants.spacing;
    uint lately = outlet_within(support + margin, R(0.5) * constants.spacing + margin, position);
    uint outlet = lately;
    Ambient ambient = Ambient(R(0.0), R(0.0), R(0.0), R(0.0));
    if (lately < sizes.outlets) {
        outlet = outlet_within(support, R(0.5) * constants.spacing, position);
        ambient = ambient_at(outlet < sizes.outlets ? outlet : lately, position,
                             real3(fields.velocity.at[particle]), law.density);
        ambient.is_submerged *= real(outlet < sizes.outlets);
    }
    ambient.tension = law.tension;
    if (has(feature_mixture)) fields.added_softness.at[particle] = law.softness - R(1.0);
    fields.ambient.at[particle] = ambient;
    fields.properties.at[particle] = Properties(
        law.density, viscosity, material, outlet < sizes.outlets ? R(1.0) : -real(is_by_pump(position)));
}
