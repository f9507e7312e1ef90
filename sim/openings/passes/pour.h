// Before the sort: makes a fluid particle of each spout's first wall particle that has come out.
#include "sim/arguments.h"

BEGIN_PASS(pour)

#include "sim/openings/passes/spouts.h"

FN void release(uint index, Spout spout) {
    uint particle = sizes.first_wall - sizes.spouts + index;
    uint wall = wall_of(index, 0U);
    fields.position.at[particle] = real4(place_of(spout, 0U), w_of(fields.position.at[wall]));
    fields.velocity.at[particle] = fields.velocity.at[wall];
    fields.remainder.at[particle] = real4(R(0.0));
    fields.id.at[particle] = sizes.first_spout_id + uint(spout.poured) * sizes.spouts + index;
    real material = spout.direction.w;
    fields.matter.at[particle] =
        real4(fields.substances.at[uint(material)].density, R(0.0), material, R(0.0));
    if (sizes.thermal != 0U) fields.heat.at[particle] = fields.heat.at[wall];
    atomic_add(fields.tally.at[0].entered, 1U);
}

FN void run(uint index) {
    if (!is_rebuilding(fields.tally)) return;
    Spout spout = fields.spouts.at[index];
    bool may_pour =
        fields.tally.at[0].particles + sizes.spouts <= sizes.first_wall && fields.tally.at[0].relisting == 0U;
    spout.is_fresh = real(may_pour && spout.lead >= release_lead * constants.spacing);
    if (spout.is_fresh > R(0.0)) {
        release(index, spout);
        spout.lead -= spout.mouth.w;
        spout.poured += R(1.0);
    }
    spout.listed_lead = spout.lead;
    fields.spouts.at[index] = spout;
    for (uint layer = 0U; layer < sizes.spout_walls; ++layer) {
        uint wall = wall_of(index, layer);
        real3 place = place_of(spout, layer);
        fields.position.at[wall] = real4(place, w_of(fields.position.at[wall]));
        fields.search_x.at[wall] = place.x;
        fields.search_y.at[wall] = place.y;
        fields.search_z.at[wall] = place.z;
    }
}

END_PASS
