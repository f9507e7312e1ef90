// Folds the shares into as few as one thread can add up.

PASS(fold_products)
ITEMS(sizes.sum_folds)

FN void run(uint fold) {
    if (!is_solving(solve_stage())) return;
    solver.product_folds.at[fold] = sum_of(solver.product_shares, fold, sizes.sum_folds, sizes.sum_folds);
}
