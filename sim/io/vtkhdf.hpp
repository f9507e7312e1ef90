// All frames of the fluid in one file, as a temporal unstructured grid of VTKHDF 2.0. The file is open only
// during a call, so it can be read while it grows.
#pragma once

#include "sim/io/vtk.hpp"

namespace spume::vtkhdf {

// It creates the file if need be. A frame counts only once it is whole, and a full disk spoils no earlier
// one. Its parts must come in their order.
void append(const std::filesystem::path& path, const Frame& frame, VtuPrecision precision,
            std::size_t part = 0, std::size_t parts = 1);

// Forgets the frames beyond these.
void keep_first(const std::filesystem::path& path, std::size_t frames);

// These two throw Error(ExitCode::bad_input) if the file is damaged.
std::vector<double> read_times(const std::filesystem::path& path);
Frame read_frame(const std::filesystem::path& path, std::size_t index);

}  // namespace spume::vtkhdf
