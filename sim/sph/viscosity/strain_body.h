// The two halves of the shear rate include this.

struct Particle {
    lane3 position;
    lane3 velocity;
    lane volume;
    lane standoff;
};

FN Particle load(Entries entries) {
    lane4 state = gather(fields.position, entries);
    lane4 kicked = gather(fields.kicked, entries);
    Particle particle;
    particle.position = lane3(state);
    particle.volume = relative_volume(state.w);
    particle.velocity = lane3(kicked);
    particle.standoff = kicked.w;
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane3 flux = no_slip_gain(i.standoff, j.standoff, shape * j.volume) * (i.velocity - j.velocity);
    return sum +
           lane4(is_in_plane() ? strain_in_plane_term(pair, flux) : strain_out_of_plane_term(pair, flux),
                 fullness_term(pair, shape, j.volume * drag_of(j.standoff)));
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, lists_fit(sizes, fields.tally.at[0]), sizes.periodic != 0U);
}
