// The portable dialect's types and macros, in C++ and CUDA. A backend defines SPUME_FP64 and SPUME_VARIANT;
// host code leaves them, and gets doubles.
#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <type_traits>

#ifndef SPUME_FP64
#define SPUME_FP64 1
#endif
// Each compilation of the same source gets a namespace of its own, so that the linker never mixes them.
#ifndef SPUME_VARIANT
#define SPUME_VARIANT host
#endif

#ifdef __CUDACC__
#define SPUME_ON_GPU 1
#define FN __device__ __forceinline__
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
// To save a register, nvcc would work this value out again in each round of a loop.
#if SPUME_FP64
#define SETTLE(value) asm volatile("" : "+d"(value))
#else
#define SETTLE(value) asm volatile("" : "+f"(value))
#endif
#else
#define SPUME_ON_GPU 0
#define FN [[gnu::always_inline]] inline
#define UNROLL _Pragma("GCC unroll 16")
#define NO_UNROLL
#define SETTLE(value)
#endif

#define BEGIN_PORTABLE \
    namespace spume {  \
    inline namespace SPUME_VARIANT {
#define END_PORTABLE \
    }                \
    }
#define INOUT(Type) Type&  // NOLINT(bugprone-macro-parentheses)
#define INOUT_ARRAY(Type, name, size) Type name[size]
#define UNUSED(name)
#define PRECISE
// GLSL rounds up the size of a struct in a uniform block, and that of one with vectors in it.
#define ZEROED \
    {          \
    }
#define ALIGNED alignas(16)
#define REAL4_ALIGNED alignas(4 * sizeof(real))

BEGIN_PORTABLE

using uint = std::uint32_t;
using uint4 = glm::uvec4;
using int3 = glm::ivec3;
using single4 = glm::vec4;  // floats, in either precision
using real = std::conditional_t<SPUME_FP64 != 0, double, float>;
using real2 = glm::vec<2, real>;
using real3 = glm::vec<3, real>;
using real4 = glm::vec<4, real>;
using real3x3 = glm::mat<3, 3, real>;  // of three columns

using glm::abs, glm::ceil, glm::clamp, glm::floor, glm::max, glm::min, glm::sign;
using glm::acos, glm::asin, glm::atan, glm::cos, glm::sin, glm::tan, glm::tanh;
using glm::cross, glm::dot, glm::exp, glm::inversesqrt, glm::length, glm::log, glm::pow, glm::sqrt;
using glm::transpose;

// A literal in the precision at hand.
constexpr real R(double literal) {
    return static_cast<real>(literal);
}

// An address in the backend's memory. Portable code writes `array.at[index]`.
template <class Element>
struct Array {
    struct Elements {
        Element* first;

        FN Element& operator[](uint index) const {
            // Without the promise, CUDA loads a 4-vector as four scalars.
            constexpr std::size_t alignment = sizeof(Element) % 16 == 0  ? 16
                                              : sizeof(Element) % 8 == 0 ? 8
                                                                         : alignof(Element);
            return *static_cast<Element*>(__builtin_assume_aligned(first + index, alignment));
        }
    } at;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DECLARE_ARRAY(Name, Element, alignment) using Name = Array<Element>
// The array of a struct that holds reals alone, which the host narrows on its way to an fp32 device.
#define DECLARE_RECORDS(Name)                       \
    constexpr bool holds_reals_alone(const Name*) { \
        return true;                                \
    }                                               \
    using Name##Array = Array<Name>
// The members of a pack are loaded as one real4, and can be given in order, as in GLSL.
#define DECLARE_VECTOR_PACK(Name, a, b)                        \
    struct Name {                                              \
        real3 a;                                               \
        real b;                                                \
        Name() = default;                                      \
        FN Name(real3 first, real last) : a(first), b(last) {} \
    };                                                         \
    DECLARE_RECORDS(Name)
#define DECLARE_SCALAR_PACK(Name, a, b, c, d)                               \
    struct Name {                                                           \
        real a, b, c, d;                                                    \
        Name() = default;                                                   \
        FN Name(real x, real y, real z, real w) : a(x), b(y), c(z), d(w) {} \
    };                                                                      \
    DECLARE_RECORDS(Name)
// NOLINTEND(bugprone-macro-parentheses)

DECLARE_ARRAY(UintArray, uint, 4);
DECLARE_ARRAY(Uint4Array, uint4, 16);
DECLARE_ARRAY(Single4Array, single4, 16);
DECLARE_ARRAY(RealArray, real, sizeof(real));
DECLARE_ARRAY(Real2Array, real2, sizeof(real2));
DECLARE_ARRAY(Real4Array, real4, 16);

FN real4 load_whole(Real4Array array, uint index) {
    return array.at[index];
}

// The same memory, four numbers at a time.
FN Uint4Array as_quads(UintArray array) {
    return {{reinterpret_cast<uint4*>(array.at.first)}};
}

template <class Element>
FN Real4Array as_real4s(Array<Element> array) {
    return {{reinterpret_cast<real4*>(array.at.first)}};
}

END_PORTABLE
