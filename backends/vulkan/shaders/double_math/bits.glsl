// Doubles taken apart and put together as two words. A driver may flush subnormals, drop the sign of a zero
// and assume that nothing is NaN, but it leaves integers alone.

const uint f64_sign_bit = 0x80000000U;
const uint f64_exponent_bits = 0x7ff00000U;
const int f64_exponent_shift = 20;
const int f64_exponent_bias = 1023;
const int f64_least_exponent = -1022;  // of a normal number

// x: the low word. y: the high word, without the sign.
uvec2 f64_magnitude_bits(double x) {
    return unpackDouble2x32(x) & uvec2(~0U, ~f64_sign_bit);
}

double f64_infinity() {
    return packDouble2x32(uvec2(0U, f64_exponent_bits));
}

double f64_nan() {
    return packDouble2x32(uvec2(0U, 0x7ff80000U));
}

// |a| < |b|, where NaN counts as more than infinity.
bool f64_is_smaller(double a, double b) {
    uvec2 left = f64_magnitude_bits(a);
    uvec2 right = f64_magnitude_bits(b);
    return left.y < right.y || (left.y == right.y && left.x < right.x);
}

bool f64_is_zero(double x) {
    return f64_magnitude_bits(x) == uvec2(0U);
}

bool f64_is_finite(double x) {
    return f64_magnitude_bits(x).y < f64_exponent_bits;
}

bool f64_is_nan(double x) {
    return !f64_is_finite(x) && f64_magnitude_bits(x) != uvec2(0U, f64_exponent_bits);
}

// True of -0 as well.
bool f64_is_negative(double x) {
    return unpackDouble2x32(x).y >= f64_sign_bit;
}

double f64_with_sign(double magnitude, bool negative) {
    return packDouble2x32(f64_magnitude_bits(magnitude) | uvec2(0U, negative ? f64_sign_bit : 0U));
}

int f64_exponent(double x) {
    return int(f64_magnitude_bits(x).y >> f64_exponent_shift) - f64_exponent_bias;
}

// The digits of |x| under the exponent of a normal number.
double f64_with_exponent(double x, int exponent) {
    uvec2 bits = f64_magnitude_bits(x);
    bits.y = (bits.y & ~f64_exponent_bits) | uint(exponent + f64_exponent_bias) << f64_exponent_shift;
    return packDouble2x32(bits);
}

// Gives m in [1, 2) with |x| = m 2^exponent, for a finite x that is not zero.
double f64_split(double x, out int exponent) {
    exponent = f64_exponent(x);
    precise double mantissa = f64_with_exponent(x, 0);
    if (exponent >= f64_least_exponent) return mantissa;
    mantissa -= 1.0LF;  // a subnormal has no leading 1
    exponent = f64_least_exponent + f64_exponent(mantissa);
    return f64_with_exponent(mantissa, 0);
}

// x 2^power for a positive normal x, rounded to a subnormal, zero or infinity where it must be.
double f64_scale(double x, int power) {
    int exponent = f64_exponent(x) + power;
    if (exponent > f64_exponent_bias) return f64_infinity();
    if (exponent >= f64_least_exponent) return f64_with_exponent(x, exponent);
    // Adding 1 shifts and rounds the digits just as a subnormal holds them.
    precise double shifted = 1.0LF + f64_with_exponent(x, max(exponent - f64_least_exponent, -64));
    return packDouble2x32(unpackDouble2x32(shifted) - unpackDouble2x32(1.0LF));
}

// For |x| < 2^31. The sum has no digits left for a fraction, and its low word is the answer.
int f64_nearest_int(double x) {
    const double one_and_a_half_times_2_52 = 6755399441055744.0LF;
    precise double sum = x + one_and_a_half_times_2_52;
    return int(unpackDouble2x32(sum).x);
}

// Whether x is one of ±1, ±2, ... or infinite.
bool f64_is_whole(double x) {
    int exponent = f64_exponent(x);
    if (exponent < 0) return false;
    if (exponent >= 52) return true;
    uvec2 bits = unpackDouble2x32(x);
    int fraction_bits = 52 - exponent;
    if (fraction_bits <= 32) return bits.x << (32 - fraction_bits) == 0U;
    return bits.x == 0U && bits.y << (64 - fraction_bits) == 0U;
}
