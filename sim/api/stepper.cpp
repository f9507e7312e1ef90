#include "sim/api/stepper.hpp"

#include <fmt/format.h>

#include "sim/analysis/walls/wall_map.hpp"
#include "sim/core/error.hpp"
#include "sim/core/stopwatch.hpp"

namespace spume {

// Times that were added up, such as 0.1 + 0.2, are not quite those that are meant.
bool Stepper::is_same_time(double one, double other) const {
    return std::abs(one - other) <= 1e-10 * std::max(std::min(one, other), timetable_.leeway());
}

Stepper::Stepper(const SceneOptions& options, const Scene& scene, Observer& observer)
    : set_up_(options, scene, observer), observer_(observer) {
    pass_stop();
}

bool Stepper::advance_towards(double time) {
    if (failure_) std::rethrow_exception(failure_);
    const double now = simulation_.time();
    if (!std::isfinite(time) || (time < now && !is_same_time(time, now))) {
        throw Error(
            ExitCode::bad_input,
            fmt::format("cannot advance to t = {} s from {} s; give a finite time that is no earlier, or "
                        "start a new simulation",
                        time, now));
    }
    const double end = simulation_.scene().time.end;
    if (time > end && !is_same_time(time, end) && !std::exchange(is_past_end_, true)) {
        observer_.warn(
            fmt::format("this goes past time.end, {} s, which the domain and the sound speed were "
                        "chosen for; give the scene a later end",
                        end));
    }
    try {
        for (const Stopwatch stopwatch; stopwatch.seconds() < 0.05;) {
            if (submit_towards(time)) return true;
        }
    } catch (...) {
        failure_ = std::current_exception();
        throw;
    }
    return false;
}

bool Stepper::submit_towards(double time) {
    if (target_ && *target_ > time && !is_same_time(*target_, time)) halted();
    if (!target_) {
        const double now = simulation_.time();
        if (time <= now || is_same_time(time, now)) return true;
        // A stop that is just beside a time of the caller's would take a very short step, which excites
        // sound.
        const double leeway = timetable_.leeway();
        while (!is_on_stop_ && next_stop_ < now + leeway && next_stop_ < time &&
               !is_same_time(next_stop_, time))
            pass_stop();
        const bool is_stop_first = next_stop_ <= time - leeway || next_stop_ == simulation_.scene().time.end;
        target_ = is_same_time(next_stop_, time) || (is_stop_first && next_stop_ < time) ? next_stop_ : time;
    }
    const bool has_arrived = simulation_.advance_towards(*target_);
    lookout_.warn_of_first_loss();
    if (!has_arrived) return false;
    is_on_stop_ = std::exchange(target_, std::nullopt) == next_stop_;
    if (is_on_stop_) pass_stop();
    lookout_.look_round();
    if (simulation_.scene().view.solids != SolidColour::plain)
        simulation_.wall_map().read(simulation_.time());
    return time <= simulation_.time() || is_same_time(time, simulation_.time());
}

void Stepper::pass_stop() {
    for (const double passed = next_stop_; next_stop_ <= passed;) {
        const std::optional<Stop> stop = timetable_.next();
        if (!stop) timetable_.run_on();
        if (stop) next_stop_ = stop->time;
    }
}

Simulation& Stepper::simulation() {
    try {
        while (!failure_ && target_ && !simulation_.is_between_steps())
            simulation_.advance_towards(*target_, {.steps = 1});
    } catch (...) {
        failure_ = std::current_exception();
        throw;
    }
    return simulation_;
}

Simulation& Stepper::halted() {
    simulation();
    if (!target_) return simulation_;
    if (failure_) std::rethrow_exception(failure_);
    simulation_.end_leg_now();
    target_.reset();
    is_on_stop_ = false;
    return simulation_;
}

}  // namespace spume
