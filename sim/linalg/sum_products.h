// Over one share of the rows, the dot products of this round, in the order that solve.h gives.

PASS(sum_products)
ITEMS(sizes.sum_folds* sizes.sum_folds)
READS(defect source operand product inverse_diagonal)
WRITES(residual)

// At the start and at the end of a solve.
FN real4 norms(uint stage, uint row) {
    real defect = fields.defect.at[row];
    if (stage == solve_assembling || stage == solve_next_component)
        return real4(defect * defect, R(1.0), fields.source.at[row] * fields.source.at[row], R(0.0));
    real solution = fields.operand.at[row];
    real residual = defect - fields.product.at[row];
    fields.residual.at[row] = residual;
    real size = is_solving_viscosity() ? solution / fields.inverse_diagonal.at[row] : solution;
    return real4(residual * residual, R(0.0), size * size, R(0.0));
}

FN real4 products(uint row) {
    real operand = fields.operand.at[row];
    real residual = fields.residual.at[row];
    return real4(residual * residual, R(0.0), residual * operand, fields.product.at[row] * operand);
}

FN void run(uint share) {
    uint stage = solve_stage();
    if (!is_solving(stage)) return;
    // Neighbouring threads of a GPU read neighbouring rows; a CPU's core reads a stretch of them.
    uint shares = sizes.sum_folds * sizes.sum_folds;
    uint rows = control.tally.at[0].particles;
    uint stretch = rows / shares + 1U;
    uint first = SPUME_ON_GPU != 0 ? share : share * stretch;
    uint end = SPUME_ON_GPU != 0 ? rows : min(first + stretch, rows);
    uint stride = SPUME_ON_GPU != 0 ? shares : 1U;
    real4 sum = real4(R(0.0));
    if (is_preconditioning(stage)) {
        // Eight at a time, so that their loads are under way together.
        for (uint row = first; row < end; row += 8U * stride) {
            UNROLL
            for (uint part = 0U; part < 8U; ++part) {
                uint each = row + part * stride;
                sum += real(each < end) * products(min(each, end - 1U));
            }
        }
    } else {
        for (uint row = first; row < end; row += stride) sum += norms(stage, row);
    }
    solver.product_shares.at[share] = sum;
}
