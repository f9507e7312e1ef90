// The two Taylor series from which every function is made. Callers end them where the next term no longer
// shows in their result.

// Below this, x + O(x³) rounds to x.
const double f64_linear_below = 1e-9LF;

const double f64_inverse_factorials[] = {
    1.0LF / 1.0LF,
    1.0LF / 1.0LF,
    1.0LF / 2.0LF,
    1.0LF / 6.0LF,
    1.0LF / 24.0LF,
    1.0LF / 120.0LF,
    1.0LF / 720.0LF,
    1.0LF / 5040.0LF,
    1.0LF / 40320.0LF,
    1.0LF / 362880.0LF,
    1.0LF / 3628800.0LF,
    1.0LF / 39916800.0LF,
    1.0LF / 479001600.0LF,
    1.0LF / 6227020800.0LF,
    1.0LF / 87178291200.0LF,
    1.0LF / 1307674368000.0LF,
    1.0LF / 20922789888000.0LF,
    1.0LF / 355687428096000.0LF,
    1.0LF / 6402373705728000.0LF,
};

const double f64_inverse_odds[] = {
    1.0LF / 1.0LF,  1.0LF / 3.0LF,  1.0LF / 5.0LF,  1.0LF / 7.0LF,  1.0LF / 9.0LF,  1.0LF / 11.0LF,
    1.0LF / 13.0LF, 1.0LF / 15.0LF, 1.0LF / 17.0LF, 1.0LF / 19.0LF, 1.0LF / 21.0LF, 1.0LF / 23.0LF,
    1.0LF / 25.0LF, 1.0LF / 27.0LF, 1.0LF / 29.0LF, 1.0LF / 31.0LF, 1.0LF / 33.0LF, 1.0LF / 35.0LF,
    1.0LF / 37.0LF, 1.0LF / 39.0LF, 1.0LF / 41.0LF,
};

// 1/first! + z/(first + stride)! + z²/(first + 2 stride)! + ..., ending with last!.
double f64_factorial_series(double z, int first, int stride, int last) {
    double sum = f64_inverse_factorials[last];
    [[unroll]] for (int n = last - stride; n >= first; n -= stride)
        sum = sum * z + f64_inverse_factorials[n];
    return sum;
}

// 1/first + z/(first + 2) + z²/(first + 4) + ..., ending with the denominator `last`. Both are odd.
double f64_odd_series(double z, int first, int last) {
    double sum = f64_inverse_odds[last / 2];
    [[unroll]] for (int n = last - 2; n >= first; n -= 2)
        sum = sum * z + f64_inverse_odds[n / 2];
    return sum;
}
