// The dialect's primitives on a CPU.
#pragma once

#include "sim/core/dialect/types.hpp"

BEGIN_PORTABLE

// The bits of the nearest float, without its sign. They order magnitudes as the numbers do, with NaN above
// all.
FN uint float_bits(real value) {
    return __builtin_bit_cast(uint, static_cast<float>(value)) & 0x7fffffffU;
}

FN real from_float_bits(uint bits) {
    return __builtin_bit_cast(float, bits);
}

FN real fused(real a, real b, real c) {
    return std::fma(a, b, c);
}

FN int bit_count(uint bits) {
    return __builtin_popcount(bits);
}

FN int lowest_bit(uint bits) {
    return __builtin_ctz(bits);
}

FN uint shift_in_sign(uint flags, real value) {
    return flags << 1U | (value < 0 ? 1U : 0U);
}

// For what is read once a pass, and should not push the rest out of the cache.
template <class Element>
FN Element load_once(Array<Element> array, uint index, uint offset) {
    return array.at[index + offset];
}

// Atomics are for integers alone, whose results do not depend on the order of arrival.
FN uint atomic_add(uint& target, uint value) {
    return __atomic_fetch_add(&target, value, __ATOMIC_RELAXED);
}

FN uint atomic_max(uint& target, uint value) {
    uint seen = __atomic_load_n(&target, __ATOMIC_RELAXED);
    while (value > seen &&
           !__atomic_compare_exchange_n(&target, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return seen;
}

FN void atomic_raise(uint& target, uint value) {
    atomic_max(target, value);
}

END_PORTABLE
