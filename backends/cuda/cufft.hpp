#pragma once

#include <cuda_runtime_api.h>

#include "sim/core/backend.hpp"

namespace spume {

// In place, on that stream. It makes one transform as a trial. Throws Error if the library cannot be had, or
// refuses.
std::unique_ptr<Routine> plan_cufft(Address data, const TransformShape& shape, Precision precision,
                                    cudaStream_t stream);

}  // namespace spume
