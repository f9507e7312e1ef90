// The subset of C++, CUDA and GLSL in which physics and passes are written. docs/architecture.md lists it.
#ifndef SPUME_CORE_DIALECT_DIALECT_H
#define SPUME_CORE_DIALECT_DIALECT_H

#if defined(__CUDACC__)
#include "sim/core/dialect/cuda.cuh"
#elif defined(__cplusplus)
#include "sim/core/dialect/host.hpp"
#else
#include "sim/core/dialect/dialect.glsl"
#endif

#endif
