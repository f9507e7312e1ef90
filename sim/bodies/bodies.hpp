// The host's side of the bodies in a run: it hands the driven ones their paths, and reads poses and loads.
#pragma once

#include <deque>

#include "sim/bodies/tables.hpp"
#include "sim/particles/device_state.hpp"
#include "sim/scene/trajectory.hpp"

namespace spume {

class Archive;

class Bodies {
  public:
    Bodies(const Scene& scene, DeviceState& state);

    // Once the first lists are built, finds the loads by running these stages in a step of no length.
    void find_first_loads(const Stages& forces, const Tally& tally, double time);
    void begin_leg(double start, double seconds, double steps);
    void end_leg(double time);

    // These have an entry for each solid. A load is the mean over the last sampling interval.
    std::vector<Pose> poses(double time) const;
    std::vector<Load> loads() const;

    void save(Archive& archive) const;
    void restore(const Archive& archive);

  private:
    struct Impulses {
        double time = 0;
        std::vector<Load> of_bodies;  // since the start
    };

    std::vector<Rigid> download() const {
        return state_.memory().download(state_.arguments().bodies.states, body_order_.solids.size());
    }

    const Scene& scene_;
    DeviceState& state_;
    BodyOrder body_order_;
    std::vector<Trajectory> trajectories_;
    std::vector<Load> first_loads_;
    std::deque<Impulses> history_;  // empty if no load is measured
};

}  // namespace spume
