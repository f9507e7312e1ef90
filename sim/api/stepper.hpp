// Steps a simulation for a caller who chooses the times. It also stops wherever a run of the scene would,
// and so takes the same steps.
#pragma once

#include "sim/api/lookout.hpp"
#include "sim/api/set_up.hpp"
#include "sim/api/timetable.hpp"

namespace spume {

class Stepper {
  public:
    Stepper(const SceneOptions& options, const Scene& scene, Observer& observer);

    // Works for about a tenth of a second at most, and says whether it has reached `time`. After an error, it
    // throws that again.
    bool advance_towards(double time);

    // Between steps.
    Simulation& simulation();
    // The same, with its leg ended there, as sample() and any change need.
    Simulation& halted();
    // It may be amid a step.
    const Simulation& running() const { return set_up_.simulation; }
    const DeviceInfo& device() const { return set_up_.chosen.backend->info(); }

  private:
    bool is_same_time(double one, double other) const;
    bool submit_towards(double time);
    void pass_stop();

    SetUp set_up_;
    Simulation& simulation_ = set_up_.simulation;
    Observer& observer_;
    Lookout lookout_{simulation_, observer_};
    Timetable timetable_{simulation_.scene()};
    double next_stop_ = 0;
    std::optional<double> target_;  // of the legs that are under way
    bool is_on_stop_ = true;
    bool is_past_end_ = false;
    std::exception_ptr failure_;
};

}  // namespace spume
