// The CUDA runtime's errors and handles, in C++'s terms.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <string_view>

namespace spume {

// Throws Error: "CUDA could not <action>", with the cause and a remedy.
void check_cuda(cudaError_t status, std::string_view action);

// CUDA's handles are pointers, each with a function that destroys it.
template <class Handle, class Status = cudaError_t>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Status (*)(Handle)>;

Owned<void*> allocate_on_card(std::size_t bytes);

}  // namespace spume
