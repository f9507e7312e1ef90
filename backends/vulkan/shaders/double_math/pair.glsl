// Numbers of about 100 bits, as the sum of two doubles. Nothing here relies on a fused multiply-add.

struct F64Pair {
    double high;  // the number, rounded
    double low;   // what the rounding left out
};

const F64Pair f64_pi = F64Pair(3.141592653589793LF, 1.2246467991473532e-16LF);

F64Pair f64_pair(double x) {
    return F64Pair(x, 0.0LF);
}

F64Pair f64_negate(F64Pair a) {
    return F64Pair(-a.high, -a.low);
}

F64Pair f64_pi_times(double power_of_2) {
    return F64Pair(f64_pi.high * power_of_2, f64_pi.low * power_of_2);
}

// a + b exactly, by Knuth's two-sum.
F64Pair f64_sum(double a, double b) {
    precise double sum = a + b;
    precise double from_b = sum - a;
    precise double from_a = sum - from_b;
    precise double error = (a - from_a) + (b - from_b);
    return F64Pair(sum, error);
}

// The first 26 bits of x.
double f64_leading_half(double x) {
    return packDouble2x32(unpackDouble2x32(x) & uvec2(0xf8000000U, ~0U));
}

// a b, by Dekker's method: products of halves fit a double.
F64Pair f64_product(double a, double b) {
    double a_head = f64_leading_half(a);
    double b_head = f64_leading_half(b);
    precise double a_tail = a - a_head;
    precise double b_tail = b - b_head;
    precise double product = a * b;
    precise double error = (a_head * b_head - product) + a_head * b_tail + a_tail * b_head + a_tail * b_tail;
    return F64Pair(product, error);
}

F64Pair f64_add(F64Pair a, F64Pair b) {
    F64Pair sum = f64_sum(a.high, b.high);
    precise double rest = sum.low + (a.low + b.low);
    return f64_sum(sum.high, rest);
}

F64Pair f64_subtract(F64Pair a, F64Pair b) {
    return f64_add(a, f64_negate(b));
}

F64Pair f64_multiply(F64Pair a, F64Pair b) {
    F64Pair product = f64_product(a.high, b.high);
    precise double rest = product.low + (a.high * b.low + a.low * b.high);
    return f64_sum(product.high, rest);
}

// This and the root correct the device's first answer, so its last bits do not matter.
F64Pair f64_divide(F64Pair a, F64Pair b) {
    precise double quotient = a.high / b.high;
    precise double correction = f64_subtract(a, f64_multiply(b, f64_pair(quotient))).high / b.high;
    return f64_sum(quotient, correction);
}

F64Pair f64_root(F64Pair a) {
    if (f64_is_zero(a.high)) return a;
    double root = sqrt(a.high);
    precise double correction = f64_subtract(a, f64_product(root, root)).high / (2.0LF * root);
    return f64_sum(root, correction);
}
