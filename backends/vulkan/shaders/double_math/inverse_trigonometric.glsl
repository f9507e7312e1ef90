// atan, asin and acos, each as the angle of a point in the plane.

// atan t = t - t³/3 + t⁵/5 - ..., for |t| <= tan(π/8).
F64Pair f64_small_atan(F64Pair t) {
    F64Pair square = f64_multiply(t, t);
    return f64_subtract(t, f64_pair(f64_multiply(square, t).high * f64_odd_series(-square.high, 3, 41)));
}

// atan |rise/run|, for |rise| <= |run|.
F64Pair f64_shallow_angle(double rise, double run) {
    if (!f64_is_finite(rise)) return f64_pi_times(0.25LF);
    if (f64_is_zero(rise) || !f64_is_finite(run)) return f64_pair(0.0LF);

    // Without their exponents, the two can neither overflow nor underflow.
    int rise_exponent, run_exponent;
    double y = f64_split(rise, rise_exponent);
    double x = f64_split(run, run_exponent);
    int exponent = rise_exponent - run_exponent;
    if (exponent < f64_exponent(f64_linear_below)) {
        return f64_pair(f64_scale(f64_divide(f64_pair(y), f64_pair(x)).high, exponent));
    }
    y = f64_with_exponent(y, exponent);

    const double tan_of_eighth_pi = 0.41421356237309503LF;
    if (y <= tan_of_eighth_pi * x) return f64_small_atan(f64_divide(f64_pair(y), f64_pair(x)));
    // The same point, turned back by π/4.
    return f64_add(f64_pi_times(0.25LF), f64_small_atan(f64_divide(f64_sum(y, -x), f64_sum(y, x))));
}

// sqrt(1 - x²), for |x| <= 1.
double f64_other_leg(double x) {
    return f64_root(f64_multiply(f64_sum(1.0LF, -x), f64_sum(1.0LF, x))).high;
}

double atan(double y, double x) {
    if (f64_is_nan(x) || f64_is_nan(y)) return f64_nan();
    bool steep = f64_is_smaller(x, y);
    F64Pair angle = f64_shallow_angle(steep ? x : y, steep ? y : x);
    if (steep) angle = f64_subtract(f64_pi_times(0.5LF), angle);
    if (f64_is_negative(x)) angle = f64_subtract(f64_pi, angle);
    return f64_with_sign(angle.high, f64_is_negative(y));
}

double atan(double x) {
    return atan(x, 1.0LF);
}

double asin(double x) {
    return f64_is_smaller(1.0LF, x) ? f64_nan() : atan(x, f64_other_leg(x));
}

double acos(double x) {
    return f64_is_smaller(1.0LF, x) ? f64_nan() : atan(f64_with_sign(f64_other_leg(x), false), x);
}
