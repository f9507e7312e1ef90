// The vector updates of an iteration of conjugate gradients. It moves the solution, and sets what is to be
// multiplied next.

PASS(update_vectors)
ITEMS(sizes.places)
READS(defect product inverse_diagonal)
WRITES(residual solution operand direction direction_product)

FN void start(uint row) {
    real defect = fields.defect.at[row];
    fields.residual.at[row] = defect;
    fields.solution.at[row] = R(0.0);
    fields.operand.at[row] = defect * fields.inverse_diagonal.at[row];
}

FN void advance(uint row, bool is_last) {
    Solve solve = solver.solve.at[0];
    real direction = fields.operand.at[row] + solve.beta * fields.direction.at[row];
    real direction_product = fields.product.at[row] + solve.beta * fields.direction_product.at[row];
    real solution = fields.solution.at[row] + solve.alpha * direction;
    real residual = fields.residual.at[row] - solve.alpha * direction_product;
    real preconditioned = residual * fields.inverse_diagonal.at[row];
    fields.direction.at[row] = direction;
    fields.direction_product.at[row] = direction_product;
    fields.solution.at[row] = solution;
    fields.residual.at[row] = residual;
    fields.operand.at[row] = is_last ? solution : preconditioned;
}

FN void run(uint row) {
    uint stage = solve_stage();
    if (!is_live(row)) return;
    if (stage == solve_starting) start(row);
    if (stage == solve_iterating || stage == solve_checking) advance(row, stage == solve_checking);
}
