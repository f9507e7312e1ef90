#pragma once

#include "sim/api/run_graphics.hpp"

namespace spume::report {

// What run_scene() needs to write report.html and the spectra's pictures.
RunGraphics run_graphics();

}  // namespace spume::report
