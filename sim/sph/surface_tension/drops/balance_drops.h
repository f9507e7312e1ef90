// Takes the net force of tension from each drop's surface.
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/sealed/part_words.h"
#include "sim/sph/surface_tension/drops/drop_words.h"

PASS(balance_drops)
ITEMS(sizes.places)
READS(interface_area properties)
WRITES(parent viscous_force)

#include "sim/sph/sealed/forest.h"

FN real fixed_at(uint word) {
    return real(int(solver.drop_sums.at[word]));
}

FN Interface sum_at(uint word, real unit) {
    return Interface(vector_unit * real3(fixed_at(word), fixed_at(word + 1U), fixed_at(word + 2U)),
                     unit * fixed_at(word + 3U));
}

FN void run(uint particle) {
    if (!is_finding_slow_terms() || !is_live(particle)) return;
    real own_area = fields.interface_area.at[particle].weight;
    uint root = own_area > R(0.0) ? root_of(particle) : the_air;
    if (root == the_air) return;
    Interface pull = sum_at(drop_words * root + pull_word, pull_weight_unit);
    Interface area = sum_at(drop_words * root + area_word, area_weight_unit);
    // A fluid that is hollow, on the whole, is what the drops float in.
    if (pull.weight <= R(0.0) || area.weight <= R(0.0)) return;
    // The drop's pressure balances the mean jump, pair by pair.
    real3 net = R(2.0) * (pull.vector - pull.weight / area.weight * area.vector) / constants.smoothing_length;
    real unit =
        kinematic_pressure(jump_unit(constants.flow_speed, constants.sound_speed), constants.sound_speed);
    real share = own_area / (area.weight * fields.properties.at[particle].density);
    fields.viscous_force.at[particle] -= real4(share * unit * net, R(0.0));
}
