// Adds up some shares of a body's load, so that no thread has a long sum to make.

PASS(fold_loads)
ITEMS(sizes.load_folds)

FN void run(uint fold) {
    if (!is_stepping()) return;
    real4 force = real4(R(0.0));
    real4 torque = real4(R(0.0));
    uint end = bodies.fold_starts.at[fold + 1U];
    for (uint share = bodies.fold_starts.at[fold]; share < end; ++share) {
        force += bodies.load_shares.at[2U * share];
        torque += bodies.load_shares.at[2U * share + 1U];
    }
    bodies.load_folds.at[2U * fold] = force;
    bodies.load_folds.at[2U * fold + 1U] = torque;
}
