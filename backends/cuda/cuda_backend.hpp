#pragma once

#include <memory>

#include "backends/cuda/diagnosis.hpp"
#include "sim/core/backend.hpp"

namespace spume {

// Never throws, and makes no context, which would lock others out of a card in exclusive-process mode.
// In a build without CUDA, it says so.
CudaFacts gather_cuda_facts();

// Makes this process's context on a card, or says why it cannot. Only this shows that another holds the card.
std::optional<Problem> claim_cuda_card(int device);

// `device` indexes CudaFacts::cards.
std::unique_ptr<Backend> open_cuda(int device, Precision precision);

}  // namespace spume
