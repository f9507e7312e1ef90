// The wave makers that absorb. After each leg they read the level before them, and it steers them through the
// next.
#pragma once

#include "sim/files/archive.hpp"
#include "sim/geometry/geometry.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene/waves/absorption.hpp"
#include "sim/scene/waves/wave_maker.hpp"

namespace spume {

class Paddles {
  public:
    Paddles(const Scene& scene, const Geometry& geometry);

    // With the correction, if the solid has one. It refers to this object.
    Trajectory trajectory_of(std::size_t solid) const;
    double longest_leg() const;

    // Where the depth is to be read at the end of a leg.
    std::vector<Vec3> gauges_at(double time) const;
    void end_leg(double time, std::span<const double> depths);

    void save(Archive& archive) const;
    void restore(const Archive& archive);

  private:
    // What lasts from one leg to the next.
    struct Memory {
        double time = 0;
        AbsorptionFilter::State state{0};
        double excess = 0;
        double still_depth = 0;  // as the gauges read it
    };

    struct Steered {
        std::size_t solid;
        Waves waves;
        WaveMaker maker;
        AbsorptionFilter filter;
        std::vector<Vec3> face;  // points across it, as drawn
        double height_in_water;
        double first_floor = 0;
        Memory memory{};

        AbsorptionFilter::State state_at(double time) const {
            return filter.advanced(memory.state, memory.excess, time - memory.time);
        }
    };

    double kinetic_head(const Steered& paddle, double time) const;
    double gauge_distance(const Steered& paddle, double time) const;
    double floor_at(const Steered& paddle, double distance) const;

    const Scene& scene_;
    std::shared_ptr<const geometry::Layout> layout_;
    std::vector<Steered> paddles_;
};

}  // namespace spume
