// Before the sort: makes a fluid particle of each emitter's first wall particle that has come out.
#include "sim/particles/arguments.h"

BEGIN_PASS(pour)

#include "sim/sph/openings/emitter_ghosts.h"

FN void release(uint index, Emitter emitter) {
    uint particle = sizes.first_wall - sizes.emitters + index;
    uint wall = wall_of(index, 0U);
    fields.position.at[particle] = real4(place_of(emitter, 0U), w_of(fields.position.at[wall]));
    fields.velocity.at[particle] = fields.velocity.at[wall];
    fields.remainder.at[particle] = real4(R(0.0));
    fields.id.at[particle] = sizes.first_emitter_id + uint(emitter.poured) * sizes.emitters + index;
    real material = emitter.direction.w;
    fields.matter.at[particle] =
        real4(fields.material_laws.at[uint(material)].density, R(0.0), material, R(0.0));
    if (sizes.thermal != 0U) fields.heat.at[particle] = fields.heat.at[wall];
    atomic_add(fields.tally.at[0].entered, 1U);
}

FN void run(uint index) {
    if (!is_rebuilding(fields.tally)) return;
    Emitter emitter = fields.emitters.at[index];
    bool may_pour = fields.tally.at[0].particles + sizes.emitters <= sizes.first_wall &&
                    fields.tally.at[0].relisting == 0U;
    emitter.is_fresh = real(may_pour && emitter.lead >= release_lead * constants.spacing);
    if (emitter.is_fresh > R(0.0)) {
        release(index, emitter);
        emitter.lead -= emitter.mouth.w;
        emitter.poured += R(1.0);
    }
    emitter.listed_lead = emitter.lead;
    fields.emitters.at[index] = emitter;
    for (uint layer = 0U; layer < sizes.emitter_walls; ++layer) {
        uint wall = wall_of(index, layer);
        real3 place = place_of(emitter, layer);
        fields.position.at[wall] = real4(place, w_of(fields.position.at[wall]));
        fields.search_x.at[wall] = place.x;
        fields.search_y.at[wall] = place.y;
        fields.search_z.at[wall] = place.z;
    }
}

END_PASS
