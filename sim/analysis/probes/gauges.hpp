// Turns probes into gauges for the device, and its readings into a Sample.
#pragma once

#include <map>
#include <span>

#include "sim/analysis/probes/gauge.h"
#include "sim/analysis/sample.hpp"
#include "sim/particles/device_state.hpp"
#include "sim/scene/pose.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// What they take of a device's memory.
double gauge_bytes(const Scene& scene, const Capacity& capacity, Precision precision);

class Gauges {
  public:
    Gauges(const Scene& scene, const Vec3& origin, DeviceState& state);

    Stages stages() const;

    // Once those have run at the end of a leg. `heights` are as Columns::read gives them.
    Sample interpret(const std::map<std::size_t, double>& heights, double time, std::uint64_t particles,
                     std::span<const Pose> poses, std::span<const Load> loads,
                     std::span<const LinkReading> links) const;

  private:
    void add_probe(Sample& sample, std::size_t index, const Reading& reading) const;
    uint folds() const { return job_.threads / gauge_fold; }

    const Scene& scene_;
    Vec3 origin_;
    DeviceMemory& memory_;
    std::vector<Gauge> gauges_;  // those of the totals, then one for each probe of the fluid
    GaugeJob job_{};
    Array<GaugeJob> job_place_{};
};

}  // namespace spume
