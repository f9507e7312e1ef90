#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/analysis/sample.hpp"

namespace spume {

// The rates are averages since this process took the run up.
struct Progress {
    double time = 0;  // s
    double end = 0;   // s
    std::uint64_t steps = 0;
    double real_time_factor = 0;  // simulated seconds per wall second
    double particle_steps_per_second = 0;
    std::optional<SolveEffort> effort;  // of the implicit scheme
    std::string_view step_cause;        // what limits the time step
};

// How the library talks to its caller, always on the caller's thread. This base only collects the warnings.
class Observer {
  public:
    virtual ~Observer() = default;

    virtual void note(std::string_view /*text*/) {}
    // Set-up is over, and from now on a run asks stop_requested() between submissions.
    virtual void on_start() {}
    virtual void on_progress(const Progress& /*progress*/) {}
    // If true, the run writes a checkpoint and throws Error(ExitCode::interrupted).
    virtual bool stop_requested() const { return false; }

    void warn(std::string_view text) { on_warning(warnings_.emplace_back(text)); }
    void warn(const std::vector<std::string>& warnings) {
        for (const std::string& warning : warnings) warn(warning);
    }
    // A run saves these in its checkpoint and its report, so give each run an observer of its own.
    const std::vector<std::string>& warnings() const { return warnings_; }

  private:
    virtual void on_warning(std::string_view /*text*/) {}

    std::vector<std::string> warnings_;
};

}  // namespace spume
