// spume run: simulates a scene into a folder.
#include <fmt/format.h>

#include <thread>

#include "app/commands.hpp"
#include "app/failure.hpp"
#include "app/mpi.hpp"
#include "app/report/run_report.hpp"
#include "backends/cpu/cpu_backend.hpp"
#include "sim/core/units.hpp"

namespace spume {

namespace {

void run_and_tell(const RunOptions& options, Console& console) {
    const auto [folder, end_time, summary] = run_scene(options, console, report::run_graphics());
    if (!options.ranks.is_first()) return;
    if (!summary) return fmt::print("The run in {} has finished already\n", folder.string());
    console.clear_progress();
    fmt::print("Simulated {} s in {} ({} steps). Results are in {}\n", end_time,
               format_duration(summary->wall_seconds), format_count(summary->steps), folder.string());
}

// A launcher kills all ranks when one fails, so the others wait until the first has said why.
Ranks join_or_leave(const Share& share) {
    try {
        return join_ranks(share);
    } catch (const Error& error) {
        if (share.rank == 0) throw;
        std::this_thread::sleep_for(std::chrono::seconds(2));
        std::_Exit(static_cast<int>(error.code()));
    }
}

void run_together(RunOptions options, const Share& share, Console& console) {
    const Ranks& ranks = options.ranks = join_or_leave(share);
    if (!ranks.is_first()) console.silence();
    try {
        run_and_tell(options, console);
        ranks.finish();
    } catch (const std::exception&) {
        if (!ranks.is_first()) ranks.hand_over(caught_error());
        console.clear_progress();
        ranks.abort(tell_user(caught_error()));
    }
}

}  // namespace

void run_command(const RunRequest& request, Console& console) {
    if (request.alone) return run_and_tell(request.run, console);
    Share share = launched_share();
    unbind(share);
    if (request.run.scene.threads == 0) limit_threads(share.cores);
    share.ranks > 1 ? run_together(request.run, share, console) : run_and_tell(request.run, console);
}

}  // namespace spume
