// Before the sort: makes a fluid particle of each emitter's first wall particle that has come out.

PASS(emit)
ITEMS(sizes.emitters)
WRITES(state velocity position_remainder id properties heat listed_x listed_y listed_z)

#include "sim/sph/openings/emitter_walls.h"

FN void release(uint index, Emitter emitter) {
    uint particle = sizes.fluid.first_halo - sizes.emitters + index;
    uint wall = wall_of(index, 0U);
    fields.state.at[particle] = State(place_of(emitter, 0U), fields.state.at[wall].compression);
    fields.velocity.at[particle] = fields.velocity.at[wall];
    fields.position_remainder.at[particle] = real4(R(0.0));
    fields.id.at[particle] = sizes.first_emitter_id + uint(emitter.emitted) * sizes.emitters + index;
    real density = tables.material_laws.at[uint(emitter.material)].density;
    fields.properties.at[particle] = Properties(density, R(0.0), emitter.material, R(0.0));
    if (has(feature_thermal)) fields.heat.at[particle] = fields.heat.at[wall];
    atomic_add(control.tally.at[0].entered, 1U);
}

FN void run(uint index) {
    if (!is_rebuilding()) return;
    Emitter emitter = openings.emitters.at[index];
    bool may_emit = control.tally.at[0].particles + sizes.emitters <= owned(sizes.fluid) &&
                    control.tally.at[0].relisting == 0U;
    emitter.is_fresh = real(may_emit && emitter.lead >= release_lead * constants.spacing);
    if (emitter.is_fresh > R(0.0)) {
        release(index, emitter);
        emitter.lead -= emitter.pitch;
        emitter.emitted += R(1.0);
    }
    emitter.listed_lead = emitter.lead;
    openings.emitters.at[index] = emitter;
    for (uint layer = 0U; layer < sizes.emitter_walls; ++layer) {
        uint wall = wall_of(index, layer);
        real3 place = place_of(emitter, layer);
        fields.state.at[wall].position = place;
        fields.listed_x.at[wall] = place.x;
        fields.listed_y.at[wall] = place.y;
        fields.listed_z.at[wall] = place.z;
    }
}
