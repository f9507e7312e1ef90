// Keeps a solved component of the viscous velocity, and sets the right-hand side of the next.
#include "sim/particles/arguments.h"

BEGIN_PASS(turn_component)

FN void run(uint particle) {
    if (stage_of(fields.tally) != solve_turning || particle >= fields.tally.at[0].particles) return;
    int axis = int(fields.tally.at[0].system);
    real4 change = real4(R(0.0));
    change[axis] = fields.solution.at[particle];
    fields.slowed.at[particle] += change;
    fields.drag.at[particle] += change / fields.clock.at[0].step;
    fields.defect.at[particle] = fields.drag_defect.at[particle][axis + 1];
}

END_PASS
