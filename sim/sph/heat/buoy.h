// Warm fluid is lighter, which shows in its weight alone (Boussinesq 1903).

PASS(buoy)
ITEMS(sizes.places)
READS(heat properties)
WRITES(viscous_force)

FN void run(uint particle) {
    if (!is_finding_slow_terms() || !is_live(particle)) return;
    MaterialLaw law = tables.material_laws.at[uint(fields.properties.at[particle].material)];
    real warmth = fields.heat.at[particle].temperature - law.neutral_temperature;
    fields.viscous_force.at[particle] -= law.expansion * warmth * real4(real3(constants.gravity), R(0.0));
}
