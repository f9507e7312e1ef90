#pragma once

#include <filesystem>

#include "app/console.hpp"
#include "sim/api/simulation.hpp"
#include "sim/io/summary.hpp"

namespace spume::report {

// Writes report.html from what the folder holds. It asks the device for something only if the run has
// finished. A failure is a warning.
void write_run_report(const std::filesystem::path& folder, Simulation& simulation, const Summary& summary,
                      Console& console);

}  // namespace spume::report
