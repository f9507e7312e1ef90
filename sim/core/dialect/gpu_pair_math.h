// The arithmetic of pair code on a GPU. one_lane.h includes it, and says what each function means.

FN lane multiply_add(lane a, lane b, lane c) {
    return fused(a, b, c);
}

#if SPUME_FP64
// Clamping the upper word alone takes one instruction, and leaves less than 1e-308 in place of 0.
FN lane fraction_left(lane whole, lane a, lane b) {
    lane left = whole - a * b;
    return with_upper_word(left, uint(max(int(sign_word(left)), 0)));
}

FN lane negative_part(lane value) {
    return with_upper_word(value, uint(min(int(sign_word(value)), 0)));
}

// A GPU's own square root and division spend most of their time on special cases. One step of third order
// takes an estimate of 20 bits to the last bit or two.
FN lane root(lane square) {
    lane inverse = rough_inversesqrt(square);
    lane estimate = square * inverse;
    lane error = R(1.0) - estimate * inverse;
    return estimate + estimate * error * (R(0.5) + R(0.375) * error);
}

FN lane quotient(lane numerator, lane denominator) {
    lane estimate = rough_reciprocal(denominator);
    lane error = R(1.0) - denominator * estimate;
    return numerator * (estimate + estimate * (error + error * error));
}
#else
FN lane fraction_left(lane whole, lane a, lane b) {
    return fused_and_saturated(-a, b, whole);
}

FN lane negative_part(lane value) {
    return min(value, R(0.0));
}

FN lane root(lane square) {
    return sqrt(square);
}

FN lane quotient(lane numerator, lane denominator) {
    return numerator * rough_reciprocal(denominator);
}
#endif
