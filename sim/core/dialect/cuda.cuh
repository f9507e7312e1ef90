// The dialect's primitives in CUDA. host.hpp says what they mean.
#pragma once

#include "sim/core/dialect/types.hpp"

BEGIN_PORTABLE

// GLM's own compare and select, where the hardware has one instruction.
FN float min(float a, float b) {
    return fminf(a, b);
}

FN float max(float a, float b) {
    return fmaxf(a, b);
}

FN glm::vec3 min(glm::vec3 a, glm::vec3 b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

FN glm::vec3 max(glm::vec3 a, glm::vec3 b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

FN real fused(real a, real b, real c) {
    return ::fma(a, b, c);
}

FN float fused_and_saturated(float a, float b, float c) {
    float result;
    asm("fma.rn.ftz.sat.f32 %0, %1, %2, %3;" : "=f"(result) : "f"(a), "f"(b), "f"(c));
    return result;
}

// To 1 ulp in fp32, and to 20 bits in fp64.
FN float rough_reciprocal(float value) {
    float result;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
    return result;
}

FN double rough_inversesqrt(double value) {
    double result;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(result) : "d"(value));
    return result;
}

FN double rough_reciprocal(double value) {
    double result;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(result) : "d"(value));
    return result;
}

FN uint float_bits(real value) {
    return __float_as_uint(static_cast<float>(value)) & 0x7fffffffU;
}

FN real from_float_bits(uint bits) {
    return __uint_as_float(bits);
}

FN uint sign_word(float value) {
    return __float_as_uint(value);
}

FN uint sign_word(double value) {
    return __double2hiint(value);
}

FN double with_upper_word(double value, uint word) {
    return __hiloint2double(static_cast<int>(word), __double2loint(value));
}

FN int bit_count(uint bits) {
    return __popc(bits);
}

FN int lowest_bit(uint bits) {
    return __ffs(static_cast<int>(bits)) - 1;
}

FN uint shift_in_sign(uint flags, real value) {
    return __funnelshift_l(sign_word(value), flags, 1);
}

template <class Element>
FN Element load_once(Array<Element> array, uint index, uint offset) {
    return __ldcs(&array.at[index] + offset);
}

// Among four threads in a row.
FN real swap_with_next(real value) {
    return __shfl_xor_sync(~0U, value, 1);
}

FN real swap_with_next_but_one(real value) {
    return __shfl_xor_sync(~0U, value, 2);
}

FN uint atomic_add(uint& target, uint value) {
    return atomicAdd(&target, value);
}

FN uint atomic_max(uint& target, uint value) {
    return atomicMax(&target, value);
}

FN void atomic_raise(uint& target, uint value) {
    if (value > target) atomicMax(&target, value);
}

END_PORTABLE
