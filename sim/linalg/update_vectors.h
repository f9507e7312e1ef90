// Takes the solution a stride further, and sets what is to be multiplied next.
#include "sim/particles/arguments.h"

BEGIN_PASS(update_vectors)

FN void start(uint row) {
    real defect = fields.defect.at[row] - fields.solve.at[0].mean;
    fields.defect.at[row] = defect;
    fields.residual.at[row] = defect;
    fields.solution.at[row] = R(0.0);
    fields.operand.at[row] = defect * fields.inverse_diagonal.at[row];
}

FN void advance(uint row, bool is_last) {
    Solve solve = fields.solve.at[0];
    real direction = fields.operand.at[row] + solve.turn * fields.direction.at[row];
    real direction_image = fields.image.at[row] + solve.turn * fields.direction_image.at[row];
    real solution = fields.solution.at[row] + solve.stride * direction;
    real residual = fields.residual.at[row] - solve.stride * direction_image;
    real preconditioned = residual * fields.inverse_diagonal.at[row];
    fields.direction.at[row] = direction;
    fields.direction_image.at[row] = direction_image;
    fields.solution.at[row] = solution;
    fields.residual.at[row] = residual;
    fields.operand.at[row] = is_last ? solution : preconditioned;
}

FN void run(uint row) {
    uint stage = stage_of(fields.tally);
    if (row >= fields.tally.at[0].particles) return;
    if (stage == solve_starting) start(row);
    if (stage == solve_iterating || stage == solve_checking) advance(row, stage == solve_checking);
}

END_PASS
