#include "app/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "sim/core/platform/platform.hpp"
#include "sim/core/units.hpp"

namespace spume {

namespace {

// fmt::print would throw once the terminal has closed, and so cost a run its checkpoint.
void say_if_possible(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

Console::Console(bool quiet) : quiet_(quiet), terminal_(stderr_is_terminal()) {}

void Console::note(std::string_view text) {
    if (quiet_) return;
    clear_progress();
    say_if_possible(fmt::format("{}\n", text));
}

void Console::on_warning(std::string_view text) {
    if (silent_) return;
    clear_progress();
    say_if_possible(fmt::format("warning: {}\n", text));
}

void Console::on_progress(const Progress& run) {
    if (!progress_is_due()) return;
    const std::string work =
        run.effort ? fmt::format("{:.0f} iterations to {:.1e}", run.effort->iterations, run.effort->residual)
                   : fmt::format("{:.3g} M particle-steps/s", run.particle_steps_per_second / 1e6);
    progress(fmt::format("{:3.0f}%  t = {:.4g} s  step {}  {:.3g}x real time  {}  {} left  dt set by {}",
                         100 * run.time / run.end, run.time, format_count(run.steps), run.real_time_factor,
                         work, format_duration((run.end - run.time) / run.real_time_factor), run.step_cause));
}

bool Console::progress_is_due() const {
    return !quiet_ && stopwatch_.seconds() >= next_progress_;
}

void Console::progress(std::string_view text) {
    const double now = stopwatch_.seconds();
    next_progress_ = now + (terminal_ ? 0.25 : std::clamp(now, 2.0, 60.0));
    line_is_shown_ = terminal_;
    if (terminal_) {
        // Without wrapping, a narrow window cuts the line short and can still rewrite it.
        say_if_possible(fmt::format("\r\033[?7l{}\033[K\033[?7h", text));
    } else {
        say_if_possible(fmt::format("{}\n", text));
    }
}

void Console::clear_progress() noexcept {
    if (line_is_shown_) std::fputs("\r\033[K", stderr);
    line_is_shown_ = false;
}

}  // namespace spume
