#pragma once

#include <memory>

#include "backends/cuda/diagnosis.hpp"
#include "sim/backend.hpp"

namespace spume {

// Never throws. In a build without CUDA, it says so.
CudaFacts gather_cuda_facts();

// `device` indexes CudaFacts::cards.
std::unique_ptr<Backend> open_cuda(int device, Precision precision);

}  // namespace spume
