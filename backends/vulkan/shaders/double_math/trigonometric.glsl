// sin, cos and tan of any finite angle.

// The binary digits of 1/(2π), beginning 64 places before the point: floor(2^1184/(2π)).
const uint f64_turns_per_radian[] = {
    0x00000000U, 0x00000000U, 0x28be60dbU, 0x9391054aU, 0x7f09d5f4U, 0x7d4d3770U, 0x36d8a566U, 0x4f10e410U,
    0x7f9458eaU, 0xf7aef158U, 0x6dc91b8eU, 0x909374b8U, 0x01924bbaU, 0x82746487U, 0x3f877ac7U, 0x2c4a69cfU,
    0xba208d7dU, 0x4baed121U, 0x3a671c09U, 0xad17df90U, 0x4e64758eU, 0x60d4ce7dU, 0x272117e2U, 0xef7e4a0eU,
    0xc7fe25ffU, 0xf7816603U, 0xfbcbc462U, 0xd6829b47U, 0xdb4d9fb3U, 0xc9f2c26dU, 0xd3d18fd9U, 0xa797fa8bU,
    0x5d49eeb1U, 0xfaf97c5eU, 0xcf41ce7dU, 0xe294a4baU, 0x9afed7ecU, 0x47e35742U, 0x1580cc11U,
};

const int f64_turn_words = 6;

// 32 digits of 1/(2π), from `place` places after the point.
uint f64_turn_digits(int place) {
    int word = (place + 64) >> 5;
    int shift = (place + 64) & 31;
    // Two shifts, because one of 32 is undefined.
    return f64_turns_per_radian[word] << shift | f64_turns_per_radian[word + 1] >> 1 >> (31 - shift);
}

// The fraction of |x|/(2π) for |x| >= 1/2, highest word first, by Payne and Hanek's method: |x| is a whole
// number times 2^place, so the digits of 1/(2π) before that place add only whole turns.
uint[f64_turn_words] f64_fraction_of_turn(double x) {
    int place = f64_exponent(x) - 52;
    uvec2 whole = f64_magnitude_bits(x);
    whole.y = (whole.y & ~f64_exponent_bits) | 1U << f64_exponent_shift;

    uint fraction[f64_turn_words];
    uvec2 carried = uvec2(0U);  // low word, high word
    [[unroll]] for (int word = f64_turn_words - 1; word >= 0; --word) {
        uint digits = f64_turn_digits(place + 32 * word);
        uvec2 by_low, by_high;
        umulExtended(digits, whole.x, by_low.y, by_low.x);
        umulExtended(digits, whole.y, by_high.y, by_high.x);
        uint carry, first_overflow, second_overflow;
        fraction[word] = uaddCarry(by_low.x, carried.x, carry);
        // The high word of a product is at most 2^32 - 2, so the carry fits.
        carried.x =
            uaddCarry(uaddCarry(by_low.y + carry, by_high.x, first_overflow), carried.y, second_overflow);
        carried.y = by_high.y + first_overflow + second_overflow;
    }
    return fraction;
}

// Gives r in [-π/4, π/4], where |x| is r + quadrant π/2 and some whole turns.
F64Pair f64_reduce_angle(double x, out uint quadrant) {
    quadrant = 0U;
    if (f64_is_smaller(x, 0.25LF * f64_pi.high)) return f64_pair(abs(x));

    const double word_scale = 1.0LF / 4294967296.0LF;
    uint fraction[f64_turn_words] = f64_fraction_of_turn(x);
    quadrant = (fraction[0] + (1U << 29)) >> 30;
    double weight = word_scale;
    F64Pair turns = f64_pair(weight * double(int(fraction[0] - (quadrant << 30))));
    // The last word is there only for what it carries. Not [[unroll]]: spirv-opt's copies lose `precise`.
    for (int word = 1; word < f64_turn_words - 1; ++word) {
        weight *= word_scale;
        turns = f64_add(turns, f64_pair(weight * double(fraction[word])));
    }
    return f64_multiply(turns, f64_pi_times(2.0LF));
}

// sin(r + quadrant π/2), for |r| <= π/4.
F64Pair f64_sine(F64Pair r, uint quadrant) {
    F64Pair square = f64_multiply(r, r);
    double z = square.high;
    F64Pair value;
    if (quadrant % 2U == 0U) {
        value = f64_subtract(r, f64_pair(f64_multiply(square, r).high * f64_factorial_series(-z, 3, 2, 17)));
    } else {
        F64Pair parabola = f64_subtract(f64_pair(1.0LF), F64Pair(0.5LF * z, 0.5LF * square.low));
        value = f64_add(parabola, f64_pair(z * z * f64_factorial_series(-z, 4, 2, 18)));
    }
    if (quadrant % 4U >= 2U) value = f64_negate(value);
    return value;
}

double sin(double x) {
    if (!f64_is_finite(x)) return f64_nan();
    if (f64_is_smaller(x, f64_linear_below)) return x;
    uint quadrant;
    F64Pair r = f64_reduce_angle(x, quadrant);
    return f64_sine(r, f64_is_negative(x) ? quadrant + 2U : quadrant).high;
}

double cos(double x) {
    if (!f64_is_finite(x)) return f64_nan();
    uint quadrant;
    F64Pair r = f64_reduce_angle(x, quadrant);
    return f64_sine(r, quadrant + 1U).high;
}

double tan(double x) {
    if (!f64_is_finite(x)) return f64_nan();
    if (f64_is_smaller(x, f64_linear_below)) return x;
    uint quadrant;
    F64Pair r = f64_reduce_angle(x, quadrant);
    double tangent = f64_divide(f64_sine(r, quadrant), f64_sine(r, quadrant + 1U)).high;
    return f64_is_negative(x) ? -tangent : tangent;
}
