// Reads back what sim/io/vtk.hpp writes. A file that is damaged, or of another kind, gives
// Error(ExitCode::bad_input).
#pragma once

#include "sim/io/vtk.hpp"

namespace spume {

// Its time is left at 0, since only the list of frames holds that.
Frame read_vtu(const std::filesystem::path& path);

std::vector<PvdEntry> read_pvd(const std::filesystem::path& path);

}  // namespace spume
