// Ends the step of a line's node.
#include "sim/core/compensated_sum.h"

PASS(move_nodes)
ITEMS(sizes.line_nodes)

FN void run(uint index) {
    if (!is_stepping()) return;
    real4 remainder = links.nodes.at[index].remainder;
    real3 place = compensated_add(real3(links.nodes.at[index].place),
                                  time_step() * real3(links.nodes.at[index].velocity), remainder);
    links.nodes.at[index].place = real4(place, R(0.0));
    links.nodes.at[index].remainder = remainder;
}
