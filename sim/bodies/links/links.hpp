// The host's side of the links in a run: it lays them out, lets the lines settle, and reads them.
#pragma once

#include "sim/bodies/links/tables.hpp"
#include "sim/bodies/running_mean.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

// The stages that give floating bodies the impulses of their links and, if they are told to, of their
// contacts. They follow the kick.
Stages constraint_stages(const Sizes& sizes, int rounds, bool with_contacts = true, double kept_by_lines = 1);

class Links {
  public:
    // With the solids and the links where they are now.
    Links(const Scene& scene, DeviceState& state, const std::vector<Pose>& poses, const LinkPlaces& places);

    // Once the first lists are built. `loads` are the stages that kick the bodies, in a step of this length.
    void start(const Stages& loads, double step, double time);
    void end_leg(double time);

    // Of a hinge, a slider or a spring.
    void set_damping(std::size_t link, double damping);

    // Of each link.
    std::vector<LinkReading> readings(const std::vector<Pose>& poses) const;
    // Of every line in turn, in the scene's coordinates.
    std::vector<Vec3> line_nodes() const;
    LinkPlaces places() const;

    void save(Archive& archive) const;
    void restore(const Archive& archive);

  private:
    struct Sums {
        std::vector<Vec3> impulses;
        std::vector<double> works;
    };

    std::vector<RowState> row_states() const {
        return state_.memory().download(state_.arguments().links.states, state_.sizes().link_rows);
    }
    // Over the last leg, and divided by `seconds`.
    Sums sums(double seconds) const;
    void settle_lines(std::vector<Rigid> bodies);

    const Scene& scene_;
    DeviceState& state_;
    std::vector<RowRange> ranges_;
    bool are_lines_placed_ = false;
    // Empty if no link is measured.
    RunningMean<Vec3> forces_;
    RunningMean<double> powers_;
};

}  // namespace spume
