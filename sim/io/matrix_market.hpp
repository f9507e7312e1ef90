#pragma once

#include <filesystem>

#include "sim/linalg/device_matrix.hpp"

namespace spume {

// Into a run's folder, as Matrix Market files.
void write_system(const LinearSystem& system, const std::filesystem::path& folder);

}  // namespace spume
