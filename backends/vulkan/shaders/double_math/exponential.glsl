// exp, log, pow and tanh.

const F64Pair f64_ln2 = F64Pair(0.6931471805599453LF, 2.3190468138462996e-17LF);

// Gives e^r - 1, where x = doublings ln 2 + r and |r| <= ln 2 / 2.
F64Pair f64_reduced_exp(F64Pair x, out int doublings) {
    doublings = f64_nearest_int(x.high * (1.0LF / f64_ln2.high));
    F64Pair r = f64_subtract(x, f64_multiply(f64_ln2, f64_pair(double(doublings))));
    return f64_add(r, f64_pair(r.high * (r.low + r.high * f64_factorial_series(r.high, 2, 1, 14))));
}

// For any x but NaN.
double f64_exp(F64Pair x) {
    const double out_of_range = 800.0LF;
    if (f64_is_smaller(out_of_range, x.high)) return f64_is_negative(x.high) ? 0.0LF : f64_infinity();
    int doublings;
    F64Pair excess = f64_reduced_exp(x, doublings);
    return f64_scale(f64_add(f64_pair(1.0LF), excess).high, doublings);
}

// log |x| for a finite x that is not zero. It is good to about 65 bits, since pow multiplies its relative
// error by up to 745.
F64Pair f64_log(double x) {
    const double root_2 = 1.4142135623730951LF;
    const F64Pair third = F64Pair(0.3333333333333333LF, 1.850371707708594e-17LF);

    int exponent;
    double mantissa = f64_split(x, exponent);
    if (mantissa > root_2) {
        mantissa *= 0.5LF;
        exponent += 1;
    }
    // log m = 2 (s + s³/3 + s⁵/5 + ...), with s = (m - 1)/(m + 1).
    F64Pair s = f64_divide(f64_sum(mantissa, -1.0LF), f64_sum(mantissa, 1.0LF));
    F64Pair square = f64_multiply(s, s);
    F64Pair series = f64_add(third, f64_multiply(square, f64_pair(f64_odd_series(square.high, 5, 27))));
    F64Pair half_log = f64_add(s, f64_multiply(f64_multiply(s, square), series));
    return f64_add(f64_multiply(f64_ln2, f64_pair(double(exponent))), f64_add(half_log, half_log));
}

// |x|^y, where neither is NaN and y is not zero.
double f64_pow_of_magnitude(double x, double y) {
    if (f64_is_zero(x) || !f64_is_finite(x)) {
        return f64_is_zero(x) == f64_is_negative(y) ? f64_infinity() : 0.0LF;
    }
    // This takes every |x| but 1 out of range as surely as a larger y, and keeps the product finite.
    const double saturating = 1e20LF;
    double bounded = f64_is_smaller(y, saturating) ? y : f64_with_sign(saturating, f64_is_negative(y));
    return f64_exp(f64_multiply(f64_log(x), f64_pair(bounded)));
}

double exp(double x) {
    return f64_is_nan(x) ? x : f64_exp(f64_pair(x));
}

double log(double x) {
    if (f64_is_zero(x)) return f64_with_sign(f64_infinity(), true);
    if (f64_is_negative(x)) return f64_nan();
    return f64_is_finite(x) ? f64_log(x).high : x;
}

double pow(double x, double y) {
    if (f64_is_zero(y) || unpackDouble2x32(x) == unpackDouble2x32(1.0LF)) return 1.0LF;
    if (f64_is_nan(x) || f64_is_nan(y)) return f64_nan();
    bool whole = f64_is_whole(y);
    if (!whole && f64_is_negative(x) && f64_is_finite(x) && !f64_is_zero(x)) return f64_nan();
    bool odd = whole && !f64_is_whole(0.5LF * y);
    return f64_with_sign(f64_pow_of_magnitude(x, y), odd && f64_is_negative(x));
}

double tanh(double x) {
    if (f64_is_nan(x) || f64_is_smaller(x, f64_linear_below)) return x;
    const double rounds_to_1 = 20.0LF;
    if (f64_is_smaller(rounds_to_1, x)) return f64_with_sign(1.0LF, f64_is_negative(x));
    // With e^2x = 2^k (1 + excess), tanh x = (excess + 1 - 2^-k)/(excess + 1 + 2^-k).
    int doublings;
    F64Pair excess = f64_reduced_exp(f64_pair(2.0LF * abs(x)), doublings);
    double halvings = f64_with_exponent(1.0LF, -doublings);
    F64Pair ratio =
        f64_divide(f64_add(excess, f64_sum(1.0LF, -halvings)), f64_add(excess, f64_sum(1.0LF, halvings)));
    return f64_with_sign(ratio.high, f64_is_negative(x));
}
