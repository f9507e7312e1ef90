// The elementary functions of scalar doubles, which GLSL lacks, as overloads of the built-in names.
// docs/vulkan.md gives their accuracy. GLSL has no namespaces, so all else here begins with f64_ or F64.
#ifndef SPUME_DOUBLE_MATH_GLSL
#define SPUME_DOUBLE_MATH_GLSL

#extension GL_EXT_control_flow_attributes : require

// Each file uses those above it.
#include "backends/vulkan/shaders/double_math/bits.glsl"
#include "backends/vulkan/shaders/double_math/pair.glsl"
#include "backends/vulkan/shaders/double_math/series.glsl"

#include "backends/vulkan/shaders/double_math/exponential.glsl"
#include "backends/vulkan/shaders/double_math/inverse_trigonometric.glsl"
#include "backends/vulkan/shaders/double_math/trigonometric.glsl"

#endif
