// Over one share of the rows, the sums that steer_solve needs in this stage.
#include "sim/arguments.h"

BEGIN_PASS(sum_products)

FN real4 products(uint stage, uint row) {
    if (stage == solve_assembling) {
        real defect = fields.defect.at[row];
        return real4(defect * defect, defect, fields.source.at[row] * fields.source.at[row], R(0.0));
    }
    real operand = fields.operand.at[row];
    real image = fields.image.at[row];
    if (stage == solve_checking) {
        real truth = fields.defect.at[row] - image;
        fields.residual.at[row] = truth;
        return real4(truth * truth, operand, operand * operand, R(0.0));
    }
    real residual = fields.residual.at[row];
    return real4(residual * residual, R(0.0), residual * operand, image * operand);
}

FN void run(uint share) {
    uint stage = stage_of(fields.tally);
    if (!is_solving(stage)) return;
    // Neighbouring threads of a GPU read neighbouring rows; a CPU's core reads a stretch of them.
    uint shares = sizes.sum_folds * sizes.sum_folds;
    uint rows = fields.tally.at[0].particles;
    uint stretch = rows / shares + 1U;
    uint first = SPUME_ON_GPU != 0 ? share : share * stretch;
    uint end = SPUME_ON_GPU != 0 ? rows : min(first + stretch, rows);
    real4 sum = real4(R(0.0));
    for (uint row = first; row < end; row += SPUME_ON_GPU != 0 ? shares : 1U) sum += products(stage, row);
    fields.product_shares.at[share] = sum;
}

END_PASS
