// Turns probes into gauges for the device, and its readings into a Sample.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/analysis/sample.hpp"
#include "sim/core/backend.hpp"
#include "sim/particles/arguments.h"
#include "sim/scene/pose.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

std::size_t gauge_count(const Scene& scene);

class Gauges {
  public:
    Gauges(const Scene& scene, const Vec3& origin);

    const std::vector<real4>& definitions() const { return definitions_; }
    std::vector<Launch> launches(const Sizes& sizes) const;
    std::size_t reading_count(const Sizes& sizes) const;

    // `heights` are as Columns::read gives them.
    Sample interpret(std::span<const real4> readings, const std::map<std::size_t, double>& heights,
                     double time, std::uint64_t particles, std::span<const Pose> poses,
                     std::span<const Load> loads) const;

  private:
    void add_probe(Sample& sample, std::size_t index, const real4& reading) const;

    const Scene& scene_;
    Vec3 origin_;
    std::vector<real4> definitions_;  // those of the totals, then one for each probe of the fluid
};

}  // namespace spume
