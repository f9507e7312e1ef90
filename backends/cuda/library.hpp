// NVIDIA's optional libraries, loaded only when they are needed.
#pragma once

#include <optional>
#include <string>

#include "sim/core/backend.hpp"
#include "sim/core/compute.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume {

struct CudaLibrary {
    std::string name;
    std::string file;             // it follows the toolkit that Spume was built with, never the driver
    std::string remedy;           // if it is missing
    std::string newest_function;  // of those that Spume calls
};

CudaLibrary cusparse_library(int toolkit_version, System system = this_system);
CudaLibrary cufft_library(int toolkit_version, System system = this_system);

// Tries to load it.
std::optional<Problem> library_problem(const CudaLibrary& library);

// Throws Error(ExitCode::unavailable) with that problem.
SharedLibrary load(const CudaLibrary& library);

// As "12.6.3", from the library's function of that name.
std::string version_of(const SharedLibrary& library, const char* get_property);

// The error's name, the sizes, the version and the likely cause. cuFFT itself gives only a number.
std::string cufft_failure(std::string_view function, int status, std::string_view version,
                          const TransformShape& shape, Precision precision);

}  // namespace spume
