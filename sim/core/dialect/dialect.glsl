// The portable dialect as GLSL. The build defines SPUME_FP64 as 0 or 1.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_quad : require

#if SPUME_FP64
#define real double
#define real2 dvec2
#define real3 dvec3
#define real4 dvec4
#define real3x3 dmat3
#define REAL_BYTES 8
#define REAL2_BYTES 16
#define REAL4_BYTES 32
// A bare literal would be rounded to a float; converted at once, it keeps all its digits.
#define R(literal) double(literal)
#define sign_word(value) unpackDouble2x32(value).y
#define with_upper_word(value, word) packDouble2x32(uvec2(unpackDouble2x32(value).x, word))
// Between float and double by moving 20 bits, which is cheaper than converting. For positive, normal floats.
#define rough_float(value) uintBitsToFloat((sign_word(value) - 0x38000000u) << 3)
#define rough_double(value) packDouble2x32(uvec2(0u, (floatBitsToUint(value) >> 3) + 0x38000000u))
#define rough_inversesqrt(value) rough_double(inversesqrt(rough_float(value)))
#define rough_reciprocal(value) rough_double(1.0 / rough_float(value))
#else
#define real float
#define real2 vec2
#define real3 vec3
#define real4 vec4
#define real3x3 mat3
#define REAL_BYTES 4
#define REAL2_BYTES 8
#define REAL4_BYTES 16
#define R(literal) literal
#define sign_word floatBitsToUint
#define fused_and_saturated(a, b, c) clamp(fma(a, b, c), 0.0, 1.0)
#define rough_reciprocal(value) (1.0 / (value))
#endif
#define uint4 uvec4
#define single4 vec4
#define int3 ivec3

#define SPUME_ON_GPU 1
#define FN
#define UNROLL [[unroll]]
#define NO_UNROLL [[dont_unroll]]
#define BEGIN_PORTABLE
#define END_PORTABLE
#define INOUT(Type) inout Type
#define INOUT_ARRAY(Type, name, size) inout Type name[size]
#define UNUSED(name) name
#define SETTLE(value)
#define PRECISE precise
#define ZEROED
#define ALIGNED
#define REAL4_ALIGNED

#define float_bits(value) (floatBitsToUint(float(value)) & 0x7fffffffu)
#define from_float_bits(bits) real(uintBitsToFloat(bits))
#define fused fma
#define bit_count bitCount
#define lowest_bit findLSB
#define shift_in_sign(flags, value) ((flags) << 1 | sign_word(value) >> 31)
#define load_once(array, index, offset) array.at[(index) + (offset)]
#define swap_with_next subgroupQuadSwapHorizontal
#define swap_with_next_but_one subgroupQuadSwapVertical
#define atomic_add atomicAdd
#define atomic_max atomicMax
#define atomic_raise(target, value) \
    if ((value) > (target)) atomicMax(target, value)

#define DECLARE_ARRAY(Name, Element, alignment)                                        \
    layout(buffer_reference, std430, buffer_reference_align = alignment) buffer Name { \
        Element at[];                                                                  \
    }

#define DECLARE_RECORDS(Name) DECLARE_ARRAY(Name##Array, Name, 16)
#define DECLARE_VECTOR_PACK(Name, a, b) \
    struct Name {                       \
        real3 a;                        \
        real b;                         \
    };                                  \
    DECLARE_ARRAY(Name##Array, Name, REAL4_BYTES)
#define DECLARE_SCALAR_PACK(Name, a, b, c, d) \
    struct Name {                             \
        real a, b, c, d;                      \
    };                                        \
    DECLARE_ARRAY(Name##Array, Name, REAL4_BYTES)

DECLARE_ARRAY(UintArray, uint, 4);
DECLARE_ARRAY(Uint4Array, uint4, 16);
DECLARE_ARRAY(Single4Array, single4, 16);
DECLARE_ARRAY(RealArray, real, REAL_BYTES);
DECLARE_ARRAY(Real2Array, real2, REAL2_BYTES);
// Aligned to less than its size, a dvec4 is loaded and stored a double at a time.
DECLARE_ARRAY(Real4Array, real4, REAL4_BYTES);

#define as_quads(array) Uint4Array(array)
#define as_real4s(array) Real4Array(array)

// Loads in pieces of 16 bytes. A driver may load a dvec4 as four doubles, at twice the cost.
real4 load_whole(Real4Array array, uint index) {
#if SPUME_FP64
    uvec4 low = Uint4Array(array).at[2u * index];
    uvec4 high = Uint4Array(array).at[2u * index + 1u];
    return dvec4(packDouble2x32(low.xy), packDouble2x32(low.zw), packDouble2x32(high.xy),
                 packDouble2x32(high.zw));
#else
    return array.at[index];
#endif
}
