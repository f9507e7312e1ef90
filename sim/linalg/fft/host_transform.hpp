// The Fourier transform on the CPU.
#pragma once

#include <complex>
#include <vector>

#include "sim/core/backend.hpp"
#include "sim/core/compute.hpp"

namespace spume {

// In place, on complex numbers of that precision.
void transform_on_host(void* data, const TransformShape& shape, Precision precision);

// A prime factor costs a fast transform its own size for each point, so a large one needs Bluestein's method.
bool needs_chirp(std::size_t points);

// Bluestein's method makes a transform of two longer ones, whose length has only small factors:
//
//   X = chirp conj(F(filter conj(F(chirp x))))
struct Chirp {
    explicit Chirp(std::size_t points);

    std::vector<std::complex<double>> chirp;
    std::vector<std::complex<double>> filter;  // of the longer length
};

}  // namespace spume
