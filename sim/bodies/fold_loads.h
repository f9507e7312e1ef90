// Adds up some shares of a body's load, so that no thread has a long sum to make.

PASS(fold_loads)
ITEMS((load_sums * sizes.load_folds))

FN void run(uint item) {
    if (!is_stepping()) return;
    uint fold = item / load_sums;
    real4 sum = real4(R(0.0));
    uint end = bodies.fold_starts.at[fold + 1U];
    for (uint share = bodies.fold_starts.at[fold]; share < end; ++share)
        sum += bodies.load_shares.at[load_sums * share + item % load_sums];
    bodies.load_folds.at[item] = sum;
}
