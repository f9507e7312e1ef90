// Folds the shares into as few as one thread can add up.
#include "sim/particles/arguments.h"

BEGIN_PASS(fold_products)

FN void run(uint fold) {
    if (!is_solving(stage_of(fields.tally))) return;
    fields.product_folds.at[fold] = sum_of(fields.product_shares, fold, sizes.sum_folds, sizes.sum_folds);
}

END_PASS
