// spume run: simulates a scene into a folder.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/report/run_report.hpp"
#include "sim/core/units.hpp"

namespace spume {

void run_command(const RunOptions& options, Console& console) {
    const auto [folder, end_time, summary] = run_scene(options, console, report::run_graphics());
    if (!summary) return fmt::print("The run in {} has finished already\n", folder.string());
    console.clear_progress();
    fmt::print("Simulated {} s in {} ({} steps). Results are in {}\n", end_time,
               format_duration(summary->wall_seconds), format_count(summary->steps), folder.string());
}

}  // namespace spume
