// The dialect's primitives in CUDA. host.hpp says what they mean.
#pragma once

#include "sim/dialect/types.hpp"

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

FN float saturate(float value) {
    return __saturatef(value);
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

FN uint atomic_add(uint& target, uint value) {
    return atomicAdd(&target, value);
}

FN void atomic_raise(uint& target, uint value) {
    if (value > target) atomicMax(&target, value);
}

END_PORTABLE
