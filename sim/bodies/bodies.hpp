// The host's side of the bodies in a run: it hands them what is prescribed, and reads poses and loads.
#pragma once

#include "sim/bodies/paddles.hpp"
#include "sim/bodies/running_mean.hpp"
#include "sim/bodies/tables.hpp"
#include "sim/particles/device_state.hpp"
#include "sim/scene/trajectory.hpp"

namespace spume {

class Bodies {
  public:
    Bodies(const Scene& scene, const Paddles& paddles, DeviceState& state);

    // Once the first lists are built, finds the loads by running these stages in a step of no length.
    void find_first_loads(const Stages& forces, double time);
    void begin_leg(double start, double seconds, double steps);
    void end_leg(double time);

    // These have an entry for each solid. A load is the mean over the last sampling interval.
    std::vector<Pose> poses(double time) const;
    std::vector<Load> loads() const;

    // Of a floating solid. `part` is 0 for the force, and 1 for the torque.
    void set_drive(std::size_t solid, std::size_t part, const Vec3& value);
    Load drive(std::size_t solid, double time) const;

    void save(Archive& archive) const;
    void restore(const Archive& archive);

  private:
    // See path.h.
    struct Path {
        std::string what;  // to begin a message
        std::function<glm::dvec4(double)> at;
        std::optional<Vec3> drawn_centre{};  // of a motion
    };

    void add_drive(std::size_t solid);
    void allocate_knots();
    std::vector<Rigid> download() const {
        return state_.memory().download(state_.arguments().bodies.states, body_order_.solids.size());
    }

    const Scene& scene_;
    DeviceState& state_;
    BodyOrder body_order_;
    std::vector<Trajectory> trajectories_;  // of the driven ones
    std::vector<Path> paths_;
    std::map<std::size_t, std::size_t> drives_;  // the first of a solid's two paths
    // Empty if no load is measured.
    RunningMean<Vec3> forces_;
    RunningMean<Vec3> torques_;
};

}  // namespace spume
