// Damps waves in the absorbing zones: dv/dt = -strength s² v, where s rises from 0 to 1 across a zone.

PASS(absorb)
ITEMS(sizes.places)
READS(state)
WRITES(velocity)

FN void run(uint particle) {
    if (!is_stepping() || !is_live(particle)) return;
    real3 position = fields.state.at[particle].position;
    real rate = R(0.0);
    for (uint index = 0U; index < sizes.absorbers; ++index) {
        AbsorbingZone zone = tables.absorbers.at[index];
        real3 gap = max(real3(zone.low) - position, position - real3(zone.high));
        real share = dot(real4(position, R(1.0)), zone.ramp);
        if (max(gap.x, max(gap.y, gap.z)) <= R(0.0)) rate += zone.strength * share * share;
    }
    if (rate > R(0.0)) fields.velocity.at[particle] /= R(1.0) + time_step() * rate;
}
