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

// For is_counted, in counted.h.
double counted_material(const Probe& probe, const Scene& scene);

// What is read by other means, by the index among the single probes; none where it is dry.
using OtherReadings = std::map<std::size_t, std::optional<double>>;

class Gauges {
  public:
    // The depth is also read at some `soundings`, which the solver needs for itself.
    Gauges(const Scene& scene, const Vec3& origin, const std::vector<Vec3>& soundings, DeviceState& state);

    Stages stages() const;

    void move_soundings(const std::vector<Vec3>& points);
    std::vector<double> depths() const;

    // Once those have run at the end of a leg.
    Sample interpret(const OtherReadings& others, double time, std::uint64_t particles,
                     std::span<const Pose> poses, std::span<const Load> loads,
                     std::span<const LinkReading> links) const;

  private:
    void add_probe(Sample& sample, const Probe& probe, const Reading& reading) const;
    Vec3 torque_of(const Probe& probe, const Load& load, const Pose& pose, double time) const;
    std::vector<Reading> readings() const;
    uint folds() const { return job_.threads / gauge_fold; }

    const Scene& scene_;
    std::vector<Probe> probes_;  // the single ones
    Vec3 origin_;
    DeviceMemory& memory_;
    Ranks ranks_;
    std::vector<Gauge>
        gauges_;  // those of the totals, then one for each probe of the fluid, then the soundings
    std::size_t soundings_;
    GaugeJob job_{};
    Array<GaugeJob> job_place_{};
};

}  // namespace spume
